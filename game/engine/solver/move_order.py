"""The order in which the solver searches the moves that might reach its target.

A tiny network ranks them by how cheaply each is likely to prove it. Its weights change only the
solver's speed, never a score. `game.make.ordering` trains them.

An *order* holds `rank * WIDTH + column` in the lane of each move that is still to be searched, and
DONE in the others, so its largest lane names the next move.
"""

from typing import Any

from game.engine.jit.decorators import inlined
from game.engine.jit.lanes import WIDTH, Lanes, lane_numbers, largest, where
from game.engine.jit.network import network_size
from game.engine.solver.children import Children
from game.engine.solver.features import FEATURES, features

NETWORK_COUNT = 4
"""For each mode, one for an even and one for an odd number of empty cells."""
NETWORK_SIZE = network_size(FEATURES)
DONE = -(1 << 60)
# Far more than any rank, and far less than DONE.
PUT_OFF = 1 << 40


@inlined
def move_features(children: Children, target: int) -> Any:
    move, mine, theirs, empty, gain, low, high = children
    return features(mine, theirs, empty, move, target - gain, low - gain, high - gain)


@inlined
def network_start(points: int, empties: int) -> int:
    return (2 * points + (empties & 1)) * NETWORK_SIZE


@inlined
def has_choice(order: Lanes) -> bool:
    """Whether two or more moves are left. One alone is not worth running the network for."""
    return largest(where(order == largest(order), DONE, order)) != DONE


@inlined
def with_ranks(order: Lanes, ranks: Lanes) -> Lanes:
    return where(order == DONE, DONE, ranks * WIDTH + lane_numbers())
