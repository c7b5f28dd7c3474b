"""A student's file in a seat of the window."""

import pygame
import pytest

from fourfall.players.outside_seats import reload
from fourfall.players.player import HUMAN

AGENT = """
import pathlib
pathlib.Path(__file__).with_name("ran").touch()
def agent(board):
    return {move}
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.py").write_text(AGENT.format(move=0))
    return tmp_path / "mine.py"


def drop_file(player, path):
    player.post(pygame.DROPFILE, file=str(path))
    player.tick()


def moves_after_reply(player):
    match = player.screen.match
    player.press("4")
    player.wait_until(lambda: match.seat_to_move is HUMAN)
    return match.notation


def test_a_dropped_agent_plays_and_is_read_again_on_restart(player, file):
    drop_file(player, file)
    assert any("no sandbox" in text for text in player.sees())
    assert not file.with_name("ran").exists()
    player.click("play")
    assert moves_after_reply(player) == "41" and "mine.py" in player.sees()
    file.write_text(AGENT.format(move=6))
    player.click("restart", "Restart")
    assert moves_after_reply(player) == "47"


def test_a_saved_game_runs_nothing_without_asking(player, file):
    drop_file(player, file)
    player.click("play")
    moves_after_reply(player)
    reload(player.screen.match.seats[1])
    player.relaunch()
    file.with_name("ran").unlink()
    player.click("continue")
    player.press("4")
    assert "Run mine.py?" in player.sees()
    player.press("escape")
    player.settle()
    assert player.screen_name == "HomeScreen" and not file.with_name("ran").exists()
    player.click("continue", "run")
    player.wait_until(lambda: len(player.screen.match.moves) == 4)


def test_a_crash_shows_its_traceback_and_the_mended_file_plays_on(player, file):
    file.write_text(AGENT.format(move="1 // 0"))
    drop_file(player, file)
    player.click("play")
    player.press("4")
    player.wait_until(lambda: player.screen_name == "Dialog")
    seen = " ".join(player.sees())
    assert "ZeroDivisionError" in seen and "return 1 // 0" in seen
    file.write_text(AGENT.format(move=2))
    player.click("retry")
    player.wait_until(lambda: player.screen.match.notation == "43")


def test_a_file_with_nothing_to_play_says_so(player, file):
    file.write_text("x = 1")
    drop_file(player, file)
    assert "neither an agent nor a heuristic" in player.app.toast_text
