"""What each column is worth: an estimate at once, and then a proof."""

from typing import NamedTuple

from ..engine.control import Control
from ..engine.minimax.recipe import Recipe
from ..engine.minimax.searcher import INFINITY
from ..engine.solver.oracle import Oracle
from ..rules.drop import DropPosition
from ..rules.position import Move
from ..variants.modes import searcher_for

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
        self._score: int | None = None

    @property
    def proven(self) -> bool:
        proofs = [each for each in self.verdicts.values() if each.proven]
        return bool(proofs) and len(proofs) == len(self.position.legal_moves())

    def favourites(self) -> list[Move]:
        """The best moves as far as is known. A proof outranks an estimate.

        Only where every proven move loses is an unproven one the better hope.
        """
        verdicts = self.verdicts
        proofs = {move: each for move, each in verdicts.items() if each.proven}
        guesses = {move: each for move, each in verdicts.items() if not each.proven}
        top = max((each.value for each in proofs.values()), default=None)
        if top is not None and (top >= 0 or top == self._score or self.proven):
            return best_moves(proofs)
        return best_moves(guesses) if guesses else []

    def glance(self, oracle: Oracle, control: Control) -> None:
        """What a book holds, and then an estimate for each other column."""
        position, known = self.position, {}
        self._score = oracle.book_score(position)
        for move in position.legal_moves():
            if (score := oracle.known_score(position.play(move), control)) is not None:
                known[move] = Verdict(-score, proven=True)
        self.verdicts = known
        if not self.proven:
            self.estimates = estimates(position, control)
            self.verdicts = self.estimates | known

    def run(self, oracle: Oracle, control: Control) -> None:
        self.glance(oracle, control)
        for move in sorted(self.estimates, key=self.estimates.__getitem__, reverse=True):
            if not self.verdicts[move].proven:
                score = -oracle.score(self.position.play(move), control)
                self.verdicts = self.verdicts | {move: Verdict(score, proven=True)}


def best_moves(verdicts: Verdicts) -> list[Move]:
    top = max(verdicts.values())
    return sorted(move for move, verdict in verdicts.items() if verdict == top)
