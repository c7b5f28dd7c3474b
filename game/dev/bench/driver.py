"""Plays the window through real pygame events, on a clock of its own."""

import time
from collections.abc import Callable
from typing import Any

import pygame

from ...notation.moves import EMPTY
from ...players.player import Seat
from ...session.match import Match
from ...session.series import Series
from ...ui import routes
from ...ui.app import App
from ...ui.screens.game.screen import GameScreen
from ...ui.toolkit.widgets import Button, Widget
from ...variants.variant import Variant

_FRAME = 1 / 60
EVERY_SCREEN = (
    (),
    ("game",),
    ("game", "own"),
    ("ladder",),
    ("ladder", "options"),
    ("play",),
    ("play", "menu"),
    ("play", "menu", "share"),
    ("play", "menu", "share", "save"),
    ("friends",),
    ("players",),
    ("players", "records"),
    ("settings",),
    ("learn",),
    ("learn", "past-games"),
    ("learn", "help"),
    ("lab",),
    ("lab", "watch"),
    ("lab", "custom", "search-1"),
    ("lab", "tree"),
    ("lab", "open"),
    ("lab", "study"),
    ("lab", "study", "edit"),
    ("learn", "puzzles"),
    ("learn", "lessons"),
    ("learn", "lessons", "centre"),
    ("learn", "puzzles", "start"),
    ("learn", "train"),
    ("learn", "road"),
    ("learn", "road", "opening"),
    ("play", "hint"),
    ("easy", "hint"),
)
"""The clicks that lead from Home to each screen. The last ones load the solver."""


class Driver:
    def __init__(self, app: App) -> None:
        self.app = app
        self.on_frame: Callable[[], None] = lambda: None

    def tick(self, seconds: float = _FRAME) -> None:
        self.app.step(self.app.now + seconds)
        self.on_frame()

    def post(self, kind: int, **details: Any) -> None:
        pygame.event.post(pygame.event.Event(kind, details))

    def press(self, *keys: str | int, mod: int = 0) -> None:
        """A key is a pygame code, or its name."""
        for key in keys:
            code = pygame.key.key_code(key) if isinstance(key, str) else key
            self.post(pygame.KEYDOWN, key=code, mod=mod, unicode="")
            self.post(pygame.KEYUP, key=code, mod=mod)
            self.tick()

    def click_at(self, place: Any, *, after: float = 0.6, button: int = pygame.BUTTON_LEFT) -> None:
        """`after` is the pause before it; a short one makes a double click."""
        pixel = (int(place[0]), int(place[1]))
        self.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=button)
        self.post(pygame.MOUSEBUTTONUP, pos=pixel, button=button)
        self.tick(after)

    def open_game(
        self, variant: Variant, seats: tuple[Seat, Seat], moves: str = EMPTY
    ) -> GameScreen:
        """Go straight to a game, past the menus."""
        self.app.trust(seats)
        self.app.navigator.from_home(routes.Game(Series(Match.written(variant, moves, seats))))
        assert isinstance(self.app.screen, GameScreen)
        return self.app.screen

    def widgets(self) -> dict[str, Widget]:
        return {widget.name: widget for widget in self.app.screen.layout(self.app.canvas)}

    def find(self, name: str) -> Widget:
        """By its name, or a button by its label."""
        widgets = self.widgets()
        buttons = {each.label: each for each in widgets.values() if isinstance(each, Button)}
        return widgets.get(name) or buttons[name]

    def click(self, *names: str) -> None:
        for name in names:
            self.click_at(self.find(name).box.center)

    def resize(self, width: int, height: int) -> None:
        self.app.window.size = (width, height)
        self.tick()

    def wait_until(
        self, done: Callable[[], object], step: float = 0.1, patience: float = 60
    ) -> None:
        """`patience` is in real seconds, and only turns a hang into an error."""
        deadline = time.monotonic() + patience
        while not done():
            if time.monotonic() > deadline:
                raise TimeoutError(f"stuck in {type(self.app.screen).__name__}: {self.app.errors}")
            self.tick(step)
            time.sleep(0.001)

    def settle(self) -> None:
        """Wait until nothing is being searched and nothing moves."""
        for _ in range(6):
            self.tick(0.5)
            self.wait_until(lambda: not any(each.busy for each in self.app.thinkers.values()))
