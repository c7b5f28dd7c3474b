"""The 7x6 board as the bits of one integer, a byte to each column.

     6 14 22 30 38 46 54    two spare bits above each column keep
    --------------------    lines from wrapping into the next one
     5 13 21 29 37 45 53
     4 12 20 28 36 44 52
     3 11 19 27 35 43 51
     2 10 18 26 34 42 50
     1  9 17 25 33 41 49
     0  8 16 24 32 40 48

The functions marked "branch-free" are also compiled into the engine's kernels.
"""

from collections.abc import Iterator

COLUMNS = 7
ROWS = 6
CELLS = COLUMNS * ROWS
CENTRE = COLUMNS // 2

UP = 1
RIGHT = 8
FALLING = RIGHT - UP
RISING = RIGHT + UP

BOTTOM_ROW = sum(1 << (RIGHT * column) for column in range(COLUMNS))
TOP_ROW = BOTTOM_ROW << (ROWS - 1)
FIRST_COLUMN = (1 << ROWS) - 1
BOARD = BOTTOM_ROW * FIRST_COLUMN
# Rows are named as players count them, from 1 at the bottom.
ODD_ROWS = BOTTOM_ROW * 0b010101
EVEN_ROWS = BOTTOM_ROW * 0b101010

Cell = tuple[int, int]
"""A column and a row, both from 0."""


def cell_bit(column: int, row: int) -> int:
    return 1 << (RIGHT * column + row)


def cells_of(bits: int) -> Iterator[Cell]:
    while bits:
        lowest = bits & -bits
        yield divmod(lowest.bit_length() - 1, RIGHT)
        bits ^= lowest


def mirrored(bits: int) -> int:
    return int.from_bytes(bits.to_bytes(COLUMNS, "little"), "big")


def playable(empty: int) -> int:
    """The lowest empty cell of each column. Branch-free."""
    return empty & ~(empty << UP)


def four_starts(bits: int, step: int) -> int:
    """The lowest bit of each window along `step` that `bits` fills. Branch-free."""
    pairs = bits & (bits >> step)
    return pairs & (pairs >> (2 * step))


def gaps_in_threes(bits: int, step: int) -> int:
    """The cells that would complete a window along `step`. Branch-free."""
    before, after = bits << step, bits >> step
    two_before = before & (before << step)
    two_after = after & (after >> step)
    return (two_before & (after | (two_before << step))) | (
        two_after & (before | (two_after >> step))
    )


def threats(bits: int, empty: int) -> int:
    """The empty cells that would give `bits` a four."""
    stacked = (bits << UP) & (bits << 2 * UP) & (bits << 3 * UP)
    return empty & (
        stacked
        | gaps_in_threes(bits, RIGHT)
        | gaps_in_threes(bits, RISING)
        | gaps_in_threes(bits, FALLING)
    )
