"""The hard level's search for five in a row.

It tries only the most promising cells, answers to fours and open threes cost it no depth, and
at its leaves it plays out runs of forcing fours.
"""

from typing import Any, NamedTuple

from ...rules.five import CELLS
from ..alpha_beta import (
    FIRST_RANK,
    after_trying,
    best_move,
    entry_of,
    place_of,
    ranked,
    remember,
    settles,
    stone_key,
    take_best,
)
from ..jit.kernels import (
    WORD,
    WORD_ARRAY,
    WORD_POINTER,
    Pointer,
    inlined,
    kernel,
    pointer_to,
    tuple_of,
)
from ..signals import FAST, INFINITY, STOP, count_node
from .grid import EMPTY, OWN, STEPS
from .tallies import (
    BOARD,
    SPAN,
    Tallies,
    change,
    gap_after,
    open_windows,
    rival_of,
    through,
    total,
)

_WIDTH = 10
"""How many cells are tried where nothing is forced."""
_FORCING_FOURS = 6
"""The longest run of fours that a leaf plays out."""
_TEMPO = 24
"""What having the move adds to the estimate: as much as a window with three stones."""

# A cell's rank is the sum of these, each for one window through it. They choose the cells that
# are tried and their order, and never enter the estimate. Making a shape mostly outranks
# blocking the same one, because the maker keeps the initiative.
_ROOM = 1
"""An empty window, which draws equal cells away from the edges."""
_MAKE_TWO, _BLOCK_ONE = 4, 3
_MAKE_THREE, _BLOCK_TWO = 12, 8
_MAKE_FOUR, _BLOCK_THREE = 12, 16
"""A four alone is answered at once and gains nothing, so it is worth no more than a three."""
# These count for each pair of windows, since shapes that meet at one cell are what wins.
_MAKE_THREES, _BLOCK_THREES = 3, 2
"""Several windows of three make an open three or a fork, which must be answered."""
_FOUR_WITH_THREE = 24
"""The four forces the reply, and the three is then free to grow. Alike for both sides."""


class Context(NamedTuple):
    signals: Pointer
    table: Pointer
    spots: Pointer
    moves: Pointer
    """Room to list the moves at each number of empty cells."""
    window_points: Pointer
    table_mask: int
    method: int
    win: int


_CONTEXT = tuple_of([WORD_POINTER] * 5 + [WORD] * 3, Context)


@inlined
def _won(context: Context, empties: int) -> int:
    """The value of making five when `empties` cells are left to choose from."""
    return context.win + (empties + 1) // 2


@inlined
def _is_near_a_stone(board: Tallies, spot: int) -> bool:
    for step in STEPS:
        for distance in (-2, -1, 1, 2):
            if 0 < board.grid[spot + distance * step] <= rival_of(OWN):
                return True
    return False


@inlined
def _rank(board: Tallies, spot: int, owner: int) -> int:
    """How much a stone here would build for `owner` and spoil for the rival."""
    rival = rival_of(owner)
    twos, their_twos = through(board, spot, owner, 2), through(board, spot, rival, 2)
    return (
        through(board, spot, owner, 0) * _ROOM
        + through(board, spot, owner, 1) * _MAKE_TWO
        + through(board, spot, rival, 1) * _BLOCK_ONE
        + twos * (_MAKE_THREE + _MAKE_THREES * twos)
        + their_twos * (_BLOCK_TWO + _BLOCK_THREES * their_twos)
        + through(board, spot, owner, 3) * (_MAKE_FOUR + _FOUR_WITH_THREE * twos)
        + through(board, spot, rival, 3) * (_BLOCK_THREE + _FOUR_WITH_THREE * their_twos)
    )


@inlined
def _double_four(board: Tallies, spots: Pointer, owner: int) -> int:
    """The place of a cell where `owner` would threaten five twice over, or -1."""
    if total(board, owner, 3) > 1:
        for place in range(CELLS):
            spot = spots[place]
            may_be = through(board, spot, owner, 3) > 1 and board.grid[spot] == EMPTY
            if may_be and gap_after(board, spot, owner) < 0:
                return place
    return -1


@inlined
def _five_cell(board: Tallies, spots: Pointer, owner: int) -> int:
    """The place of a cell where `owner` would make five, or -1."""
    if total(board, owner, 4):
        for place in range(CELLS):
            spot = spots[place]
            if through(board, spot, owner, 4) and board.grid[spot] == EMPTY:
                return place
    return -1


@kernel(tuple_of([WORD] * 2)(BOARD, WORD_POINTER, WORD_POINTER, WORD, WORD))
def _list_moves(
    board: Tallies, spots: Pointer, moves: Pointer, owner: int, start: int
) -> tuple[int, int]:
    """List the moves worth trying, best first. Gives their end, and whether they are forced."""
    rival = rival_of(owner)
    only = _five_cell(board, spots, owner)
    if only < 0:
        only = _five_cell(board, spots, rival)
    if only < 0:
        only = _double_four(board, spots, owner)
    if only >= 0:
        moves[start] = ranked(0, only)
        return start + 1, 1

    threat = _double_four(board, spots, rival)
    end = start
    for place in range(CELLS):
        spot = spots[place]
        if board.grid[spot] != EMPTY:
            continue
        if threat < 0:
            wanted = _is_near_a_stone(board, spot)
        else:
            wanted = through(board, spot, owner, 3) + through(board, spot, rival, 3) > 0
        if wanted:
            moves[end] = ranked(_rank(board, spot, owner), place)
            end += 1
    kept = end if threat >= 0 else min(end, start + _WIDTH)
    for index in range(start, kept):
        take_best(moves, index, end)
    return kept, int(threat >= 0)


@inlined
def _cost(board: Tallies, spot: int, owner: int, forced: int) -> int:
    """The depth that a move uses up. A four that only puts off the answer is not free."""
    is_delay = through(board, spot, owner, 3) and not total(board, rival_of(owner), 4)
    return int(not forced or is_delay)


@inlined
def _in_line(spot: int, other: int) -> bool:
    for step in STEPS:
        if (spot - other) % step == 0 and abs(spot - other) < SPAN * step:
            return True
    return False


@kernel(WORD(BOARD, _CONTEXT, *[WORD] * 4))
def _win_by_fours(
    board: Tallies, context: Context, owner: int, empties: int, fours_left: int, last: int
) -> int:
    """The value of a win by unbroken fours, or 0. Nobody threatens five yet."""
    if _double_four(board, context.spots, owner) >= 0:
        return _won(context, empties - 2)
    if not fours_left or not total(board, owner, 3):
        return 0
    for place in range(CELLS):
        spot = context.spots[place]
        if not through(board, spot, owner, 3) or board.grid[spot] != EMPTY:
            continue
        # A four that builds nothing leads nowhere; each one must follow from the last.
        if not through(board, spot, owner, 2) or (last and not _in_line(spot, last)):
            continue
        count_node(context.signals)
        gap = gap_after(board, spot, owner)
        change(board, spot, owner, 1)
        change(board, gap, rival_of(owner), 1)
        value = 0
        if not total(board, rival_of(owner), 4):
            value = _win_by_fours(board, context, owner, empties - 2, fours_left - 1, spot)
        change(board, gap, rival_of(owner), -1)
        change(board, spot, owner, -1)
        if value:
            return value
    return 0


@inlined
def _estimate(board: Tallies, context: Context, owner: int) -> int:
    points = _TEMPO
    for stones in range(1, SPAN):
        lead = total(board, owner, stones) - total(board, rival_of(owner), stones)
        points += lead * context.window_points[stones]
    return max(1 - context.win, min(points, context.win - 1))


@kernel(WORD(BOARD, _CONTEXT, *[WORD] * 6))
def _search(
    board: Tallies,
    context: Context,
    owner: int,
    key: int,
    empties: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """The value for `owner`, who is to move: exact between `alpha` and `beta`, a bound outside."""
    if total(board, owner, 4):
        return _won(context, empties)
    if not empties:
        return 0
    if depth == 0 and not total(board, rival_of(owner), 4):
        won = _win_by_fours(board, context, owner, empties, _FORCING_FOURS, 0)
        return won if won else _estimate(board, context, owner)

    entry, first = entry_of(key, context.table_mask), -1
    if context.method == FAST:
        settled, value = settles(context.table, entry, key, depth, alpha, beta)
        if settled:
            return value
        first = best_move(context.table, entry, key)

    start = empties * CELLS
    end, forced = _list_moves(board, context.spots, context.moves, owner, start)
    for index in range(start, end):
        if place_of(context.moves[index]) == first:
            context.moves[index] = ranked(FIRST_RANK, first)
    best, best_place, floor = -INFINITY, 0, alpha
    for index in range(start, end):
        place = take_best(context.moves, index, end)
        spot = context.spots[place]
        count_node(context.signals)
        left, child = depth - _cost(board, spot, owner, forced), key ^ stone_key(spot, owner)
        change(board, spot, owner, 1)
        value = -_search(board, context, rival_of(owner), child, empties - 1, left, -beta, -floor)
        change(board, spot, owner, -1)
        if context.signals[STOP]:
            return 0
        best, best_place, floor = after_trying(
            context.method, place, value, best, best_place, floor
        )
        if floor >= beta:
            break
    if context.method == FAST:
        remember(context.table, entry, key, depth, best, best_place, alpha, beta)
    return best


_ARRAYS = tuple_of([WORD_ARRAY] * 4)


@kernel(tuple_of([BOARD, WORD, WORD])(_ARRAYS, WORD_ARRAY, WORD_ARRAY))
def _set_up(arrays: Any, stones: Any, spots: Any) -> tuple[Tallies, int, int]:
    """The board with `stones` on it, its key, and its number of empty cells."""
    grid, windows, tallies, totals = arrays
    board = Tallies(pointer_to(grid), pointer_to(windows), pointer_to(tallies), pointer_to(totals))
    open_windows(board)
    key, empties = 0, CELLS
    for spot in spots:
        if stones[spot] != EMPTY:
            change(board, spot, stones[spot], 1)
            key, empties = key ^ stone_key(spot, stones[spot]), empties - 1
    return board, key, empties


@kernel(WORD(_ARRAYS, *[WORD_ARRAY] * 4, WORD))
def list_moves(arrays: Any, stones: Any, spots: Any, places: Any, costs: Any, owner: int) -> int:
    """Fill `places` with the moves that `search` would try, and `costs` with the depth of each.

    Gives their number. `arrays` and `stones` are as for `search`.
    """
    board = _set_up(arrays, stones, spots)[0]
    count, forced = _list_moves(board, pointer_to(spots), pointer_to(places), owner, 0)
    for index in range(count):
        places[index] = place_of(places[index])
        costs[index] = _cost(board, spots[places[index]], owner, forced)
    return count


@kernel(WORD(_ARRAYS, *[WORD_ARRAY] * 6, *[WORD] * 6))
def search(
    arrays: Any,
    stones: Any,
    signals: Any,
    table: Any,
    spots: Any,
    moves: Any,
    window_points: Any,
    method: int,
    win: int,
    owner: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """`_search`, from Python. `arrays` are `Tallies`, with walls only; `stones` is a full grid."""
    board, key, empties = _set_up(arrays, stones, spots)
    context = Context(
        pointer_to(signals),
        pointer_to(table),
        pointer_to(spots),
        pointer_to(moves),
        pointer_to(window_points),
        len(table) - 1,
        method,
        win,
    )
    return _search(board, context, owner, key, empties, depth, alpha, beta)
