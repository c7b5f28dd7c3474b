"""Depth-limited minimax on the 7x6 board, in negamax form.

The estimate is kept up to date move by move: a disc changes four lines, and each line's
points are one look-up. It is always from the searching player's side, so that a heuristic
need not be zero-sum.
"""

from typing import Any, NamedTuple

from game.engine.jit.decorators import inlined, kernel
from game.engine.jit.lanes import popcount
from game.engine.jit.memory import Pointer, pointer_to
from game.engine.jit.signatures import (
    WORD,
    WORD_ARRAY,
    WORD_POINTER,
    tuple_of,
)
from game.engine.minimax.alpha_beta import after_trying
from game.engine.minimax.search_table import best_move, entry_of, remember, settles
from game.engine.signals import FAST, INFINITY, STOP, count_node
from game.engine.tactics import safe_moves, win_score
from game.engine.windows import count_fours
from game.rules.bits import (
    BOARD,
    BOTTOM_ROW,
    CENTRE,
    COLUMNS,
    FIRST_COLUMN,
    RIGHT,
    playable,
    threats,
)

RANK_SLOTS = 8
_OWN, _OPPONENT = 1, 2
_FACTS_PER_CELL = 10
_DISC_POINTS = 8
_TRIED = -(1 << 62)
_FIRST = 1 << 40
# Nearer the leaves, sorting and the table cost more than they save.
_SORT_FROM_DEPTH = 2
_TABLE_FROM_DEPTH = 3


class Context(NamedTuple):
    signals: Pointer
    table: Pointer
    line_points: Pointer
    cell_facts: Pointer
    """For each cell: four pairs of a line and the cell's place value in it, then disc points."""
    line_codes: Pointer
    ranks: Pointer
    """Room to rank the moves at each depth."""
    table_mask: int
    points: int
    method: int
    win: int


@inlined
def _column_tried(turn: int) -> int:
    """From the centre outwards, left before right."""
    step = (turn + 1) >> 1
    return CENTRE - step if turn & 1 else CENTRE + step


@inlined
def _facts_of(move: int) -> int:
    return popcount(move - 1) * _FACTS_PER_CELL


@inlined
def _change(context: Context, move: int, owner: int) -> int:
    """What a disc adds to the estimate."""
    facts = _facts_of(move)
    change = context.cell_facts[facts + _DISC_POINTS + owner - _OWN]
    for pair in range(facts, facts + _DISC_POINTS, 2):
        code = context.line_codes[context.cell_facts[pair]]
        after = code + owner * context.cell_facts[pair + 1]
        change += context.line_points[after] - context.line_points[code]
    return int(change)


@inlined
def _place(context: Context, move: int, owner: int) -> None:
    """A negative `owner` takes the disc back."""
    facts = _facts_of(move)
    for pair in range(facts, facts + _DISC_POINTS, 2):
        context.line_codes[context.cell_facts[pair]] += owner * context.cell_facts[pair + 1]


@inlined
def _full_board_value(context: Context, own: int, other: int) -> int:
    margin = count_fours(own) - count_fours(other)
    return margin + context.win * ((margin > 0) - (margin < 0))


_CONTEXT = tuple_of([WORD_POINTER] * 6 + [WORD] * 4, Context)


@kernel(WORD(_CONTEXT, *[WORD] * 7))
def _search(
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

    The game is not over and `depth` is at least 1. `owner` says whether the side to move
    is the searching player.
    """
    empty = BOARD ^ own ^ other
    empties = popcount(empty)
    moves = playable(empty)
    winning = 0 if context.points else moves & threats(own, empty)
    fast = context.method == FAST
    if fast and winning:
        return context.win + win_score(empties)
    if fast and not context.points and depth > 1:
        # A move that loses at once is worth less than any other.
        moves = safe_moves(threats(other, empty), empty)
        if not moves:
            return -context.win - win_score(empties - 1)

    key = own + (BOARD ^ empty) + BOTTOM_ROW
    entry = entry_of(key, context.table_mask)
    uses_table = fast and depth >= _TABLE_FROM_DEPTH
    first = -1
    if uses_table:
        settled, value = settles(context.table, entry, key, depth, alpha, beta)
        if settled:
            return value
        first = best_move(context.table, entry, key)

    sign = 1 if owner == _OWN else -1
    ranks = depth * RANK_SLOTS
    sorts = fast and depth >= _SORT_FROM_DEPTH
    if sorts:
        for column in range(COLUMNS):
            move = moves & (FIRST_COLUMN << (RIGHT * column))
            rank = _TRIED
            if move:
                rank = _FIRST if column == first else sign * _change(context, move, owner)
                rank = (rank * RANK_SLOTS - abs(column - CENTRE)) * RANK_SLOTS + column
            context.ranks[ranks + column] = rank

    best, best_column, floor = -INFINITY, 0, alpha
    for turn in range(COLUMNS):
        column = _column_tried(turn)
        if sorts:
            rank = _TRIED
            for each in range(COLUMNS):
                rank = max(rank, context.ranks[ranks + each])
            if rank == _TRIED:
                break
            column = rank & (RANK_SLOTS - 1)
            context.ranks[ranks + column] = _TRIED
        move = moves & (FIRST_COLUMN << (RIGHT * column))
        if not move:
            continue
        count_node(context.signals)
        if move & winning:
            value = context.win + win_score(empties)
        elif empties == 1:
            value = _full_board_value(context, own | move, other)
        elif depth == 1:
            value = sign * (estimate + _change(context, move, owner))
        else:
            after = estimate + _change(context, move, owner)
            _place(context, move, owner)
            replier = _OWN + _OPPONENT - owner
            value = -_search(context, other, own | move, replier, after, depth - 1, -beta, -floor)
            _place(context, move, -owner)
            if context.signals[STOP]:
                return 0
        best, best_column, floor = after_trying(
            context.method, column, value, best, best_column, floor
        )
        if floor >= beta:
            break
    if uses_table:
        remember(context.table, entry, key, depth, best, best_column, alpha, beta)
    return best


@kernel(WORD(*[WORD_ARRAY] * 6, *[WORD] * 10))
def search(
    signals: Any,
    table: Any,
    line_points: Any,
    cell_facts: Any,
    line_codes: Any,
    ranks: Any,
    points: int,
    method: int,
    win: int,
    own: int,
    other: int,
    owner: int,
    estimate: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """`_search`, from Python. The result means nothing once STOP is set."""
    context = Context(
        pointer_to(signals),
        pointer_to(table),
        pointer_to(line_points),
        pointer_to(cell_facts),
        pointer_to(line_codes),
        pointer_to(ranks),
        len(table) - 1,
        points,
        method,
        win,
    )
    return _search(context, own, other, owner, estimate, depth, alpha, beta)
