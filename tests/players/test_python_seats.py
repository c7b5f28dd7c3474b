import os
import random
import runpy
import subprocess
import sys
import textwrap

import pytest
from support import ROOT, decide, eventually, have_ended, hold_back, match_of, random_position

from fourfall import best_move, grade
from fourfall.engine.control import Control, Stopped
from fourfall.engine.minimax.searcher import Recipe
from fourfall.lab.tree import Tree
from fourfall.players.forfeit import Forfeit
from fourfall.players.outside import file_code
from fourfall.players.outside.file_code import end_processes
from fourfall.players.outside_seats import (
    is_outside,
    reload,
    seat_for_file,
    short_name,
    with_limits,
)
from fourfall.players.player import HUMAN, choose
from fourfall.players.seats import check_seat, parse_seat
from fourfall.players.thinker import Thinker
from fourfall.rules.errors import FourfallError
from fourfall.rules.rules import MODES, Rules
from fourfall.session.host import Host
from fourfall.session.match import Match
from fourfall.session.moods import mood_of
from fourfall.session.series import Series
from fourfall.storage.saved_game import parse_series, series_fields
from fourfall.variants.modes import CLASSIC, variant_named

SPAWNS_AND_HANGS = """
    import os, subprocess, sys
    def agent(board):
        helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        with open("draft", "w") as file:
            file.write(f"{os.getpid()} {helper.pid}")
        os.rename("draft", "pids")
        10 ** 10 ** 10  # holds the GIL
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(source, name="Mine.py"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(textwrap.dedent(source))
        return tmp_path / name

    yield write
    end_processes()


@pytest.mark.parametrize(
    ("text", "written", "short"),
    [
        ("Agent = My Bot, v2.py", "agent={}My Bot, v2.py", "My Bot, v2.py"),
        ("time=2,agent='a.py':Go", "agent={}a.py:Go,time=2", "a.py:Go"),
        ("heuristic=H.py,depth=3", "depth=3,heuristic={}H.py", "H.py"),
        ("depth=6,folder=b,program=java M", "depth=6,folder={}b,program=java M", "M"),
    ],
)
def test_a_seat_is_read_without_its_file(write, tmp_path, text, written, short):
    seat = parse_seat(text)
    assert (str(seat), short_name(seat)) == (written.format(f"{tmp_path}{os.sep}"), short)
    assert is_outside(seat) and parse_seat(str(seat)) == seat
    with pytest.raises(FourfallError, match="was not found"):
        check_seat(seat, CLASSIC)


def test_a_seats_own_limits_outweigh_a_commands():
    assert with_limits(parse_seat("agent=a.py"), 5, 3).seconds == 3
    assert with_limits(parse_seat("agent=a.py,time=1"), 5, 3).seconds == 1
    program = with_limits(parse_seat("depth=2,program=x"), 5, 3)
    assert (program.depth, program.seconds) == (2, 3)


def test_a_dropped_file_is_read_and_not_run(write, tmp_path):
    trap = "open('ran', 'w')\n"
    for source, start in (
        ("def evaluate(board, me): pass\ndef agent(board): pass", "agent="),
        ("def my_bot(obs, config): pass", "agent="),
        ("from elsewhere import best as agent", "agent="),
        ("def evaluate(board, me): pass", "depth=4,heuristic="),
    ):
        assert str(seat_for_file(write(trap + source))) == f"{start}{tmp_path / 'Mine.py'}"
    for source, fault in (("def f():\n  agent = 1", "neither"), ("def agent(", "on line 2")):
        with pytest.raises(FourfallError, match=fault):
            seat_for_file(write(trap + source))
    assert not (tmp_path / "ran").exists()


def test_one_process_plays_every_mode_until_it_is_reloaded(write):
    source = """
        calls = []
        def agent(board):
            calls.append(board)
            return board.legal_moves()[len(calls) + %d]
    """
    write(source % 0)
    assert [decide("agent=Mine.py", "-", mode).move for mode in MODES.values()] == [1, 2, 3, 4]
    write(source % 1)
    assert decide("agent=Mine.py", "-").move == 5
    reload(parse_seat("agent=Mine.py"))
    assert decide("agent=Mine.py", "-").move == 2


def test_a_kaggle_agent_is_the_last_function_and_a_seed_repeats_it(write):
    write("""
        import numpy as np
        def helper(grid): pass
        def my_agent(obs, config):
            assert obs.board[38] == 1 and obs["mark"] == 2 and (config.rows, obs.step) == (6, 1)
            return np.random.choice(config.columns)
    """)
    moves = [decide("agent=Mine.py", "4", seed=seed % 6).move for seed in range(12)]
    assert moves[:6] == moves[6:] and len(set(moves)) > 1
    with pytest.raises(Forfeit, match="only drops discs"):
        decide("agent=Mine.py", "-", Rules.FIVE)


def test_each_failure_is_a_forfeit_that_says_why(write):
    write("""
        import os
        def agent(board):
            failures = [lambda: 1 / 0, lambda: 7, lambda: None, input, exit, lambda: os._exit(3)]
            return failures[board.rows()[5].index(1)]()
    """)
    for column, cause in enumerate(
        (
            r"^it raised ZeroDivisionError: division by zero \(Mine.py, line 4\)",
            r"returned 7, which is not one of the legal moves \[0, 1, 2, 3, 4, 5, 6\]",
            "returned None",
            "EOFError",
            "SystemExit",
            "status 3",
        ),
        1,
    ):
        with pytest.raises(Forfeit, match=cause) as caught:
            decide("agent=Mine.py", str(column))
        if column == 1:
            assert "1 / 0" in caught.value.details and str(ROOT) not in caught.value.details
    write("def agent(board:\n", "broken.py")
    with pytest.raises(Forfeit, match=r"SyntaxError.*\(broken.py, line 1\)"):
        decide("agent=broken.py", "-")


def test_a_loop_is_ended_by_its_limit(write):
    write("def agent(board):\n  while True: pass")
    with pytest.raises(Forfeit, match=r"more than 0.1 s"):
        decide("agent=Mine.py,time=0.1", "-")


def test_cancelling_ends_it_and_its_children(write, tmp_path):
    write(SPAWNS_AND_HANGS)
    seat, thinker = parse_seat("agent=Mine.py,time=600"), Thinker("test")
    request = thinker.ask(lambda control: choose(seat, CLASSIC.start(), random.Random(), control))
    eventually((tmp_path / "pids").exists)
    thinker.close()
    assert request.finished.wait(60) and request.take() is None
    eventually(lambda: have_ended((tmp_path / "pids").read_text()))


@pytest.mark.skipif(sys.platform == "darwin", reason="there a busy child outlives SIGKILL")
@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_it_does_not_outlive_us(write, tmp_path, ending):
    write(SPAWNS_AND_HANGS)
    words = [sys.executable, ROOT / "run.py", "move", "--player", "agent=Mine.py,time=600", "-"]
    with subprocess.Popen(words) as command:
        eventually((tmp_path / "pids").exists)
        getattr(command, ending)()
    eventually(lambda: have_ended((tmp_path / "pids").read_text()))


def test_prints_and_tracebacks_go_to_standard_error(write, cli):
    write("def agent(board):\n  print('thinking')\n  return 6 // (board.turn - 1)")
    ran = cli("move", "--player", "agent=Mine.py", "4", "44")
    assert (ran.status, ran.out, ran.err.count("thinking\n")) == (1, "4 7\n", 2)
    assert "Mine.py failed: it raised ZeroDivisionError" in ran.err and "6 // (board" in ran.err


def test_a_python_twin_of_a_heuristic_gives_the_compiled_tree(write):
    write("""
        from fourfall.engine.minimax.evaluation import terms
        from fourfall.engine.minimax.heuristics import HEURISTICS
        from fourfall.rules.position import Side
        def evaluate(board, me):
            return sum(t.points for t in terms(HEURISTICS["runs"], board._position, Side(me - 1)))
    """)
    for mode, discs in ((Rules.CLASSIC, 9), (Rules.POINTS, 20), (Rules.CLASSIC, 24)):
        position = random_position(mode, discs, 1)
        made = decide("depth=3,heuristic=Mine.py", position)
        theirs, ours = (
            Tree(position, recipe, made.move).grow(Control()).root
            for recipe in (made.recipe, Recipe(3, "runs"))
        )
        assert made.value == theirs.value == ours.value
        assert [(n.value, n.nodes) for n in theirs.children] == [
            (n.value, n.nodes) for n in ours.children
        ]


def test_a_heuristic_may_give_fractions_and_is_stopped_without_a_restart(
    write, cli, tmp_path, monkeypatch
):
    monkeypatch.setattr(file_code, "_SECONDS_TO_STOP", 60)
    write("""
        open("loads", "a").write("x")
        def evaluate(board, me):
            return 0.1 + 0.2 if board.mode != "points" else "high"
    """)
    for _ in range(2):
        assert decide("heuristic=Mine.py,time=0.05", "-").value == 0.1 + 0.2
    made = decide("heuristic=Mine.py,depth=1", "h8,a1,h9,a2,h10,a3,h11,a4", Rules.FIVE)
    assert made.proven and made.position.play(made.move).outcome()
    with pytest.raises(Forfeit, match="returned 'high', which is not a number"):
        decide("heuristic=Mine.py", "-", Rules.POINTS)
    assert (tmp_path / "loads").read_text() == "x"
    cancelled = Control()
    cancelled.cancel()
    with pytest.raises(Stopped):
        choose(parse_seat("heuristic=Mine.py"), CLASSIC.start(), random.Random(), cancelled)
    assert cli("tree", "--player", "depth=2,heuristic=Mine.py", "4").out.startswith(
        "MAX 0.3  (depth 2, Mine.py"
    )


def test_a_saved_game_needs_no_file_and_keeps_nothing_that_runs_code(write, tmp_path, monkeypatch):
    file = write("def evaluate(board, me): return 0")
    seats = parse_seat("depth=4,heuristic=Mine.py"), parse_seat("program=python3 other.py")
    match = match_of("2233", seats=seats)
    made = decide("heuristic=Mine.py", match.position)
    match.play(made.move, made)
    assert mood_of(match, made.position.turn) == "pleased"
    stored = series_fields(Series(match))
    file.unlink()
    monkeypatch.chdir(ROOT)
    loaded = parse_series(stored).match
    assert loaded.seats[0] == seats[0] and loaded.seats[1].base == str(tmp_path)
    assert loaded.decisions[-1].recipe is None and not is_outside(HUMAN)


@pytest.mark.parametrize(("mode", "moves"), [(Rules.CLASSIC, "4453"), (Rules.FIVE, "h8,i9")])
def test_an_agent_is_given_the_moves_so_far(write, mode, moves):
    write("def agent(board): raise ValueError(f'{board!r} {board.moves}')")
    seat = parse_seat("agent=Mine.py")
    match = Match.written(variant_named(str(mode)), moves, (seat, HUMAN))
    host = Host(Series(match))
    host.play_computers(Control())
    assert f"Board('{moves}'" in str(host.forfeit) and str(match.moves) in str(host.forfeit)
    assert best_move("4453", player=lambda board: board.moves[-1]).move == "3"


def test_a_time_out_names_the_line_that_was_running(write, tmp_path, monkeypatch):
    write("def agent(board):\n    while True: open('running', 'wb')")
    hold_back(monkeypatch, file_code._Worker, "_whereabouts", until=(tmp_path / "running").exists)
    monkeypatch.setattr(file_code, "_SECONDS_TO_LOCATE", 60)
    with pytest.raises(Forfeit, match=r"more than 0.2 s \(Mine.py, line 2\)") as caught:
        decide("agent=Mine.py,time=0.2", CLASSIC.start_of("-"))
    assert "while True" in caught.value.details and "answering" not in caught.value.details


@pytest.mark.parametrize(
    ("agent", "advice"),
    [
        (lambda board, me: 0, r"needs me too.*search\(evaluate\)"),
        (lambda board: None, "is a return missing"),
        (lambda board: 3.0, "return an int"),
    ],
)
def test_a_beginners_slip_gets_advice(agent, advice):
    with pytest.raises(Forfeit, match=advice):
        best_move("44", player=agent)


@pytest.mark.parametrize("is_file", [True, False], ids=["file", "function"])
def test_the_clock_stands_while_our_engine_loads(write, is_file):
    source = """
        import time, fourfall
        from fourfall.engine.control import Control
        from fourfall.engine.jit import loading
        def agent(board):
            real, loading._load = loading._load, lambda *_: time.sleep(1.5)
            try:
                loading.load("slow", Control())
            finally:
                loading._load = real
            return 3
    """
    file = write(source)
    seat = "Mine.py" if is_file else runpy.run_path(file)["agent"]
    (row,) = grade(seat, positions=["112233"], references=False, time=1)
    assert (row.failed, row.best_moves) == (0, 1) and row.seconds_a_move < 1
