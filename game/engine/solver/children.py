"""The positions after each of a position's moves, one to a lane."""

from typing import NamedTuple

from ...rules.bits import TOP_ROW, threats
from ..jit.decorators import inlined
from ..jit.lanes import Lanes, negative_lanes, popcount, where
from ..windows import column_lanes, count_fours, lowest_bit, open_cells, whole_columns
from .bounds import Board, classic_bounds, points_bounds
from .solver_table import UNBOUNDED, make_key


class Children(NamedTuple):
    """`mine` has just played. Scores are for that side."""

    move: Lanes
    """The cell played, or 0 in a lane with no move."""
    mine: Lanes
    theirs: Lanes
    empty: Lanes
    gain: Lanes
    """The fours that the move makes, in `points`."""
    threats: Lanes
    """Where `mine` could make a four, in `classic`."""
    low: Lanes
    high: Lanes
    """With `low`, what the move is worth without a search; -UNBOUNDED where there is none."""


@inlined
def children_of(points: int, board: Board, moves: int, target: int) -> Children:
    own, other, empty = board
    move = moves & column_lanes()
    mine, theirs, left = own | move, other | (move & 0), empty ^ move
    empties = popcount(empty) - 1
    if points:
        own_fours = count_fours(own)
        margin = own_fours - count_fours(other)
        gain = count_fours(mine) - own_fours
        low, high = points_bounds(board, mine, theirs, left, empties)
        low, high, my_threats = low - margin, high - margin, move & 0
    else:
        gain, my_threats = move & 0, threats(mine, left)
        low, high = classic_bounds(board, mine, left, my_threats, target)
    low, high = where(move, low, -UNBOUNDED), where(move, high, -UNBOUNDED)
    return Children(move, mine, theirs, left, gain, my_threats, low, high)


@inlined
def reduced(points: int, board: Board, children: Children) -> tuple[Lanes, ...]:
    """The boards without what no longer matters, and their keys."""
    own, other, empty_before = board
    # My own move closes none of my windows, unless it finishes one.
    my_cells = open_cells(own, empty_before) | (children.move & 0)
    if points and negative_lanes(-children.gain):
        my_cells = open_cells(children.mine, children.empty)
    their_cells = open_cells(other, children.empty)
    mine, theirs = children.mine & my_cells, children.theirs & their_cells
    empty = keyed_empty = children.empty
    tag = 0
    if points:
        # A move in a column with no open window is a pass, and one pass answers another.
        keyed_empty = empty & whole_columns((my_cells | their_cells) & empty)
        passes = empty ^ keyed_empty
        empty = keyed_empty | where(popcount(passes) & 1, lowest_bit(passes & TOP_ROW), 0)
        tag = 2 | (~popcount(empty_before) & 1)
    code, rival = make_key(theirs, mine, keyed_empty, tag)
    return mine, theirs, empty, code, rival
