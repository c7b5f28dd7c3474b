"""The 15x15 board as the kernels hold it: a flat array, with walls so that no walk falls off.

This module does not import numba.
"""

import numpy as np

from ...rules.five import CELLS, CENTRE, SIZE

EMPTY, OWN, OPPONENT, WALL = 0, 1, 2, 3
MARGIN = 4
STRIDE = SIZE + MARGIN
GRID_SIZE = (SIZE + 2 * MARGIN + 1) * STRIDE
STEPS = (1, STRIDE, STRIDE + 1, STRIDE - 1)
LONGEST_CHAIN = 5

SPOT_OF_MOVE = np.array(
    [(move // SIZE + MARGIN) * STRIDE + move % SIZE + MARGIN for move in range(CELLS)], np.int64
)


def distance_to_centre(move: int) -> int:
    return abs(move // SIZE - CENTRE // SIZE) + abs(move % SIZE - CENTRE % SIZE)


MOVES_FROM_CENTRE = sorted(range(CELLS), key=distance_to_centre)
SPOTS_FROM_CENTRE = SPOT_OF_MOVE[MOVES_FROM_CENTRE]

_MIXER = 0x1E3779B97F4A7C15


def stone_key(spot: int, owner: int) -> int:
    """A stone's share of a board's 64-bit hash. For kernels only: it relies on overflow."""
    mixed = (2 * spot + owner) * _MIXER
    mixed = (mixed ^ (mixed >> 29)) * _MIXER
    return mixed ^ (mixed >> 32)
