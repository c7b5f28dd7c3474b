"""How the rungs between the levels play: by glancing over the board, or by a short search."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ..engine.five.searchers import cells_beside_stones
from ..engine.jit import loading
from ..engine.oracle import shared_oracle
from ..engine.usage import note_use
from ..rules.bits import Cell
from ..rules.five import FivePosition
from ..rules.position import Move, Position, Side, urgent_moves
from ..variants.analyser import solvable
from ..variants.variant import LevelSearch
from .levels import level_move
from .perfect import PERFECT_SECONDS
from .player import Decision, Turn

_STRAIGHT, _DIAGONAL = ((1, 0), (0, 1)), ((1, 1), (1, -1))
# What a move is worth to a line, by how many more pieces the line would need after it.
# Finishing outweighs any number of blocks, and a block any number of unfinished lines.
_WORTH_OF_OWN, _WORTH_OF_THEIRS = (10_000, 20, 4, 1), (1_000, 12, 2, 0)


@dataclass(frozen=True)
class Glance:
    """The chances that it notices a line. Those that apply are multiplied."""

    own: float
    theirs: float
    diagonal: float
    unfinished: float
    """For a line that the next piece cannot complete."""

    def decide(self, turn: Turn) -> Decision:
        """The move that does most for the lines that it notices. It tries no replies."""
        note_use()
        position = turn.position
        pieces = position.pieces()
        worth = {
            move: sum(self._noticed(position, pieces, position.landing(move), turn.rng))
            for move in _candidates(position)
        }
        most = max(worth.values())
        equal = [move for move in worth if worth[move] == most]
        return Decision(turn.pick(equal), "chance")

    def _noticed(
        self, position: Position, pieces: Mapping[Cell, Side], cell: Cell, rng: random.Random
    ) -> Iterator[int]:
        """The worth of each line through `cell` that catches its eye on this move."""
        for side, attention, worth in (
            (position.turn, self.own, _WORTH_OF_OWN),
            (position.turn.other, self.theirs, _WORTH_OF_THEIRS),
        ):
            for step in (*_STRAIGHT, *_DIAGONAL):
                needed = min(_gaps(position, pieces, side, cell, step), default=None)
                if needed is None:
                    continue
                chance = attention * (self.diagonal if step in _DIAGONAL else 1)
                if rng.random() < chance * (self.unfinished if needed else 1):
                    yield worth[min(needed, len(worth) - 1)]


def _candidates(position: Position) -> list[Move]:
    if isinstance(position, FivePosition):
        return cells_beside_stones(position)
    # A learner pops only when there is nowhere to drop.
    moves = position.legal_moves()
    return [move for move in moves if move < position.rules.width] or moves


def _gaps(
    position: Position, pieces: Mapping[Cell, Side], side: Side, cell: Cell, step: Cell
) -> Iterator[int]:
    """The other empty cells in each window through `cell` that `side` has begun and can fill."""
    (columns, rows), length = position.rules.size, position.rules.connect
    ray = ((cell[0] + n * step[0], cell[1] + n * step[1]) for n in range(1 - length, length) if n)
    owners = [pieces.get((x, y)) for x, y in ray if 0 <= x < columns and 0 <= y < rows]
    for start in range(len(owners) - length + 2):
        window = owners[start : start + length - 1]
        if side in window and side.other not in window:
            yield window.count(None)


@dataclass(frozen=True)
class Foresight:
    heuristic: str
    depths: tuple[int, ...]
    """One is drawn for each move, as a person thinks harder about some moves than others."""
    exact: range = range(0)
    """With this many discs on the board, it asks the books or the solver."""
    nodes: int | None = None
    noise: int = 0

    def decide(self, turn: Turn) -> Decision:
        if len(turn.position.pieces()) in self.exact:
            # The limit is for a board that no book has. Compiling must not count against it.
            loading.load("solver", turn.control)
            with turn.control.budget(PERFECT_SECONDS):
                return _exact_move(turn)
        search = LevelSearch(self.heuristic, self.depths, nodes=self.nodes, noise=self.noise)
        return level_move(turn, search)


def _exact_move(turn: Turn) -> Decision:
    """Any best move, by lot. Perfect's choice among them depends on the solver's table."""
    position, oracle = solvable(turn.position), shared_oracle()
    score = oracle.score(position, turn.control)
    moves = position.legal_moves()
    turn.rng.shuffle(moves)
    # Even when lost anyway, block.
    urgent = [] if turn.variant.rules.counts_points else urgent_moves(position)
    moves.sort(key=lambda move: (move not in urgent, move in turn.avoid))
    best = next(move for move in moves if oracle.keeps(position, move, score, turn.control))
    return Decision(best, "solver", score, True, position.moves_left)
