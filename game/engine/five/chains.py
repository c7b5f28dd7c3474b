"""Five in a row by minimax with the `chains` heuristic.

Both players' chains are counted by length and open ends. A stone changes only the chains that
touch it, so the counts and the estimate follow each move and are never recounted.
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
from .grid import EMPTY, LONGEST_CHAIN, OPPONENT, OWN, STEPS, WALL


class ChainGrid(NamedTuple):
    grid: Pointer
    neighbours: Pointer
    """How many stones touch each cell."""
    chains: Pointer
    """How many chains there are of each `_kind`."""
    chain_points: Pointer


class Context(NamedTuple):
    signals: Pointer
    table: Pointer
    spots: Pointer
    moves: Pointer
    """Room to list the moves at each depth."""
    table_mask: int
    method: int
    win: int


_BOARD = tuple_of([WORD_POINTER] * 4, ChainGrid)
_CONTEXT = tuple_of([WORD_POINTER] * 4 + [WORD] * 3, Context)


@inlined
def _kind(owner: int, length: int, open_ends: int) -> int:
    """An index into an array shaped (owners, lengths 0 to 5, 0 to 2 open ends)."""
    return ((owner - OWN) * (LONGEST_CHAIN + 1) + min(length, LONGEST_CHAIN)) * 3 + open_ends


@inlined
def _count(board: ChainGrid, owner: int, length: int, open_ends: int, change: int) -> int:
    kind = _kind(owner, length, open_ends)
    board.chains[kind] += change
    return int(change * board.chain_points[kind])


@inlined
def _meet(board: ChainGrid, spot: int, step: int, owner: int, sign: int) -> tuple[int, int, int]:
    """Account for the chain beside `spot`: it is absorbed, or loses an open end.

    Gives the points changed, the stones absorbed, and whether the new chain is open there.
    """
    neighbour = board.grid[spot + step]
    if neighbour in (EMPTY, WALL):
        return 0, 0, int(neighbour == EMPTY)
    length = 1
    while board.grid[spot + (length + 1) * step] == neighbour:
        length += 1
    far_open = int(board.grid[spot + (length + 1) * step] == EMPTY)
    points = _count(board, neighbour, length, far_open + 1, -sign)
    if neighbour == owner:
        return points, length, far_open
    return points + _count(board, neighbour, length, far_open, sign), 0, 0


@kernel(WORD(_BOARD, *[WORD] * 3))
def _change(board: ChainGrid, spot: int, owner: int, sign: int) -> int:
    """Put a stone down (`sign` 1) or take it back (-1), and give the change in the estimate."""
    points = 0
    for step in STEPS:
        ahead_points, ahead, ahead_open = _meet(board, spot, step, owner, sign)
        behind_points, behind, behind_open = _meet(board, spot, -step, owner, sign)
        points += ahead_points + behind_points
        points += _count(board, owner, ahead + behind + 1, ahead_open + behind_open, sign)
        board.neighbours[spot + step] += sign
        board.neighbours[spot - step] += sign
    board.grid[spot] = owner if sign > 0 else EMPTY
    return points


@inlined
def _has_five(board: ChainGrid, owner: int) -> bool:
    kind = _kind(owner, LONGEST_CHAIN, 0)
    return bool(board.chains[kind] + board.chains[kind + 1] + board.chains[kind + 2])


@inlined
def _rank(board: ChainGrid, spot: int, owner: int) -> int:
    """The chains that a stone here would start, extend or block."""
    points = _change(board, spot, owner, 1)
    _change(board, spot, owner, -1)
    return points if owner == OWN else -points


@kernel(WORD(_BOARD, _CONTEXT, *[WORD] * 7))
def _search(
    board: ChainGrid,
    context: Context,
    owner: int,
    estimate: int,
    key: int,
    empties: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """The value for `owner`, who is to move: exact between `alpha` and `beta`, a bound outside."""
    sorts = context.method == FAST and depth > 1
    entry = entry_of(key, context.table_mask)
    first = -1
    if sorts:
        settled, value = settles(context.table, entry, key, depth, alpha, beta)
        if settled:
            return value
        first = best_move(context.table, entry, key)

    start = end = depth * CELLS
    for place in range(CELLS):
        spot = context.spots[place]
        if board.grid[spot] == EMPTY and board.neighbours[spot]:
            rank = 0
            if sorts:
                rank = FIRST_RANK if place == first else _rank(board, spot, owner)
            context.moves[end] = ranked(rank, place)
            end += 1

    sign = 1 if owner == OWN else -1
    best, best_place, floor = -INFINITY, 0, alpha
    for index in range(start, end):
        place = take_best(context.moves, index, end) if sorts else place_of(context.moves[index])
        spot = context.spots[place]
        count_node(context.signals)
        after = estimate + _change(board, spot, owner, 1)
        if _has_five(board, owner):
            value = context.win + (empties + 1) // 2
        elif empties == 1:
            value = 0
        elif depth == 1:
            value = max(1 - context.win, min(sign * after, context.win - 1))
        else:
            replier, child = OWN + OPPONENT - owner, key ^ stone_key(spot, owner)
            value = -_search(
                board, context, replier, after, child, empties - 1, depth - 1, -beta, -floor
            )
        _change(board, spot, owner, -1)
        if context.signals[STOP]:
            return 0
        best, best_place, floor = after_trying(
            context.method, place, value, best, best_place, floor
        )
        if floor >= beta:
            break
    if sorts:
        remember(context.table, entry, key, depth, best, best_place, alpha, beta)
    return best


_ARRAYS = tuple_of([WORD_ARRAY] * 4)


@inlined
def _board_of(arrays: Any) -> ChainGrid:
    grid, neighbours, chains, chain_points = arrays
    return ChainGrid(
        pointer_to(grid), pointer_to(neighbours), pointer_to(chains), pointer_to(chain_points)
    )


@kernel(WORD(_ARRAYS, *[WORD] * 3))
def change(arrays: Any, spot: int, owner: int, sign: int) -> int:
    """`_change`, from Python. `arrays` are a ChainGrid's."""
    return _change(_board_of(arrays), spot, owner, sign)


@kernel(WORD(_ARRAYS, *[WORD_ARRAY] * 4, *[WORD] * 7))
def search(
    arrays: Any,
    signals: Any,
    table: Any,
    spots: Any,
    moves: Any,
    method: int,
    win: int,
    owner: int,
    estimate: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """`_search`, from Python. The result means nothing once STOP is set."""
    board = _board_of(arrays)
    key, empties = 0, CELLS
    for spot in spots:
        if board.grid[spot] != EMPTY:
            key, empties = key ^ stone_key(spot, board.grid[spot]), empties - 1
    context = Context(
        pointer_to(signals),
        pointer_to(table),
        pointer_to(spots),
        pointer_to(moves),
        len(table) - 1,
        method,
        win,
    )
    return _search(board, context, owner, estimate, key, empties, depth, alpha, beta)
