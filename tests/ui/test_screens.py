import itertools
from dataclasses import replace

import pygame
import pytest

from fourfall.dev.bench.driver import EVERY_SCREEN
from fourfall.players.custom import Custom
from fourfall.players.levels import HARD
from fourfall.players.player import HUMAN
from fourfall.text.characters import CHARACTERS
from fourfall.ui import routes
from fourfall.ui.platform.inputs import Click, InputReader
from fourfall.ui.toolkit import theme
from fourfall.ui.toolkit.canvas import _wrapped, font
from fourfall.variants.modes import POINTS


@pytest.mark.parametrize("route", EVERY_SCREEN, ids=" > ".join)
def test_every_widget_fits_and_can_be_reached_by_tab(player, route):
    player.click(*route)
    player.settle()
    for size in ((540, 400), (640, 480), (600, 900), (540, 560), (1920, 1080)):
        player.resize(*size)
        assert player.sees() and player.app.clipped == [], size
        boxes = [widget.box for widget in player.widgets().values()]
        assert all(pygame.Rect((0, 0), size).contains(box) for box in boxes)
        assert not any(a.colliderect(b) for a, b in itertools.combinations(boxes, 2))
    enabled, reached = {name for name, widget in player.widgets().items() if widget.enabled}, set()
    for _ in enabled:
        player.press("tab")
        reached.add(player.screen.focus)
    assert reached == enabled


def test_a_custom_search_makes_the_game_and_is_remembered(player):
    player.click("lab", "custom", "game", "points", "search-1")
    player.press("right", "down", "right", "down", "right", "escape")
    player.relaunch()
    player.click("lab", "custom", "start")
    match = player.screen.match
    assert (match.seats, match.variant) == ((HUMAN, Custom(7, "runs", pruning=False)), POINTS)


def test_five_offers_twelve_opponents_and_no_perfect(player):
    player.app.settings.watched_one = "perfect"
    player.click("ladder", "game", "five")
    assert sum(name in player.widgets() for name in CHARACTERS) == 12
    player.click("orbit")
    assert "perfect" not in " ".join(player.sees()).lower()
    player.click("back", "lab", "watch", "start")
    assert player.screen.match.seats[0] == HARD


def test_a_character_that_the_font_lacks_is_refused_and_typing_is_not_a_shortcut(player):
    player.click("players", "name")
    for text in ("Émile ", "😀", "W" * 99):
        player.type(text)
    assert "cannot draw that character" in player.app.toast_text and "refuse" in player.heard
    player.press("m", "backspace")
    assert not player.app.settings.muted
    player.press("escape", "m")
    player.relaunch()
    settings = player.app.settings
    assert (settings.me.name, settings.muted) == ("Émile " + "W" * 33, True)
    assert (settings.width, settings.height) == (640, 480)


@pytest.mark.parametrize("path", [(), ("play",)])
def test_what_moves_for_show_comes_to_rest(player, monkeypatch, path):
    player.click(*path)
    for _ in range(15):
        player.tick(1)
    monkeypatch.setattr(player.screen, "draw", lambda canvas: 1 / 0)
    for _ in range(15):
        player.tick(1)


def test_an_icon_says_what_it_is_on_hover_and_on_focus(player):
    player.sit()
    assert "Analysis (A)" not in player.sees()
    player.post(
        pygame.MOUSEMOTION, pos=player.find("analysis").box.center, rel=(0, 0), buttons=(0,)
    )
    assert "Analysis (A)" in player.sees()
    player.press("tab", "tab", "tab")
    assert "Restart (R)" in player.sees()


def test_a_button_with_words_shows_only_its_key(player):
    player.sit("44")
    before = set(player.sees())
    player.post(pygame.MOUSEMOTION, pos=player.find("hint").box.center, rel=(0, 0), buttons=(0,))
    assert set(player.sees()) - before == {"H"}


def test_a_number_is_not_left_alone_on_the_last_line():
    text = "Red makes a four in column 6."
    width = font(20, "Medium").size(text)[0] - 1
    assert _wrapped(text, 20, "Medium", width) == ["Red makes a four in", "column 6."]


def test_the_menu_keeps_the_keyboards_place_until_there_is_a_game_to_continue(player):
    player.press("down", "down", "down", "right", "return", "escape", "return")
    assert player.screen_name == "LearnScreen"
    player.press("escape", "left", "return", "return", "4", "4", "escape", "right", "return")
    assert player.screen.focus == "continue"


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


def test_the_mouse_alone_can_quit(player):
    player.click("settings", "quit", "quit")
    assert not player.app.running


def test_a_displaced_game_is_found_where_the_notice_says_and_played_on(player):
    player.sit()
    player.press("4", "4", "5")
    player.sit()
    player.press("1")
    player.tick(10)
    assert "go to Learn, then Past games" in player.app.toast_text
    for row, moves in (("game-0", "445"), ("game-1", "4453")):
        player.app.store.flush()
        player.app.navigator.from_home()
        player.click("learn", "past-games", row, "play-on")
        assert player.screen_name == "GameScreen" and player.screen.match.notation == moves
        player.press("3")


def test_a_rival_with_no_name_is_called_after_their_picture(player):
    settings = player.app.settings
    rival = replace(settings.me, id="rival", name="", picture="panda")
    settings.keep(rival)
    series = replace(player.sit().series, people=(settings.me.id, rival.id))
    player.app.navigator.from_home(routes.Game(series))
    player.press(*"1212121")
    player.app.store.flush()
    player.app.navigator.from_home(routes.Records())
    assert {"Panda", "In all games"} <= set(player.sees())
