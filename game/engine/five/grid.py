"""The board as the `chains` kernel holds it: a flat array, with walls so that no walk falls off.

This module does not import numba.
"""

import functools

import numpy as np
from numpy.typing import NDArray

from ...rules.rules import FIVE_SIZES

EMPTY, OWN, OPPONENT, WALL = 0, 1, 2, 3
STRIDE = max(FIVE_SIZES) + 1
GRID_SIZE = (STRIDE + 2) * STRIDE
STEPS = (1, STRIDE, STRIDE + 1, STRIDE - 1)
FIVE, OVERLINE = 5, 6


def spot_of(cell: tuple[int, int]) -> int:
    return (cell[1] + 1) * STRIDE + cell[0] + 1


def distance_to_centre(move: int, size: int) -> int:
    return abs(move // size - size // 2) + abs(move % size - size // 2)


@functools.cache
def moves_from_centre(size: int) -> list[int]:
    return sorted(range(size * size), key=lambda move: distance_to_centre(move, size))


@functools.cache
def spots_from_centre(size: int) -> NDArray[np.int64]:
    return np.array([spot_of((n % size, n // size)) for n in moves_from_centre(size)], np.int64)
