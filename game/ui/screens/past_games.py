"""The list of past games, a page at a time."""

import functools
import time
from dataclasses import dataclass

from game.storage.archive import PastGame
from game.text import names as words
from game.ui.app import App
from game.ui.platform.inputs import Action, Input, Pixel, Scroll
from game.ui.screens.form import draw_heading, page
from game.ui.screens.review import ReviewScreen, review_clipboard
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.screen import Screen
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


class PastGamesScreen(Screen):
    def __init__(self, app: App) -> None:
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
            return "", "", "This game cannot be read"
        called = words.who(series, self.app.settings)
        return (
            time.strftime("%d %b %Y, %H:%M", time.localtime(game.time)),
            words.MODE_NAMES[series.match.start.mode],
            " v ".join(called),
            words.result(series, called),
            f"{len(series.match.moves)} moves",
        )

    def _open(self, game: PastGame) -> None:
        if game.series:
            self.app.push(ReviewScreen(self.app, game.series))

    def layout(self, canvas: Canvas) -> list[Widget]:
        self._heading, self._body, footer = page(canvas)
        rows: list[Widget] = [
            _GameRow(
                f"Game {number}",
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
            Button("Back", back, self.app.pop),
            Button("Paste a game", paste, lambda: review_clipboard(self.app)),
            Button("Newer", newer, lambda: self._turn_page(-1), enabled=len(self._page_starts) > 1),
            Button("Older", older, lambda: self._turn_page(1), enabled=self._has_older),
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
        aside = "Choose one to replay and review" if self.games else ""
        draw_heading(canvas, self._heading, "Past games", aside)
        if not self.games:
            canvas.panel(self._body)
            text = "Every game that you finish is kept here, to replay and review."
            canvas.paragraph(text, self._body, theme.BODY, canvas.palette.muted, "centre")
