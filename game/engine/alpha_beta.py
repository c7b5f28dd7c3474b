"""What the general and five-in-a-row searches share: alpha-beta's step, ranked moves, a table.

A word of the list is `rank | place (10 bits)`. An entry of the table is two words: the key, and
`value | depth (10 bits) | move (10) | bound (10)`.
"""

from .jit.kernels import Pointer, inlined
from .signals import MINIMAX


@inlined
def after_trying(
    method: int, move: int, value: int, best: int, best_move: int, alpha: int
) -> tuple[int, int, int]:
    """The best value, its move, and alpha. Plain minimax never raises alpha, so never cuts off."""
    if value <= best:
        return best, best_move, alpha
    return value, move, alpha if method == MINIMAX else max(alpha, value)


_PLACE_BITS = 10
_LAST_PLACE = (1 << _PLACE_BITS) - 1
FIRST_RANK = 1 << 40


@inlined
def ranked(rank: int, place: int) -> int:
    """Among equal ranks, the earlier place wins."""
    return rank << _PLACE_BITS | _LAST_PLACE - place


@inlined
def place_of(word: int) -> int:
    return _LAST_PLACE - (word & _LAST_PLACE)


@inlined
def take_best(moves: Pointer, start: int, end: int) -> int:
    """Swap the best of `moves[start:end]` to `start`, and give its place."""
    best = start
    for index in range(start + 1, end):
        if moves[index] > moves[best]:
            best = index
    moves[start], moves[best] = moves[best], moves[start]
    return place_of(moves[start])


_MIXER = 0x1E3779B97F4A7C15
_FIELD = 0x3FF
_MOVE_SHIFT, _DEPTH_SHIFT, _VALUE_SHIFT = 10, 20, 30
_EXACT, _LOWER, _UPPER = 0, 1, 2


@inlined
def entry_of(key: int, word_mask: int) -> int:
    return ((key * _MIXER) >> 40 << 1) & word_mask


@inlined
def settles(
    table: Pointer, entry: int, key: int, depth: int, alpha: int, beta: int
) -> tuple[bool, int]:
    """Whether the stored value answers this search, and that value.

    Only a result of exactly this depth counts, so the table never changes a value.
    """
    data = table[entry + 1]
    value, bound = data >> _VALUE_SHIFT, data & _FIELD
    if table[entry] != key or (data >> _DEPTH_SHIFT) & _FIELD != depth:
        return False, value
    if bound == _LOWER:
        return value >= beta, value
    return bound == _EXACT or value <= alpha, value


@inlined
def best_move(table: Pointer, entry: int, key: int) -> int:
    """The move that did best here at any depth, or -1."""
    return (table[entry + 1] >> _MOVE_SHIFT) & _FIELD if table[entry] == key else -1


@inlined
def remember(
    table: Pointer, entry: int, key: int, depth: int, value: int, move: int, alpha: int, beta: int
) -> None:
    bound = _LOWER if value >= beta else _UPPER if value <= alpha else _EXACT
    table[entry] = key
    table[entry + 1] = value << _VALUE_SHIFT | depth << _DEPTH_SHIFT | move << _MOVE_SHIFT | bound


@inlined
def stone_key(spot: int, owner: int) -> int:
    """A stone's share of a board's 64-bit hash."""
    mixed = (2 * spot + owner) * _MIXER
    mixed = (mixed ^ (mixed >> 29)) * _MIXER
    return mixed ^ (mixed >> 32)
