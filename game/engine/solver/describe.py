"""Shows the trainer what the solver sees of a position's moves."""

from typing import Any

from game.engine.jit.decorators import kernel
from game.engine.jit.lanes import lane
from game.engine.jit.signatures import (
    NOTHING,
    WORD,
    WORD_MATRIX,
)
from game.engine.solver.children import children_of
from game.engine.solver.features import FEATURES
from game.engine.solver.move_order import move_features
from game.rules.bits import COLUMNS, playable


@kernel(NOTHING(*[WORD_MATRIX] * 2, *[WORD] * 5))
def describe_moves(
    seen: Any, bounds: Any, points: int, own: int, other: int, empty: int, target: int
) -> None:
    """Fill a row for each column: `seen` with its features, `bounds` with its low and high."""
    children = children_of(points, own, other, empty, playable(empty))
    features = move_features(children, target)
    for column in range(COLUMNS):
        for index in range(FEATURES):
            seen[column, index] = lane(features[index], column)
        bounds[column, 0] = lane(children.low, column)
        bounds[column, 1] = lane(children.high, column)
