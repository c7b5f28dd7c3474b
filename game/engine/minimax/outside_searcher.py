"""The depth-limited search with a heuristic that is any Python function, and so is not compiled."""

from collections.abc import Iterator

from ...rules.position import Move
from ..control import Control, Words
from ..jit.loading import NO_KERNEL
from .evaluation import Term
from .heuristics import Heuristic
from .recipe import OutsideSearch
from .searcher import Method, P, Searcher

WIN = Heuristic.win


def outside_heuristic(name: str) -> Heuristic:
    """It has no patterns that we can show."""
    return Heuristic(name, lambda line: iter(()))


class OutsideSearcher(Searcher[P]):
    """Its values are whatever numbers the function gives, fractions included."""

    kernel = NO_KERNEL
    table_bits_per_level = 0

    def __init__(self, heuristic: Heuristic, outside: OutsideSearch, usual: Searcher[P]) -> None:
        """`usual` is the mode's own searcher, which says what moves to try."""
        super().__init__(heuristic, usual.side, usual.method, 0)
        self._outside, self._usual = outside, usual

    def value(self, position: P, depth: int, alpha: int, beta: int, control: Control) -> int:
        pruning = self.method is not Method.MINIMAX
        return self._outside.value(position, self.side, depth, (alpha, beta), pruning, control)

    def negamax(self, flags: Words, position: P, depth: int, alpha: int, beta: int) -> int:
        if position.turn is self.side:
            return self.value(position, depth, alpha, beta, Control())
        return -self.value(position, depth, -beta, -alpha, Control())

    def terms(self, position: P) -> Iterator[Term]:
        return iter(())

    def winning_score(self, finished: P) -> int:
        return self._usual.winning_score(finished)

    def candidates(self, position: P) -> list[Move]:
        return self._usual.candidates(position)

    def urgent(self, position: P) -> list[Move]:
        return self._usual.urgent(position)

    def distance_to_centre(self, position: P, move: Move) -> float:
        return self._usual.distance_to_centre(position, move)

    def is_proof(self, position: P, depth: int, value: int) -> bool:
        if abs(value) < WIN:
            return self._usual.is_proof(position, depth, 0)
        score = abs(value) - WIN + self._usual.heuristic.win
        return self._usual.is_proof(position, depth, score if value > 0 else -score)
