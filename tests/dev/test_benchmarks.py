from contextlib import closing
from pathlib import Path

import pytest

from fourfall.dev.bench import durability, remote, searching, soak
from fourfall.dev.bench.driver import Driver
from fourfall.engine.control import Control
from fourfall.players.thinker import Thinker
from fourfall.storage.store import Store
from fourfall.ui.app import App
from fourfall.ui.startup import SCREENS
from fourfall.variants.modes import POINTS


def test_a_short_soak_visits_the_screens_and_finds_nothing():
    assert soak.soak(3000, seed=2).rows[-1][-1] >= 8


def test_the_monkey_minds_only_the_threads_of_its_own_window(home):
    with closing(Thinker("move")), closing(App(Store(home), SCREENS)) as app:
        monkey = soak.Monkey(Driver(app), 0, home)
        monkey.check()
        with closing(Thinker("move")) as extra, pytest.raises(soak.SoakFailure, match="'move': 2"):
            monkey.check()
        app.thinkers["move"].close()
        for thinker in (extra, app.thinkers["move"]):
            thinker.thread.join(60)
        with pytest.raises(soak.SoakFailure, match="not one thread"):
            monkey.check()


def test_a_killed_game_continues_from_the_last_move_or_the_one_before():
    report = durability.kills(3, seed=0)
    assert report.faults == 0 and sum(count for _, count in report.rows) == 3


def test_every_move_of_the_remote_benchmark_reaches_every_onlooker():
    report = remote.remote(4, seed=0)
    assert report.faults == 0 and len(report.rows) == 2 and "inf" not in str(report.rows)


def test_the_solver_benchmark_fails_on_a_wrong_score(cli):
    Path("right.txt").write_text("55466554422442623 0\n")
    Path("wrong.txt").write_text("55466554422442623 1\n")
    assert [cli("bench", "solver", name).status for name in ("right.txt", "wrong.txt")] == [0, 1]


def test_the_depth_benchmark_stops_at_its_cap(monkeypatch):
    def in_nodes(control, seconds=None, nodes=None):
        return budget(control, nodes=int(seconds * 500_000) if seconds else nodes)

    budget = Control.budget
    monkeypatch.setattr(Control, "budget", in_nodes)
    rows = searching.depth_rows(POINTS, 0.2)
    assert [row.nodes for row in rows[:3]] == [8, 57, 400]
    assert max(row.depth for row in rows) < 42 and rows[-1].pruning


def test_the_boards_benchmark_times_any_rules(cli, monkeypatch):
    monkeypatch.setattr("fourfall.dev.bench.learning._SECONDS_A_ROUND", 0.001)
    ran = cli("bench", "boards", "--mode", "popout", "--size", "5x5")
    assert ran.status == 0 and ran.out.count("µs") == 5


def test_the_label_benchmark_fails_if_its_peer_disagrees(cli):
    Path("peer.py").write_text("for line in open(0): print(line.strip(), *[0] * 7)")
    ran = cli("bench", "label", "--count", 4, "--peer", "peer.py")
    assert ran.status == 1 and "label, outcomes alone" in ran.out
