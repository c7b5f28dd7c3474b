"""Kaggle's ConnectX, as the kaggle-environments package runs it: the call, and the clock."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ...rules.rules import Rules
from ..forfeit import Forfeit

MOVE_SECONDS, BANK_SECONDS = 2, 60
_OBSERVATION_NAMES = ("obs", "observation")
_CONFIGURATION_NAMES = ("conf", "config", "configuration")


@dataclass
class Bank:
    """What one side has left, in one game, for moves that take over MOVE_SECONDS."""

    left: float = BANK_SECONDS
    has_loaded: bool = False
    """Kaggle loads the file in the time of each game's first move."""

    def spend(self, seconds: float) -> None:
        self.left, self.has_loaded = max(0, self.left - max(0, seconds - MOVE_SECONDS)), True


def are_its_parameters(names: Sequence[str]) -> bool:
    return bool(names) and (
        names[0] in _OBSERVATION_NAMES or (len(names) == 2 and names[1] in _CONFIGURATION_NAMES)
    )


def parameters_of(function: Callable[..., Any]) -> dict[str, bool]:
    """The positional ones, and whether each must be given."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return {}
    return {p.name: p.default is p.empty for p in parameters if p.kind <= p.POSITIONAL_OR_KEYWORD}


def is_its_agent(function: Callable[..., Any]) -> bool:
    """And not one that takes a Board."""
    parameters = parameters_of(function)
    names = list(parameters)
    if sum(parameters.values()) == 2:
        return names[0] != "board" or are_its_parameters(names[:2])
    return are_its_parameters(names[:1])


class _Struct(dict[str, Any]):
    """Kaggle agents write both `observation.board` and `observation["board"]`."""

    def __init__(self, **entries: Any) -> None:
        super().__init__(entries)
        self.__dict__ = self


def arguments_for(
    function: Callable[..., Any], board: Any, rules: Rules, seconds: float, bank: float, file: str
) -> list[_Struct]:
    """The observation and the configuration, or as many of them as the function takes."""
    if rules.pops or not rules.gravity:
        raise Forfeit(
            "a Kaggle agent only drops discs; for {mode}, write agent(board)", mode=rules.mode
        )
    cells = [cell for row in board.rows() for cell in row]
    step = len(cells) - cells.count(0)
    arguments = [
        _Struct(board=cells, mark=board.turn, step=step, remainingOverageTime=bank),
        _Struct(
            rows=rules.height,
            columns=rules.width,
            inarow=rules.connect,
            timeout=seconds,
            actTimeout=seconds,
            agentTimeout=BANK_SECONDS,
            episodeSteps=1000,
            runTimeout=1200,
            **({"__raw_path__": file} if file else {}),
        ),
    ]
    return arguments[: getattr(getattr(function, "__code__", None), "co_argcount", None)]
