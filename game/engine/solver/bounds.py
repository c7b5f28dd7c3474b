"""What a move is worth at least and at most, without searching.

Each function takes the boards *after* the move: `mine` has just played, and `theirs` is next.

The lower bounds come from the follow-up. With an even number of empty cells, I can answer each
of their discs on top of it, and so *claim* every empty cell in the even rows that cannot be
played now. Those that can be played now are *loose*; there is an even number of them, so I
pair them and get one of each pair. With an odd number of empty cells, I claim the odd rows of
one column instead, whichever suits me best. Leaving out those cells, the ones under them and
that column's top, an even number are empty, so I never have to play under a claimed cell.

`before` is the position before the move: my discs, theirs and the empty cells.
"""

from typing import NamedTuple

from ...rules.bits import four_starts, playable
from ..jit.kernels import inlined
from ..jit.lanes import Lanes, lane, negative_lanes, popcount, where
from .shape import (
    COLUMNS,
    EVEN_ROWS,
    ODD_ROWS,
    PLAYS_POINTS,
    TOP_ROW,
    UP,
)
from .solver_table import UNBOUNDED, make_key
from .windows import (
    IS_ONE_WORD,
    and_above,
    any_four,
    any_window,
    column_lanes,
    count_fours,
    crossing,
    lane_numbers,
    lowest_bit,
    open_cells,
    safe_moves,
    started,
    threats,
    touching,
    whole_columns,
    win_score,
)

Board = tuple[int, int, int]


@inlined
def _fillable(discs: Lanes, empty: Lanes) -> tuple[Lanes, Lanes]:
    """The crossing and upright windows that can end up filled.

    An upright one with two gaps can always be blocked.
    """
    return crossing(discs | empty), four_starts(discs | playable(empty), UP)


@inlined
def _count_fillable(discs: Lanes, empty: Lanes) -> Lanes:
    across, upright = _fillable(discs, empty)
    return popcount(across) + popcount(upright)


@inlined
def _odd_claims(before: Board, empty: Lanes) -> tuple[Lanes, Lanes]:
    """In each column's lane, the windows through the odd cells that I could claim there.

    The first is for a move in another column, and the second for a move in that one.
    """
    _, other, empty_before = before
    odd_cells = column_lanes() & ODD_ROWS
    # I cannot both claim a column and stop two of theirs there from growing to four.
    growing = odd_cells & playable(empty_before) & (other << UP) & (other << 2 * UP)
    elsewhere = where(growing, 0, odd_cells & empty_before & (empty_before << UP))
    return touching(elsewhere), touching(odd_cells & empty & (empty << UP))


@inlined
def _claim_in(column: int, claims: tuple[Lanes, Lanes]) -> Lanes:
    return where(lane_numbers() == column, claims[1], lane(claims[0], column))


@inlined
def _never_loses(before: Board, theirs: Lanes, empty: Lanes, empties: int) -> Lanes:
    """Whether they have no window left, or none but those that claiming one column spoils."""
    across, upright = _fillable(theirs, empty)
    unspoilt = any_window(across)
    # Where the windows take two words, trying each column costs more than it saves.
    if IS_ONE_WORD and empties & 1:
        claims = _odd_claims(before, empty)
        for column in range(COLUMNS):
            unspoilt = where(across & ~_claim_in(column, claims), unspoilt, 0)
    return (unspoilt | upright) == 0


@inlined
def classic_bounds(
    before: Board, mine: Lanes, empty: Lanes, my_threats: Lanes, target: int
) -> tuple[Lanes, Lanes]:
    """Bounds on my score, tightest near `target`. They must not be able to win at once."""
    zero, empties = empty & 0, popcount(before[2]) - 1
    theirs, low, high = (
        before[1] | zero,
        zero - win_score(empties - 2),
        zero + win_score(empties - 3),
    )
    if target > 0:
        across, upright = _fillable(mine, empty)
        high = where(any_window(across) | upright, high, 0)
    else:
        low = where(_never_loses(before, theirs, empty, empties), 0, low)

    covered = empty & (empty << UP)
    holds = my_rows = EVEN_ROWS + zero
    if empties & 1:
        # My threat in the odd column wins before that column is full.
        holds = whole_columns(lowest_bit(my_threats & covered & ODD_ROWS))
        my_rows ^= holds
    if negative_lanes(holds != 0):
        claimed = covered & my_rows
        locked = and_above(my_threats & claimed)
        their_reach = theirs | (empty & ~claimed & ~locked)
        loose = playable(empty) & my_rows
        first = lowest_bit(loose)
        second = lowest_bit(loose ^ first)
        holds = where(any_four(their_reach ^ first) | any_four(their_reach ^ second), 0, holds)
        if negative_lanes(holds != 0):
            wins = where(any_four(mine | claimed), 1, 0)
            low = where(holds, max((popcount(locked) + 1) >> 1, wins), low)

    if empties > 1:
        survives = safe_moves(my_threats, empty)
        low = where(survives, low, win_score(empties - 1))
        high = where(survives, high, win_score(empties - 1))
    return low, high


@inlined
def _margin(mine: Lanes, theirs: Lanes, empty: Lanes, my_share: Lanes) -> Lanes:
    return count_fours(mine | my_share) - count_fours(theirs | (empty ^ my_share))


@inlined
def points_bounds(
    before: Board, mine: Lanes, theirs: Lanes, empty: Lanes, empties: int
) -> tuple[Lanes, Lanes]:
    """Bounds on my fours minus theirs once the board is full, counting those already made."""
    my_fours = count_fours(mine)
    low = my_fours - _count_fillable(theirs, empty)
    high = _count_fillable(mine, empty) - count_fours(theirs)

    if empties & 1:
        # A claim finishes my windows that lack only that cell, and spoils theirs.
        _, two, three = started(before[0])
        at_stake = three | (two & touching(mine ^ before[0])) | crossing(theirs | empty)
        claims, gained = _odd_claims(before, empty), empty & 0
        for column in range(COLUMNS):
            gained = max(gained, popcount(at_stake & _claim_in(column, claims)))
        return low + gained, high

    claimed = empty & (empty << UP) & EVEN_ROWS
    loose = playable(empty) & EVEN_ROWS
    first = lowest_bit(loose)
    second = lowest_bit(loose ^ first)
    third = lowest_bit(loose ^ first ^ second)
    fourth = lowest_bit(loose ^ first ^ second ^ third)
    followed = min(
        min(
            _margin(mine, theirs, empty, claimed | first | third),
            _margin(mine, theirs, empty, claimed | first | fourth),
        ),
        min(
            _margin(mine, theirs, empty, claimed | second | third),
            _margin(mine, theirs, empty, claimed | second | fourth),
        ),
    )
    return max(low, followed), high


class Children(NamedTuple):
    """`mine` has just played. Scores are for that side."""

    move: Lanes
    """The cell played, or 0 in a lane with no move."""
    mine: Lanes
    theirs: Lanes
    empty: Lanes
    gain: Lanes
    """The fours that the move makes, in `points`."""
    threats: Lanes
    """Where `mine` could make a four, in `classic`."""
    low: Lanes
    high: Lanes
    """With `low`, what the move is worth without a search; -UNBOUNDED where there is none."""


@inlined
def children_of(points: int, board: Board, moves: int, target: int) -> Children:
    own, other, empty = board
    move = moves & column_lanes()
    mine, theirs, left = own | move, other | (move & 0), empty ^ move
    empties = popcount(empty) - 1
    if PLAYS_POINTS and points:
        own_fours = count_fours(own)
        margin = own_fours - count_fours(other)
        gain = count_fours(mine) - own_fours
        low, high = points_bounds(board, mine, theirs, left, empties)
        low, high, my_threats = low - margin, high - margin, move & 0
    else:
        gain, my_threats = move & 0, threats(mine, left)
        low, high = classic_bounds(board, mine, left, my_threats, target)
    low, high = where(move, low, -UNBOUNDED), where(move, high, -UNBOUNDED)
    return Children(move, mine, theirs, left, gain, my_threats, low, high)


@inlined
def reduced(points: int, board: Board, children: Children) -> tuple[Lanes, ...]:
    """The boards without what no longer matters, and their keys."""
    own, other, empty_before = board
    # My own move closes none of my windows, unless it finishes one.
    my_cells = open_cells(own, empty_before) | (children.move & 0)
    if PLAYS_POINTS and points and negative_lanes(-children.gain):
        my_cells = open_cells(children.mine, children.empty)
    their_cells = open_cells(other, children.empty)
    mine, theirs = children.mine & my_cells, children.theirs & their_cells
    empty = keyed_empty = children.empty
    tag = 0
    if PLAYS_POINTS and points:
        # A move in a column with no open window is a pass, and one pass answers another.
        keyed_empty = empty & whole_columns((my_cells | their_cells) & empty)
        passes = empty ^ keyed_empty
        empty = keyed_empty | where(popcount(passes) & 1, lowest_bit(passes & TOP_ROW), 0)
        tag = 2 | (~popcount(empty_before) & 1)
    code, rival = make_key(theirs, mine, keyed_empty, popcount(empty_before), tag)
    return mine, theirs, empty, code, rival
