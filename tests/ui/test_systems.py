"""What differs from one keyboard, desktop or operating system to the next."""

from contextlib import closing
from types import SimpleNamespace

import pygame
import pytest

from fourfall.storage.store import Store
from fourfall.text import menus as menus_text
from fourfall.ui.platform.inputs import Action, InputReader, Key
from fourfall.ui.platform.window import Geometry

CTRL, CMD, SHIFT, ALT = pygame.KMOD_LCTRL, pygame.KMOD_LGUI, pygame.KMOD_LSHIFT, pygame.KMOD_LALT


def key(character, position, mod=0):
    """`position` is what a US keyboard has there."""
    scancode = getattr(pygame, f"KSCAN_{position}")
    return {"key": ord(character), "unicode": character, "scancode": scancode, "mod": mod}


@pytest.mark.parametrize(
    ("pressed", "meaning"),
    [
        (key("\N{CYRILLIC SMALL LETTER GHE}", "U"), Key("U")),
        (key("\N{CYRILLIC SMALL LETTER ES}", "C", CTRL), Action.COPY),
        (key("ω", "V", CMD), Action.PASTE),
        (key("č", "4"), Key("4")),
        (key("\N{EXTENDED ARABIC-INDIC DIGIT FOUR}", "4"), Key("4")),
        (key("z", "Y", CTRL), Key("U")),
        (key("ü", "LEFTBRACKET"), None),
        (key("z", "Z", CMD | SHIFT), Key("Y")),
        (key("я", "Z", CTRL | SHIFT), Key("Y")),
        (key("v", "V", CTRL | ALT), None),
        (key("\r", "RETURN", pygame.KMOD_RALT), Action.FULLSCREEN),
    ],
)
def test_a_shortcut_goes_by_its_latin_letter_or_else_by_its_position(pressed, meaning):
    assert InputReader().read(pygame.Event(pygame.KEYDOWN, pressed), 0, 1) == meaning


def test_undo_works_again_and_again_on_a_russian_keyboard(player):
    screen = player.sit("4453")
    for _ in range(2):
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            player.post(kind, **key("я", "Z", CTRL))
        player.tick()
    assert screen.match.notation == "44"


@pytest.mark.parametrize(
    ("system", "named", "absent"), [("darwin", "Cmd-C", "Ctrl"), ("win32", "Ctrl-C", "Cmd")]
)
def test_help_names_this_systems_keys(player, monkeypatch, system, named, absent):
    monkeypatch.setattr(menus_text, "sys", SimpleNamespace(platform=system))
    player.click("learn", "help")
    shown = " ".join(player.sees())
    assert named in shown and absent not in shown and not player.app.clipped


def test_the_screensaver_is_held_off_only_by_a_gamepad_in_use(player):
    assert pygame.display.get_allow_screensaver()
    player.post(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_DPAD_DOWN)
    player.tick()
    assert not pygame.display.get_allow_screensaver()
    player.tick(301)
    assert pygame.display.get_allow_screensaver()


FIRST, DRAGGED, HALFWAY, WHOLE = (800, 600), (900, 700), (1400, 900), (1920, 1050)
MAXIMISED, RESTORED, PAUSE = pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED, None


@pytest.mark.parametrize(
    ("happenings", "kept"),
    [
        ([DRAGGED], (DRAGGED, False)),
        ([MAXIMISED, WHOLE], (FIRST, True)),
        ([WHOLE, MAXIMISED], (FIRST, True)),
        ([DRAGGED, PAUSE, HALFWAY, WHOLE, MAXIMISED], (DRAGGED, True)),
        ([WHOLE, MAXIMISED, PAUSE, FIRST, RESTORED], (FIRST, False)),
        ([WHOLE, MAXIMISED, PAUSE, RESTORED, MAXIMISED, RESTORED], (FIRST, True)),
        ([MAXIMISED, WHOLE, PAUSE, RESTORED, FIRST, DRAGGED], (DRAGGED, False)),
    ],
)
def test_a_maximised_size_is_never_the_ordinary_one(happenings, kept):
    geometry, size, now = Geometry(FIRST, False), FIRST, 0
    for each in happenings:
        now += 5 if each is PAUSE else 0.02
        if isinstance(each, tuple):
            size, each = each, pygame.WINDOWSIZECHANGED
        geometry.follow(pygame.Event(each or pygame.MOUSEMOTION), size, now)
    assert (geometry.ordinary_size, geometry.is_maximised) == kept


def test_a_window_that_opens_maximised_is_not_told_so():
    geometry = Geometry(FIRST, True)
    geometry.follow(pygame.Event(pygame.WINDOWSIZECHANGED), WHOLE, 0)
    assert (geometry.ordinary_size, geometry.is_maximised) == (FIRST, True)


def test_a_maximised_window_is_remembered_with_its_ordinary_size(player):
    player.tick(5)
    player.post(pygame.WINDOWMAXIMIZED)
    player.resize(1000, 700)
    player.app.store.save_settings()
    player.app.store.flush()
    with closing(Store(player.home)) as store:
        settings = store.settings
    assert (settings.width, settings.height, settings.maximised) == (640, 480, True)
