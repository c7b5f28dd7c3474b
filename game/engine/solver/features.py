"""What the move-ordering network sees after each move: sets of windows and cells, and numbers.

The network takes only the size of each set, and only for the moves that are still in question.
The trained weights and the rule of thumb in weights.py both depend on the order here.
"""

from typing import Any

from game.engine.jit.decorators import inlined
from game.engine.jit.lanes import Lanes, lane_numbers
from game.engine.jit.network import VALUES
from game.engine.solver.bounds import Board
from game.engine.solver.children import Children
from game.engine.windows import and_above, crossing, started, touching, whole_columns
from game.rules.bits import (
    BOARD,
    CENTRE,
    EVEN_ROWS,
    ODD_ROWS,
    UP,
    playable,
    threats,
)

SETS = 37
NUMBERS = 4
FEATURES = SETS + NUMBERS
NEEDED_OFFSET = VALUES // 2
"""Added to the score that is needed, since an input cannot be negative."""


@inlined
def _within_reach(empty: Lanes) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """The windows whose gaps are all playable, at most a row higher, in odd rows, or in even."""
    covered = empty & (empty << UP)
    return (
        crossing(BOARD ^ covered),
        crossing(BOARD ^ (covered & (covered << UP))),
        crossing(BOARD ^ (empty & EVEN_ROWS)),
        crossing(BOARD ^ (empty & ODD_ROWS)),
    )


@inlined
def _window_sets(unblocked: Lanes, with_one: Lanes, with_two: Lanes, reach: Any) -> Any:
    now, soon, odd, even = reach
    two = unblocked & with_two
    return (
        unblocked,
        unblocked & with_one,
        two,
        two & now,
        two & soon,
        two & odd,
        two & even,
        unblocked & odd,
        unblocked & even,
    )


@inlined
def _threat_sets(discs: Lanes, own_threats: Lanes, their_threats: Lanes, now: Lanes) -> Any:
    # A threat above one of the other side's is hard to reach.
    later = own_threats & ~now & ~(and_above(their_threats) << UP)
    return (
        own_threats & now,
        own_threats & (now << UP),
        later & ODD_ROWS,
        later & EVEN_ROWS,
        and_above(own_threats),
        now & (discs << UP),
    )


@inlined
def feature_sets(points: int, board: Board, children: Children) -> Any:
    """Much is the same for every move, and comes from the boards before it."""
    own, other, empty = board
    move, mine, left = children.move, children.mine, children.empty
    reach, now, touched = _within_reach(left), playable(left), touching(move)
    one, two, three = started(own)
    their_one, their_two, _ = started(other)
    my_windows = crossing(own | empty) & touching(empty) & ~(three & touched)
    their_windows = crossing(other | empty) & touching(empty) & ~touched
    my_threats = threats(mine, left) if points else children.threats
    their_threats = threats(other, empty) & left
    return (
        _window_sets(my_windows, one | touched, two | (one & touched), reach)
        + _threat_sets(mine, my_threats, their_threats, now)
        + _window_sets(their_windows, their_one, their_two, reach)
        + _threat_sets(children.theirs, their_threats, my_threats, now)
        + (
            my_windows & (three | (two & touched)),
            now & (other << UP) & (other << 2 * UP),
            left,
            now,
            now & EVEN_ROWS,
            whole_columns(move) & left,
            move & ODD_ROWS,
        )
    )


@inlined
def feature_numbers(children: Children, target: int) -> Any:
    """In a lane whose bounds leave `target` open, none of these is negative."""
    column, most = lane_numbers(), VALUES - 1
    return (
        max(column - CENTRE, CENTRE - column),
        max(min(target - children.gain + NEEDED_OFFSET, most), 0),
        min(target - children.low, most),
        min(children.high - target, most),
    )
