"""What each column is worth: an estimate at once, and then a proof."""

from typing import NamedTuple

from game.engine.control import Control
from game.engine.minimax.recipe import Recipe
from game.engine.minimax.searcher import INFINITY
from game.engine.solver.oracle import Oracle
from game.rules.drop import DropPosition
from game.rules.position import Move
from game.variants.modes import searcher_for

ESTIMATE_DEPTH = 8


class Verdict(NamedTuple):
    """For the side that plays the move."""

    value: int
    """An exact score if proven, or else the default heuristic's minimax value."""
    proven: bool


Verdicts = dict[Move, Verdict]


def estimates(position: DropPosition, control: Control) -> Verdicts:
    searcher = searcher_for(Recipe(ESTIMATE_DEPTH), position)
    return {
        move: Verdict(
            searcher.value(position.play(move), ESTIMATE_DEPTH - 1, -INFINITY, INFINITY, control),
            proven=False,
        )
        for move in position.legal_moves()
    }


class Analysis:
    """Fills in while `run` works, and may be read from another thread meanwhile."""

    def __init__(self, position: DropPosition) -> None:
        self.position = position
        self.verdicts: Verdicts = {}
        self.estimates: Verdicts = {}
        """Kept because a mix of proofs and estimates cannot be ranked."""

    @property
    def proven(self) -> bool:
        return bool(self.verdicts) and all(each.proven for each in self.verdicts.values())

    def run(self, oracle: Oracle, control: Control) -> None:
        self.verdicts = self.estimates = guesses = estimates(self.position, control)
        for move in sorted(guesses, key=guesses.__getitem__, reverse=True):
            score = -oracle.score(self.position.play(move), control)
            self.verdicts = self.verdicts | {move: Verdict(score, proven=True)}


def best_moves(verdicts: Verdicts) -> list[Move]:
    top = max(verdicts.values())
    return sorted(move for move, verdict in verdicts.items() if verdict == top)
