"""The way into the 7x6 kernels from Python."""

from typing import Any

from ...rules.bits import BOARD, RIGHT, playable, threats
from ..jit.decorators import kernel
from ..jit.lanes import popcount, where
from ..jit.memory import pointer_to
from ..jit.signatures import WORD, WORD_ARRAY
from ..signals import FAST, INFINITY, STOP
from ..tactics import win_score
from .bounds_table import Table
from .context import Board, Context, gain, place
from .lines import BOTH, EMPTY
from .null_window import bound_near
from .textbook import textbook_value

# After this many bounds on the same side, the target starts to take ever longer strides.
_PATIENCE = 3


@kernel(WORD(*[WORD_ARRAY] * 5, *[WORD] * 13))
def search(
    signals: Any,
    table: Any,
    gains: Any,
    empty_lines: Any,
    ranks: Any,
    points: int,
    method: int,
    win: int,
    symmetric: int,
    centre_pull: int,
    own: int,
    other: int,
    owner: int,
    empty_board: int,
    depth: int,
    alpha: int,
    beta: int,
    guess: int,
) -> int:
    """The value for the side to move: exact between `alpha` and `beta`, a bound outside.

    The fast method is MTD(f): it closes in on the value from `guess`, one bound at a time.
    It writes in `empty_lines`. The result means nothing once STOP is set.
    """
    context = Context(
        Board(pointer_to(gains), pointer_to(empty_lines)),
        Table(pointer_to(table), len(table) - 1, symmetric),
        pointer_to(signals),
        pointer_to(ranks),
        points,
        method,
        win,
        centre_pull,
    )
    estimate, discs = empty_board, own | other
    while discs:
        disc = discs & -discs
        discs ^= disc
        bit, whose = popcount(disc - 1), where(own & disc, owner, BOTH - owner)
        estimate += where(own & disc, 1, -1) * gain(context.board, bit // RIGHT, whose, EMPTY)
        place(context.board, bit // RIGHT, bit % RIGHT, whose)
    if depth == 0:
        return estimate
    if method != FAST or depth <= 2:
        return textbook_value(context, own, other, owner, estimate, depth, alpha, beta)
    empty = BOARD ^ own ^ other
    if not points and playable(empty) & threats(own, empty):
        return win + win_score(popcount(empty))

    lower, upper, rises, falls = -INFINITY, INFINITY, 0, 0
    while max(lower, alpha) < min(upper, beta) and not signals[STOP]:
        target = min(max(guess, max(lower, alpha) + 1), min(upper, beta))
        bound = bound_near(context, own, other, owner, estimate, depth, target)
        if bound >= target:
            lower, rises, falls = bound, rises + 1, 0
            guess = lower + (1 << rises >> _PATIENCE)
        else:
            upper, rises, falls = bound, 0, falls + 1
            guess = upper - (1 << falls >> _PATIENCE)
    return lower if lower >= beta else upper
