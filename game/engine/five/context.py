"""What the search and the prover work with, and the steps that they share.

A listed move is `rank << 10 | spot`. An entry of the table is two words: its data, and the key
mixed with that data, so that an entry that two threads wrote at once is ignored.
"""

from typing import Any, NamedTuple

from ..alpha_beta import stone_key
from ..jit.kernels import (
    FLOAT_ARRAY,
    INT_ARRAY,
    SHORT_ARRAY,
    WORD,
    WORD_ARRAY,
    WORD_POINTER,
    Pointer,
    inlined,
    kernel,
    pointer_to,
    prefetch,
    tuple_of,
)
from .board import BOARD, Board, change
from .network import NETWORK, Network, add_stone
from .notes import TURN_KEY
from .patterns import MOST_POINTS


class Context(NamedTuple):
    signals: Pointer
    table: Pointer
    moves: Pointer
    """MOST_POINTS words for each ply."""
    notes: Pointer
    """The search's own: see `notes.py`."""
    table_mask: int


CONTEXT = tuple_of([WORD_POINTER] * 4 + [WORD], Context)
BOARD_ARRAYS = tuple_of([INT_ARRAY, SHORT_ARRAY, SHORT_ARRAY, WORD, WORD, WORD])
NETWORK_ARRAYS = tuple_of([SHORT_ARRAY, FLOAT_ARRAY, FLOAT_ARRAY])
CONTEXT_ARRAYS = tuple_of([WORD_ARRAY] * 4)


@inlined
def board_of(arrays: Any) -> Board:
    patterns, threats, table, end, reach, restricted = arrays
    return Board(
        pointer_to(patterns), pointer_to(threats), pointer_to(table), end, reach, restricted
    )


@inlined
def network_of(arrays: Any) -> Network:
    return Network(pointer_to(arrays[0]), pointer_to(arrays[1]), pointer_to(arrays[2]))


@inlined
def context_of(arrays: Any) -> Context:
    signals, table, moves, notes = arrays
    return Context(
        pointer_to(signals), pointer_to(table), pointer_to(moves), pointer_to(notes), len(table) - 2
    )


@kernel(WORD(BOARD_ARRAYS, NETWORK_ARRAYS, WORD_ARRAY, WORD_ARRAY))
def put_stones(board_arrays: Any, network_arrays: Any, sides: Any, spots: Any) -> int:
    """Add them to the root. Gives their share of its key."""
    board, network, key = board_of(board_arrays), network_of(network_arrays), 0
    for index in range(len(spots)):
        add_stone(board, network, sides[index], spots[index], 0, 0)
        change(board, sides[index], spots[index], 1)
        key ^= stone_key(spots[index], sides[index])
    return key


@kernel(WORD(BOARD, NETWORK, CONTEXT, *[WORD] * 4))
def play(
    board: Board, network: Network, context: Context, key: int, side: int, spot: int, ply: int
) -> int:
    """Gives the new key."""
    key ^= stone_key(spot, side) ^ TURN_KEY
    prefetch(context.table, key & context.table_mask)
    add_stone(board, network, side, spot, ply, ply + 1)
    change(board, side, spot, 1)
    return key


@inlined
def look_up(context: Context, key: int) -> int:
    """The stored data, or 0."""
    entry = key & context.table_mask
    data = context.table[entry]
    return int(data) if context.table[entry + 1] ^ data == key else 0


@inlined
def store(context: Context, key: int, data: int) -> None:
    entry = key & context.table_mask
    context.table[entry], context.table[entry + 1] = data, key ^ data


@inlined
def first_move_at(ply: int) -> int:
    return ply * (MOST_POINTS + 1)


@inlined
def take_best(moves: Pointer, start: int, end: int) -> int:
    """Bring the best of `moves[start:end]` to `start`, and give it."""
    best = moves[start]
    for index in range(start + 1, end):
        other = moves[index]
        moves[index], best = min(other, best), max(other, best)
    moves[start] = best
    return int(best)
