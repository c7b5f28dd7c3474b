"""The list of past games, a page at a time."""

import functools
from dataclasses import dataclass

from game.storage.archive import PastGame
from game.text import names as names_text
from game.text import records as say
from game.ui import routes
from game.ui.app import App
from game.ui.platform.inputs import Action, Input, Pixel, Scroll
from game.ui.screens.base import AppScreen
from game.ui.screens.form import draw_heading, page
from game.ui.screens.sharing import review_clipboard
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.widgets import Button, Widget

_PAGE = 9
_COLUMN_WIDTHS = (215, 150, 250, 200, 110)


@dataclass
class _GameRow(Button):
    cells: tuple[str, ...] = ()

    def draw(self, canvas: Canvas, pointer: Pixel | None, focused: bool) -> None:
        super().draw(canvas, pointer, focused)
        inside = canvas.inset(self.box, 16)
        for number, (text, width) in enumerate(zip(self.cells, _COLUMN_WIDTHS, strict=False)):
            colour = canvas.palette.muted if number in (0, 4) else canvas.palette.text
            canvas.text(
                text,
                canvas.cut(inside, "left", width),
                21,
                colour,
                "Bold" if number == 3 else "Medium",
                "left",
            )


class PastGamesScreen(AppScreen):
    def __init__(self, app: App, route: routes.PastGames) -> None:
        super().__init__(app)
        self._page_starts: list[int | None] = [None]
        self._load()

    def _load(self) -> None:
        games = self.app.store.archive.games(_PAGE + 1, self._page_starts[-1])
        self.games, self._has_older = games[:_PAGE], len(games) > _PAGE

    def _turn_page(self, step: int) -> None:
        if step > 0 and self._has_older:
            self._page_starts.append(self.games[-1].number)
        elif step < 0 and len(self._page_starts) > 1:
            self._page_starts.pop()
        self._load()

    def _cells(self, game: PastGame) -> tuple[str, ...]:
        if not (series := game.series):
            return "", "", say.UNREADABLE()
        called = names_text.who(series, (self.app.settings.name_one, self.app.settings.name_two))
        return (
            say.when(game.time),
            names_text.variant_name(series.match.variant),
            say.VERSUS(first=called[0], second=called[1]),
            names_text.result(series.match, called),
            say.MOVES(len(series.match.moves)),
        )

    def _open(self, game: PastGame) -> None:
        if game.series:
            self.go.open(routes.Review(game.series))

    def layout(self, canvas: Canvas) -> list[Widget]:
        self._heading, self._body, footer = page(canvas)
        rows: list[Widget] = [
            _GameRow(
                f"game-{number}",
                box,
                functools.partial(self._open, game),
                " ",
                cells=self._cells(game),
            )
            for number, (game, box) in enumerate(
                zip(self.games, canvas.rows(self._body, _PAGE, 10), strict=False)
            )
        ]
        back, paste, newer, older = canvas.columns(footer, 4)
        return [
            *rows,
            self.back_button(back),
            Button("paste", paste, lambda: review_clipboard(self.app), say.PASTE_A_GAME()),
            Button(
                "newer",
                newer,
                lambda: self._turn_page(-1),
                say.NEWER(),
                enabled=len(self._page_starts) > 1,
            ),
            Button(
                "older", older, lambda: self._turn_page(1), say.OLDER(), enabled=self._has_older
            ),
        ]

    def respond(self, given: Input) -> bool:
        if isinstance(given, Scroll):
            self._turn_page(-given.steps)
        elif given is Action.PASTE:
            review_clipboard(self.app)
        else:
            return super().respond(given)
        return True

    def draw(self, canvas: Canvas) -> None:
        aside = say.CHOOSE_ONE() if self.games else ""
        draw_heading(canvas, self._heading, say.PAST_GAMES(), aside)
        if not self.games:
            canvas.panel(self._body)
            text = say.NONE_YET()
            canvas.paragraph(text, self._body, theme.BODY, canvas.palette.muted, "centre")
