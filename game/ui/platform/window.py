"""The operating system's side of things: the window and the clipboard."""

import os

import pygame

from game.rules.errors import FourfallError

_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")


class NoDisplayError(FourfallError):
    pass


def open_system_window(wanted_size: tuple[int, int], smallest: tuple[int, int]) -> pygame.Window:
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
        desktop = pygame.display.get_desktop_sizes()[0]
        size = [
            max(least, wanted if wanted <= most else int(most * 0.9))
            for least, wanted, most in zip(smallest, wanted_size, desktop, strict=True)
        ]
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


def clipboard_text() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""
