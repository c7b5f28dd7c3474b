"""The one loop, and what the screens share."""

import math
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pygame

from ..players.outside_seats import is_outside, stored_form
from ..players.player import Seat
from ..players.thinker import Thinker
from ..rules.bits import Cell
from ..rules.errors import FourfallError
from ..rules.position import Side
from ..session.match import Defeats, Match
from ..session.profiles import Profile
from ..session.series import Series
from ..session.study import Study
from ..storage.error_log import log_error
from ..storage.store import Store
from ..text import common as common_text
from ..text import languages
from ..text import names as names_text
from ..text.phrases import addressed
from . import routes
from .boards import art
from .platform.inputs import Action, Click, Input, InputReader, Key, Pixel, Point
from .platform.sound import Sounds
from .platform.window import (
    Geometry,
    open_system_window,
    preferred_locales,
    return_large_blocks_when_freed,
)
from .routes import Navigator, Route
from .toolkit import shapes, theme
from .toolkit.canvas import Canvas
from .toolkit.screen import Screen, Transition


def follow_language(setting: str) -> None:
    """Raises FileError, and speaks English, if the catalogue cannot be read."""
    is_automatic = setting == languages.AUTOMATIC
    languages.speak(languages.best_match(preferred_locales()) if is_automatic else setting)


_MOST_FAILURES_IN_A_ROW = 3
_GAMES_RECALLED = 20
_WAKE_EARLY_SECONDS = 0.003
_DIMMING = (70, 70, 84)


ScreenTable = Mapping[type[Route], Callable[["App", Any], Screen]]


class App:
    def __init__(self, store: Store, screens: ScreenTable) -> None:
        return_large_blocks_when_freed()
        self.store = store
        self.settings = store.settings
        self.window = open_system_window(
            (self.settings.width, self.settings.height), theme.SMALLEST_WINDOW
        )
        self._geometry = Geometry(self.window.size, self.settings.maximised)
        if self.settings.maximised:
            self.window.maximize()
        self.window.set_icon(art.disc(64, theme.NIGHT.yellow, False))
        self.now = 0.0
        """Seconds since the start. Every animation goes by this."""
        self.running = True
        self.pointer: Pixel | None = None
        """Where the mouse is, unless the keys or a gamepad were used since."""
        self.uses_keys = False
        """Whether the latest input came from the keyboard."""
        self.is_key_held = False
        """Whether the latest input is a key repeating by itself."""
        self._key_down: int | None = None
        self.thinkers = {purpose: Thinker(purpose) for purpose in ("move", "coach", "reason")}
        recent = store.archive.games(_GAMES_RECALLED)
        self.defeats = Defeats(past.series.match for past in recent if past.series)
        self.study: Study | None = None
        self.study_red_side = Side.SECOND
        """What was last on the analysis board."""
        self.seated: list[Profile] = []
        """The two people who are setting up a game."""
        self.browsed_folder: Path | None = None
        self.own_seats: dict[str, Seat] = {}
        """The user's code that may run, by its stored form."""
        self.errors: list[Exception] = []
        self.toast_text, self._toast_ends = "", -math.inf
        self._inputs, self._sounds = InputReader(), Sounds()
        self.written: list[str] = []
        """Every piece of text in the latest frame."""
        self.clipped: list[str] = []
        self._failures, self._drawn_size = 0, (0, 0)
        self._changed, self._unshown = True, False
        self._transition, self._depth, self._last_input_at = Transition(), 1, 0.0
        self.navigator = Navigator(lambda route: screens[type(route)](self, route), self._moved)
        self._follow_language()
        self.navigator.reset()
        if self.settings.fullscreen:
            self.set_fullscreen(True)

    @property
    def screen(self) -> Screen:
        return self.navigator.screens[-1]

    @property
    def canvas(self) -> Canvas:
        palette = theme.HIGH_CONTRAST if self.settings.high_contrast else theme.NIGHT
        return Canvas(self.window.get_surface(), palette, may_stand=self.screen.may_stand)

    @property
    def idle_animation_is_on(self) -> bool:
        """Whether things that move only for show may move."""
        is_watched = self.now - self._last_input_at < theme.IDLE_SECONDS
        return is_watched and not self.settings.reduced_motion

    def names(self, series: Series, *, by_colour: bool = True) -> tuple[str, str]:
        """What each side is called."""
        names = names_text.by_side(series, self.settings.everybody, by_colour=by_colour)
        return addressed(names, series.you)

    def move_numbers(self, match: Match) -> dict[Cell, int]:
        """What to write on the stones, if the settings ask for it."""
        return match.move_numbers if self.settings.move_numbers and not match.rules.gravity else {}

    def trust(self, seats: Iterable[Seat]) -> None:
        """The user has named these seats, so their code may run until the window closes."""
        self.own_seats |= {stored_form(seat): seat for seat in seats if is_outside(seat)}

    def may_run(self, seat: Seat) -> bool:
        return not is_outside(seat) or stored_form(seat) in self.own_seats

    def change_setting(self, name: str, value: object) -> None:
        setattr(self.settings, name, value)
        self.store.save_settings()

    def set_language(self, setting: str) -> None:
        self.change_setting("language", setting)
        self.toast("")
        self._follow_language()

    def _follow_language(self) -> None:
        try:
            follow_language(self.settings.language)
        except FourfallError as error:
            self.toast(common_text.sentence(error))

    def change_profile(self, name: str, value: Any) -> None:
        """Of whoever is playing."""
        self.settings.keep(replace(self.settings.me, **{name: value}))
        self.store.save_settings()

    def _moved(self) -> None:
        for thinker in self.thinkers.values():
            thinker.cancel()
        depth = sum(not each.overlay for each in self.navigator.screens)
        if self._drawn_size != (0, 0) and not self.settings.reduced_motion:
            slide = (depth > self._depth) - (depth < self._depth)
            self._transition.begin(self.window.get_surface(), self.now, slide)
        self._changed, self._depth = True, depth

    def toast(self, text: str, seconds: float = theme.TOAST_SECONDS) -> None:
        self.toast_text, self._toast_ends = text, self.now + seconds
        self._changed = True

    def play_sound(self, name: str) -> None:
        self._sounds.play(name, 0 if self.settings.muted else self.settings.volume / 100)

    def set_fullscreen(self, wanted: bool) -> None:
        self.change_setting("fullscreen", wanted)
        if wanted:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def quit(self) -> None:
        self.running = False

    def run(self, after_frame: Callable[[], None] = lambda: None) -> None:
        # A busy Python thread then delays a frame by a millisecond at a time, and not by five.
        sys.setswitchinterval(0.001)
        started = due = time.perf_counter() - self.now
        while self.running:
            self.step(time.perf_counter() - started)
            due = max(due + 1 / theme.FRAMES_PER_SECOND, time.perf_counter())
            # Showing a frame on the beat, not when it is ready, hides how long it took to draw.
            time.sleep(max(0, due - time.perf_counter() - _WAKE_EARLY_SECONDS * self._unshown))
            while time.perf_counter() < due:
                time.sleep(0)
            self.show_frame()
            after_frame()

    def show_frame(self) -> None:
        if self._unshown:
            self._unshown = False
            self.window.flip()

    def step(self, now: float) -> None:
        """Prepare one frame. It is drawn only if something has changed."""
        self.now = now
        try:
            for event in pygame.event.get():
                self._take(event)
            pygame.display.set_allow_screensaver(not self._inputs.is_gamepad_in_use(now))
            for screen in self.navigator.screens:
                self._changed |= screen.keep_up()
            self._changed |= self.screen.update() or self._transition.is_running
            self._update_toast()
            canvas = self.canvas
            if self._changed or canvas.surface.size != self._drawn_size:
                self._draw(canvas)
            self._failures = 0
        except Exception as error:
            self._recover(error)

    def close(self) -> None:
        for screen in self.navigator.screens:
            screen.close()
        for thinker in self.thinkers.values():
            thinker.close()
        self.store.save_settings()
        self.store.close()
        self.window.destroy()
        # The program that opened the window may go on to use the API.
        languages.speak(languages.ENGLISH)

    def _take(self, event: pygame.event.Event) -> None:
        self._changed = True
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type == pygame.WINDOWLEAVE:
            self.pointer = None
        elif not self.settings.fullscreen:
            self._geometry.follow(event, self.window.size, self.now)
            self.settings.width, self.settings.height = self._geometry.ordinary_size
            self.settings.maximised = self._geometry.is_maximised
        ratio = self.window.get_surface().width / self.window.size[0]
        if event.type in (pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            self._key_down = None
        self.is_key_held = event.type == pygame.KEYDOWN and event.key == self._key_down
        if event.type == pygame.KEYDOWN:
            self._key_down = event.key
        if given := self._inputs.read(event, self.now, ratio):
            self._last_input_at = self.now
            self.uses_keys = event.type in (pygame.KEYDOWN, pygame.TEXTINPUT)
            self.pointer = given.at if isinstance(given, Click | Point) else None
            try:
                self._dispatch(given)
            except FourfallError as error:
                self.play_sound("refuse")
                self.toast(common_text.sentence(error))

    def _dispatch(self, given: Input) -> None:
        if given is Action.FULLSCREEN:
            self.set_fullscreen(not self.settings.fullscreen)
        elif not self.screen.handle(given) and given == Key("M"):
            self.change_setting("muted", not self.settings.muted)
            self.toast(common_text.SOUND[not self.settings.muted]())

    def _update_toast(self) -> None:
        if self.now < self._toast_ends:
            return
        if not self.store.notices.empty():
            self.toast(self.store.notices.get(), theme.NOTICE_SECONDS)
        elif self.toast_text:
            self.toast_text, self._changed = "", True

    def _draw(self, canvas: Canvas) -> None:
        self._changed, self._drawn_size = False, canvas.surface.size
        shapes.fit_budget_to(canvas.surface)
        canvas.surface.blit(shapes.backdrop(canvas.area.size, canvas.palette))
        if self.screen.overlay:
            next(each for each in reversed(self.navigator.screens) if not each.overlay).render(
                canvas, on_top=False
            )
            shapes.dim(canvas.surface, _DIMMING)
        self.screen.render(canvas, on_top=True)
        self._transition.draw(canvas, self.now)
        if self.toast_text:
            width = min(680, max(420, 80 + 12 * len(self.toast_text)))
            box = canvas.centred(width, 60).move_to(top=self.screen.toast_top(canvas))
            needed = canvas.height_of(self.toast_text, canvas.inset(box, 16).width, 21)
            box.height = max(box.height, min(needed + canvas.px(12), canvas.px(180)))
            canvas.fill(box, canvas.palette.text)
            canvas.paragraph(
                self.toast_text, canvas.inset(box, 16, 3), 21, canvas.palette.on_accent, "centre"
            )
        self._unshown, self.written, self.clipped = True, canvas.written, canvas.clipped

    def _recover(self, error: Exception) -> None:
        """The game was saved after its last move, so Home can offer to continue it."""
        self.errors = [*self.errors[-9:], error]
        log = log_error(self.store.folder, error)
        self._failures += 1
        if self._failures >= _MOST_FAILURES_IN_A_ROW:
            details = common_text.DETAILS.in_english(log=log) if log else ""
            raise FourfallError(f"the window cannot carry on: {error}. {details}") from error
        details = common_text.DETAILS(log=log) if log else ""
        kept = common_text.GAME_IS_SAFE() if self.store.current else ""
        text = f"{type(error).__name__}: {str(error)[:160]}. {kept} {details}"
        self.navigator.reset()
        answers = [routes.Answer("ok", common_text.OK())]
        self.navigator.open(routes.Question(common_text.WENT_WRONG(), text, answers))
