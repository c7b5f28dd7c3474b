"""What somebody with no mouse is shown, and what their keys do."""

import pygame

from fourfall.players.levels import EASY
from fourfall.players.player import HUMAN
from fourfall.ui.toolkit.theme import NIGHT


def is_bright(player, name):
    player.sees()
    box = player.find(name).box
    colour = player.app.window.get_surface().get_at((box.left + 6, box.centery))
    return pygame.Vector3(colour[:3]).distance_to(NIGHT.accent) < 40


def test_a_first_game_names_the_keys_and_shows_their_shortcuts(player):
    player.press("return")
    assert {"Aim with the arrow keys, then press Enter", "Enter", "H"} <= set(player.sees())


def test_a_first_game_by_gamepad_asks_for_neither_a_click_nor_a_key(player):
    player.post(pygame.CONTROLLERBUTTONDOWN, instance_id=0, button=pygame.CONTROLLER_BUTTON_A)
    player.tick()
    seen = player.sees()
    assert "Choose where your disc goes" in seen and not {"Enter", "H"} & set(seen)


def test_down_drops_one_disc_however_long_it_is_held(player):
    game = player.sit()
    player.press("down", "right")
    for _ in range(4):
        player.post(pygame.KEYDOWN, key=pygame.K_DOWN, mod=0, unicode="")
        player.tick()
    assert game.match.notation == "45"
    for mode in ("popout", "five"):
        game = player.sit(mode=mode)
        player.press("down")
        assert not game.match.moves


def test_escape_at_home_asks_before_quitting(player):
    player.press("escape")
    assert "Quit Fourfall?" in player.sees() and player.app.running
    player.press("right", "return")
    assert not player.app.running


def test_the_bright_button_is_the_one_that_enter_presses(player):
    player.sit("44")
    player.press("4", "escape")
    player.tick(1)
    assert is_bright(player, "stay") and not is_bright(player, "leave")
    player.press("right")
    assert is_bright(player, "leave") and not is_bright(player, "stay")


def test_typing_goes_to_an_empty_name_and_never_renames(player):
    player.click("players")
    for letter in "mia":
        player.press(letter)
        player.type(letter)
    assert player.app.settings.me.name == "mia" and not player.app.settings.muted
    player.press("up")
    player.type("x")
    assert player.app.settings.me.name == "mia"


def test_hammering_enter_does_not_sweep_a_win_away(player):
    game = player.sit("414141")
    for _ in range(3):
        player.press("return")
        player.tick(0.15)
    assert game.match.outcome and not game.ending.is_settled
    player.tick(0.3)
    player.press("return", "return")
    assert game.match.outcome and game.ending.is_settled
    player.tick(0.7)
    player.press("return")
    assert not game.match.moves


def test_enter_in_a_review_tries_the_move_again(player):
    player.paste("14243454")
    player.settle()
    assert "Try again" in player.sees()
    player.press("return")
    assert "Find the better move" in player.sees()


def test_a_warning_chosen_after_a_game_is_for_the_next(player):
    game = player.sit("414141", seats=(HUMAN, EASY))
    player.press("4")
    player.tick(6)
    finished = game.series
    player.click("menu", "Warn me of danger")
    assert game.series is finished and not finished.had_help
    player.click("rematch")
    assert game.series.had_help and player.app.settings.me.danger_warning
