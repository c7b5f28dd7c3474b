"""Exact node counts, which show a change to pruning or ordering that leaves the values alone.

After a change that is meant to alter them, check that they fell, and write the new ones here.
"""

import pytest
from support import crowded_five, random_position

from fourfall.engine.control import Control
from fourfall.engine.five.heuristics import five_heuristics
from fourfall.engine.five.searchers import ChainSearcher
from fourfall.engine.minimax.deepening import Limits, deepen
from fourfall.engine.minimax.drop_searcher import DropSearcher
from fourfall.engine.minimax.heuristics import HEURISTICS
from fourfall.engine.minimax.searcher import Method
from fourfall.engine.solver.solver import Solver
from fourfall.engine.solver.weights import as_tables, fallback_weights
from fourfall.rules.rules import Rules


def nodes_and_values(kind, heuristic, method, depth, positions):
    control, values = Control(), 0
    for position in positions:
        searcher = kind(heuristic, position.turn, method, depth)
        values += deepen(searcher, position, Limits(depth), control).value
    return control.nodes, values


@pytest.mark.parametrize(
    ("mode", "method", "depth", "expected"),
    [
        (Rules.CLASSIC, Method.MINIMAX, 6, (628_502, 499_999_964)),
        (Rules.CLASSIC, Method.TEXTBOOK, 8, (161_246, 499_999_964)),
        (Rules.CLASSIC, Method.FAST, 12, (165_971, 499_999_891)),
        (Rules.POINTS, Method.MINIMAX, 6, (863_458, -61)),
        (Rules.POINTS, Method.TEXTBOOK, 8, (270_135, -87)),
        (Rules.POINTS, Method.FAST, 12, (1_052_786, -99_999_904)),
    ],
)
def test_minimax(mode, method, depth, expected):
    positions = [random_position(mode, discs, 0) for discs in range(0, 36, 4)]
    assert (
        nodes_and_values(DropSearcher, HEURISTICS["defensive"], method, depth, positions)
        == expected
    )


@pytest.mark.parametrize(
    ("kind", "method", "depth", "expected"),
    [
        (ChainSearcher, Method.MINIMAX, 3, (607_012, 33_474)),
        (ChainSearcher, Method.TEXTBOOK, 3, (69_216, 33_474)),
        (ChainSearcher, Method.FAST, 5, (730_362, 41_970)),
    ],
)
def test_five(kind, method, depth, expected):
    positions = [crowded_five(stones, 2) for stones in range(1, 20)]
    assert (
        nodes_and_values(kind, five_heuristics("freestyle")[kind.kernel], method, depth, positions)
        == expected
    )


def solver_nodes(solver, mode):
    control = Control()
    for seed in range(40):
        solver.score(random_position(mode, 14 + seed % 10, seed), control)
    return control.nodes


@pytest.mark.parametrize(
    ("mode", "expected"), [(Rules.CLASSIC, 343_152), (Rules.POINTS, 7_239_486)]
)
def test_solver_with_the_rule_of_thumb(mode, expected):
    # Small enough that entries compete for their places.
    solver = Solver(0.25)
    solver.networks = as_tables(fallback_weights())
    assert solver_nodes(solver, mode) == expected


@pytest.mark.parametrize(("mode", "expected"), [(Rules.CLASSIC, 259_534), (Rules.POINTS, 810_141)])
def test_solver_with_the_trained_order(mode, expected):
    """The network adds whole numbers, so every processor gives the same count."""
    assert solver_nodes(Solver(0.25), mode) == expected
