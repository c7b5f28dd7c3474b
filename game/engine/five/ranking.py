"""A list of moves from which the best is taken first. Each word is `rank | place (8 bits)`."""

from ..jit.decorators import inlined
from ..jit.memory import Pointer
from .grid import stone_key

inlined(stone_key)

_PLACE_BITS = 8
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
