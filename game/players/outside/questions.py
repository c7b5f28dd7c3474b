"""What we ask of their function, in a form that can be sent to a child process."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from ...rules.position import History, Position, Side

Role = Literal["agent", "heuristic"]
DEFAULT_NAMES: dict[Role, str] = {"agent": "agent", "heuristic": "evaluate"}
Function = Callable[..., Any]
Pulse = Callable[[], None]
"""Called between a search's leaves, to show that it is alive. It raises to end the search."""


class MoveQuestion(NamedTuple):
    position: Position
    seconds: float
    seed: int
    history: History


class ValueQuestion(NamedTuple):
    position: Position
    side: Side
    depth: int
    alpha: float
    beta: float
    pruning: bool


class Reply(NamedTuple):
    number: Any
    """The move or the value."""
    nodes: int = 0


Question = MoveQuestion | ValueQuestion
