import itertools

import pygame
import pytest

from game.players.custom import Custom
from game.players.levels import HARD
from game.players.player import HUMAN
from game.rules.position import Mode
from game.ui.platform.inputs import Click, InputReader
from game.ui.toolkit import theme

ROUTES = [
    [],
    ["Play the computer"],
    ["Watch the computer"],
    ["Puzzles"],
    ["Past games"],
    ["Records"],
    ["Settings"],
    ["How to play"],
    ["Two players", "start"],
    ["Two players", "Start", "Share"],
    ["Two players", "Start", "Show tree"],
]


@pytest.mark.parametrize("route", ROUTES, ids=" > ".join)
def test_every_widget_fits_and_can_be_reached_by_tab(player, route):
    player.click(*route)
    player.settle()
    for size in ((540, 400), (640, 480), (600, 1000), (1920, 1080)):
        player.resize(*size)
        boxes = [widget.box for widget in player.widgets().values()]
        assert all(pygame.Rect((0, 0), size).contains(box) for box in boxes)
        assert not any(a.colliderect(b) for a, b in itertools.combinations(boxes, 2))
    enabled, reached = {name for name, widget in player.widgets().items() if widget.enabled}, set()
    for _ in enabled:
        player.press("tab")
        reached.add(player.screen.focus)
    assert reached == enabled


def test_set_up_choices_make_the_game_and_are_remembered(player):
    player.press("return", "up", "right", "up", "right", "up", *["right"] * 4, "up", "right")
    player.click("custom_two")
    player.press("right", "down", "right", "down", "right", "escape")
    player.relaunch()
    player.click("Play the computer", "Start")
    series = player.screen.series
    assert series.match.seats == (Custom(7, "runs", pruning=False), HUMAN)
    assert (series.match.start.mode, series.is_red(1)) == (Mode.POINTS, True)


def test_five_does_not_offer_perfect(player):
    player.app.settings.opponent, player.app.settings.mode = "perfect", "five"
    player.click("Play the computer")
    assert "perfect" not in player.widgets()["opponent"].options
    player.click("Start")
    assert player.screen.match.seats[1] == HARD


def test_a_name_keeps_what_the_font_can_draw_and_typing_is_not_a_shortcut(player):
    player.click("Settings", "name_one")
    player.post(pygame.TEXTINPUT, text="Émile 😀\0" + "W" * 99)
    player.press("m", "backspace")
    assert not player.app.settings.muted
    player.press("escape", "m")
    player.relaunch()
    settings = player.app.settings
    assert (settings.name_one, settings.muted) == ("Émile " + "W" * 33, True)
    assert (settings.width, settings.height) == (640, 480)


def test_a_still_screen_is_not_redrawn(player, monkeypatch):
    player.sit("4453")
    player.settle()
    drawn = []
    monkeypatch.setattr(player.screen, "draw", drawn.append)
    player.tick()
    assert drawn == []
    player.press("left")
    assert len(drawn) == 1


def test_mouse_positions_are_scaled_for_dense_displays():
    event = pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=(10, 20), button=1)
    assert InputReader().read(event, 0, 2.0) == Click((20, 40), repeated=False)


def luminance(colour):
    linear = [c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("palette", [theme.NIGHT, theme.HIGH_CONTRAST])
def test_text_has_enough_contrast(palette):
    inks, grounds = (
        ("text", "muted", "accent", "good"),
        ("sky", "ground", "glow", "panel", "button", "hole"),
    )
    fills = ("accent", "text", "muted", "good", "warning", "bad", "max_node", "min_node")
    for pair in [*itertools.product(inks, grounds), *itertools.product(["on_accent"], fills)]:
        dark, light = sorted(luminance(getattr(palette, name)) + 0.05 for name in pair)
        assert light / dark >= 4.5, pair
