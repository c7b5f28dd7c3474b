"""The solver's bounds on each move, beside searches that know nothing of them."""

import random

import numpy as np
import pytest
from support import SOLVED_MODES, match_of, true_score, uneven_position

from fourfall.engine.control import Control
from fourfall.engine.minimax.drop_searcher import DropSearcher
from fourfall.engine.minimax.heuristics import HEURISTICS
from fourfall.engine.minimax.searcher import INFINITY, Method
from fourfall.engine.scores import evident_score
from fourfall.engine.solver.describe import describe_moves
from fourfall.engine.solver.move_order import FEATURES
from fourfall.rules.drop import DropPosition
from fourfall.rules.rules import Rules


def quiet_moves(position):
    """The moves that the solver bounds: in `classic`, no side can win at once after them."""
    moves = position.legal_moves()
    if position.rules.counts_points:
        return moves
    return [move for move in moves if evident_score(position.play(move)) is None]


def bounds_of(position, target=0):
    """`classic_bounds` or `points_bounds` of each column, run in lanes as the solver runs them."""
    seen, bounds = np.zeros((7, FEATURES), np.int64), np.zeros((7, 2), np.int64)
    board = (position.own, position.other, position.empty)
    describe_moves(seen, bounds, position.rules.counts_points, *board, target)
    return (bounds + position.margin()).tolist()


def searched_score(position):
    heuristic, depth = HEURISTICS["defensive"], position.empties
    searcher = DropSearcher(heuristic, position.turn, Method.FAST, min(depth, 8))
    value = searcher.value(position, depth, -INFINITY, INFINITY, Control())
    return value - heuristic.win * ((value > 0) - (value < 0))


def late_positions(mode, games, most_empties):
    rng = random.Random(str(mode))
    for game in range(games):
        position = uneven_position(mode, 6, game) if game % 2 else DropPosition(mode)
        while moves := quiet_moves(position):
            can_win = mode == Rules.CLASSIC and evident_score(position) is not None
            if position.empties <= most_empties and not can_win:
                yield position
            position = position.play(rng.choice(moves))


@pytest.mark.parametrize("mode", SOLVED_MODES)
@pytest.mark.parametrize(
    ("score_of", "games", "most_empties"), [(true_score, 60, 6), (searched_score, 250, 14)]
)
def test_every_move_is_worth_something_between_its_bounds(mode, score_of, games, most_empties):
    checked = exact = 0
    for position in late_positions(mode, games, most_empties):
        to_draw, to_win = bounds_of(position, 0), bounds_of(position, 1)
        for move in quiet_moves(position):
            lows, highs = zip(to_draw[move], to_win[move], strict=True)
            low, high = max(lows), min(highs)
            assert low <= -score_of(position.play(move)) <= high, (position, move)
            checked, exact = checked + 1, exact + (low == high)
    # Bounds that said nothing would hold too.
    assert exact > checked / 50 > 0


def test_the_follow_up_must_hold_whichever_loose_cell_the_opponent_takes():
    moves = "6732666742157244533363773674455451"
    before = match_of(moves[:-1]).position
    low, high = bounds_of(before)[0]
    score = -true_score(before.play(0))
    assert score < 0
    assert low <= score <= high
