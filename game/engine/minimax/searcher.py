"""What deepening and the tree view need from a depth-limited search, and how one is described."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar, Generic, Protocol, TypeVar

from ...rules.position import Move, Position, Side
from .. import signals
from ..control import Control, Words, zeroed_words
from ..jit import loading
from ..jit.loading import NO_KERNEL
from .evaluation import Term
from .heuristics import OPPONENT, OWN, Heuristic


class OutsideSearch(Protocol):
    """Searches with a user's function as its heuristic."""

    def value(
        self,
        position: Position,
        side: Side,
        depth: int,
        window: tuple[int, int],
        pruning: bool,
        control: Control,
    ) -> int:
        """For `side`. It counts the nodes that it visits."""


@dataclass(frozen=True)
class Recipe:
    """All that is needed to repeat a search: it always gives the same value."""

    depth: int
    heuristic: str | None = None
    pruning: bool = True
    alert: bool = False
    """Whether to try only the moves that win or block at once, when there are any."""
    outside: OutsideSearch | None = None
    """With this, `heuristic` is only a name to show."""


INFINITY = signals.INFINITY
DEEPEN_ABOVE = 8
"""Up to this depth, searching the root's moves less deeply first costs more than it saves."""
_SMALLEST_TABLE_BITS, _LARGEST_TABLE_BITS = 12, 25

P = TypeVar("P", bound=Position)


class Method(IntEnum):
    """All three find the same value."""

    MINIMAX = signals.MINIMAX
    TEXTBOOK = signals.TEXTBOOK
    FAST = signals.FAST


class Searcher(ABC, Generic[P]):
    """Searches for one side with one heuristic. Every value is from that side."""

    kernel: ClassVar[str]
    table_bits_per_level: ClassVar[int]

    def __init__(self, heuristic: Heuristic, side: Side, method: Method, depth: int) -> None:
        """`depth` is the deepest search expected, and only sizes the table."""
        self.heuristic = heuristic
        self.side = side
        self.method = method
        self.forced: dict[P, list[Move]] = {}
        # A fresh page costs as much as a hundred nodes, so a shallow search gets a small table.
        wanted = self.table_bits_per_level * depth if method is Method.FAST else 0
        bits = max(_SMALLEST_TABLE_BITS, min(wanted, _LARGEST_TABLE_BITS))
        self.table = zeroed_words(1 << bits)

    def value(self, position: P, depth: int, alpha: int, beta: int, control: Control) -> int:
        """Exact if it lies between `alpha` and `beta`; otherwise a bound on that side of them."""
        control.count_node()
        if outcome := position.outcome():
            if outcome.winner is None:
                return 0
            won = self.heuristic.win + self.winning_score(position)
            return won if outcome.winner is self.side else -won
        loading.load(self.kernel, control)
        if position.turn is self.side:
            return control.run(lambda flags: self.negamax(flags, position, depth, alpha, beta))
        return -control.run(lambda flags: self.negamax(flags, position, depth, -beta, -alpha))

    def best_moves(
        self, position: P, depth: int, order: list[Move], control: Control
    ) -> tuple[int, list[Move]]:
        """The value where the searching side is to move, and every move that reaches it."""
        control.count_node()
        best, moves = -INFINITY, list[Move]()
        for move in order:
            # One below the best, so that an equal move shows itself as equal.
            value = self.value(position.play(move), depth - 1, best - 1, INFINITY, control)
            if value > best:
                best, moves = value, []
            if value == best:
                moves.append(move)
        return best, moves

    def depths_towards(self, deepest: int) -> range:
        """The searches after depth 1 that lead to `deepest`, when nothing can stop them short."""
        return range(2, deepest + 1)

    def replies(
        self, position: P, depth: int, alpha: int, beta: int, control: Control
    ) -> Iterator[int]:
        """One node of the textbook search: the value of each move that is tried."""
        loading.load(self.kernel, control)
        for move in self.moves(position):
            value = self.value(position.play(move), depth - 1, alpha, beta, control)
            yield value
            if self.method is Method.MINIMAX:
                continue
            if position.turn is self.side:
                alpha = max(alpha, value)
            else:
                beta = min(beta, value)
            if alpha >= beta:
                return

    def owner_to_move(self, position: P) -> int:
        return OWN if position.turn is self.side else OPPONENT

    @abstractmethod
    def winning_score(self, finished: P) -> int:
        """How good a win is: larger when it is sooner or wider."""

    @abstractmethod
    def terms(self, position: P) -> Iterator[Term]: ...

    def moves(self, position: P) -> list[Move]:
        """The moves that the search tries, in the textbook search's order."""
        return self.forced.get(position) or self.candidates(position)

    @abstractmethod
    def candidates(self, position: P) -> list[Move]:
        """`moves`, where none are forced."""

    @abstractmethod
    def negamax(self, flags: Words, position: P, depth: int, alpha: int, beta: int) -> int:
        """The kernel's value, which is for the side to move."""

    @abstractmethod
    def urgent(self, position: P) -> list[Move]:
        """The moves that win at once, or failing that, those that stop such a move."""

    @abstractmethod
    def distance_to_centre(self, position: P, move: Move) -> float:
        """By Manhattan distance."""

    def is_proof(self, position: P, depth: int, value: int) -> bool:
        return depth >= position.moves_left or abs(value) >= self.heuristic.win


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
