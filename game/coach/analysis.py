"""What each move is worth: an estimate at once, and then a proof where there is one."""

from collections.abc import Mapping

from ..engine.control import Control
from ..rules.position import Move, Position
from ..variants.analyser import Value
from ..variants.modes import variant_of


class Analysis:
    """Fills in while `run` works, and may be read from another thread meanwhile."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.values: dict[Move, Value] = {}
        self.worth: Value | None = None
        self._analyser = variant_of(position).analyser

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
        score = self.worth.score if self.worth and self.worth.proven else None
        is_best = top is not None and (top >= 0 or top == score)
        return best_moves(proofs if is_best or not estimates else estimates)

    def glance(self, control: Control) -> None:
        """An estimate for each move that is worth a look, or its score if that comes at once."""
        self.worth, self.values = next(self._analyser.deepen(self.position, control))

    def run(self, control: Control) -> None:
        for findings in self._analyser.deepen(self.position, control):
            self.worth, self.values = findings

    def _scores(self, *, proven: bool) -> dict[Move, int]:
        return {move: each.score for move, each in self.values.items() if each.proven is proven}


def best_moves(scores: Mapping[Move, int]) -> list[Move]:
    top = max(scores.values(), default=0)
    return sorted(move for move, score in scores.items() if score == top)
