"""Counting windows, on one board or on a lane of them."""

from game.engine.jit.decorators import inlined
from game.engine.jit.lanes import Lanes, popcount
from game.rules.bits import ABOVE_BOARD, BOARD, FALLING, RIGHT, RISING, ROWS, UP, four_starts


@inlined
def count_crossing(bits: Lanes) -> Lanes:
    """How many level and diagonal windows `bits` fills."""
    return (
        popcount(four_starts(bits, RIGHT))
        + popcount(four_starts(bits, RISING))
        + popcount(four_starts(bits, FALLING))
    )


@inlined
def count_fours(bits: Lanes) -> Lanes:
    return count_crossing(bits) + popcount(four_starts(bits, UP))


@inlined
def _open_along(discs: Lanes, empty: Lanes, step: int) -> Lanes:
    starts = four_starts(discs | empty, step) & ~four_starts(discs, step)
    pairs = starts | (starts << step)
    return pairs | (pairs << (2 * step))


@inlined
def open_cells(discs: Lanes, empty: Lanes) -> Lanes:
    """Every cell of the unfinished windows that the owner of `discs` could still fill."""
    return (
        _open_along(discs, empty, UP)
        | _open_along(discs, empty, RIGHT)
        | _open_along(discs, empty, RISING)
        | _open_along(discs, empty, FALLING)
    )


@inlined
def whole_columns(bits: Lanes) -> Lanes:
    """Every cell of the columns that `bits` touches."""
    carried = (bits + BOARD) & ABOVE_BOARD
    return carried - (carried >> ROWS)


@inlined
def and_above(bits: Lanes) -> Lanes:
    """`bits` and all the cells above them."""
    return (bits | (ABOVE_BOARD - bits)) & BOARD


@inlined
def lowest_bit(bits: Lanes) -> Lanes:
    return bits & -bits
