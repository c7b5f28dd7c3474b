"""Shows the trainer what the solver sees of a position's moves."""

from typing import Any

from ...rules.bits import COLUMNS, playable
from ..jit.kernels import NOTHING, WORD, WORD_MATRIX, kernel
from ..jit.lanes import WIDTH, lane, popcount
from ..jit.network import input_buffer
from .bounds import children_of
from .move_order import FEATURES, SETS, put_features
from .windows import open_cells


@kernel(NOTHING(*[WORD_MATRIX] * 2, *[WORD] * 5))
def describe_moves(
    seen: Any, bounds: Any, points: int, own: int, other: int, empty: int, target: int
) -> None:
    """Fill a row for each column: `seen` with its features, `bounds` with its low and high."""
    board = (own & open_cells(own, empty), other & open_cells(other, empty), empty)
    children = children_of(points, board, playable(empty), target)
    inputs = input_buffer(FEATURES)
    put_features(inputs, points, board, children, target)
    for column in range(COLUMNS):
        for index in range(FEATURES):
            value = inputs[index * WIDTH + column]
            seen[column, index] = popcount(value) if index < SETS else value
        bounds[column, 0] = lane(children.low, column)
        bounds[column, 1] = lane(children.high, column)
