"""A seeded monkey that uses every screen, and checks the game's promises after each event."""

import gc
import random
import threading
from collections import Counter
from pathlib import Path

import pygame

from ...engine.jit import loading
from ...players.ladder import ladder
from ...players.player import HUMAN
from ...ui.screens.game.screen import GameScreen
from ...ui.startup import opened_app
from ...variants.modes import CLASSIC, variant_named
from .driver import EVERY_SCREEN, Driver
from .measuring import (
    Report,
    load_engine,
    megabytes_in_use,
    most_megabytes_used,
    scratch_home,
)

_KEYS = [*"1234567" * 3, *"890uyrhatspvnbkcm+-", "tab", "space", "backspace", "escape", "f1"]
_KEYS += ["left", "right", "up", "down", "return"] * 4
_GAMES = {
    "popout": "443355",
    "popout 4x4": "1212212134344343",
    "points 12x10 connect 3": "6,6,7,7",
    "classic 5x4 connect 3": "23",
    "classic 8x7": "4455",
}
_SIZES = [
    (1, 1),
    (90, 700),
    (540, 400),
    (640, 480),
    (700, 1100),
    (1280, 800),
    (1920, 1080),
    (3840, 2160),
]
_CLIPBOARD = [
    "4453",
    "h8,i9,h9",
    "",
    "0",
    "1111111",
    "112233445566",
    "h8,h8",
    "d1 c1 e1 e2",
    "points: 4632",
    "popout: 4,4,p4",
    "classic 10x8: 10,9",
    "[3, 3, 4, 2]",
    "Ω≈ç√ 😀",
    "9" * 3000,
]
_BOARDS = [b"0000000\n" * 5 + b"0012000\n1\n", b"1212121\n" * 6, b"", b"\xff\xfe\x00junk"]


class SoakFailure(AssertionError):
    pass


class Monkey:
    def __init__(self, driver: Driver, seed: int, folder: Path) -> None:
        self.driver, self.app, self.rng, self.folder = (
            driver,
            driver.app,
            random.Random(seed),
            folder,
        )
        self.app.browsed_folder = folder
        self.visits: Counter[str] = Counter()
        # The thinker of a window that has closed may still be compiling.
        self._other_threads = set(threading.enumerate()) - {
            thinker.thread for thinker in self.app.thinkers.values()
        }

    def act(self) -> None:
        acts = {
            self._press: 40,
            self._click_widget: 26,
            self._click_anywhere: 8,
            self._point: 6,
            self._gamepad: 8,
            self._wait: 8,
            self._window_event: 1.5,
            self._paste_or_drop: 1,
            self._type: 1,
            self._go_somewhere: 1,
            self._resize: 0.5 if self.app.window.size[0] <= 700 else 8,
        }
        self.rng.choices(list(acts), list(acts.values()))[0]()
        self.app.running = True
        self._stay_in_folder()
        self.visits[type(self.app.screen).__name__] += 1
        self.check()

    def _stay_in_folder(self) -> None:
        """Elsewhere it could open, and agree to run, any of the user's Python files."""
        if not (self.app.browsed_folder or self.folder).is_relative_to(self.folder):
            self.app.browsed_folder = self.folder
            self.app.navigator.from_home()
            self.driver.tick()

    def _go_somewhere(self) -> None:
        """Chance alone seldom finds the deeper screens, or wins a game."""
        if self.rng.random() < 0.2:
            self.driver.open_game(CLASSIC, (HUMAN, self.rng.choice(ladder(CLASSIC)).seat), "445566")
            self.driver.press("3")
            return
        if self.rng.random() < 0.3:
            label, moves = self.rng.choice(list(_GAMES.items()))
            variant = variant_named(label)
            self.driver.open_game(variant, (HUMAN, self.rng.choice(ladder(variant)).seat), moves)
            return
        self.app.navigator.from_home()
        for name in self.rng.choice(EVERY_SCREEN):
            if name in self.driver.widgets():
                self.driver.click(name)

    def _press(self) -> None:
        self.driver.press(self.rng.choice(_KEYS))

    def _anywhere(self) -> tuple[int, int]:
        width, height = self.app.window.size
        return self.rng.randrange(width), self.rng.randrange(height)

    def _click_widget(self) -> None:
        widgets = [each for each in self.driver.widgets().values() if each.name != "display"]
        box = self.rng.choice(widgets).box
        place = (self.rng.uniform(box.left, box.right), self.rng.uniform(box.top, box.bottom))
        self.driver.click_at(place, after=self.rng.choice((0.02, 0.6)))

    def _click_anywhere(self) -> None:
        self.driver.click_at(self._anywhere(), button=self.rng.randint(1, 5))

    def _point(self) -> None:
        moved = (self.rng.randint(-300, 300), self.rng.randint(-300, 300))
        held = (self.rng.randrange(2), 0, 0)
        self.driver.post(pygame.MOUSEMOTION, pos=self._anywhere(), rel=moved, buttons=held)
        self.driver.post(pygame.MOUSEWHEEL, x=0, y=self.rng.randint(-3, 3))
        self.driver.tick()

    def _gamepad(self) -> None:
        kind = self.rng.choice(
            (pygame.CONTROLLERBUTTONDOWN, pygame.JOYBUTTONDOWN, pygame.JOYAXISMOTION)
        )
        tilt = self.rng.choice((-1, 0, 0, 1))
        self.driver.post(
            kind,
            instance_id=0,
            button=self.rng.randrange(15),
            axis=self.rng.randrange(3),
            value=tilt,
        )
        self.driver.tick()

    def _wait(self) -> None:
        self.driver.tick(self.rng.choice((0.05, 0.7, 5)))

    def _window_event(self) -> None:
        kinds = (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED, pygame.WINDOWLEAVE)
        self.driver.post(self.rng.choice(kinds))
        self.driver.tick()

    def _paste_or_drop(self) -> None:
        if self.rng.random() < 0.3:
            path = self.folder / "dropped.txt"
            path.write_bytes(self.rng.choice(_BOARDS))
            self.driver.post(pygame.DROPFILE, file=str(path))
        else:
            pygame.scrap.put_text(self.rng.choice(_CLIPBOARD))
        self.driver.press(self.rng.choice("vvc"), mod=pygame.KMOD_CTRL)

    def _type(self) -> None:
        self.driver.post(
            pygame.TEXTINPUT, text=self.rng.choice(("W" * 20, "é", "😀", "\u200b", " "))
        )
        self.driver.tick()

    def _resize(self) -> None:
        self.app.window.minimum_size = (1, 1)
        self.driver.resize(*self.rng.choice(_SIZES))

    def check(self) -> None:
        if self.app.errors:
            raise SoakFailure("the window caught an error") from self.app.errors[0]
        threads = Counter(
            thread.name for thread in set(threading.enumerate()) - self._other_threads
        )
        if any(threads[purpose] != 1 for purpose in self.app.thinkers):
            raise SoakFailure(f"not one thread for each purpose: {threads}")
        if isinstance(screen := self.app.screen, GameScreen):
            shown = {cell: piece.colour for cell, piece in screen.view.pieces.items()}
            real = {
                cell: screen.series.colour(side)
                for cell, side in screen.match.position.pieces().items()
            }
            if shown != real:
                raise SoakFailure(f"the board shown is not the match's, at {screen.match.notation}")
            self._check_moves(screen)

    def _check_moves(self, screen: GameScreen) -> None:
        match = screen.match
        for ply, (position, decision) in enumerate(
            zip(match.positions, match.decisions, strict=False)
        ):
            if decision and (decision.position != position or match.seats[position.turn] is HUMAN):
                raise SoakFailure(f"a stale move landed as move {ply + 1} of {match.notation}")


def soak(events: int, seed: int) -> Report:
    # As in the window, child processes compile: the compiler never gives its memory back.
    loading.compile_in_background()
    load_engine()
    report = Report(("Events", "Memory", "Peak so far", "Screens visited"))
    with scratch_home() as home, opened_app() as app:
        monkey = Monkey(Driver(app), seed, home)
        for done in range(1, events + 1):
            monkey.act()
            if done % max(1, events // 10) == 0:
                # The caches follow the window's size, so compare memory at one size.
                monkey.driver.resize(640, 480)
                gc.collect()
                memory = (f"{read():.0f} MB" for read in (megabytes_in_use, most_megabytes_used))
                report.add(f"{done:,}", *memory, len(monkey.visits))
    return report
