"""Random numbers in a kernel. The state is one word, which the caller keeps."""

from typing import Any

from ..jit.kernels import BYTE_ARRAY, NOTHING, WORD, WORD_ARRAY, inlined, kernel

_MIXERS = (0x3F58476D1CE4E5B9, 0x14D049BB133111EB, 0x1E3779B97F4A7C15)
_LOW_HALF = (1 << 32) - 1


@inlined
def drawn(state: int, count: int) -> tuple[int, int]:
    """The next state, and a number below `count`. Neighbouring seeds give unrelated numbers."""
    state = (state ^ _MIXERS[0] ^ state >> 32 & _LOW_HALF) * _MIXERS[1]
    state = (state ^ state >> 32 & _LOW_HALF) * _MIXERS[2]
    return state, (state >> 32 & _LOW_HALF) * count >> 32


@kernel(NOTHING(BYTE_ARRAY, WORD_ARRAY, WORD))
def pick_moves(legal: Any, moves: Any, state: int) -> None:
    """A random move for each board. Every board has a legal one."""
    count = len(legal) // len(moves)
    for board in range(len(moves)):
        state, move = drawn(state, count)
        while not legal[board * count + move]:
            state, move = drawn(state, count)
        moves[board] = move
