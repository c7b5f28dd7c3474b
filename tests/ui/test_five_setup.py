"""Choosing a game of five in a row, and Swap2 as its players see it."""

import re

import pygame
import pytest

from fourfall.cli.commands import play
from fourfall.engine.jit import loading
from fourfall.players.levels import HARD
from fourfall.players.player import HUMAN
from fourfall.storage import settings
from fourfall.ui import routes


def place(player, points):
    for move in player.screen.view.position.read_moves(points):
        player.click_move(move)


def told(player):
    return " | ".join(player.sees())


def choose_swap2(player):
    player.click("game", "own")
    player.press("right", "right", "right", "down", "down", "down", "right", "right")
    player.click("done")


def test_your_own_five_has_a_size_a_rule_and_an_opening(player):
    player.click("game", "own")
    controls = len(player.widgets())
    player.press("right", "right", "right", "down", *["right"] * 7)
    assert {"20 × 20 points", "Five or more in a row wins."} <= set(player.sees())
    assert len(player.widgets()) == controls
    player.press(*["left"] * 13, "down", "right")
    assert {"9 × 9 points", "Exactly five in a row wins. Six do not."} <= set(player.sees())
    player.press("right", "down", "right")
    assert "Black may not make a double three" in told(player) and "may replace" in told(player)
    player.press("down", "return")
    player.relaunch()
    assert "Renju 9×9, Take-over · Change game" in player.sees()
    player.click("easy")
    assert str(player.screen.match.rules) == "five renju 9x9 take-over"


def test_the_shelfs_five_is_the_plain_game(player):
    choose_swap2(player)
    player.click("game")
    assert not player.find("five").on
    player.click("five", "easy")
    assert "Click a point to place your stone" in player.sees()


def test_each_size_and_rule_has_its_own_record(player):
    for mode in ("five renju", "five 9x9"):
        player.sit("a1,c1,a2,c2,a3,c3,a4,c5", mode, (HUMAN, HARD))
        place(player, "a5")
    player.progress()
    player.app.navigator.from_home(routes.Records())
    assert {"Five in a row 9×9 · 1 of 2", "1 – 0 – 0"} <= set(player.sees())
    player.press("right")
    assert {"Renju · 2 of 2", "1 – 0 – 0"} <= set(player.sees())


@pytest.mark.parametrize(("take_over", "opening"), [(True, "take-over"), (False, "free")])
def test_the_take_over_setting_of_a_release_is_kept(take_over, opening):
    loaded, unusable = settings.FORMAT.load({"version": 2, "take_over": take_over})
    assert (loaded.opening, unusable) == (opening, [])


def test_two_people_play_swap2_and_it_is_kept_at_every_step(player):
    choose_swap2(player)
    player.click("friends", "start")
    assert "Cat's turn. Place a black stone (1 of 3)" in told(player)
    assert not player.find("hint").enabled
    place(player, "h8")
    assert "Cat's turn. Place a white stone (2 of 3)" in told(player)
    place(player, "a1,i8")
    player.relaunch()
    player.click("continue")
    assert "Panda's turn. Pick your colour. White moves next." in player.sees()
    player.press("v")
    place(player, "j8")
    assert "Pick a colour first." in player.sees()
    player.click("Add two stones")
    assert "Panda adds two stones, and then Cat picks a colour." in player.sees()
    assert "Panda's turn. Place a white stone (4 of 5)" in told(player)
    place(player, "a3,j8")
    assert "Add two stones" not in player.sees()
    player.press("return")
    assert {"Cat takes Black, so Panda is White.", "Panda's turn"} <= set(player.sees())
    player.press("u", "right", "return")
    assert {"Cat takes White, so Panda is Black.", "Cat's turn"} <= set(player.sees())
    player.relaunch()
    player.click("continue")
    place(player, "a5,k8,a7,l8")
    player.settle()
    assert "Panda wins" in player.sees()
    player.press("c", mod=pygame.KMOD_CTRL)
    assert pygame.scrap.get_text().endswith("h8,a1,i8,a3,j8,a5,k8,a7,l8")
    player.app.store.flush()
    player.app.navigator.from_home(routes.PastGames())
    assert {"Panda v Cat", "Panda wins", "9 moves"} <= set(player.sees())
    player.click("game-0")
    review = player.screen.review
    assert review.positions[0].write_moves(review.moves) == "a5,k8,a7,l8"
    assert re.search(r"Move ([68] of 9: Cat|[79] of 9: Panda)", told(player))


def test_the_computer_picks_and_says_what_you_play(player):
    choose_swap2(player)
    player.click("hard")
    place(player, "h8,a1,i8")
    assert "Sage is thinking" in player.sees()
    player.wait_until(lambda: player.screen.host.humans_turn)
    assert "Sage takes Black, so you are White." in player.sees()
    player.click("restart", "Restart")
    assert "Place a black stone (1 of 3). Keep the game even." in player.sees()


def test_the_computer_opens_and_you_pick(player):
    choose_swap2(player)
    player.app.settings.starter = "two"
    player.click("easy")
    player.wait_until(lambda: player.screen.host.humans_turn)
    assert {"Take Black", "Take White", "Add two stones"} <= set(player.sees())
    player.click("Take Black")
    assert "You take Black, so Clover is White." in player.sees()
    player.wait_until(lambda: player.screen.host.humans_turn)
    assert len(player.screen.view.pieces) == 4


def test_a_review_counts_the_stones_of_swap2(player):
    choose_swap2(player)
    player.click("friends", "start")
    place(player, "h8,a1,i8")
    player.press("return")
    place(player, "a3,j8,a5,k8,a7,l8")
    player.press("v")
    player.settle()
    player.click_at(player.find("graph").box.move(-2, 0).midright)
    player.settle()
    assert "Move 9 of 9" in told(player) and "6: Allowed a win" in told(player)
    assert [player.screen.view.numbers[cell] for cell in ((7, 7), (0, 2))] == [1, 4]
    player.click("6: Allowed a win")
    assert "Move 6 of 9" in told(player) and player.find("6: Allowed a win").on


def test_pasted_points_keep_the_rule_of_the_analysis_board(player):
    player.app.change_setting("mode", "five renju")
    player.app.navigator.from_home(routes.Study())
    player.paste("H8 A1 I8 A3 G7 A5 G6 O15")
    assert str(player.screen.match.rules) == "five renju"
    player.paste("H8 A1 I8 A3 G7 A5 G6 O15 G8")
    assert "forbidden" in told(player) and len(player.screen.match.moves) == 8
    player.paste("five: h8,i9")
    assert str(player.screen.match.rules) == "five"
    player.paste("4453")
    assert str(player.screen.match.rules) == "classic"


def test_a_hint_says_that_it_waits_for_the_compiler(player, monkeypatch):
    player.sit("h8,i9", "five")
    monkeypatch.setattr(loading, "is_compiling", lambda: True)
    monkeypatch.setattr(player.app.thinkers["reason"], "ask", lambda work: None)
    player.press("h")
    assert "Warming up, just this once…" in told(player)


def test_play_takes_swap2(cli, monkeypatch):
    opened = []
    monkeypatch.setattr(play, "open_window", lambda series: opened.append(series.match) or 0)
    swap2 = ("play", "--mode", "five", "--swap2")
    assert cli(*swap2, "--moves", "h8,a1,i8").status == 0
    assert opened[0].stage.picks == ("black", "white", "add-two")
    assert "first three stones" in cli(*swap2, "--moves", "h8,a1,i8,a2").err
    assert "not allowed with" in cli(*swap2, "--take-over").err
    assert "Swap2 needs five in a row" in cli("play", "--swap2").err and len(opened) == 1
