"""What the move-ordering network sees: counts of windows and threats after each move."""

from typing import Any

from game.engine.jit.decorators import inlined
from game.engine.jit.lanes import Lanes, lane_numbers, popcount
from game.engine.windows import and_above, count_crossing, whole_columns
from game.rules.bits import (
    BOTTOM_ROW,
    CENTRE,
    EVEN_ROWS,
    FALLING,
    ODD_ROWS,
    RIGHT,
    RISING,
    UP,
    four_starts,
    playable,
    threats,
)

FEATURES = 42


@inlined
def _started_windows(discs: Lanes, reach: Lanes, step: int) -> tuple[Lanes, Lanes]:
    """The open windows along `step` with at least one disc, and with at least two."""
    either, both = discs | (discs >> step), discs & (discs >> step)
    far_either, far_both = either >> (2 * step), both >> (2 * step)
    still_open = four_starts(reach, step)
    return (
        popcount(still_open & (either | far_either)),
        popcount(still_open & (both | far_both | (either & far_either))),
    )


@inlined
def _started_crossing(discs: Lanes, reach: Lanes) -> tuple[Lanes, Lanes]:
    level_one, level_two = _started_windows(discs, reach, RIGHT)
    rising_one, rising_two = _started_windows(discs, reach, RISING)
    falling_one, falling_two = _started_windows(discs, reach, FALLING)
    return level_one + rising_one + falling_one, level_two + rising_two + falling_two


@inlined
def _side_features(discs: Lanes, empty: Lanes, shadow: Lanes) -> Any:
    """`shadow` is the cells above the other side's threats, which are hard to reach."""
    own_threats, now = threats(discs, empty), playable(empty)
    made = count_crossing(discs)
    with_one, with_two = _started_crossing(discs, discs | empty)
    _, soon = _started_crossing(discs, discs | now)
    _, next_two_rows = _started_crossing(discs, discs | (empty & (now | (now << UP))))
    _, unshadowed = _started_crossing(discs, discs | (empty & ~shadow))
    later = own_threats & ~now & ~shadow
    return (
        count_crossing(discs | empty) - made,
        with_one - made,
        with_two - made,
        soon - made,
        next_two_rows - made,
        unshadowed - made,
        count_crossing(discs | (empty & ODD_ROWS)) - made,
        count_crossing(discs | (empty & EVEN_ROWS)) - made,
        count_crossing(discs | own_threats) - made,
        popcount(own_threats & now),
        popcount(own_threats & (now << UP)),
        popcount(later & ODD_ROWS),
        popcount(later & EVEN_ROWS),
        popcount(own_threats & (own_threats << UP)),
        popcount(now & (discs << UP) & (discs << 2 * UP)),
        popcount(and_above(own_threats)),
    )


@inlined
def features(
    mine: Lanes, theirs: Lanes, empty: Lanes, move: Lanes, needed: Lanes, low: Lanes, high: Lanes
) -> Any:
    """What the network sees of the boards after each move. `needed` is the score to reach.

    The trained weights and the rule of thumb in weights.py both depend on this order.
    """
    my_shadow = and_above(threats(theirs, empty)) << UP
    their_shadow = and_above(threats(mine, empty)) << UP
    column = lane_numbers()
    return (
        _side_features(mine, empty, my_shadow)
        + _side_features(theirs, empty, their_shadow)
        + (
            popcount(empty),
            popcount(playable(empty)),
            popcount(playable(empty) & EVEN_ROWS),
            popcount(whole_columns(move) & empty),
            popcount(move & ODD_ROWS),
            popcount(move & BOTTOM_ROW),
            max(column - CENTRE, CENTRE - column),
            needed,
            needed - low,
            high - needed,
        )
    )
