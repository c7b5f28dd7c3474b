"""The system's window and its size, the clipboard, memory, and the user's languages."""

import contextlib
import ctypes
import math
import os
import sys

import pygame
from pygame.event import Event

from ...rules.errors import FourfallError

_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")
_MARGINS = (20, 100)
"""What a centred window leaves of the desktop, for its frame and a task bar."""


class NoDisplayError(FourfallError):
    pass


def open_system_window(wanted_size: tuple[int, int], smallest: tuple[int, int]) -> pygame.Window:
    # Windows ignores `allow_high_dpi`, and without this would stretch a blurred picture.
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    try:
        pygame.display.init()
        # SDL falls back to these when it finds no display. Somebody who asks for one means it.
        driver = pygame.display.get_driver()
        if driver in _INVISIBLE_DRIVERS and driver != os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error("no display was found")
        if driver == "x11":
            # Shared memory is quicker than a trip through OpenGL, and saves loading its driver.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        pygame.font.init()
        room = [whole - margin for whole, margin in zip(_desktop_size(), _MARGINS, strict=True)]
        size = list(map(max, smallest, map(min, wanted_size, room)))
        window = pygame.Window("Fourfall", size, resizable=True, allow_high_dpi=True)
    except pygame.error as error:
        raise NoDisplayError(
            f"cannot open a window: {error}. To play in the terminal, run: "
            "fourfall interactive game.txt human-next 6"
        ) from None
    window.minimum_size = smallest
    pygame.key.set_repeat(350, 70)
    pygame.joystick.init()
    return window


def _desktop_size() -> tuple[int, int]:
    """In the units of a window's size. On Windows alone, SDL gives it in pixels."""
    width, height = pygame.display.get_desktop_sizes()[0]
    if pygame.display.get_driver() != "windows":
        return width, height
    probe = pygame.Window(size=(400, 400), hidden=True, allow_high_dpi=True)
    density = probe.get_surface().width / probe.size[0]
    probe.destroy()
    return int(width / density), int(height / density)


def clipboard_text() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""


Size = tuple[int, int]
_SETTLING_SECONDS = 0.5


class Geometry:
    """Systems report a maximised window's size before or after they say that it is maximised.

    So the resizing that led straight up to that event is taken back.
    """

    def __init__(self, ordinary_size: Size, is_maximised: bool) -> None:
        self.ordinary_size, self.is_maximised = ordinary_size, is_maximised
        self._settled_size, self._resized_at = ordinary_size, -math.inf
        self._ignores_sizes = is_maximised

    def follow(self, event: Event, size: Size, now: float) -> None:
        is_settled = now - self._resized_at > _SETTLING_SECONDS
        match event.type:
            case pygame.WINDOWSIZECHANGED if not self._ignores_sizes:
                if is_settled:
                    self._settled_size = self.ordinary_size
                self.ordinary_size, self._resized_at, self.is_maximised = size, now, False
            case pygame.WINDOWMAXIMIZED:
                self.is_maximised = self._ignores_sizes = True
                if not is_settled:
                    self.ordinary_size = self._settled_size
            case pygame.WINDOWRESTORED:
                # This also comes when a maximised window is back from being minimised.
                self.is_maximised &= size != self.ordinary_size
                self._ignores_sizes = False


_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3
_LARGE = 2 << 20


def return_large_blocks_when_freed() -> None:
    """Left alone, glibc learns to keep blocks of up to 32 MB, which at 4K wastes about 80 MB."""
    if sys.platform == "linux":
        # Other C libraries have no such call.
        with contextlib.suppress(OSError, AttributeError):
            set_option = ctypes.CDLL(None).mallopt
            set_option(_MMAP_THRESHOLD, _LARGE)
            set_option(_TRIM_THRESHOLD, 4 * _LARGE)


def preferred_locales() -> list[str]:
    """Best first. As for any gettext program, LANGUAGE goes before the system's own choice."""
    wanted = [each for each in os.environ.get("LANGUAGE", "").split(":") if each]
    if sys.platform in ("win32", "darwin"):
        return wanted + [
            f"{each['language']}_{each['country'] or ''}"
            for each in pygame.system.get_pref_locales()
        ]
    # SDL would read LANG alone, and miss the two that override it.
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return [*wanted, next(filter(None, settings), "C")]
