import random
import time
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from support import decide, eventually

from fourfall.cli.commands import referee_player
from fourfall.cli.commands.referee_player import RefereeClient
from fourfall.dev.bench.measuring import load_engine
from fourfall.engine.five.searchers import quick_move
from fourfall.engine.jit import loading
from fourfall.engine.jit.cache import is_compiled
from fourfall.players.custom import Custom
from fourfall.players.levels import HARD, MEDIUM, RANDOM
from fourfall.rules.five import FivePosition
from fourfall.rules.rules import Rules
from fourfall.variants.modes import FIVE

VERDICT = "END: us WINS!  them LOSES!  5 in a row!"


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """So that a slow machine plays the seat's move, and not the fallback's."""
    load_engine()
    monkeypatch.setattr(referee_player, "_GIVE_UP_SECONDS", 50)
    monkeypatch.setattr(referee_player, "_LAST_SECONDS", 50)


class Referee:
    """The tournament's side of the files, with its delays, and writing each file in pieces."""

    def __init__(self, folder):
        self.folder, self.moves, self.go = folder, folder / "move_file", folder / "us.go"
        self.position = FivePosition(Rules.FIVE.with_take_over(True))
        self.moves.write_text("")

    def our_move(self):
        written = self.moves.stat().st_mtime_ns
        self.go.touch()
        deadline = time.monotonic() + 60
        while self.moves.stat().st_mtime_ns == written:
            assert time.monotonic() < deadline
            time.sleep(0.05)
        text = self.moves.read_text()
        team, column, row = text.split()
        assert team == "us"
        self.position = self.position.play(*self.position.read_moves(column + row))
        time.sleep(0.25)
        assert self.moves.read_text() == text, "a lingering .go file was taken for a new turn"
        self.go.unlink()
        self.moves.write_text(text.strip())

    def their_move(self, move):
        self.position, name = self.position.play(move), self.position.move_name(move)
        text = f"them {name[0].upper()} {name[1:]}\n"
        # A busy machine may stretch these pauses to any length.
        with mock.patch.object(referee_player, "_SETTLE_UNENDED_SECONDS", 60):
            self.moves.write_text("")
            self.go.touch()
            for length in (0, 6, 8, len(text)):
                self.moves.write_text(text[:length])
                time.sleep(0.03 * (length < len(text)))

    def end(self):
        (self.folder / "end_game").write_text(VERDICT)
        self.go.touch()


def play(folder, seat, we_start, opponent, rounds=30):
    referee = Referee(folder)
    with ThreadPoolExecutor() as pool:
        verdict = pool.submit(RefereeClient("us", folder, seat, random.Random(0)).play)
        try:
            for ply in range(not we_start, 2 * rounds):
                if referee.position.outcome():
                    break
                if ply % 2:
                    referee.their_move(opponent(referee.position))
                else:
                    referee.our_move()
        finally:
            last = referee.moves.read_text()
            referee.end()
        assert verdict.result(60) == VERDICT
    assert referee.moves.read_text() == last
    return referee.position


def test_we_start_and_are_taken_over(tmp_path):
    def opponent(position):
        return position.stones.index(1) if position.may_take_over else position.legal_moves()[-1]

    assert play(tmp_path, MEDIUM, True, opponent).outcome().winner == 0


def test_we_move_second_and_take_over(tmp_path):
    position = play(tmp_path, HARD, False, lambda position: decide("easy", position).move, rounds=3)
    assert position.pieces()[7, 7] == 1 and len(position.pieces()) == 4


@pytest.mark.parametrize("limit", ["_SEARCH_SECONDS", "_GIVE_UP_SECONDS"])
def test_a_search_that_is_too_slow_still_answers(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(referee_player, limit, 0.05)
    position = play(
        tmp_path,
        Custom(30, pruning=False),
        False,
        lambda position: position.legal_moves()[170],
        rounds=3,
    )
    assert position.turn == 1


def test_the_fallback_says_so(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(referee_player, "_GIVE_UP_SECONDS", 0.01)
    monkeypatch.setattr(referee_player, "is_compiled", lambda name: False)
    slow = Custom(30, pruning=False)
    play(tmp_path, slow, False, lambda position: position.legal_moves()[170], rounds=2)
    assert "when this says Ready" in caplog.text and "this move is from medium" in caplog.text


def test_it_says_when_every_kernel_is_ready(tmp_path, caplog):
    caplog.set_level("INFO", "fourfall")
    with mock.patch.object(loading, "load", wraps=loading.load) as load:
        play(tmp_path, RANDOM, True, None, rounds=0)
        eventually(lambda: "Ready." in caplog.messages)
    assert [call.args[0] for call in load.call_args_list] == ["chains", "five"]


@pytest.mark.parametrize(
    ("moves", "answers"),
    [
        ("h8,h8,h7,g8,i8,g7,g6", {"f5", "j9"}),
        ("h8,a1,i8,o1,k8", {"g8", "j8", "l8"}),
        ("h8,c3,i8,c4,a15,c5,j8", {"c2", "c6"}),
    ],
)
def test_the_fallback_answers_an_open_three_unless_it_has_its_own(moves, answers):
    position = FIVE.read_position(moves)
    assert position.move_name(quick_move(position)) in answers


def test_compile_leaves_nothing_to_compile(cli):
    assert cli("compile").status == 0
    assert all(map(is_compiled, loading.KERNELS))
