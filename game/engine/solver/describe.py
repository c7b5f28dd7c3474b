"""Shows the trainer what the solver sees of a position's moves."""

from typing import Any

from ...rules.bits import playable
from ..jit.kernels import NOTHING, WORD, WORD_MATRIX, kernel
from ..jit.lanes import lane, popcount
from ..jit.network import input_buffer
from .bounds import children_of
from .move_order import BUFFER_WORDS, FEATURES, INPUT_WORDS, SET_WORDS, SETS, put_features
from .shape import (
    COLUMNS,
    LANES,
)
from .windows import open_cells


@kernel(NOTHING(*[WORD_MATRIX] * 2, *[WORD] * 5))
def describe_moves(
    seen: Any, bounds: Any, points: int, own: int, other: int, empty: int, target: int
) -> None:
    """Fill a row for each column: `seen` with its features, `bounds` with its low and high."""
    board = (own & open_cells(own, empty), other & open_cells(other, empty), empty)
    children = children_of(points, board, playable(empty), target)
    inputs = input_buffer(BUFFER_WORDS)
    put_features(inputs, points, board, children, target)
    for column in range(COLUMNS):
        for index in range(FEATURES):
            at = index * INPUT_WORDS + column
            seen[column, index] = popcount(inputs[at]) if index < SETS else inputs[at]
            if index < SETS and SET_WORDS[index] == 2:
                seen[column, index] += popcount(inputs[at + LANES])
        bounds[column, 0] = lane(children.low, column)
        bounds[column, 1] = lane(children.high, column)
