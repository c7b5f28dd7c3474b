"""A player that overlooks nothing within its depth, and walks into any trap beyond it."""

from dataclasses import dataclass

from ..engine.jit import loading
from ..engine.solver.oracle import shared_oracle
from ..rules.position import urgent_moves
from ..variants.analyser import solvable
from ..variants.variant import LevelSearch
from .decision import Decision
from .levels import level_move
from .perfect import PERFECT_SECONDS
from .player import Turn


@dataclass(frozen=True)
class Foresight:
    heuristic: str
    depths: tuple[int, ...]
    """One is drawn for each move, as a person thinks harder about some moves than others."""
    exact: range = range(0)
    """With this many discs on the board, it asks the books or the solver."""

    def decide(self, turn: Turn) -> Decision:
        if solvable(turn.position).disc_count in self.exact:
            # The limit is for a board that no book has. Compiling must not count against it.
            loading.load("solver", turn.control)
            with turn.control.budget(PERFECT_SECONDS):
                return _exact_move(turn)
        return level_move(turn, LevelSearch(self.heuristic, self.depths))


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
    return Decision(best, "solver", score, True, position.empties)
