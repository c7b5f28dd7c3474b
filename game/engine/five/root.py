"""A position as the kernels take it, with the memory that they work in."""

import hashlib
from collections.abc import Callable

import numpy as np

from ...rules.five import FivePosition
from ...rules.position import Move, Side
from ...rules.rules import Rules
from ..control import Control, Words, zeroed_words
from . import patterns
from .notes import NOTE_WORDS, PLY_ROOM, TURN_KEY
from .patterns import MOST_POINTS
from .weights import Tables, bundled_tables

KERNEL = "five"


def _key_of(*things: object) -> int:
    return int.from_bytes(hashlib.sha256(repr(things).encode()).digest()[:8], signed=True)


def table_for(nodes: int) -> Words:
    """Room for about that many positions, up to 32 MB."""
    return zeroed_words(16 << max(10, min(nodes.bit_length(), 21)))


class Root:
    """The kernels must be loaded. Roots that share a table and a `purpose` share their results."""

    def __init__(
        self, rules: Rules, stones: bytes, turn: Side, tables: Tables, table: Words, purpose: object
    ) -> None:
        self.size, self.turn, self.table = rules.width, turn, table
        self.spots = patterns.spots_of(self.size)
        self.board = patterns.board_arrays(rules)
        self.network = (*tables, np.zeros((MOST_POINTS + 2) * PLY_ROOM, np.float32))
        self.notes = np.zeros(NOTE_WORDS, np.int64)
        self._moves = np.empty((MOST_POINTS + 2) ** 2, np.int64)
        self.key = _key_of(rules.width, rules.rule, purpose) ^ TURN_KEY * turn
        owners = np.frombuffer(stones, np.uint8).astype(np.int64)
        self._put(owners[owners > 0] - 1, self.spots[owners > 0])

    @classmethod
    def of(cls, position: FivePosition, table: Words, purpose: object) -> "Root":
        """With the bundled network."""
        rules = position.rules
        return cls(
            rules, position.stones, position.turn, bundled_tables(rules.rule), table, purpose
        )

    def play(self, move: Move) -> None:
        self._put(np.array([int(self.turn)]), self.spots[move : move + 1])
        self.key ^= TURN_KEY
        self.turn = self.turn.other

    def run(self, kernel: Callable[..., int], control: Control, *arguments: int) -> int:
        def call(signals: Words) -> int:
            context = (signals, self.table, self._moves, self.notes)
            return kernel(self.board, self.network, context, self.key, int(self.turn), *arguments)

        return control.run(call)

    def _put(self, sides: Words, spots: Words) -> None:
        from .kernels import put_stones

        self.key ^= put_stones(self.board, self.network, sides, spots)
