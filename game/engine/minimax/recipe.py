"""A search in words that a seat can hold."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    """All that is needed to repeat a search: it always gives the same value."""

    depth: int
    heuristic: str | None = None
    pruning: bool = True
    alert: bool = False
    """Whether to try only the moves that win or block at once, when there are any."""
