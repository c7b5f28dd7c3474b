"""A computer's move, and what it knew when it chose."""

from dataclasses import dataclass
from typing import Literal

from ..engine.minimax.recipe import Recipe
from ..rules.position import Move, Position

Source = Literal["search", "solver", "book", "chance", "program", "agent"]


@dataclass(frozen=True)
class Decision:
    move: Move
    source: Source
    value: int = 0
    """For the side to move: the search's minimax value, or Perfect's exact score."""
    proven: bool = False
    depth: int = 0
    recipe: Recipe | None = None
    """How to repeat the search, if there was one."""
    nodes: int = 0
    seconds: float = 0.0
    position: Position | None = None
    """Where it was made."""
    wrong_turn_line: bool = False
    """Whether an outside program's file failed to say who moves next."""
