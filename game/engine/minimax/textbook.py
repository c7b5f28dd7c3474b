"""Plain minimax and textbook alpha-beta on the 7x6 board, in negamax form."""

from ...rules.bits import BOARD, CENTRE, COLUMNS, RIGHT, ROWS, threats
from ..jit.decorators import kernel
from ..jit.lanes import popcount
from ..jit.signatures import WORD
from ..signals import INFINITY, MINIMAX, STOP, count_node
from ..tactics import win_score
from ..windows import count_fours
from .context import CONTEXT, Context, gain, place
from .lines import BOTH, EMPTY, HEIGHTS


@kernel(WORD(CONTEXT, *[WORD] * 7))
def textbook_value(
    context: Context,
    own: int,
    other: int,
    owner: int,
    estimate: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """The value for the side to move: exact between `alpha` and `beta`, a bound outside.

    The game is not over, `depth` is from 1 to the number of empty cells, and `own`, `owner`
    and `estimate` are those of the side to move.
    """
    empty = BOARD ^ own ^ other
    empties = popcount(empty)
    winning = 0 if context.points else threats(own, empty)
    best = -INFINITY
    for turn in range(COLUMNS):
        # From the centre outwards, left before right.
        step = (turn + 1) >> 1
        column = CENTRE - step if turn & 1 else CENTRE + step
        row = context.board.lines[HEIGHTS + column]
        if row == ROWS:
            continue
        count_node(context.signals)
        move = 1 << (RIGHT * column + row)
        value = estimate + gain(context.board, column, owner, EMPTY)
        if move & winning:
            value = context.win + win_score(empties)
        elif empties == 1:
            margin = count_fours(own | move) - count_fours(other)
            value = margin + context.win * ((margin > 0) - (margin < 0))
        elif depth > 1:
            place(context.board, column, row, owner)
            value = -textbook_value(
                context, other, own | move, BOTH - owner, -value, depth - 1, -beta, -alpha
            )
            place(context.board, column, row, -owner)
            if context.signals[STOP]:
                return 0
        best = max(best, value)
        if context.method != MINIMAX:
            alpha = max(alpha, value)
        if alpha >= beta:
            break
    return best
