"""A search in words that a seat can hold, and the searcher that carries it out."""

from dataclasses import dataclass
from typing import Any

from game.engine.five.heuristics import FIVE_HEURISTICS
from game.engine.five.searchers import ChainSearcher, ShapeSearcher
from game.engine.minimax.drop_searcher import DropSearcher
from game.engine.minimax.heuristics import HEURISTICS, Heuristic
from game.engine.minimax.searcher import Method, Searcher
from game.rules.errors import UnsupportedError
from game.rules.position import Mode, Position

HEURISTIC_NAMES = tuple(HEURISTICS | FIVE_HEURISTICS)


def heuristics_for(mode: Mode) -> dict[str, Heuristic]:
    """The first is the default."""
    return FIVE_HEURISTICS if mode is Mode.FIVE else HEURISTICS


def heuristic_named(name: str | None, mode: Mode) -> Heuristic:
    known = heuristics_for(mode)
    if name and name not in known:
        raise UnsupportedError(f"{mode} has no {name} heuristic; choose {', '.join(known)}")
    return known[name or next(iter(known))]


@dataclass(frozen=True)
class Recipe:
    """All that is needed to repeat a search: it always gives the same value."""

    depth: int
    heuristic: str | None = None
    pruning: bool = True
    alert: bool = False
    """Whether to try only the moves that win or block at once, when there are any."""

    def searcher(self, position: Position, *, textbook: bool = False) -> Searcher[Any]:
        """A searcher for the side to move."""
        heuristic = heuristic_named(self.heuristic, position.mode)
        pruned = Method.TEXTBOOK if textbook else Method.FAST
        kind: type[Searcher[Any]] = DropSearcher
        if position.mode is Mode.FIVE:
            kind = ShapeSearcher if heuristic.name == "shapes" else ChainSearcher
        method = pruned if self.pruning else Method.MINIMAX
        searcher = kind(heuristic, position.turn, method, self.depth)
        if self.alert:
            searcher.forced[position] = searcher.urgent(position)
        return searcher
