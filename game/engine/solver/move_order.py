"""The order in which the solver searches the moves that might reach its target.

A tiny network ranks them by how cheaply each is likely to prove it. Its weights change only the
solver's speed, never a score. `game.dev.make.ordering` trains them.

An *order* holds `rank * WIDTH + column` in the lane of each move that is still to be searched, and
DONE in the others, so its largest lane names the next move.
"""

from ..jit.decorators import inlined
from ..jit.lanes import WIDTH, Lanes, lane_numbers, negative_lanes, popcount, where
from ..jit.memory import Pointer
from ..jit.network import input_buffer, network_output, network_size
from .bounds import Board
from .children import Children
from .features import FEATURES, SETS, put_features

NETWORK_COUNT = 4
"""For each mode, one for an even and one for an odd number of empty cells."""
NETWORK_SIZE = network_size(FEATURES)
DONE = -(1 << 60)
# Far more than any rank, and far less than DONE.
PUT_OFF = 1 << 40


@inlined
def ranked(networks: Pointer, points: int, board: Board, children: Children, target: int) -> Lanes:
    """The order of the moves whose upper bound reaches `target`. No lower bound may reach it."""
    hopeful, empties = children.high >= target, popcount(board[2])
    wanted, order = negative_lanes(hopeful), lane_numbers()
    if wanted & (wanted - 1):
        seen = input_buffer(FEATURES)
        put_features(seen, points, board, children, target)
        start = (2 * points + (empties & 1)) * NETWORK_SIZE
        order += network_output(seen, SETS, FEATURES, networks, start, wanted) * WIDTH
    return where(hopeful, order, DONE)
