"""The expected values are those of kaggle-environments 1.33.3."""

import json
from pathlib import Path

import numpy as np
import pytest
from support import DRAWN

from fourfall import Board, Forfeit, FourfallError, arena, best_move, grade, solve
from fourfall.players.outside.file_code import end_processes
from fourfall.players.outside.function_code import FunctionCode
from fourfall.players.outside_seats import Agent, seat_for_file
from fourfall.storage.boards import read_file

HELPER = "def score(obs, config): return 0\n"
CLASS = "class A:\n  def __call__(self, obs, config): return 4\n"
FACTORY = "def make():\n  return lambda obs, config: 4\n"


@pytest.mark.parametrize(
    ("source", "name"),
    [
        (HELPER + CLASS + "my_agent = A()", "my_agent"),
        (FACTORY + "my_agent = make()", "my_agent"),
        ("def agent(obs, config): return 0\ndef better(o, c): return 4", "better"),
        ("def agent(obs, config): return 0\ndef last(o): return 4", "last"),
        (HELPER + "def late(obs): return 4\n" + HELPER, "late"),
        ("from functools import partial\n" + "p = partial(lambda n, obs, conf: n, 4)", "p"),
    ],
)
def test_the_last_callable_plays_and_is_named(cli, source, name):
    Path("mine.py").write_text(source)
    ran = cli("move", "--player", "mine.py", "4", "44")
    assert ran.out == "4 5\n44 5\n" and ran.err.count(f"mine.py: {name} plays") == 1


def test_a_helper_that_comes_last_fails_as_on_kaggle(cli):
    Path("mine.py").write_text("def agent(obs, c): return 4\ndef helper(a, b, c): __file__")
    ran = cli("move", "--player", "mine.py", "4")
    assert ran.status == 1 and "helper plays" in ran.err and "TypeError" in ran.err
    assert "uses __file__, which Kaggle does not define" in ran.err
    assert cli("move", "--player", "mine.py:agent", "4").out == "4 5\n"


def test_an_agent_that_takes_a_board_is_found_by_name(cli):
    Path("mine.py").write_text("def agent(board): return 4\n" + HELPER)
    ran = cli("move", "--player", "mine.py", "4")
    assert (ran.out, ran.err) == ("4 5\n", "")
    end_processes()


@pytest.mark.parametrize("source", [CLASS + "my_agent = A()", FACTORY + "my_agent = make()"])
def test_such_a_file_can_be_dropped_on_the_window(tmp_path, source):
    (tmp_path / "mine.py").write_text(source)
    assert isinstance(seat_for_file(tmp_path / "mine.py"), Agent)


@pytest.mark.parametrize(
    ("action", "kind"), [(np.int64(3), "numpy.int64"), (3.0, "float"), (True, "bool"), ("3", "str")]
)
def test_an_action_that_kaggle_rejects_forfeits(action, kind):
    with pytest.raises(Forfeit, match=f"of type {kind}, which Kaggle rejects"):
        best_move("-", player=lambda obs, config: action)
    assert best_move("-", player=lambda board: np.int64(3)).move == "4"


@pytest.fixture
def slow(monkeypatch):
    """An agent whose moves each seem to take 11 s, with its clock and its limit at each."""
    shown, limits, real = [], [], FunctionCode.ask

    def agent(obs, config):
        shown.append((config.actTimeout, obs.remainingOverageTime))
        return obs.board.index(0) % config.columns

    def ask(self, question, seconds, control):
        limits.append(seconds)
        reply = real(self, question, 60, control)
        if seconds < 11:
            raise Forfeit("too slow")
        return reply._replace(seconds=11)

    monkeypatch.setattr(FunctionCode, "ask", ask)
    return agent, shown, limits


def test_each_game_has_two_seconds_a_move_and_a_bank_of_sixty(slow):
    agent, shown, limits = slow
    (pairing,) = arena(agent, "random", mode="points", games=2, seed=1)
    assert sorted(shown) == sorted([(2, left) for left in range(60, 0, -9)] * 2)
    assert sorted(limits) == sorted(2 + n for _, n in shown)
    assert [game.forfeit for game in pairing.games] == ["too slow"] * 2


def test_grading_gives_a_bank_for_each_games_worth_of_positions(slow):
    agent, shown, _ = slow
    grade(agent, references=False, positions=[DRAWN[:n] for n in range(16, 40)])
    assert [at for at, (_, left) in enumerate(shown) if left == 60] == [0, 21]


def test_a_time_that_is_given_replaces_kaggles_clock(slow):
    agent, shown, limits = slow
    grade(agent, references=False, positions=["44"], time=30)
    assert (shown, limits) == ([(30, 0)], [30])


def episode(moves, size="7x6", connect=4):
    """As Kaggle writes it: the idle agent's action is 0, and only the first is shown the board."""
    boards, steps = [Board(size=size, connect=connect)], []
    for move in moves:
        boards.append(boards[-1].play(move))
    for board in boards:
        actions = [board.moves[-1] * (board.turn != mark) if board.moves else 0 for mark in (1, 2)]
        cells = board.grid().ravel().tolist()
        seen = [{"board": cells, "mark": 1}, {"mark": 2}]
        steps.append([{"action": a, "observation": o} for a, o in zip(actions, seen, strict=True)])
    columns, rows = map(int, size.split("x"))
    configuration = {"columns": columns, "rows": rows, "inarow": connect}
    return {"configuration": configuration, "name": "connectx", "steps": steps}


@pytest.mark.parametrize("indent", [None, 2])
def test_an_episode_is_read_as_its_moves(cli, indent):
    Path("episode.json").write_text(json.dumps(episode([3, 3, 4, 4, 2, 0, 5]), indent=indent))
    assert cli("solve", "--file", "episode.json").out == "4455316 -18\n"
    board = Board(json.dumps(episode([0, 0, 10], "11x5", 5), indent=indent))
    assert (board.moves, board.size, board.connect) == ([0, 0, 10], "11x5", 5)
    assert solve(json.dumps(episode([]))) == 1


def test_a_long_indented_episode_is_read(cli):
    moves = [column for column in (0, 1, 4, 5, 8, 9) for _ in range(10)]
    path = Path("episode.json")
    path.write_text(json.dumps(episode(moves, "12x10", 6), indent=4), "utf-8-sig")
    assert path.stat().st_size > 150_000
    assert read_file(path, Board).moves == moves
    assert cli("move", "--player", "random", "--file", str(path)).status == 0


def test_an_episode_ends_before_an_invalid_action():
    replay = episode([3, 3])
    replay["steps"].append([replay["steps"][-1][0] | {"action": 9, "status": "INVALID"}, {}])
    assert Board(json.dumps(replay)).moves == [3, 3]


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda steps: steps.pop(1), "step 1 of the episode"),
        (lambda steps: steps[2][0]["observation"]["board"].pop(), "step 2 of the episode"),
        (lambda steps: steps[1][0].pop("observation"), "not one of ConnectX"),
        (lambda steps: steps.clear(), "not one of ConnectX"),
    ],
)
def test_a_damaged_episode_is_refused(spoil, why):
    replay = episode([3, 3, 4])
    spoil(replay["steps"])
    with pytest.raises(FourfallError, match=why):
        Board(json.dumps(replay))
