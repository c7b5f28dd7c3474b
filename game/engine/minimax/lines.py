"""The board as the 7x6 kernels follow it: a word for each straight line, and for each height.

A line's word says where its contents are in the table of gains, which has `SLOTS` words for
each contents, one to a column. So `gains[line's word + column]` is what a disc in that column
adds to that line. This module does not import numba.
"""

import itertools

import numpy as np
from numpy.typing import NDArray

from ...rules.bits import COLUMNS, RIGHT, ROWS

EMPTY, OWN, OPPONENT = 0, 1, 2
"""As in `heuristics`, which kernels do not import: a new heuristic needs no compiling."""
BOTH = OWN + OPPONENT
"""Take one owner from this, and the other is left."""
SLOTS = 8

# Two rows above the board have lines too, so that a full column needs no test. Its upright
# line gives NO_ROOM, which swamps whatever the other three give there.
_ROWS_FOLLOWED = ROWS + 2
_DIAGONALS = COLUMNS + _ROWS_FOLLOWED - 1
_RISING = _ROWS_FOLLOWED
_FALLING = _RISING + _DIAGONALS
_UPRIGHT = _FALLING + _DIAGONALS
HEIGHTS = _UPRIGHT + COLUMNS
STEPS = HEIGHTS + COLUMNS
"""From here on, four words for each bit of a bitboard say what an own disc there adds to the
words of its lines. The opponent's adds twice as much."""

# The table of gains has a part for each owner. In it come all the contents of a column, in
# binary under a marker bit, and then those of the other lines, by length and in base 3.
COLUMN_CONTENTS = 1 << _ROWS_FOLLOWED
FIRST_OF_LENGTH = tuple(COLUMN_CONTENTS + (3**length - 1) // 2 for length in range(COLUMNS + 2))
GAINS_PER_OWNER = FIRST_OF_LENGTH[-1] * SLOTS
NO_ROOM = -(1 << 40)
"""The gain of a disc in a full column."""


def lines_through(column: int, row: int) -> tuple[int, int, int, int]:
    """The level, rising, falling and upright lines. Compiled into the kernels."""
    return row, _RISING + COLUMNS - 1 + row - column, _FALLING + row + column, _UPRIGHT + column


def _empty_lines() -> NDArray[np.int64]:
    cells_on: dict[int, list[tuple[int, int]]] = {}
    for cell in itertools.product(range(COLUMNS), range(ROWS)):
        for line in lines_through(*cell):
            cells_on.setdefault(line, []).append(cell)
    words = np.zeros(STEPS + 4 * RIGHT * COLUMNS, np.int64)
    for line, cells in cells_on.items():
        upright, first_column = line >= _UPRIGHT, cells[0][0]
        words[line] = SLOTS if upright else FIRST_OF_LENGTH[len(cells)] * SLOTS - first_column
        for place, (column, row) in enumerate(cells):
            step = STEPS + 4 * (RIGHT * column + row) + lines_through(column, row).index(line)
            words[step] = SLOTS * (2 if upright else 3) ** place
    return words


EMPTY_LINES = _empty_lines()
