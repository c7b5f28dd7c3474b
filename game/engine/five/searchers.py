"""The two searches for five in a row: plain `chains`, and the hard level's `shapes`."""

import functools
from collections.abc import Iterator

import numpy as np

from ...rules import five
from ...rules.five import CELLS, FivePosition
from ...rules.position import Move, Side
from ..control import Control, Words
from ..minimax import evaluation
from ..minimax.heuristics import OPPONENT, OWN
from ..minimax.searcher import Searcher
from . import grid
from .heuristics import FIVE_HEURISTICS, WINDOW_POINTS, chain_points

_LINES = evaluation.straight_lines(five.SIZE, five.SIZE)
# Poor enough not to be worth taking over, and good enough to play on from.
_MODEST_OPENINGS = [five.move_at(cell) for cell in ((1, 2), (13, 2), (1, 12), (13, 12))]


def empty_grid() -> Words:
    cells = np.full(grid.GRID_SIZE, grid.WALL, np.int64)
    cells[grid.SPOT_OF_MOVE] = grid.EMPTY
    return cells


def chain_arrays() -> tuple[Words, Words, Words, Words]:
    """The chains kernel's ChainGrid, with no stones."""
    points = chain_points()
    return empty_grid(), np.zeros(grid.GRID_SIZE, np.int64), np.zeros_like(points), points


def cells_beside_stones(position: FivePosition) -> list[Move]:
    """From the centre outwards."""
    beside = {
        (column + across, row + down)
        for column, row in position.pieces()
        for across in (-1, 0, 1)
        for down in (-1, 0, 1)
    }
    return [
        move
        for move in grid.MOVES_FROM_CENTRE
        if five.cell_of(move) in beside and (position.may_take_over or not position.stones[move])
    ] or [five.CENTRE]


def urgent_cells(position: FivePosition) -> list[Move]:
    """The cells that make five, or failing that, those that block one."""
    cells = cells_beside_stones(position)
    for side in (position.turn, position.turn.other):
        if fives := [move for move in cells if position.lines_made_by(side, move)]:
            return fives
    return []


def quick_move(position: FivePosition) -> Move:
    """One move deep, in plain Python: for when the kernels are not ready in time."""

    def worth(move: Move) -> int:
        lines = tuple(line for line in _LINES if five.cell_of(move) in line)
        after, before = (
            evaluation.terms(FIVE_HEURISTICS["chains"], board, position.turn, lines)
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
    column, row = five.cell_of(move)
    finishing: set[Move] = set()
    for across, down in ((1, 0), (0, 1), (1, 1), (1, -1)):
        ray = ((column + n * across, row + n * down) for n in range(-4, 5) if n)
        line = [five.move_at(cell) for cell in ray if five.on_board(cell)]
        for start in range(len(line) - 3):
            gaps = [each for each in line[start : start + 4] if position.stones[each] != side + 1]
            if len(gaps) == 1 and not position.stones[gaps[0]]:
                finishing.add(gaps[0])
    return len(finishing) > 1


class _FiveSearcher(Searcher[FivePosition]):
    table_bits_per_level = 4

    def value(
        self, position: FivePosition, depth: int, alpha: int, beta: int, control: Control
    ) -> int:
        if position.empties < CELLS - 1 or depth == 0:
            return super().value(position, depth, alpha, beta, control)
        # The kernels know neither the first move nor the take-over, so those are tried here.
        values = list(self.replies(position, depth, alpha, beta, control))
        control.count_node()
        return max(values) if position.turn is self.side else min(values)

    def winning_score(self, finished: FivePosition) -> int:
        return finished.empties // 2 + 1

    def terms(self, position: FivePosition) -> Iterator[evaluation.Term]:
        return evaluation.terms(self.heuristic, position, self.side, _LINES)

    def urgent(self, position: FivePosition) -> list[Move]:
        return urgent_cells(position)

    def distance_to_centre(self, position: FivePosition, move: Move) -> float:
        return grid.distance_to_centre(move)

    def is_proof(self, position: FivePosition, depth: int, value: int) -> bool:
        """Neither search tries every cell, so only a five that is there to take is certain."""
        return value == self.heuristic.win + (position.empties + 1) // 2

    def _stones(self, position: FivePosition) -> Iterator[tuple[int, int]]:
        for cell, side in position.pieces().items():
            yield grid.SPOT_OF_MOVE[five.move_at(cell)], OWN if side is self.side else OPPONENT


class ChainSearcher(_FiveSearcher):
    kernel = "chains"

    def candidates(self, position: FivePosition) -> list[Move]:
        return cells_beside_stones(position)

    def negamax(
        self, flags: Words, position: FivePosition, depth: int, alpha: int, beta: int
    ) -> int:
        from . import chains

        arrays, win = chain_arrays(), self.heuristic.win
        estimate = sum(chains.change(arrays, *stone, 1) for stone in self._stones(position))
        if depth == 0:
            return max(1 - win, min(estimate if position.turn is self.side else -estimate, win - 1))
        return chains.search(
            arrays,
            flags,
            self.table,
            grid.SPOTS_FROM_CENTRE,
            np.empty((depth + 1) * CELLS, np.int64),
            int(self.method),
            win,
            self.owner_to_move(position),
            estimate,
            depth,
            alpha,
            beta,
        )


class ShapeSearcher(_FiveSearcher):
    kernel = "shapes"

    def candidates(self, position: FivePosition) -> list[Move]:
        return list(self._costs(position))

    def depth_after(self, position: FivePosition, move: Move, depth: int) -> int:
        return depth - self._costs(position)[move]

    @functools.cached_property
    def _move_lists(self) -> Words:
        return np.empty((CELLS + 1) * CELLS, np.int64)

    def _costs(self, position: FivePosition) -> dict[Move, int]:
        """The moves worth trying, and the depth that each uses up."""
        if position.empties == CELLS:
            return dict.fromkeys(_MODEST_OPENINGS if position.rules.take_over else [five.CENTRE], 1)
        costs = self._listed(position)
        if position.empties == CELLS - 1:
            (stone,) = map(five.move_at, position.pieces())
            if position.may_take_over:
                costs[stone] = 1
            if stone != five.CENTRE:
                costs[five.CENTRE] = 1
        return costs

    def _listed(self, position: FivePosition) -> dict[Move, int]:
        from . import shapes

        places, costs = np.empty((2, CELLS), np.int64)
        owner = self.owner_to_move(position)
        count = shapes.list_moves(
            *self._board(position), grid.SPOTS_FROM_CENTRE, places, costs, owner
        )
        return {grid.MOVES_FROM_CENTRE[places[index]]: int(costs[index]) for index in range(count)}

    def _board(self, position: FivePosition) -> tuple[tuple[Words, ...], Words]:
        """The shapes kernel's Tallies with no stones, and a grid of the stones to put on it."""
        stones = empty_grid()
        for spot, owner in self._stones(position):
            stones[spot] = owner
        sizes = (len(grid.STEPS) * grid.GRID_SIZE, 2 * grid.GRID_SIZE, 2 * len(WINDOW_POINTS))
        return (empty_grid(), *(np.zeros(size, np.int64) for size in sizes)), stones

    def negamax(
        self, flags: Words, position: FivePosition, depth: int, alpha: int, beta: int
    ) -> int:
        from . import shapes

        return shapes.search(
            *self._board(position),
            flags,
            self.table,
            grid.SPOTS_FROM_CENTRE,
            self._move_lists,
            np.array(WINDOW_POINTS, np.int64),
            int(self.method),
            self.heuristic.win,
            self.owner_to_move(position),
            depth,
            alpha,
            beta,
        )
