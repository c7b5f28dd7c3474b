"""Five in a row by minimax with the `chains` heuristic.

Both players' chains are counted by length and open ends. A stone changes only the chains that
touch it, so the counts and the estimate follow each move and are never recounted.
"""

from typing import Any, NamedTuple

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
from .grid import EMPTY, FIVE, OPPONENT, OVERLINE, OWN, STEPS, WALL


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
    cells: int
    exact: int
    """The owners, as bits, whose overlines do not win."""
    restricted: int
    """The owner who has forbidden moves, or EMPTY."""


_BOARD = tuple_of([WORD_POINTER] * 4, ChainGrid)
_CONTEXT = tuple_of([WORD_POINTER] * 4 + [WORD] * 6, Context)


@inlined
def _kind(owner: int, length: int, open_ends: int) -> int:
    """An index into an array shaped (owners, lengths 0 to 6, 0 to 2 open ends)."""
    return ((owner - OWN) * (OVERLINE + 1) + min(length, OVERLINE)) * 3 + open_ends


@inlined
def _count(board: ChainGrid, owner: int, length: int, open_ends: int, change: int) -> int:
    kind = _kind(owner, length, open_ends)
    board.chains[kind] += change
    return int(change * board.chain_points[kind])


@inlined
def _run(grid: Pointer, spot: int, step: int, owner: int) -> int:
    """How many of the owner's stones follow `spot`."""
    length = 0
    while grid[spot + (length + 1) * step] == owner:
        length += 1
    return length


@inlined
def _meet(board: ChainGrid, spot: int, step: int, owner: int, sign: int) -> tuple[int, int, int]:
    """Account for the chain beside `spot`: it is absorbed, or loses an open end.

    Gives the points changed, the stones absorbed, and whether the new chain is open there.
    """
    neighbour = board.grid[spot + step]
    if neighbour in (EMPTY, WALL):
        return 0, 0, int(neighbour == EMPTY)
    length = _run(board.grid, spot, step, neighbour)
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
def _has(board: ChainGrid, owner: int, length: int) -> bool:
    kind = _kind(owner, length, 0)
    return bool(board.chains[kind] + board.chains[kind + 1] + board.chains[kind + 2])


@kernel(tuple_of([WORD] * 2)(WORD_POINTER, *[WORD] * 3))
def _chain_at(grid: Pointer, spot: int, step: int, owner: int) -> tuple[int, int]:
    """The length of the chain that a stone here makes, and how many cells would make it five."""
    ahead, behind = _run(grid, spot, step, owner), _run(grid, spot, -step, owner)
    length, ways = ahead + behind + 1, 0
    for end, way in ((spot + (ahead + 1) * step, step), (spot - (behind + 1) * step, -step)):
        ways += grid[end] == EMPTY and length + 1 + _run(grid, end, way, owner) == FIVE
    return length, ways


_ALLOWED, _FORBIDDEN, _WINS = 0, 1, 2


@kernel(WORD(WORD_POINTER, WORD, WORD))
def _verdict(grid: Pointer, spot: int, owner: int) -> int:
    """Renju's rule for Black, as rules/shapes.py has it."""
    longest = fours = threes = 0
    for step in STEPS:
        length, ways = _chain_at(grid, spot, step, owner)
        if length == FIVE:
            return _WINS
        longest = max(longest, length)
        fours += min(ways, 1) if length == FIVE - 1 else ways
    if longest > FIVE or fours > 1:
        return _FORBIDDEN
    grid[spot] = owner
    for step in STEPS:
        for way in (step, -step):
            gap = spot + (_run(grid, spot, way, owner) + 1) * way
            opens = grid[gap] == EMPTY and _chain_at(grid, gap, step, owner) == (FIVE - 1, 2)
            if opens and _verdict(grid, gap, owner) == _ALLOWED:
                threes += 1
                break
    grid[spot] = EMPTY
    return _FORBIDDEN if threes > 1 else _ALLOWED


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

    start = end = depth * context.cells
    for place in range(context.cells):
        spot = context.spots[place]
        if board.grid[spot] == EMPTY and board.neighbours[spot]:
            if owner == context.restricted and _verdict(board.grid, spot, owner) == _FORBIDDEN:
                continue
            rank = 0
            if sorts:
                rank = FIRST_RANK if place == first else _rank(board, spot, owner)
            context.moves[end] = ranked(rank, place)
            end += 1
    if start == end:
        return 0

    sign = 1 if owner == OWN else -1
    best, best_place, floor = -INFINITY, 0, alpha
    for index in range(start, end):
        place = take_best(context.moves, index, end) if sorts else place_of(context.moves[index])
        spot = context.spots[place]
        count_node(context.signals)
        after = estimate + _change(board, spot, owner, 1)
        if _has(board, owner, FIVE) or (not context.exact & owner and _has(board, owner, OVERLINE)):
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


@kernel(WORD(_ARRAYS, *[WORD_ARRAY] * 4, *[WORD] * 9))
def search(
    arrays: Any,
    signals: Any,
    table: Any,
    spots: Any,
    moves: Any,
    method: int,
    win: int,
    exact: int,
    restricted: int,
    owner: int,
    estimate: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """`_search`, from Python. The result means nothing once STOP is set."""
    board = _board_of(arrays)
    key, empties = 0, len(spots)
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
        len(spots),
        exact,
        restricted,
    )
    return _search(board, context, owner, estimate, key, empties, depth, alpha, beta)
