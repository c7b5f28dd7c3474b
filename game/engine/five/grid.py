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
