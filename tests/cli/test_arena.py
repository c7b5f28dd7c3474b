import json
import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import FOURFALL, ROOT, eventually, have_ended, hold_back, match_of

from fourfall.cli.their_code import unwinding_on_termination
from fourfall.lab import standings
from fourfall.lab.arena import Conditions, Game, Pair, round_robin
from fourfall.players.levels import EASY, RANDOM
from fourfall.players.outside.processes import Child
from fourfall.rules.position import Side

PROGRAM = """
import os, subprocess, sys, time
assert sys.argv[1] == "one-move" and sys.argv[4] == "3"
*rows, turn = open(sys.argv[2]).read().split()
rows = [list(row) for row in rows]

def drop():
    column = rows[0].index("0")
    next(row for row in reversed(rows) if row[column] == "0")[column] = turn

def save():
    open(sys.argv[3], "w").write("\\n".join(["".join(row) for row in rows] + [str(3 - int(turn))]))

"""


def against_program(cli, body, *flags):
    Path("my player.py").write_text(PROGRAM + body)
    seat = f"program='{sys.executable}' 'my player.py'"
    result = cli(
        "arena", seat, "easy", "--mode", "points", "--games", 2, "--depth", 3, "--json", *flags
    )
    assert result.status == 0
    return json.loads(result.out)


def test_a_good_program_plays_whole_games_and_is_graded(cli):
    (report,) = against_program(cli, "drop(); save()", "--opening", 6)["programs"]
    assert (report["forfeits"], report["wrong_turn_lines"]) == ([], 0)
    assert 0 < report["best_moves"] < report["provable_moves"] <= 36


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("1 / 0", "crashed with status 1: ZeroDivisionError"),
        ("pass", "no output file"),
        ("save()", "illegal board: it added 0 discs"),
        ("drop(); drop(); save()", "illegal board: it added 2 discs"),
        ("turn = str(3 - int(turn)); drop(); save()", "the other player's disc"),
        ("rows[0][0] = turn; save()", "floating disc"),
    ],
)
def test_a_faulty_program_forfeits_with_the_reason(cli, body, reason):
    results = against_program(cli, body)
    assert results["pairs"][0]["losses"] == 2
    assert all(reason in each["reason"] for each in results["programs"][0]["forfeits"])


@pytest.mark.skipif(os.name == "nt", reason="Windows has no fork")
def test_a_program_that_hangs_leaves_no_process_behind(cli, tmp_path, monkeypatch):
    pids = tmp_path / "pids"
    pids.touch()
    hold_back(monkeypatch, Child, "kill", until=lambda: len(pids.read_text().split()) >= 2)
    body = f"os.fork(); open({str(pids)!r}, 'a').write(f' {{os.getpid()}}'); time.sleep(600)"
    results = against_program(cli, body, "--time", 0.2)
    assert "took more than 0.2 s" in results["programs"][0]["forfeits"][0]["reason"]
    eventually(lambda: have_ended(pids.read_text()))


def test_a_wrong_turn_line_is_reported_but_not_forfeited(cli):
    results = against_program(cli, "drop(); turn = 3 - int(turn); save()", "--opening", 6)
    assert results["programs"][0].items() >= {"forfeits": [], "wrong_turn_lines": 36}.items()


def test_a_module_in_the_working_folder_is_found(cli):
    Path("bot.py").write_text(PROGRAM + "drop(); save()")
    result = cli("arena", f"program='{sys.executable}' -m bot", "easy", "--depth", 3, "--games", 1)
    assert "provable moves" in result.out and "Forfeited" not in result.out


def test_a_missing_program_is_refused_before_any_game(cli):
    result = cli("arena", "program=./nothing", "easy")
    assert result.status == 1 and "was not found" in result.err


def test_a_seed_repeats_a_round_robin(cli):
    words = ("arena", "medium", "easy", "random", "--games", 10, "--seed", 5, "--json")
    results = json.loads(cli(*words).out)
    assert results == json.loads(cli(*words).out)
    assert [each["wins"] + each["draws"] + each["losses"] for each in results["pairs"]] == [10] * 3
    assert [each["seat"] for each in results["ratings"]] == ["medium", "easy", "random"]
    assert "95% interval" in cli(*words[:-1]).out


def test_each_opening_is_played_from_both_sides():
    (pair,) = round_robin([EASY, RANDOM], Conditions(games=12))
    starts = {(game.match.notation[:3], game.match.seats) for game in pair.games.values()}
    assert len(starts) == 12 and len({opening for opening, _ in starts}) == 6


def test_intervals_and_ratings_match_the_formulas():
    games = {n: Game(match_of("-"), Side((n + (n >= 75)) % 2)) for n in range(100)}
    pair = Pair(0, 1, games)
    assert pair.results() == (75, 0, 25)
    assert standings.interval(pair) == pytest.approx((0.657, 0.825), abs=0.001)
    # 400 log10(75.5 / 25.5) is 188.6.
    assert standings.ratings([pair], 2) == [1594, 1406]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals to send")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_ends_hung_programs_and_removes_their_folders(tmp_path, name):
    number, scratch, started = getattr(signal, name), tmp_path / "scratch", tmp_path / "started"
    scratch.mkdir()
    os.mkfifo(started)
    bot = tmp_path / "bot.py"
    bot.write_text(f"import os, time; f = open({str(started)!r}, 'w'); os.fork(); time.sleep(90)")
    words = ["arena", f"program='{sys.executable}' '{bot}'", "easy", "--games", "1", "--time", "80"]
    with (
        subprocess.Popen(
            [*FOURFALL, *words],
            cwd=ROOT,
            env=os.environ | {"TMPDIR": str(scratch)},
            preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
        ) as arena,
        started.open() as held,
    ):
        assert list(scratch.iterdir())
        arena.send_signal(number)
        assert arena.wait(60) == 128 + number
        # The pipe ends only when every process that holds it has gone.
        assert select.select([held], [], [], 30)[0]
    assert not list(scratch.iterdir())


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGHUP")
def test_an_ignored_hang_up_stays_ignored():
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        with unwinding_on_termination():
            assert signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
        assert signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
    finally:
        signal.signal(signal.SIGHUP, before)
