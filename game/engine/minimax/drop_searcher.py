"""The depth-limited search of the 7x6 board."""

from collections.abc import Iterator

import numpy as np

from game.engine.control import Words
from game.engine.minimax import evaluation
from game.engine.minimax.searcher import Searcher
from game.engine.scores import evident_score
from game.rules.bits import CELLS, CENTRE, ROWS
from game.rules.drop import DropPosition
from game.rules.position import Mode, Move


class DropSearcher(Searcher[DropPosition]):
    kernel = "search"
    table_bits_per_level = 2

    def winning_score(self, finished: DropPosition) -> int:
        return abs(evident_score(finished) or 0)

    def terms(self, position: DropPosition) -> Iterator[evaluation.Term]:
        return evaluation.terms(self.heuristic, position, self.side)

    def candidates(self, position: DropPosition) -> list[Move]:
        return position.moves_centre_first()

    def urgent(self, position: DropPosition) -> list[Move]:
        return [] if position.mode is Mode.POINTS else position.urgent_columns()

    def distance_to_centre(self, position: DropPosition, move: Move) -> float:
        return abs(move - CENTRE) + abs(position.height(move) - (ROWS - 1) / 2)

    def negamax(
        self, flags: Words, position: DropPosition, depth: int, alpha: int, beta: int
    ) -> int:
        from game.engine.minimax.kernel import RANK_SLOTS, search

        codes, estimate = evaluation.kernel_state(self.heuristic, position, self.side)
        if depth == 0:
            return estimate if position.turn is self.side else -estimate
        return search(
            flags,
            self.table,
            evaluation.line_points(self.heuristic),
            evaluation.cell_facts(self.heuristic),
            codes,
            np.empty((CELLS + 1) * RANK_SLOTS, np.int64),
            position.mode is Mode.POINTS,
            int(self.method),
            self.heuristic.win,
            position.own,
            position.other,
            self.owner_to_move(position),
            estimate,
            min(depth, position.empties),
            alpha,
            beta,
        )
