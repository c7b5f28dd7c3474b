"""The fast 7x6 search against the textbook one, which test_search.py holds to the reference."""

import random

import pytest
from support import SOLVED_MODES, random_position, uneven_position

from fourfall.engine.control import Control
from fourfall.engine.minimax import drop_searcher, evaluation
from fourfall.engine.minimax.deepening import Limits, deepen
from fourfall.engine.minimax.drop_searcher import DropSearcher
from fourfall.engine.minimax.gains import tables_of
from fourfall.engine.minimax.heuristics import HEURISTICS, OWN, Heuristic, Pattern
from fourfall.engine.minimax.searcher import INFINITY, Method
from fourfall.rules.drop import DropPosition
from fourfall.rules.position import Side
from fourfall.rules.rules import Rules

DEFENSIVE = HEURISTICS["defensive"]


def scrambled(line):
    """Any points for any contents, an empty line included, and others for their mirror image."""
    yield Pattern("noise", 1, OWN, 0, 1, random.Random(str(line)).randint(-30, 30))


UNEVEN_HEURISTICS = [
    Heuristic("scrambled", scrambled),
    Heuristic("leftward", DEFENSIVE.patterns, lambda cell, owner: (owner == OWN) * -9 * cell[0]),
]


def found(heuristic, method, position, depth):
    searcher = DropSearcher(heuristic, position.turn, method, depth)
    finding = deepen(searcher, position, Limits(depth), Control())
    return finding._replace(moves=sorted(finding.moves))


def exact(searcher, position, depth):
    return searcher.value(position, depth, -INFINITY, INFINITY, Control())


@pytest.mark.parametrize("mode", SOLVED_MODES)
@pytest.mark.parametrize("heuristic", HEURISTICS.values(), ids=list(HEURISTICS))
def test_it_finds_the_same_value_and_every_equal_move(mode, heuristic):
    for discs in range(40):
        start = uneven_position if discs % 5 == 4 else random_position
        position, depth = start(mode, discs, heuristic.name), 3 + discs % 7 + discs // 7
        expected = found(heuristic, Method.TEXTBOOK, position, depth)
        assert found(heuristic, Method.FAST, position, depth) == expected, (position, depth)


@pytest.mark.parametrize("heuristic", UNEVEN_HEURISTICS, ids=lambda each: each.name)
def test_a_heuristic_may_tell_left_from_right(heuristic):
    for discs in range(0, 40, 3):
        position = random_position(Rules.POINTS, discs, 0)
        for side in Side:
            points = sum(term.points for term in evaluation.terms(heuristic, position, side))
            assert exact(DropSearcher(heuristic, side, Method.FAST, 0), position, 0) == points
        expected = found(heuristic, Method.TEXTBOOK, position, 8)
        assert found(heuristic, Method.FAST, position, 8) == expected


def test_our_own_heuristics_let_mirror_images_share_an_entry():
    assert all(tables_of(heuristic).symmetric for heuristic in HEURISTICS.values())


@pytest.mark.parametrize("mode", SOLVED_MODES)
def test_any_window_gets_the_value_or_a_true_bound_whatever_the_table_holds(mode):
    rng = random.Random(str(mode))
    fast, textbook = (
        DropSearcher(DEFENSIVE, Side.FIRST, method, 8) for method in (Method.FAST, Method.TEXTBOOK)
    )
    for _ in range(400):
        position, depth = random_position(mode, rng.randrange(40), 0), rng.randint(1, 7)
        value = exact(textbook, position, depth)
        alpha = value + rng.randint(-30, 20)
        beta = alpha + rng.choice((1, 2, 30))
        answer = fast.value(position, depth, alpha, beta, Control())
        assert answer == value or value <= answer <= alpha or beta <= answer <= value


@pytest.mark.parametrize("mode", SOLVED_MODES)
def test_a_search_stopped_at_any_point_leaves_nothing_false_behind(mode):
    for seed in range(10):
        position = random_position(mode, 6, seed)
        searcher = DropSearcher(DEFENSIVE, position.turn, Method.FAST, 8)
        for nodes in (3, 30, 100, 300, 1000, 2000):
            control = Control()
            with control.budget(nodes=nodes):
                searcher.value(position, 8, -INFINITY, INFINITY, control)
        assert exact(searcher, position, 8) == found(DEFENSIVE, Method.TEXTBOOK, position, 8).value


def test_the_table_grows_with_the_work_up_to_its_limit(monkeypatch):
    monkeypatch.setattr(drop_searcher, "LARGEST_TABLE", 1 << 18)
    searcher, sizes = DropSearcher(DEFENSIVE, Side.FIRST, Method.FAST, 225), []
    for depth, value in ((4, 3), (10, -18), (16, -52)):
        assert exact(searcher, DropPosition(Rules.POINTS), depth) == value
        sizes.append(searcher.table.nbytes)
    assert sizes[0] < sizes[1] < sizes[2] == 1 << 18
