from support import random_position

from fourfall.dev.bench.solving import check_sample
from fourfall.dev.make.book_making import Journal, backed_up, points_layers, shard_of, solve_into
from fourfall.engine.control import Control
from fourfall.engine.solver.book import Book, encode
from fourfall.engine.solver.solver import Solver
from fourfall.rules.rules import Rules

LAYERS = points_layers(random_position(Rules.POINTS, 20, 0), 23)


def solve(folder, name="all", shard=(0, 1)):
    control, journal = Control(), Journal(folder, name)
    solve_into(journal, shard_of(LAYERS[-1], *shard), Solver(4), control, lambda *_: None, 2)
    return journal.scores, control.nodes


def test_shards_add_up_to_the_whole_book(tmp_path):
    whole, _ = solve(tmp_path / "whole")
    sizes = [len(solve(tmp_path / "parts", f"part-{n}", (n, 3))[0]) for n in range(3)]
    assert 0 < sizes[0] < sizes[1] < sizes[2]
    assert solve(tmp_path / "parts") == (whole, 0)


def test_a_journal_cut_off_in_mid_line_resumes_to_the_same_book(tmp_path):
    whole, nodes = solve(tmp_path)
    journal = tmp_path / "all.journal"
    journal.write_bytes(journal.read_bytes()[:-205])
    resumed, more_nodes = solve(tmp_path)
    assert resumed == whole and 0 < more_nodes < nodes


def test_earlier_scores_follow_from_the_last_layer_and_checking_finds_a_wrong_one(tmp_path):
    scores = backed_up(LAYERS, solve(tmp_path)[0])
    assert len(scores) == sum(map(len, LAYERS))
    assert (
        check_sample(Book(Rules.POINTS, encode(Rules.POINTS, scores)), Solver(1), 999, 0, Control())
        == []
    )
    scores[LAYERS[1][0]] += 1
    assert (
        len(
            check_sample(
                Book(Rules.POINTS, encode(Rules.POINTS, scores)), Solver(1), 999, 0, Control()
            )
        )
        == 1
    )
