"""The operating system's side of things: the window and the clipboard."""

import os

import pygame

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
