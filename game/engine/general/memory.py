"""Lays a position out as the kernels read it: see board.py. This module does not import numba."""

import numpy as np
from numpy.typing import NDArray

from ...rules.drop import DropPosition
from ...rules.pop import PopPosition

LANES = 16
MIRROR, STACK = LANES, 3 * LANES
MOST_PLIES = 256
MOVE_SLOTS = 32
"""Room for the moves of one ply."""
BITBOARD_BYTES = 20
"""Room for the largest bitboard, and for reading three bytes from where any column starts."""
CELL_WORDS, DISC_POINTS = 11, 8
"""For the search, each cell has its four lines, each with what an own disc adds to its word.
Then come the points for the cell itself: empty, own, and the opponent's."""

Shorts = NDArray[np.int16]


def _lanes(position: DropPosition, bits: int) -> Shorts:
    stride, column = position.layout.stride, position.layout.columns[0]
    return np.array([bits >> stride * each & column for each in range(LANES)], np.int16)


def game_arguments(position: DropPosition) -> tuple[Shorts, Shorts, int, int, int, int, int]:
    """The fields of a `Game`, with the position at the foot of its stack."""
    rules, boards = position.rules, np.zeros(STACK + 2 * LANES * MOST_PLIES, np.int16)
    boards[:LANES] = _lanes(position, position.layout.board)
    boards[STACK : STACK + LANES] = _lanes(position, position.own)
    boards[STACK + LANES : STACK + 2 * LANES] = _lanes(position, position.other)
    keys = []
    for discs in position.seen_twice() if isinstance(position, PopPosition) else ():
        both = discs[0] | discs[1]
        turn = position.turn ^ (both.bit_count() ^ position.disc_count) & 1
        keys.append(_lanes(position, discs[turn]) + _lanes(position, both) + 1)
    repeats = np.array(keys, np.int16).ravel()
    return boards, repeats, len(keys), rules.width, rules.connect, rules.counts_points, rules.pops
