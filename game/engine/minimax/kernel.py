"""The depth-limited searches of the 7x6 board, in negamax form.

`textbook_value` is plain minimax or alpha-beta. `bound_near` is the fast search, which only asks
whether a value reaches a target: the value is at least an answer that reaches it, and at most one
that does not. `search` is the way in from Python.
"""

from typing import Any

from ...rules.bits import (
    BOARD,
    BOTTOM_ROW,
    CENTRE,
    COLUMNS,
    FIRST_COLUMN,
    RIGHT,
    ROWS,
    TOP_ROW,
    playable,
)
from ..jit.kernels import WORD, WORD_ARRAY, Pointer, inlined, kernel, pointer_to
from ..jit.lanes import popcount, where
from ..signals import FAST, INFINITY, MINIMAX, NODES, STOP, count_node
from ..solver.windows import count_fours, safe_moves, threats, win_score
from .bounds_table import NO_COLUMN, Table, fetch, recall, remember
from .context import CONTEXT, Context, LineWords, gain, place
from .lines import BOTH, EMPTY, HEIGHTS, NO_ROOM, SLOTS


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


# A rank is a number that orders the moves, times SLOTS, plus the column in its lowest bits.
_COLUMN_BITS = 3
_TRIED = -(1 << 62)
_FIRST = 1 << 50
_LAST_TWO = 2


@inlined
def _move_in(moves: int, column: int) -> int:
    return moves & (FIRST_COLUMN << (RIGHT * column))


@inlined
def _take_best(ranks: Pointer, start: int) -> int:
    best = _TRIED
    for column in range(COLUMNS):
        best = max(best, ranks[start + column])
    ranks[start + (best & (SLOTS - 1))] = _TRIED
    return best


@inlined
def _last_two_moves(
    context: Context, moves: int, empty: int, owner: int, estimate: int, target: int
) -> int:
    """A move is worth at most what the reply on top of it leaves, which rules most moves out."""
    board, rival = context.board, BOTH - owner
    for column in range(COLUMNS):
        ceiling = estimate + gain(board, column, owner, EMPTY) - gain(board, column, rival, owner)
        context.ranks[column] = where(_move_in(moves, column), ceiling * SLOTS + column, _TRIED)
    best = -INFINITY
    while best < target:
        rank = _take_best(context.ranks, 0)
        ceiling, column = rank >> _COLUMN_BITS, rank & (SLOTS - 1)
        if ceiling < target:
            return max(best, ceiling)
        row, after = board.lines[HEIGHTS + column], estimate + gain(board, column, owner, EMPTY)
        place(board, column, row, owner)
        best_reply = NO_ROOM
        for reply in range(COLUMNS):
            best_reply = max(best_reply, gain(board, reply, rival, EMPTY))
        place(board, column, row, -owner)
        context.signals[NODES] += 1 + popcount((empty ^ _move_in(moves, column)) & TOP_ROW)
        best = max(best, after - best_reply)
    return best


@inlined
def _rank_moves(context: Context, ranks: int, moves: int, owner: int) -> None:
    """By what a move gains, what it denies the rival, and what it offers the rival on top."""
    board, rival = context.board, BOTH - owner
    for column in range(COLUMNS):
        rank = (
            2 * gain(board, column, owner, EMPTY)
            + gain(board, column, rival, EMPTY)
            - where(_move_in(moves & TOP_ROW, column), 0, gain(board, column, rival, owner))
            - context.centre_pull * abs(column - CENTRE)
        )
        context.ranks[ranks + column] = where(
            _move_in(moves, column), rank * SLOTS + column, _TRIED
        )


@inlined
def _recall_children(
    context: Context, moves: int, their_key: int, depth: int, target: int
) -> tuple[int, int]:
    """The best answer that the table has for any move, and its column if it reaches the target.

    A move that is known to fall short counts as tried.
    """
    best, column = -INFINITY, NO_COLUMN
    while moves and best < target:
        move = moves & -moves
        moves ^= move
        column = popcount(move - 1) // RIGHT
        lower, upper, _ = recall(context.table, their_key + move, depth - 1)
        if -upper >= target:
            best = -upper
        elif -lower < target:
            best = max(best, -lower)
            context.ranks[depth * SLOTS + column] = _TRIED
    return best, column


@kernel(WORD(CONTEXT, *[WORD] * 6))
def bound_near(
    context: Context, own: int, other: int, owner: int, estimate: int, depth: int, target: int
) -> int:
    """As for `textbook_value`, but `depth` is at least 2, and the mover cannot win at once."""
    empty = BOARD ^ own ^ other
    moves, empties = playable(empty), popcount(empty)
    if not context.points:
        # A move that loses at once is worth less than any other.
        moves = safe_moves(threats(other, empty), empty)
        if not moves:
            return -context.win - win_score(empties - 1)
        soonest_win = context.win + win_score(empties - 2)
        if soonest_win < target:
            return soonest_win
    if empties == _LAST_TWO:
        return textbook_value(context, own, other, owner, estimate, depth, target - 1, target)
    if depth == _LAST_TWO:
        return _last_two_moves(context, moves, empty, owner, estimate, target)

    board, above_discs = context.board, (own | other) + BOTTOM_ROW
    lower, upper, best_column = recall(context.table, own + above_discs, depth)
    if lower >= target:
        return lower
    if upper < target:
        return upper

    # Memory is slow, so the children's entries are fetched while the moves are ranked.
    in_table = rest = where(depth - 1 > _LAST_TWO, moves, 0)
    while rest:
        fetch(context.table, other + above_discs + (rest & -rest))
        rest &= rest - 1
    ranks = depth * SLOTS
    _rank_moves(context, ranks, moves, owner)
    if _move_in(moves, best_column):
        context.ranks[ranks + best_column] = _FIRST + best_column
    best, column = _recall_children(context, in_table, other + above_discs, depth, target)

    while best < target:
        rank = _take_best(context.ranks, ranks)
        if rank == _TRIED:
            break
        count_node(context.signals)
        column = rank & (SLOTS - 1)
        row, after = board.lines[HEIGHTS + column], estimate + gain(board, column, owner, EMPTY)
        played = own | _move_in(moves, column)
        place(board, column, row, owner)
        value = -bound_near(context, other, played, BOTH - owner, -after, depth - 1, 1 - target)
        place(board, column, row, -owner)
        if context.signals[STOP]:
            return 0
        best = max(best, value)
    if best >= target:
        lower, best_column = best, column
    else:
        upper = best
    remember(context.table, own + above_discs, depth, lower, upper, best_column)
    return best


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
        LineWords(pointer_to(gains), pointer_to(empty_lines)),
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
