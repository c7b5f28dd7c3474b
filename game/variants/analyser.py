"""What positions and moves are worth: proven where that is within reach, or else estimated."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from ..engine.control import Control
from ..engine.jit import loading
from ..engine.minimax.searcher import INFINITY, Recipe, Searcher
from ..engine.oracle import Oracle, shared_oracle
from ..engine.scores import evident_score
from ..rules.drop import DropPosition
from ..rules.errors import NoProofError
from ..rules.position import Move, Position

NO_PROOFS = "five in a row is far too large to solve exactly"


def solvable(position: Position) -> DropPosition:
    """The position as the solver and the board files take it."""
    if not isinstance(position, DropPosition):
        raise NoProofError(NO_PROOFS)
    return position


class Analyser:
    """Estimates by a short search, and knows only the scores that the board shows at once.

    Scores are exact, and for the side to move: see engine/scores.py.
    """

    def __init__(
        self, searcher: Callable[[Recipe, Position], Searcher[Any]], recipe: Recipe
    ) -> None:
        self._searcher, self._recipe = searcher, recipe

    def estimates(self, position: Position, control: Control) -> dict[Move, int]:
        """The heuristic's value of each move that is worth a look. These only rank the moves."""
        searcher, depth = self._searcher(self._recipe, position), self._recipe.depth
        loading.load(searcher.kernel, control)
        depths = {
            move: searcher.depth_after(position, move, depth) for move in searcher.moves(position)
        }
        return {
            move: searcher.value(position.play(move), left, -INFINITY, INFINITY, control)
            for move, left in depths.items()
        }

    def known_score(self, position: Position, control: Control) -> int | None:
        """The score, if it takes no search."""
        return evident_score(position)

    def lists_every_move(self, position: Position) -> bool:
        """Whether a book has the score of each move."""
        return False

    def score(self, position: Position, control: Control, ceiling: int | None = None) -> int:
        """Raises NoProofError if it is out of reach. `ceiling` is a known upper bound."""
        raise NoProofError(NO_PROOFS)

    def keeps(self, position: Position, move: Move, score: int, control: Control) -> bool:
        """Whether `move` is worth at least `score`."""
        return -self.score(position.play(move), control) >= score


class SolverAnalyser(Analyser):
    """Proves everything, from the books and with the solver."""

    seconds: float | None = None
    """How long one question may take, before its proof counts as out of reach."""

    @property
    def oracle(self) -> Oracle:
        return shared_oracle()

    def known_score(self, position: Position, control: Control) -> int | None:
        return self.oracle.known_score(solvable(position), control)

    def lists_every_move(self, position: Position) -> bool:
        return self.oracle.lists_every_move(solvable(position))

    def score(self, position: Position, control: Control, ceiling: int | None = None) -> int:
        with self._within_reach(position, control):
            return self.oracle.score(solvable(position), control, ceiling)

    def keeps(self, position: Position, move: Move, score: int, control: Control) -> bool:
        with self._within_reach(position, control):
            return self.oracle.keeps(solvable(position), move, score, control)

    @contextlib.contextmanager
    def _within_reach(self, position: Position, control: Control) -> Iterator[None]:
        if self.seconds:
            self.oracle.solver(control, position.rules)  # Loading it must not count.
        with control.budget(self.seconds):
            yield
            return
        raise NoProofError("this position is too hard to prove")


class TimedAnalyser(SolverAnalyser):
    """For a game that is too large to prove from the start."""

    seconds = 1.0
