"""The menu, with a quiet game playing beside it."""

import functools
import random

from pygame import Rect

from game.rules.drop import DropPosition
from game.rules.position import Mode, Side
from game.text import names as words
from game.ui.app import App
from game.ui.boards import art
from game.ui.boards.drop_view import DropView
from game.ui.platform.inputs import Action, Input
from game.ui.screens.game import GameScreen
from game.ui.screens.help import HelpDialog
from game.ui.screens.past_games import PastGamesScreen
from game.ui.screens.puzzle import PuzzleScreen
from game.ui.screens.records import RecordsScreen
from game.ui.screens.review import review_clipboard
from game.ui.screens.settings import SettingsScreen
from game.ui.screens.setup import Lineup, SetupScreen
from game.ui.toolkit import shapes
from game.ui.toolkit.canvas import Canvas, font
from game.ui.toolkit.screen import Screen
from game.ui.toolkit.widgets import Button, Widget

_SECONDS_BETWEEN_MOVES = 1.1
_SECONDS_TO_ADMIRE = 3.0
_TITLE_SIZE = 92


def _casual_move(position: DropPosition, rng: random.Random) -> int:
    """Needs no engine, which may still be compiling."""
    moves = position.urgent_columns() or position.legal_moves()
    return rng.choices(moves, [4 - abs(move - 3) for move in moves])[0]


class HomeScreen(Screen):
    def __init__(self, app: App) -> None:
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
        widgets: list[Widget] = []
        if saved:
            label = f"Continue {words.MODE_NAMES[saved.match.start.mode].lower()}"
            box = canvas.cut(menu, "top", 70)
            widgets.append(
                Button(
                    "Continue", box, lambda: app.push(GameScreen(app, saved)), label, True, size=27
                )
            )
        for lineup in Lineup:
            start = functools.partial(self._set_up, lineup)
            widgets.append(
                Button(
                    lineup.value, canvas.cut(menu, "top", 70), start, primary=not widgets, size=27
                )
            )
        canvas.cut(menu, "top", 4)
        others = {
            "Puzzles": lambda: app.push(PuzzleScreen(app)),
            "Past games": lambda: app.push(PastGamesScreen(app)),
            "Records": lambda: app.push(RecordsScreen(app)),
            "Settings": lambda: app.push(SettingsScreen(app)),
            "How to play": lambda: app.push(HelpDialog(app, Mode(app.settings.mode))),
            "Quit": app.quit,
        }
        boxes = [box for _ in range(3) for box in canvas.columns(canvas.cut(menu, "top", 56), 2)]
        return widgets + [
            Button(name, box, others[name]) for name, box in zip(others, boxes, strict=True)
        ]

    def _set_up(self, lineup: Lineup) -> None:
        self.app.push(SetupScreen(self.app, lineup))

    def respond(self, given: Input) -> bool:
        if given is Action.PASTE:
            review_clipboard(self.app)
        elif given is Action.BACK:
            self.focus = "Quit"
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
        canvas.text("Four in a row, from easy to perfect", self._tagline, 22, palette.muted)
