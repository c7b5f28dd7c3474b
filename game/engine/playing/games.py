"""Random games, and many games at once, from Python. Each kernel loads at its first use."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...rules.drop import DropPosition
from ...rules.five import FivePosition
from ...rules.pop import LONGEST_GAME, PopPosition
from ...rules.position import Position
from ...rules.rules import Rules
from ..control import Control, Words
from ..five.patterns import board_arrays
from ..general.memory import BITBOARD_BYTES, LANES
from ..jit import loading

_UNUSED_HISTORY = np.empty(LONGEST_GAME, np.int64)
_FIRST_ROOM = 32


@functools.cache
def _kernels(name: str) -> Any:
    loading.load(name, Control())
    return loading.kernel_module(name)


def kernels_for(rules: Rules) -> tuple[str, str]:
    return "drops" if rules.gravity else "stones", "chance"


def _drop_rules(rules: Rules) -> tuple[int, ...]:
    return rules.width, rules.height, rules.connect, +rules.counts_points, +rules.pops


def playout(position: Position, seed: int) -> int:
    """The winner of a random game, 1 or 2, or 0 for a draw. `position` is not finished."""
    rules, turn = position.rules, +position.turn
    if isinstance(position, FivePosition):
        board = board_arrays(rules)
        return int(_kernels("stones").playout(position.stones, rules.width, turn, seed, *board))
    assert isinstance(position, DropPosition)
    bitboards, seen = _packed(position.discs), _UNUSED_HISTORY
    if isinstance(position, PopPosition):
        bitboards = b"".join(map(_packed, position.earlier)) + bitboards
        seen = np.empty(len(position.earlier) + LONGEST_GAME, np.int64)
    stride, kernel = position.layout.stride, _kernels("drops").playout
    return int(kernel(bitboards, seen, stride, turn, seed, *_drop_rules(rules)))


def _packed(discs: tuple[int, int]) -> bytes:
    return (discs[0] | discs[1] << 8 * BITBOARD_BYTES).to_bytes(2 * BITBOARD_BYTES, "little")


class Games:
    """Many games under the same rules. One that ends starts again, so its `plies` are then 0."""

    def __init__(self, rules: Rules, count: int) -> None:
        self.rules = rules
        self.plies = np.zeros(count, np.int64)
        self.grids = np.zeros((count, rules.height, rules.width), np.int8)
        self.legal = np.zeros((count, rules.move_count), bool)
        self.legal[:, : rules.width if rules.gravity else None] = True
        if rules.gravity:
            self._boards = np.zeros(count * 2 * LANES, np.int16)
            self._seen = np.zeros((count, _FIRST_ROOM * rules.pops), np.int64)
        else:
            self._blank = board_arrays(rules)
            self._tables = [np.tile(each, count) for each in self._blank[:2]]

    def step(self, moves: Words) -> NDArray[np.float32]:
        """Gives each mover's reward. The moves must be legal."""
        rewards = np.empty(len(moves), np.float32)
        shared = (moves, self.plies, self.grids.ravel(), self.legal.view(np.int8).ravel(), rewards)
        if not self.rules.gravity:
            _kernels("stones").step(*shared, *self._tables, self.rules.width, *self._blank)
            return rewards
        if self.rules.pops and self.plies.max() + 1 >= self._seen.shape[1]:
            self._seen = np.tile(self._seen, 2)
        _kernels("drops").step(*shared, self._boards, self._seen.ravel(), *_drop_rules(self.rules))
        return rewards

    def random_moves(self, seed: int) -> Words:
        moves = np.empty_like(self.plies)
        _kernels("chance").pick_moves(self.legal.view(np.int8).ravel(), moves, seed)
        return moves
