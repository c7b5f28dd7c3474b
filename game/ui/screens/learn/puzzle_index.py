"""Every puzzle: one click picks a theme, and a second opens any puzzle in it."""

from functools import partial

from pygame import Rect

from ....coach.puzzles import Puzzle, puzzles_in, themes_of
from ....text import coach as say
from ....text import menus as menus_text
from ....text import puzzles as puzzles_text
from ....variants.modes import variant_named
from ... import routes
from ...app import App
from ...boards import art
from ...boards.views import thumbnail
from ...platform.inputs import DIRECTIONS, Action, Click, Input
from ...routes import daily_route
from ...toolkit import shapes, theme
from ...toolkit.canvas import Canvas
from ...toolkit.widgets import Area, Button, Card, Widget
from ..base import Page

_MOST_SETS, _MOST_IN_A_SET, _ACROSS = 10, 150, 15


class PuzzlesScreen(Page):
    def __init__(self, app: App, route: routes.Puzzles) -> None:
        super().__init__(app)
        self.title, self.focus = puzzles_text.TITLE(), "start"
        themes = themes_of(variant_named(app.settings.mode).rules)
        self._sets: dict[str, list[Puzzle]] = {each: puzzles_in(each) for each in themes}
        self._labels: dict[str, str] = {each: puzzles_text.THEMES[each]() for each in themes}
        self._chosen = ""

    def resume(self) -> None:
        self._solved, _ = self.app.store.archive.puzzle_history(self.app.settings.me.id)
        self._counts = {
            name: sum(each.key in self._solved for each in puzzles)
            for name, puzzles in self._sets.items()
        }
        self.aside = puzzles_text.PROGRESS(
            solved=sum(self._counts.values()), total=sum(map(len, self._sets.values()))
        )
        unfinished = (name for name, each in self._sets.items() if self._counts[name] < len(each))
        self._choose(self._chosen or next(unfinished, next(iter(self._sets))))

    @property
    def _puzzles(self) -> list[Puzzle]:
        return self._sets[self._chosen]

    def _is_solved(self, puzzle: Puzzle) -> bool:
        return puzzle.key in self._solved

    def _choose(self, name: str) -> None:
        self._chosen = name
        self._cursor = next(
            (n for n, each in enumerate(self._puzzles) if not self._is_solved(each)), 0
        )

    def _start(self) -> None:
        self.go.open(routes.Puzzle(self._labels[self._chosen], self._puzzles, self._cursor))

    def contents(self, canvas: Canvas, body: Rect) -> list[Widget]:
        if canvas.upright:
            rows = (len(self._sets) + 1) // 2
            boxes = canvas.grid(canvas.cut(body, "top", 74 * rows - 10, 18), 2, rows, 10)
        else:
            boxes = canvas.rows(canvas.cut(body, "left", 340, 24), _MOST_SETS, 10)
        daily, start = canvas.columns(canvas.cut(body, "bottom", 62, 16), 2, 16)
        self._panel, inside = body, canvas.inset(body, 20, 20)
        self._preview = canvas.cut(inside, "top", inside.height / canvas.unit * 0.42, 14)
        rows = _MOST_IN_A_SET // _ACROSS
        self._cells = canvas.grid(inside, _ACROSS, rows, 0)[: len(self._puzzles)]
        themes = [
            Card(
                name,
                box,
                partial(self._choose, name),
                label,
                on=name == self._chosen,
                paint=partial(self._paint_theme, name),
            )
            for (name, label), box in zip(self._labels.items(), boxes, strict=False)
        ]
        label = say.PLAY_PUZZLE(n=self._cursor + 1)
        return [
            *themes,
            Area("grid", body, self._on_grid),
            Button(
                "daily",
                daily,
                lambda: self.go.open(daily_route()),
                menus_text.TODAYS_PUZZLE(),
                icon="flame",
            ),
            Button("start", start, self._start, label, True, icon="play"),
        ]

    def _on_grid(self, given: Input) -> bool:
        at = self._cursor if given is Action.CONFIRM else -1
        if isinstance(given, Click):
            at = Rect(given.at, (1, 1)).collidelist(self._cells)
            at = self._cursor if self._preview.collidepoint(given.at) else at
        elif isinstance(given, Action) and given in DIRECTIONS:
            across, down = DIRECTIONS[given]
            if 0 <= self._cursor % _ACROSS + across < _ACROSS:
                at = self._cursor + across + down * _ACROSS
        if not 0 <= at < len(self._cells):
            return False
        self._cursor = at
        if isinstance(given, Click) or given is Action.CONFIRM:
            self._start()
        return True

    def _paint_theme(self, name: str, canvas: Canvas, box: Rect) -> None:
        inside = canvas.inset(box, 16)
        count = f"{self._counts[name]} / {len(self._sets[name])}"
        canvas.text(
            count,
            canvas.cut(inside, "right", 90, 4),
            theme.SMALL,
            canvas.palette.muted,
            align="right",
        )
        canvas.text(self._labels[name], inside, weight="Bold", align="left")

    def draw_contents(self, canvas: Canvas) -> None:
        palette = canvas.palette
        canvas.panel(self._panel)
        pointed = Rect(self.app.pointer or (-1, -1), (1, 1)).collidelist(self._cells)
        shown, size = pointed if pointed >= 0 else self._cursor, min(self._cells[0].size)
        self._draw_preview(canvas, shown)
        solved = art.disc(round(size * 0.8), palette.yellow, False)
        unsolved = shapes.circle(round(size * 0.5), palette.edge)
        for puzzle, cell in zip(self._puzzles, self._cells, strict=True):
            canvas.picture(solved if self._is_solved(puzzle) else unsolved, cell.center)
        colour = palette.accent if self.focus == "grid" else palette.text
        canvas.picture(shapes.circle(size, colour, canvas.px(3)), self._cells[shown].center)

    def _draw_preview(self, canvas: Canvas, number: int) -> None:
        puzzle, box = self._puzzles[number], self._preview.copy()
        position = puzzle.position
        place = canvas.cut(box, "left", box.height / canvas.unit * 1.15, 24)
        canvas.surface.blit(
            thumbnail(position, place.size, canvas.palette, position.turn.other, whole=True), place
        )
        box.inflate_ip(0, min(0, canvas.px(150) - box.height))
        about = f"{number + 1} · {puzzles_text.DIFFICULTIES[puzzle.difficulty]()}"
        canvas.text(about, canvas.cut(box, "top", 36, 4), colour=canvas.palette.muted, align="left")
        canvas.paragraph(puzzles_text.task(puzzle, position), box, 34, weight="Black")
