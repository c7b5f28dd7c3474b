"""A search in words that a seat can hold."""

from dataclasses import dataclass
from typing import Protocol

from ...rules.position import Position, Side
from ..control import Control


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
