"""What a move is worth at least and at most, without searching.

Each function takes the boards *after* the move: `mine` has just played, and `theirs` is next.

The lower bounds come from the follow-up. With an even number of empty cells, I can answer each
of their discs on top of it, and so *claim* every empty cell in rows 2, 4 and 6 that cannot be
played now. Those that can be played now are *loose*; there is an even number of them, so I
pair them and get one of each pair. With an odd number of empty cells, I claim the odd rows of
one column instead, which works until that column is full.
"""

from game.engine.jit.decorators import inlined
from game.engine.jit.lanes import Lanes, popcount, where
from game.engine.tactics import safe_moves, win_score
from game.engine.windows import and_above, count_crossing, count_fours, lowest_bit, whole_columns
from game.rules.bits import (
    CENTRE,
    EVEN_ROWS,
    ODD_ROWS,
    UP,
    any_four,
    column_bits,
    four_starts,
    playable,
    threats,
)

_CENTRE_COLUMN = column_bits(CENTRE)


@inlined
def _fillable(discs: Lanes, empty: Lanes) -> Lanes:
    """How many windows can end up filled: an upright one with two gaps can always be blocked."""
    return count_crossing(discs | empty) + popcount(four_starts(discs | playable(empty), UP))


@inlined
def classic_bounds(mine: Lanes, theirs: Lanes, empty: Lanes, empties: int) -> tuple[Lanes, Lanes]:
    """Bounds on my score. They must not be able to win at once."""
    my_threats = threats(mine, empty)
    low = where(_fillable(theirs, empty), -win_score(empties - 2), 0)
    high = where(_fillable(mine, empty), win_score(empties - 3), 0)

    covered = empty & (empty << UP)
    my_rows = EVEN_ROWS + (empty & 0)
    holds = my_rows
    if empties & 1:
        # My threat in the odd column wins before that column is full.
        holds = whole_columns(lowest_bit(my_threats & covered & ODD_ROWS))
        my_rows ^= holds
    claimed = covered & my_rows
    locked = and_above(my_threats & claimed)
    their_reach = theirs | (empty & ~claimed & ~locked)
    loose = playable(empty) & my_rows
    first = lowest_bit(loose)
    second = lowest_bit(loose ^ first)
    holds = where(any_four(their_reach ^ first) | any_four(their_reach ^ second), 0, holds)
    followed = max((popcount(locked) + 1) >> 1, where(any_four(mine | claimed), 1, 0))
    low = where(holds, followed, low)

    if empties > 1:
        survives = safe_moves(my_threats, empty)
        low = where(survives, low, win_score(empties - 1))
        high = where(survives, high, win_score(empties - 1))
    return low, high


@inlined
def _margin(mine: Lanes, theirs: Lanes, empty: Lanes, my_share: Lanes) -> Lanes:
    return count_fours(mine | my_share) - count_fours(theirs | (empty ^ my_share))


@inlined
def points_bounds(mine: Lanes, theirs: Lanes, empty: Lanes, empties: int) -> tuple[Lanes, Lanes]:
    """Bounds on my fours minus theirs once the board is full, counting those already made."""
    my_fours = count_fours(mine)
    low = my_fours - _fillable(theirs, empty)
    high = _fillable(mine, empty) - count_fours(theirs)
    covered = empty & (empty << UP)

    if empties & 1:
        odd_threat = lowest_bit(threats(mine, empty) & covered & ODD_ROWS)
        column = where(odd_threat, whole_columns(odd_threat), _CENTRE_COLUMN)
        claimed = covered & ODD_ROWS & column
        # Elsewhere I can still take one cell of each upright pair, but not a chosen one.
        blocked = covered & (EVEN_ROWS ^ column)
        theirs_at_best = count_crossing(theirs | (empty ^ claimed)) + popcount(
            four_starts(theirs | (empty ^ blocked), UP)
        )
        followed = where(empty & column, count_fours(mine | claimed) - theirs_at_best, low)
        return max(low, followed), high

    claimed = covered & EVEN_ROWS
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
