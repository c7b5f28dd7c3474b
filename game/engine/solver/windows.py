"""Windows and threats, on one board or on a lane of them."""

from ...rules.bits import four_starts, gaps_in_threes, playable
from ..jit.kernels import inlined
from ..jit.lanes import Lanes, joined, lanes_from, numbered_lanes, popcount, where
from .shape import (
    ABOVE_BOARD,
    BOARD,
    COLUMNS,
    FALLING,
    FIRST_COLUMN,
    LANES,
    RIGHT,
    RISING,
    ROWS,
    UP,
    WINDOW_WORDS,
)

_HALF_WORD = 32
# Rising windows start in the low rows, and falling ones, lifted by this, in the high.
_LIFT = max(ROWS - 6, 0)
_LEVEL, _RISING, _FALLING = (four_starts(BOARD, step) for step in (RIGHT, RISING, FALLING))
IS_ONE_WORD = WINDOW_WORDS == 1


@inlined
def lane_numbers() -> Lanes:
    return numbered_lanes(LANES, 64)


@inlined
def any_four(bits: Lanes) -> Lanes:
    """Non-zero if `bits` fills a window."""
    return (
        four_starts(bits, UP)
        | four_starts(bits, RIGHT)
        | four_starts(bits, RISING)
        | four_starts(bits, FALLING)
    )


@inlined
def threats(bits: Lanes, empty: Lanes) -> Lanes:
    """The empty cells that would give `bits` a four."""
    stacked = (bits << UP) & (bits << 2 * UP) & (bits << 3 * UP)
    return empty & (
        stacked
        | gaps_in_threes(bits, RIGHT)
        | gaps_in_threes(bits, RISING)
        | gaps_in_threes(bits, FALLING)
    )


@inlined
def _packed(level: Lanes, rising: Lanes, falling: Lanes) -> Lanes:
    """The starts of level and diagonal windows as one set, so that one count takes in all.

    None starts in the last three columns. On a board too wide for one word, the set has
    twice the lanes: the level windows, and then the diagonal ones.
    """
    diagonal = rising | (falling << _LIFT)
    if IS_ONE_WORD:
        return level | (diagonal << _HALF_WORD)
    zero = lane_numbers() & 0
    return joined(level | zero, diagonal | zero)


@inlined
def any_window(windows: Lanes) -> Lanes:
    """Non-zero in each lane whose set has a window."""
    if IS_ONE_WORD:
        return windows
    return lanes_from(windows, 0, LANES) | lanes_from(windows, LANES, LANES)


@inlined
def crossing(bits: Lanes) -> Lanes:
    """The set of level and diagonal windows that `bits` fills."""
    return _packed(four_starts(bits, RIGHT), four_starts(bits, RISING), four_starts(bits, FALLING))


@inlined
def touching(cells: Lanes) -> Lanes:
    """The level and diagonal windows with any of `cells`, among bits that are no window."""
    return ~crossing(BOARD ^ cells)


@inlined
def _started_along(discs: int, step: int) -> tuple[int, int, int]:
    either, both = discs | (discs >> step), discs & (discs >> step)
    far_either, far_both = either >> (2 * step), both >> (2 * step)
    return (
        either | far_either,
        both | far_both | (either & far_either),
        (both & far_either) | (far_both & either),
    )


@inlined
def started(discs: int) -> tuple[int, int, int]:
    """The level and diagonal windows with at least one, two and three of `discs`."""
    level, rising, falling = (
        _started_along(discs, RIGHT),
        _started_along(discs, RISING),
        _started_along(discs, FALLING),
    )
    return (
        _packed(level[0] & _LEVEL, rising[0] & _RISING, falling[0] & _FALLING),
        _packed(level[1] & _LEVEL, rising[1] & _RISING, falling[1] & _FALLING),
        _packed(level[2] & _LEVEL, rising[2] & _RISING, falling[2] & _FALLING),
    )


@inlined
def count_fours(bits: Lanes) -> Lanes:
    return popcount(crossing(bits)) + popcount(four_starts(bits, UP))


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
def column_lanes() -> Lanes:
    """Each column's cells in its own lane. A spare lane has none."""
    column = lane_numbers()
    return where(column < COLUMNS, FIRST_COLUMN << (min(column, COLUMNS - 1) * RIGHT), 0)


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


@inlined
def win_score(empties: int) -> int:
    """The `classic` score for making a four when `empties` cells are left to choose from."""
    return max(empties + 1, 0) >> 1


@inlined
def safe_moves(their_threats: Lanes, empty: Lanes) -> Lanes:
    """The moves after which the opponent cannot win at once."""
    moves = playable(empty)
    forced = moves & their_threats
    moves = where(forced, where(forced & (forced - 1), 0, forced), moves)
    return moves & ~(their_threats >> UP)
