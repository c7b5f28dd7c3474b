"""The depth-limited search of the 7x6 board."""

from collections.abc import Iterator

import numpy as np

from ...rules.bits import CELLS
from ...rules.drop import DropPosition
from ...rules.position import Move, Side, urgent_moves
from ..control import MEGABYTE, Control, Words, zeroed_words
from ..scores import evident_score
from ..signals import NODES, STOP
from . import evaluation
from .gains import tables_of
from .heuristics import SIGN, Heuristic
from .lines import EMPTY_LINES, SLOTS
from .searcher import DEEPEN_ABOVE, INFINITY, Method, Searcher

LARGEST_TABLE = 32 * MEGABYTE
_TABLE_BYTES_PER_NODE = 2
# Up to this depth, a guess at the value costs more than it saves.
_GUESS_ABOVE = 4


class DiscSearcher(Searcher[DropPosition]):
    """What the searches of boards where discs fall have in common."""

    def winning_score(self, finished: DropPosition) -> int:
        return abs(evident_score(finished) or 0)

    def terms(self, position: DropPosition) -> Iterator[evaluation.Term]:
        return evaluation.terms(self.heuristic, position, self.side)

    def candidates(self, position: DropPosition) -> list[Move]:
        return position.moves_centre_first()

    def urgent(self, position: DropPosition) -> list[Move]:
        return [] if position.rules.counts_points else urgent_moves(position)

    def distance_to_centre(self, position: DropPosition, move: Move) -> float:
        (column, row), rules = position.landing(move), position.rules
        return abs(column - (rules.width - 1) / 2) + abs(row - (rules.height - 1) / 2)

    def depths_towards(self, deepest: int) -> range:
        """Estimates swing with who moves last, so the best guide is two moves shallower."""
        return range(deepest, DEEPEN_ABOVE, -2)[::-1]


class DropSearcher(DiscSearcher):
    kernel = "search"
    table_bits_per_level = 0
    """The table starts small at any depth, and grows."""

    def __init__(self, heuristic: Heuristic, side: Side, method: Method, depth: int) -> None:
        super().__init__(heuristic, side, method, depth)
        self._guesses: dict[tuple[DropPosition, int], int] = {}
        """The values found so far, by position and depth. Some are only bounds."""
        self._nodes = 0

    def best_moves(
        self, position: DropPosition, depth: int, order: list[Move], control: Control
    ) -> tuple[int, list[Move]]:
        if self.method is not Method.FAST or depth <= _GUESS_ABOVE or position in self.forced:
            return super().best_moves(position, depth, order, control)
        # Once the value is known, the table can tell at little cost which moves reach it.
        best = self.value(position, depth, -INFINITY, INFINITY, control)
        return best, [
            move
            for move in order
            if self.value(position.play(move), depth - 1, best - 1, best, control) >= best
        ]

    def negamax(
        self, flags: Words, position: DropPosition, depth: int, alpha: int, beta: int
    ) -> int:
        depth = min(depth, position.empties)
        if self.method is not Method.FAST or beta - alpha == 1:
            return self._search(flags, position, depth, alpha, beta, guess=0)
        if depth > _GUESS_ABOVE and (position, depth - 2) not in self._guesses:
            self.negamax(flags, position, depth - 2, alpha, beta)
        self._grow_table()
        nodes_before, guess = int(flags[NODES]), self._guesses.get((position, depth - 2), 0)
        value = self._search(flags, position, depth, alpha, beta, guess)
        if not flags[STOP]:
            self._guesses[position, depth] = value
            self._nodes += int(flags[NODES]) - nodes_before
        return value

    def _search(
        self, flags: Words, position: DropPosition, depth: int, alpha: int, beta: int, guess: int
    ) -> int:
        from .kernel import search

        tables, owner = tables_of(self.heuristic), self.owner_to_move(position)
        return search(
            flags,
            self.table,
            tables.gains,
            EMPTY_LINES.copy(),
            np.empty((CELLS + 1) * SLOTS, np.int64),
            position.rules.counts_points,
            int(self.method),
            self.heuristic.win,
            tables.symmetric,
            tables.centre_pull,
            position.own,
            position.other,
            owner,
            SIGN[owner] * tables.empty_board,
            depth,
            alpha,
            beta,
            guess,
        )

    def _grow_table(self) -> None:
        """Fresh memory is slow, so the table keeps pace with the work that has been done."""
        size = min(1 << (self._nodes * _TABLE_BYTES_PER_NODE).bit_length(), LARGEST_TABLE)
        if size > self.table.nbytes:
            grown = zeroed_words(size)
            grown.reshape(-1, len(self.table))[:] = self.table
            self.table = grown
