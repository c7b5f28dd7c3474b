"""Searches that run out of board, or are stopped half-way."""

import itertools

import pytest
from support import SOLVED_MODES, random_position

from fourfall.engine.control import Control
from fourfall.engine.five.heuristics import five_heuristics
from fourfall.engine.five.searchers import ChainSearcher
from fourfall.engine.minimax.searcher import INFINITY, Method
from fourfall.engine.solver.solver import Solver
from fourfall.rules.five import FivePosition


@pytest.mark.parametrize("kind", [ChainSearcher])
def test_filling_the_board_without_a_five_is_a_draw(kind):
    # Pairs of stones, staggered row by row, make no line longer than two.
    cells = list(itertools.product(range(15), repeat=2))
    first, second = ([(x, y) for x, y in cells if (x // 2 + y) % 2 == side] for side in (0, 1))
    position = FivePosition()
    for cell in itertools.chain(*zip(first, second, strict=False)):
        position = position.play(FivePosition().move_at(cell))
    assert position.empties == 1
    searcher = kind(five_heuristics("freestyle")[kind.kernel], position.turn, Method.FAST, 3)
    assert searcher.value(position, 3, -INFINITY, INFINITY, Control()) == 0


@pytest.mark.parametrize("mode", SOLVED_MODES)
def test_a_solve_stopped_at_any_point_can_be_taken_up_again(mode):
    solver = Solver(0.25)
    for seed in range(30):
        position = random_position(mode, 22, seed)
        solver.clear()
        expected = solver.score(position)
        for nodes in (2, 5, 10, 30, 100):
            solver.clear()
            control = Control()
            with control.budget(nodes=nodes):
                solver.score(position, control)
            assert solver.score(position) == expected, (position, nodes)
