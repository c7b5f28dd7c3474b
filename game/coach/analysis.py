"""What each move is worth: an estimate at once, and then a proof where there is one."""

import contextlib
from collections.abc import Mapping
from typing import NamedTuple

from ..engine.control import Control
from ..rules.errors import NoProofError
from ..rules.position import Move, Position
from ..variants.modes import variant_of


class Value(NamedTuple):
    """For the side that plays the move."""

    score: int
    """Exact if proven, or else a heuristic's."""
    proven: bool


class Analysis:
    """Fills in while `run` works, and may be read from another thread meanwhile."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.values: dict[Move, Value] = {}
        self._analyser = variant_of(position).analyser
        self._score: int | None = None

    @property
    def proven(self) -> bool:
        proofs = self._scores(proven=True)
        return bool(proofs) and len(proofs) == len(self.position.legal_moves())

    def favourites(self) -> list[Move]:
        """The best moves as far as is known. A proof outranks an estimate.

        Only where every proven move loses is an unproven one the better hope.
        """
        proofs, estimates = self._scores(proven=True), self._scores(proven=False)
        top = max(proofs.values(), default=None)
        is_best = top is not None and (top >= 0 or top == self._score)
        return best_moves(proofs if is_best or not estimates else estimates)

    def glance(self, control: Control) -> None:
        """An estimate for each move, or its score if that takes no search."""
        position, analyser = self.position, self._analyser
        self._score = analyser.known_score(position, control)
        if analyser.lists_every_move(position):
            estimates = dict.fromkeys(position.legal_moves(), 0)
        else:
            estimates = analyser.estimates(position, control)
        known = {move: analyser.known_score(position.play(move), control) for move in estimates}
        self.values = {
            move: Value(estimates[move], False) if score is None else Value(-score, True)
            for move, score in known.items()
        }

    def run(self, control: Control) -> None:
        self.glance(control)
        estimates = self._scores(proven=False)
        for move in sorted(estimates, key=estimates.__getitem__, reverse=True):
            with contextlib.suppress(NoProofError):
                score = -self._analyser.score(self.position.play(move), control)
                self.values = self.values | {move: Value(score, proven=True)}

    def _scores(self, *, proven: bool) -> dict[Move, int]:
        return {move: each.score for move, each in self.values.items() if each.proven is proven}


def best_moves(scores: Mapping[Move, int]) -> list[Move]:
    top = max(scores.values(), default=0)
    return sorted(move for move, score in scores.items() if score == top)
