"""The arguments that Kaggle's ConnectX gives an agent."""

import inspect
from typing import Any

from ...rules.bits import CELLS, COLUMNS, ROWS
from ..forfeit import Forfeit
from .questions import Function

OBSERVATION_NAMES = ("obs", "observation")
CONFIGURATION_NAMES = ("conf", "config", "configuration")


class Struct(dict[str, Any]):
    """Agents write both `observation.board` and `observation["board"]`."""

    def __init__(self, **entries: Any) -> None:
        super().__init__(entries)
        self.__dict__ = self


def parameter_count(function: Function) -> int:
    """How many of Kaggle's two arguments it takes: 0 for an agent that takes a Board."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return 0
    positional = [
        each
        for each in parameters
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)
    ]
    if positional and positional[0].name in OBSERVATION_NAMES:
        return min(len(positional), 2)
    if sum(each.default is each.empty for each in positional) != 2:
        return 0
    first, second = (each.name for each in positional[:2])
    if first == "board" and second not in CONFIGURATION_NAMES:
        raise Forfeit(
            "an agent takes the board alone, and this needs {name} too; give that a default, "
            "or for a heuristic use heuristic=FILE.py or search(evaluate)",
            name=second,
        )
    return 2


def arguments(rows: list[list[int]], turn: int, seconds: float) -> tuple[Struct, Struct]:
    cells = [cell for row in rows for cell in row]
    if len(cells) != CELLS:
        raise Forfeit("a Kaggle agent plays only on the 7x6 board; for five, write agent(board)")
    step = CELLS - cells.count(0)
    return (
        Struct(board=cells, mark=turn, step=step, remainingOverageTime=0),
        Struct(
            rows=ROWS,
            columns=COLUMNS,
            inarow=4,
            timeout=seconds,
            actTimeout=seconds,
            agentTimeout=seconds,
            episodeSteps=1000,
            runTimeout=1200,
        ),
    )
