import threading

import pygame
import pytest
from support import decide

from fourfall.notation.board_file import read_board
from fourfall.players.custom import Custom
from fourfall.players.levels import EASY
from fourfall.players.perfect import PERFECT
from fourfall.players.player import HUMAN, choose
from fourfall.rules.position import Side
from fourfall.rules.rules import MODES, Rules
from fourfall.session import host as host_module

ENDLESS = (HUMAN, Custom(30, pruning=False))


@pytest.mark.parametrize("mode", MODES.values())
def test_a_whole_game_by_mouse_from_one_click_to_a_rematch(player, mode):
    player.app.settings.mode = str(mode)
    player.click("play")
    match = player.screen.match
    while not match.outcome:
        player.click_move(decide("medium", match.position).move)
        player.wait_until(lambda: match.outcome or match.seat_to_move is HUMAN, step=0.7)
    player.wait_until(lambda: "rematch" in player.widgets(), step=0.5)
    assert player.screen.view.strokes.keys() == {
        line for side in Side for line in match.position.lines(side)
    }
    player.click("Rematch")
    assert (player.screen.match.moves, sum(player.screen.series.tally)) == ([], 1)
    assert player.app.store.archive.games(9)[0].series.match.moves == match.moves


def test_hot_seat_by_keys_with_undo_and_redo_after_the_end(player):
    player.press("down", "down", "down", "return", "return", *"121212", "left", "return")
    player.settle()
    game = player.screen
    assert (game.match.notation, game.series.tally) == ("1212121", (1, 0, 0))
    player.press("u", "u")
    assert (game.match.notation, game.series.tally) == ("12121", (0, 0, 0))
    player.press("y", "y")
    assert game.match.outcome.winner == 0


def test_a_gamepad_plays_and_reaches_the_buttons(player):
    def push(kind, **details):
        player.post(kind, instance_id=0, **details)
        player.tick()

    for _ in range(3):
        push(pygame.JOYHATMOTION, value=(0, -1))
    for _ in range(3):
        push(pygame.JOYBUTTONDOWN, button=0)
    for tilt in (0.7, 0.9, 1.0, 0.0):
        push(pygame.JOYAXISMOTION, axis=0, value=tilt)
    push(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_A)
    assert player.screen.match.notation == "45"
    for button in (pygame.CONTROLLER_BUTTON_RIGHTSHOULDER, pygame.CONTROLLER_BUTTON_A):
        push(pygame.CONTROLLERBUTTONDOWN, button=button)
    assert player.screen.match.notation == "4"


def test_no_unwanted_disc_drops(player):
    match = player.sit("111111").match
    player.click_move(0)
    player.click_move(3)
    player.click_at(player.screen.view.centre_of((3, 0)), after=0.1)
    for button in (2, 3, 4, 5):
        player.click_move(5, button=button)
    player.post(pygame.MOUSEWHEEL, x=0, y=1)
    for _ in range(3):
        player.post(pygame.KEYDOWN, key=pygame.K_7, mod=0, unicode="7")
    player.tick()
    assert match.notation == "11111147"


def test_a_double_click_on_start_does_not_reach_the_game(player):
    player.click("Two players")
    start = player.find("start").box.move(4, 8).topleft
    player.click_at(start)
    assert player.find("menu").box.collidepoint(start)
    player.click_at(start, after=0.1)
    assert player.screen_name == "GameScreen"


@pytest.mark.parametrize("keys", [["u"], ["r", "right", "return"], ["escape", "right", "return"]])
def test_undo_restart_and_back_stop_a_search(player, keys):
    game = player.sit("4", Rules.POINTS, ENDLESS)
    player.wait_until(lambda: game.host.request.control.nodes > 1000)
    player.click_move(0)
    assert game.match.notation == "4"
    player.press(*keys)
    player.settle()
    assert player.screen_name == "HomeScreen" or game.match.moves == []


def test_quitting_stops_a_search_and_the_game_continues_next_time(player):
    game = player.sit("-", Rules.POINTS, ENDLESS)
    player.press("4")
    player.wait_until(lambda: game.host.request.control.nodes > 1000)
    player.post(pygame.QUIT)
    player.tick()
    assert not player.app.running
    player.relaunch()
    assert [thread.name for thread in threading.enumerate()].count("move") == 1
    player.press("return")
    assert (player.screen.match.notation, player.screen.match.seats) == ("4", ENDLESS)


def test_back_asks_before_dropping_a_game(player):
    player.sit()
    player.press("4", "escape", "return")
    assert player.screen_name == "GameScreen"
    player.click("Back", "Abandon it")
    assert player.screen_name == "HomeScreen" and "continue" not in player.widgets()


def test_watching_plays_by_itself_and_can_be_paused(player):
    player.click("lab", "watch", "start")
    match = player.screen.match
    player.wait_until(lambda: len(match.moves) == 3)
    player.press("p")
    player.settle()
    assert len(match.moves) == 3


def test_an_error_in_the_search_is_logged_and_shown_and_the_game_is_kept(player, monkeypatch, home):
    with monkeypatch.context() as patch:
        patch.setattr(host_module, "choose", lambda *_: 1 / 0)
        player.sit(seats=(HUMAN, EASY))
        player.press("4")
        player.wait_until(lambda: player.screen_name == "Dialog")
    assert "ZeroDivisionError" in player.screen.text
    assert "ZeroDivisionError" in (home / "errors.log").read_text()
    player.app.errors.clear()
    player.click("OK", "continue")
    player.wait_until(lambda: len(player.screen.match.moves) == 2)


def test_copy_and_paste(player):
    player.sit("445")
    player.press("c", mod=pygame.KMOD_CTRL)
    assert pygame.scrap.get_text() == "445"
    player.paste("see you at 8")
    assert player.screen.match.notation == "445" and "does not hold a game" in player.app.toast_text
    player.paste("1 1 2 2 3 3 4 4\n")
    player.click("Paste")
    assert (player.screen.match.notation, player.screen.match.start.rules) == (
        "11223344",
        Rules.POINTS,
    )


def test_a_board_is_saved_and_then_dropped_to_play_on(player, home):
    position = player.sit("445", Rules.POINTS).match.position
    player.click("menu", "Share", "save", "Save")
    assert read_board((home / "board-1.txt").read_bytes()).position == position
    player.post(pygame.DROPFILE, file=str(home / "board-1.txt"))
    player.tick()
    player.click("Until full", "Play on", "start")
    match = player.screen.match
    assert (match.start, match.seat_to_move) == (position, HUMAN)
    player.post(pygame.DROPFILE, file=str(home))
    player.tick()
    assert "is a folder" in player.app.toast_text and player.screen.match is match


def test_one_press_too_many_on_undo_drops_nothing(player):
    match = player.sit("44").match
    player.press("tab", "return", "return", "return", "space")
    assert (match.moves, match.can_redo) == ([], True)


def test_undoing_and_redoing_a_pasted_win_earns_nothing(player):
    player.sit(seats=(HUMAN, PERFECT))
    player.paste("1212121")
    player.press(*"uuuuyyyy")
    assert player.screen.match.outcome and player.screen.series.tally == (0, 0, 0)
    assert player.progress().records == {}


def test_a_space_in_a_path_is_text(player, home):
    player.sit("4")
    player.click("menu", "Share", "save", "path")
    player.press("space")
    player.post(pygame.TEXTINPUT, text=" b")
    player.press("return")
    assert [path.name for path in home.glob("board*")] == ["board-1.txt b"]


@pytest.mark.parametrize("relaunched", [False, True])
def test_the_computer_is_told_which_moves_lost_before(player, monkeypatch, relaunched):
    seats, avoided = (HUMAN, EASY), []

    def spy(seat, position, rng, control, avoid, history):
        avoided.append(set(avoid))
        return choose(seat, position, rng, control, avoid, history)

    player.sit("171717", seats=seats)
    player.press("1")
    if relaunched:
        player.relaunch()
    monkeypatch.setattr(host_module, "choose", spy)
    for opening in "12":
        match = player.sit(opening, seats=seats).match
        player.wait_until(lambda match=match: len(match.moves) == 2, step=0.7)
    assert avoided == [{6}, set()]
