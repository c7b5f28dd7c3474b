"""The depth-limited search of any board, from Python."""

import functools
import itertools
from typing import NamedTuple

import numpy as np

from ...rules.drop import DropPosition
from ...rules.rules import Rules
from ..control import Words
from ..minimax.drop_searcher import DiscSearcher
from ..minimax.evaluation import straight_lines
from ..minimax.heuristics import EMPTY, OPPONENT, OWN, SIGN, Heuristic
from .memory import CELL_WORDS, DISC_POINTS, LANES, MOST_PLIES, MOVE_SLOTS, game_arguments


class _Tables(NamedTuple):
    worths: Words
    """Of every line's contents, by length and in base 3."""
    cells: Words
    empty_lines: Words
    empty_board: int


def _line_worths(heuristic: Heuristic, rules: Rules) -> list[Words]:
    """For each length, with the first cell as the lowest digit.

    No pattern reaches past a window and its two ends. So a long line is worth its beginning, plus
    its end, less the part that they share.
    """
    worths: list[Words] = []
    reach = rules.connect + 2
    for length in range(max(rules.size) + 1):
        if length <= reach:
            lines = itertools.product((EMPTY, OWN, OPPONENT), repeat=length)
            points = [sum(each.points for each in heuristic.patterns(line[::-1])) for line in lines]
            worths.append(np.array(points, np.int64))
        else:
            beginning, end = (
                np.arange(3**length) % 3 ** (length - 1),
                np.arange(3**length) // 3 ** (length - reach),
            )
            shared = end % 3 ** (reach - 1)
            worths.append(worths[-1][beginning] + worths[reach][end] - worths[reach - 1][shared])
    return worths


@functools.lru_cache(maxsize=8)
def _tables_of(heuristic: Heuristic, rules: Rules) -> _Tables:
    worths, lines = _line_worths(heuristic, rules), straight_lines(*rules.size)
    starts = [0, *itertools.accumulate(map(len, worths))]
    through: dict[tuple[int, int], list[int]] = {}
    for number, line in enumerate(lines):
        for place, cell in enumerate(line):
            through.setdefault(cell, []).extend((number, 3**place))
    cells = np.zeros((rules.width, LANES, CELL_WORDS), np.int64)
    for cell, words in through.items():
        cells[cell][:DISC_POINTS] = words
        cells[cell][DISC_POINTS + OWN :] = [
            heuristic.disc_points(cell, each) for each in (OWN, OPPONENT)
        ]
    empty_lines = np.array([starts[len(line)] for line in lines], np.int64)
    table = np.concatenate(worths)
    return _Tables(table, cells.ravel(), empty_lines, int(table[empty_lines].sum()))


class GeneralSearcher(DiscSearcher):
    kernel = "general-search"
    table_bits_per_level = 2

    def negamax(
        self, flags: Words, position: DropPosition, depth: int, alpha: int, beta: int
    ) -> int:
        from .search import search

        tables, owner = _tables_of(self.heuristic, position.rules), self.owner_to_move(position)
        return search(
            flags,
            self.table,
            tables.worths,
            tables.cells,
            tables.empty_lines.copy(),
            np.empty(MOST_PLIES * MOVE_SLOTS, np.int64),
            *game_arguments(position),
            int(self.method),
            self.heuristic.win,
            owner,
            SIGN[owner] * tables.empty_board,
            position.moves_left,
            min(depth, position.moves_left),
            alpha,
            beta,
        )
