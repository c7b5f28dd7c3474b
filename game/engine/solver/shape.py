"""The board that this copy of the solver is compiled for.

The package is imported once for each size, under a name such as `solver_8x7`, so that the sizes
are constants to the compiler. Under its own name it is for 7x6. The layout is `rules.bitboard`'s.
"""

from ...rules.bitboard import layout_of
from ...rules.rules import Rules, read_size

_SIZE = __name__.split(".")[-2].partition("_")[2]
COLUMNS, ROWS = read_size(_SIZE) if _SIZE else Rules.CLASSIC.size
PLAYS_POINTS = not _SIZE
_LAYOUT = layout_of(Rules(COLUMNS, ROWS))


def as_word(bits: int) -> int:
    """The same 64 bits, as the signed number that kernels work with."""
    return (bits + (1 << 63)) % (1 << 64) - (1 << 63)


UP, RIGHT = 1, _LAYOUT.stride
RISING, FALLING = RIGHT + UP, RIGHT - UP
BOARD, BOTTOM_ROW, FIRST_COLUMN = _LAYOUT.board, _LAYOUT.bottom_row, _LAYOUT.columns[0]
TOP_ROW, ABOVE_BOARD = BOTTOM_ROW << (ROWS - 1), as_word(BOTTOM_ROW << ROWS)
# The follow-up depends on the distance from the top, so the top row is even at any height.
EVEN_ROWS, ODD_ROWS = _LAYOUT.even_rows, BOARD ^ _LAYOUT.even_rows
CROSSING_WINDOWS = (COLUMNS - 3) * (3 * ROWS - 6)
"""How many windows are level or diagonal."""

LANES = max(8, COLUMNS)
"""One for each column, and the rest spare."""
SLOTS = 1 << (LANES - 1).bit_length()
WINDOW_WORDS = 1 if (COLUMNS - 3) * RIGHT <= 32 else 2
"""How many words a set of those windows takes."""
