"""What the 7x6 kernels share, and how they keep the estimate up to date.

A disc changes four lines, and what it gains in each is one look-up. An `owner` says whether a
disc is the searching player's, so a heuristic need not be zero-sum.
"""

from typing import NamedTuple

from ...rules.bits import RIGHT
from ..jit.kernels import WORD, WORD_POINTER, Pointer, inlined, tuple_of
from .bounds_table import TABLE, Table
from .lines import (
    EMPTY,
    GAINS_PER_OWNER,
    HEIGHTS,
    OWN,
    SLOTS,
    STEPS,
    lines_through,
)

inlined(lines_through)


class LineWords(NamedTuple):
    gains: Pointer
    lines: Pointer


class Context(NamedTuple):
    board: LineWords
    table: Table
    signals: Pointer
    ranks: Pointer
    """Room to rank the moves at each depth."""
    points: int
    method: int
    win: int
    centre_pull: int


_LINE_WORDS = tuple_of([WORD_POINTER] * 2, LineWords)
CONTEXT = tuple_of([_LINE_WORDS, TABLE, WORD_POINTER, WORD_POINTER, *[WORD] * 4], Context)


@inlined
def gain(board: LineWords, column: int, owner: int, under: int) -> int:
    """What a disc in `column` adds to the estimate, as `owner` sees it.

    `under` is EMPTY, or the owner of a disc to imagine there first. They share only one line.
    """
    gains, lines = board
    row, at = lines[HEIGHTS + column], (owner - OWN) * GAINS_PER_OWNER + column
    level, rising, falling, upright = lines_through(column, row + (under != EMPTY))
    across = gains[at + lines[level]] + gains[at + lines[rising]] + gains[at + lines[falling]]
    total: int = across + gains[at + lines[upright] + (under * SLOTS << row)]
    return total


@inlined
def place(board: LineWords, column: int, row: int, owner: int) -> None:
    """A negative `owner` takes the disc back."""
    lines, steps = board.lines, STEPS + 4 * (RIGHT * column + row)
    level, rising, falling, upright = lines_through(column, row)
    lines[level] += owner * lines[steps]
    lines[rising] += owner * lines[steps + 1]
    lines[falling] += owner * lines[steps + 2]
    lines[upright] += owner * lines[steps + 3]
    lines[HEIGHTS + column] = row + (owner > 0)
