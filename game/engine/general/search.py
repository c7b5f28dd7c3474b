"""The depth-limited search of any board, in negamax form.

The estimate is kept up to date line by line. Each straight line has a word that says where its
contents are in the table of worths, so a changed cell costs four look-ups.
"""

from typing import Any, NamedTuple

from ..alpha_beta import (
    FIRST_RANK,
    after_trying,
    best_move,
    entry_of,
    ranked,
    remember,
    settles,
    take_best,
)
from ..jit.kernels import (
    SHORT_ARRAY,
    WORD,
    WORD_ARRAY,
    WORD_POINTER,
    Pointer,
    inlined,
    kernel,
    pointer_to,
    tuple_of,
)
from ..jit.lanes import Lanes, lane, popcount
from ..minimax.lines import BOTH, EMPTY, OWN
from ..signals import FAST, INFINITY, STOP, count_node
from ..solver.windows import win_score
from .board import (
    GAME,
    Game,
    after_move,
    board_at,
    count_lines,
    crossing_gaps,
    hash_of,
    is_repetition,
    key_of,
    legal_moves,
    occupied_columns,
    put_board,
    winning_moves,
)
from .memory import CELL_WORDS, DISC_POINTS, LANES, MOVE_SLOTS

_GOES_ON = INFINITY


class Context(NamedTuple):
    game: Game
    signals: Pointer
    table: Pointer
    word_mask: int
    worths: Pointer
    cells: Pointer
    lines: Pointer
    ranks: Pointer
    method: int
    win: int


_CONTEXT = tuple_of([GAME, *[WORD_POINTER] * 2, WORD, *[WORD_POINTER] * 4, WORD, WORD], Context)


@inlined
def _repaint(
    context: Context, column: int, owner: int, old: tuple[int, int], new: tuple[int, int]
) -> int:
    """Changes a column's discs, `owner`'s and the rival's. Gives what that adds to the estimate."""
    gain, rows = 0, old[0] ^ new[0] | old[1] ^ new[1]
    while rows:
        row = popcount((rows & -rows) - 1)
        rows &= rows - 1
        was = (old[0] >> row & 1) * owner + (old[1] >> row & 1) * (BOTH - owner)
        now = (new[0] >> row & 1) * owner + (new[1] >> row & 1) * (BOTH - owner)
        cell = (column * LANES + row) * CELL_WORDS
        gain += context.cells[cell + DISC_POINTS + now] - context.cells[cell + DISC_POINTS + was]
        for direction in range(4):
            line = context.cells[cell + 2 * direction]
            gain -= context.worths[context.lines[line]]
            context.lines[line] += (now - was) * context.cells[cell + 2 * direction + 1]
            gain += context.worths[context.lines[line]]
    return gain if owner == OWN else -gain


@inlined
def _rank(context: Context, own: Lanes, other: Lanes, owner: int, move: int) -> int:
    """What a disc there would gain for either side. Pops come after the drops."""
    if move >= context.game.width:
        return -INFINITY
    old = lane(own, move), lane(other, move)
    disc = (old[0] | old[1]) + 1
    mine, theirs = (old[0] | disc, old[1]), (old[0], old[1] | disc)
    gain = _repaint(context, move, owner, old, mine)
    loss = gain + _repaint(context, move, owner, mine, theirs)
    _repaint(context, move, owner, theirs, old)
    return 2 * gain - loss


@inlined
def _value_if_over(
    context: Context, move: int, mine: Lanes, theirs: Lanes, rest: Lanes, left: int
) -> int:
    """For the side that played `move`, which made no line that wins."""
    game = context.game
    if not game.pops:
        if left > 1:
            return _GOES_ON
        margin = count_lines(game, mine) - count_lines(game, theirs)
        return margin + context.win * ((margin > 0) - (margin < 0))
    if move == 2 * game.width or is_repetition(game, theirs, mine):
        return 0
    if move >= game.width and occupied_columns(crossing_gaps(game, theirs) & theirs):
        return -context.win - win_score(left) - 1
    return _GOES_ON if occupied_columns(rest | theirs & 1) else 0


@kernel(WORD(_CONTEXT, *[WORD] * 7))
def _value(
    context: Context,
    ply: int,
    owner: int,
    estimate: int,
    left: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """For the side to move: exact between `alpha` and `beta`, a bound outside. Depth is not 0."""
    game = context.game
    own, other, empty = board_at(game, ply)
    wins = 0 if game.points else winning_moves(game, own, crossing_gaps(game, own), empty)
    is_fast = context.method == FAST and depth > 1
    if wins and context.method == FAST:
        return context.win + win_score(left)
    key = hash_of(key_of(own, other)) + 2 * left + owner
    entry, hint, alpha_before = entry_of(key, context.word_mask), -1, alpha
    if is_fast:
        is_settled, value = settles(context.table, entry, key, depth, alpha, beta)
        if is_settled:
            return value
        hint = best_move(context.table, entry, key)

    first = end = ply * MOVE_SLOTS
    moves = legal_moves(game, own, empty)
    while moves:
        move = popcount((moves & -moves) - 1)
        moves &= moves - 1
        # The textbook's order: from the centre outwards, and the drops before the pops.
        kind = (move >= game.width) + (move == 2 * game.width)
        rank = -abs(2 * (move - kind * game.width) + 1 - game.width) - kind * MOVE_SLOTS
        if is_fast:
            rank += FIRST_RANK if move == hint else _rank(context, own, other, owner, move)
        context.ranks[end] = ranked(rank, move)
        end += 1

    best, chosen = -INFINITY, 0
    for index in range(first, end):
        count_node(context.signals)
        move = take_best(context.ranks, index, end)
        mine, theirs = after_move(game, own, other, empty, move)
        value = context.win + win_score(left)
        if not wins >> move & 1:
            value = _value_if_over(
                context, move, mine, theirs, empty ^ own ^ other ^ mine ^ theirs, left
            )
        if value == _GOES_ON:
            column = move - game.width * (move >= game.width)
            old = lane(own, column), lane(other, column)
            new = lane(mine, column), lane(theirs, column)
            after = estimate + _repaint(context, column, owner, old, new)
            value = max(1 - context.win, min(after, context.win - 1))
            if depth > 1:
                put_board(game, ply + 1, theirs, mine)
                # A later move is first asked only whether it is better at all.
                ceiling = alpha + 1 if is_fast and index > first else beta
                while True:
                    value = -_value(
                        context,
                        ply + 1,
                        BOTH - owner,
                        -after,
                        left - 1,
                        depth - 1,
                        -ceiling,
                        -alpha,
                    )
                    if not ceiling <= value < beta:
                        break
                    ceiling = beta
            _repaint(context, column, owner, new, old)
            if context.signals[STOP]:
                return 0
        best, chosen, alpha = after_trying(context.method, move, value, best, chosen, alpha)
        if alpha >= beta:
            break
    if is_fast:
        remember(context.table, entry, key, depth, best, chosen, alpha_before, beta)
    return best


@kernel(WORD(*[WORD_ARRAY] * 6, *[SHORT_ARRAY] * 2, *[WORD] * 13))
def search(
    signals: Any,
    table: Any,
    worths: Any,
    cells: Any,
    empty_lines: Any,
    ranks: Any,
    boards: Any,
    repeats: Any,
    repeat_count: int,
    width: int,
    connect: int,
    points: int,
    pops: int,
    method: int,
    win: int,
    owner: int,
    estimate: int,
    left: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """`_value`, from Python. `estimate` is the empty board's, and it writes in `empty_lines`."""
    game = Game(pointer_to(boards), pointer_to(repeats), repeat_count, width, connect, points, pops)
    context = Context(
        game,
        pointer_to(signals),
        pointer_to(table),
        len(table) - 1,
        pointer_to(worths),
        pointer_to(cells),
        pointer_to(empty_lines),
        pointer_to(ranks),
        method,
        win,
    )
    own, other, _ = board_at(game, 0)
    for column in range(width):
        discs = lane(own, column), lane(other, column)
        estimate += _repaint(context, column, owner, (EMPTY, EMPTY), discs)
    if depth == 0:
        return max(1 - win, min(estimate, win - 1))
    return _value(context, 0, owner, estimate, left, depth, alpha, beta)
