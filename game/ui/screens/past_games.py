"""The list of past games, a page at a time."""

from functools import partial

from pygame import Rect

from ...storage.archive import PastGame
from ...text import names as names_text
from ...text import records as say
from .. import routes
from ..app import App
from ..platform.inputs import Action, Input, Scroll
from ..toolkit import theme
from ..toolkit.buttons import Button, Card
from ..toolkit.canvas import Canvas
from ..toolkit.widgets import Widget
from .base import Page
from .sharing import paste_and_offer

_PAGE = 9


class PastGamesScreen(Page):
    def __init__(self, app: App, route: routes.PastGames) -> None:
        super().__init__(app)
        self.title = say.PAST_GAMES()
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

    def _paint(self, game: PastGame, canvas: Canvas, box: Rect) -> None:
        inside, muted = canvas.inset(box, 16, 6), canvas.palette.muted
        if not (series := game.series):
            canvas.text(say.UNREADABLE(), inside, 21, muted)
            return
        match, called = series.match, names_text.titles(series, self.app.settings.everybody)
        cells = [
            (say.VERSUS(first=called[0], second=called[1]), None),
            (names_text.result(match, self.app.names(series)), None),
            (say.WITH_HELP() * series.had_help, canvas.palette.warning),
            (say.when(game.time), muted),
            (names_text.variant_name(match.variant), muted),
            (say.MOVES(len(match.moves)), muted),
        ]
        rows = canvas.rows(inside, 2, 0) if canvas.upright else canvas.columns(inside, 2, 0)
        scale = rows[0].width / canvas.unit / 100
        boxes = [
            canvas.cut(row, "left", share * scale - 6, 6) for row in rows for share in (43, 35, 22)
        ]
        for (text, colour), cell in zip(cells, boxes, strict=True):
            canvas.text(text, cell, 21, colour, "Medium" if colour else "Bold", "left")

    def _open(self, game: PastGame) -> None:
        if game.series:
            self.go.open(routes.Review(game.series))

    def contents(self, canvas: Canvas, body: Rect) -> list[Widget]:
        self.aside, self._body = say.CHOOSE_ONE() if self.games else "", body
        paste, newer, older = canvas.columns(canvas.cut(body, "bottom", 58, 18), 3)
        rows = [
            Card(
                f"game-{number}",
                box,
                partial(self._open, game),
                "",
                paint=partial(self._paint, game),
            )
            for number, (game, box) in enumerate(
                zip(self.games, canvas.rows(body, _PAGE), strict=False)
            )
        ]
        return [
            *rows,
            Button("paste", paste, lambda: paste_and_offer(self.app), say.PASTE_A_GAME()),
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
            paste_and_offer(self.app)
        else:
            return super().respond(given)
        return True

    def draw_contents(self, canvas: Canvas) -> None:
        if not self.games:
            canvas.panel(self._body)
            text = say.NONE_YET()
            canvas.paragraph(text, self._body, theme.BODY, canvas.palette.muted, "centre")
