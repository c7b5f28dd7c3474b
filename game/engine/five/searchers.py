"""The plain search for five in a row: minimax with `chains`."""

from collections.abc import Iterator

import numpy as np

from ...rules.five import FivePosition
from ...rules.position import Move, Side, urgent_moves
from ...rules.rules import Rules
from ...rules.shapes import has_fouls, needs_exactly_five
from ..control import Control, Words
from ..minimax import evaluation
from ..minimax.heuristics import OPPONENT, OWN
from ..minimax.searcher import Searcher
from . import grid
from .heuristics import chain_points, five_heuristics


def chain_arrays(rules: Rules) -> tuple[Words, Words, Words, Words]:
    """The chains kernel's ChainGrid, with no stones."""
    cells, points = np.full(grid.GRID_SIZE, grid.WALL, np.int64), chain_points(rules.rule)
    cells[grid.spots_from_centre(rules.width)] = grid.EMPTY
    return cells, np.zeros(grid.GRID_SIZE, np.int64), np.zeros_like(points), points


def cells_beside_stones(position: FivePosition) -> list[Move]:
    """The legal ones, from the centre outwards. With none, the most central legal move."""
    beside = {
        (column + across, row + up)
        for column, row in position.pieces()
        for across in (-1, 0, 1)
        for up in (-1, 0, 1)
    }
    legal = set(position.legal_moves())
    moves = [move for move in grid.moves_from_centre(position.rules.width) if move in legal]
    return [move for move in moves if position.landing(move) in beside] or moves[:1]


def urgent_cells(position: FivePosition) -> list[Move]:
    """The cells that make five, or failing that, those that block one, from the centre outwards."""
    return sorted(urgent_moves(position), key=grid.moves_from_centre(position.rules.width).index)


def quick_move(position: FivePosition) -> Move:
    """One move deep, in plain Python: for when the kernels are not ready in time."""
    heuristic = five_heuristics(position.rules.rule)["chains"]
    every_line = evaluation.straight_lines(*position.rules.size)

    def worth(move: Move) -> int:
        lines = tuple(line for line in every_line if position.landing(move) in line)
        after, before = (
            evaluation.terms(heuristic, board, position.turn, lines)
            for board in (position.play(move), position)
        )
        return sum(term.points for term in after) - sum(term.points for term in before)

    cells = cells_beside_stones(position)
    return max(urgent_cells(position) or _against_open_fours(position, cells) or cells, key=worth)


def _against_open_fours(position: FivePosition, cells: list[Move]) -> list[Move]:
    """The cells that make an open four, or else that leave the opponent the fewest to make."""
    mover = position.turn
    if own := [move for move in cells if _makes_open_four(position, mover, move)]:
        return own
    threats = [move for move in cells if _makes_open_four(position, mover.other, move)]
    left = {
        move: sum(_makes_open_four(position.play(move), mover.other, each) for each in threats)
        for move in (cells if threats else ())
    }
    fewest = min(left.values(), default=0)
    return [move for move in left if left[move] == fewest]


def _makes_open_four(position: FivePosition, side: Side, move: Move) -> bool:
    """Whether a stone there leaves two ways to make five, which cannot both be blocked."""
    if position.stones[move]:
        return False
    fours = (shape for shape in position.shapes_made_by(side, move) if "four" in shape.kind)
    return len({gap for four in fours for gap in four.gaps}) > 1


class ChainSearcher(Searcher[FivePosition]):
    kernel = "chains"
    table_bits_per_level = 4

    def value(
        self, position: FivePosition, depth: int, alpha: int, beta: int, control: Control
    ) -> int:
        if position.empties < position.rules.cells - 1 or depth == 0:
            return super().value(position, depth, alpha, beta, control)
        # The kernel knows neither the first move nor the take-over, so those are tried here.
        values = list(self.replies(position, depth, alpha, beta, control))
        control.count_node()
        return max(values) if position.turn is self.side else min(values)

    def winning_score(self, finished: FivePosition) -> int:
        return finished.empties // 2 + 1

    def terms(self, position: FivePosition) -> Iterator[evaluation.Term]:
        return evaluation.terms(self.heuristic, position, self.side)

    def urgent(self, position: FivePosition) -> list[Move]:
        return urgent_cells(position)

    def distance_to_centre(self, position: FivePosition, move: Move) -> float:
        return grid.distance_to_centre(move, position.rules.width)

    def is_proof(self, position: FivePosition, depth: int, value: int) -> bool:
        """It does not try every cell, so only a five that is there to take is certain."""
        return value == self.heuristic.win + (position.empties + 1) // 2

    def candidates(self, position: FivePosition) -> list[Move]:
        return cells_beside_stones(position)

    def negamax(
        self, flags: Words, position: FivePosition, depth: int, alpha: int, beta: int
    ) -> int:
        from . import chains

        rules, owners = position.rules, {self.side: OWN, self.side.other: OPPONENT}
        arrays, win = chain_arrays(rules), self.heuristic.win
        estimate = sum(
            chains.change(arrays, grid.spot_of(cell), owners[side], 1)
            for cell, side in position.pieces().items()
        )
        if depth == 0:
            return max(1 - win, min(estimate if position.turn is self.side else -estimate, win - 1))
        return chains.search(
            arrays,
            flags,
            self.table,
            grid.spots_from_centre(rules.width),
            np.empty((depth + 1) * rules.cells, np.int64),
            int(self.method),
            win,
            sum(owners[side] for side in Side if needs_exactly_five(rules, side)),
            sum(owners[side] for side in Side if has_fouls(rules, side)),
            self.owner_to_move(position),
            estimate,
            depth,
            alpha,
            beta,
        )
