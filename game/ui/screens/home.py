"""The menu, with a quiet game playing beside it."""

import functools
import random
from functools import partial

from pygame import Rect

from game.rules.drop import DropPosition
from game.rules.position import Side
from game.text import help as help_text
from game.text import home as say
from game.text import names as names_text
from game.text import puzzles as puzzles_text
from game.text import records as records_text
from game.text import settings as settings_text
from game.text import setup as setup_text
from game.ui import routes
from game.ui.app import App
from game.ui.boards import art
from game.ui.boards.drop_view import DropView
from game.ui.platform.inputs import Action, Input
from game.ui.routes import Lineup, Route
from game.ui.screens.base import AppScreen
from game.ui.screens.sharing import review_clipboard
from game.ui.toolkit import shapes
from game.ui.toolkit.canvas import Canvas, font
from game.ui.toolkit.widgets import Button, Widget
from game.variants.modes import variant_named

_SECONDS_BETWEEN_MOVES = 1.1
_SECONDS_TO_ADMIRE = 3.0
_TITLE_SIZE = 92


def _casual_move(position: DropPosition, rng: random.Random) -> int:
    """Needs no engine, which may still be compiling."""
    moves = position.urgent_columns() or position.legal_moves()
    return rng.choices(moves, [4 - abs(move - 3) for move in moves])[0]


class HomeScreen(AppScreen):
    def __init__(self, app: App, route: routes.Home) -> None:
        super().__init__(app)
        self._rng, self._next_move_at = random.Random(), 0.4
        self._position = functools.reduce(
            DropPosition.play, (3, 3, 2, 4, 4, 2, 3, 5, 2, 3), DropPosition()
        )
        self._view = DropView(self._position, Side.SECOND, lambda _: None)
        self._offered: object = None

    def layout(self, canvas: Canvas) -> list[Widget]:
        app, saved = self.app, self.app.store.current
        if saved is not self._offered:
            self._offered, self.focus = saved, ""
        stage = canvas.centred(min(1440, canvas.area.width / canvas.unit - 80), 720)
        menu = canvas.cut(stage, "left", 410, 44)
        self._view.fit(stage.move(0, -canvas.px(16)))
        menu.top += canvas.px(0 if saved else 40)
        self._title, self._tagline = (
            canvas.cut(menu, "top", 110, 0),
            canvas.cut(menu, "top", 36, 28),
        )
        large: list[tuple[str, Route, str]] = [
            ("play", routes.SetUp(Lineup.COMPUTER), setup_text.AGAINST_COMPUTER()),
            ("two-players", routes.SetUp(Lineup.FRIEND), setup_text.TWO_PLAYERS()),
            ("watch", routes.SetUp(Lineup.WATCH), setup_text.WATCH()),
        ]
        if saved:
            label = say.CONTINUE(mode=names_text.variant_name(saved.match.variant))
            large.insert(0, ("continue", routes.Game(saved), label))
        widgets: list[Widget] = [
            Button(
                name,
                canvas.cut(menu, "top", 70),
                partial(self.go.open, route),
                label,
                not n,
                size=27,
            )
            for n, (name, route, label) in enumerate(large)
        ]
        canvas.cut(menu, "top", 4)
        small = [
            ("puzzles", routes.Puzzles(), puzzles_text.TITLE()),
            ("past-games", routes.PastGames(), records_text.PAST_GAMES()),
            ("records", routes.Records(), records_text.RECORDS()),
            ("settings", routes.Settings(), settings_text.TITLE()),
            ("help", routes.Help(variant_named(app.settings.mode)), help_text.TITLE()),
        ]
        boxes = [box for _ in range(3) for box in canvas.columns(canvas.cut(menu, "top", 56), 2)]
        for (name, route, label), box in zip(small, boxes, strict=False):
            widgets.append(Button(name, box, partial(self.go.open, route), label))
        return [*widgets, Button("quit", boxes[-1], app.quit, say.QUIT())]

    def respond(self, given: Input) -> bool:
        if given is Action.PASTE:
            review_clipboard(self.app)
        elif given is Action.BACK:
            self.focus = "quit"
        return given in (Action.PASTE, Action.BACK)

    def update(self) -> bool:
        now, still = self.app.now, self.app.settings.reduced_motion
        moving = self._view.update(now, still)
        if now >= self._next_move_at and not still:
            is_over = self._position.outcome() is not None
            self._position = (
                DropPosition()
                if is_over
                else self._position.play(_casual_move(self._position, self._rng))
            )
            self._view.show(self._position, sweep=is_over)
            self._next_move_at = now + (
                _SECONDS_TO_ADMIRE if self._position.outcome() else _SECONDS_BETWEEN_MOVES
            )
        return moving

    def draw(self, canvas: Canvas) -> None:
        self._view.draw(canvas)
        palette, face = canvas.palette, font(canvas.px(_TITLE_SIZE), "Black")
        # A disc stands in for the letter o.
        diameter, gap = canvas.px(58), canvas.px(3)
        widths = [face.size("F")[0], diameter + gap, face.size("ur")[0], face.size("fall")[0]]
        left = self._title.centerx - sum(widths) // 2
        for piece, width, colour in zip(
            ("F", "", "ur", "fall"), widths, (*[palette.text] * 3, palette.yellow), strict=True
        ):
            box = Rect(left, self._title.top, width, self._title.height)
            canvas.text(piece, box, _TITLE_SIZE, colour, "Black")
            if not piece:
                centre = (box.centerx - gap, box.centery + canvas.px(8))
                shapes.blit_centred(canvas.surface, art.disc(diameter, palette.red, True), centre)
            left += width
        canvas.text(say.TAGLINE(), self._tagline, 22, palette.muted)
