"""Calls their function, and checks what it gives. It runs wherever that function lives."""

import functools
import inspect
import math
import operator
import reprlib
from collections.abc import Callable
from typing import Any, NamedTuple

from ...engine.minimax.searcher import WIN, Recipe
from ...rules.errors import FourfallError
from ...rules.position import History, Move, Position, Side
from ...rules.rules import Rules
from ...variants.modes import searcher_for
from ..forfeit import Forfeit, forfeit_for, one_line
from .finding import CONFIGURATION_NAMES, OBSERVATION_NAMES, Function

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


class Answerer:
    def __init__(self, function: Function, board_class: Any) -> None:
        """`board_class` is the API's Board, which is a layer above this one."""
        self._function, self._board_at = function, board_class.at

    @functools.cached_property
    def _kaggle_parameters(self) -> int:
        return _kaggle_parameter_count(self._function)

    def answer(self, question: Question, pulse: Pulse) -> Reply:
        """Raises Forfeit if the function fails."""
        if isinstance(question, MoveQuestion):
            return Reply(self._move(question))
        return self._search(question, pulse)

    def _call(self, *arguments: object) -> object:
        try:
            return self._function(*arguments)
        except BaseException as error:
            raise forfeit_for(error) from None

    def _move(self, question: MoveQuestion) -> Move:
        board = self._board_at(question.position, question.history)
        if count := self._kaggle_parameters:
            arguments = _kaggle_arguments(board, question.position.rules, question.seconds)
            given = self._call(*arguments[:count])
        else:
            given = self._call(board)
        try:
            return int(board.legal_move(given))
        except FourfallError:
            raise _not_a_move(given, question.position) from None

    def _estimate(self, position: Position, me: int) -> float:
        given = self._call(self._board_at(position), me)
        value = _as_number(given)
        if value is None:
            raise Forfeit(
                "its heuristic returned {given}, which is not a number", given=_shown(given)
            )
        return max(1 - WIN, min(value, WIN - 1))

    def _search(self, question: ValueQuestion, pulse: Pulse) -> Reply:
        """The textbook's alpha-beta, which fails soft as the kernels do."""
        rules, nodes = searcher_for(Recipe(0), question.position), 0

        def value(position: Position, depth: int, alpha: float, beta: float) -> float:
            nonlocal nodes
            nodes += 1
            pulse()
            if outcome := position.outcome():
                sign = outcome.score_for(question.side)
                return sign and sign * (WIN + rules.winning_score(position))
            if depth == 0:
                return self._estimate(position, question.side + 1)
            is_max = position.turn is question.side
            best = -math.inf if is_max else math.inf
            for move in rules.candidates(position):
                found = value(position.play(move), depth - 1, alpha, beta)
                if is_max:
                    best, alpha = max(best, found), max(alpha, found)
                else:
                    best, beta = min(best, found), min(beta, found)
                if question.pruning and alpha >= beta:
                    break
            return best

        return Reply(value(question.position, question.depth, question.alpha, question.beta), nodes)


def _as_number(given: object) -> float | None:
    """A plain int or float, from numpy's numbers too."""
    try:
        if hasattr(given, "__index__") and not isinstance(given, float):
            return int(operator.index(given))
    except TypeError:
        pass
    try:
        value = float(given) if hasattr(given, "__float__") else math.nan
    except (TypeError, ValueError):
        return None
    return None if math.isnan(value) else int(value) if value.is_integer() else value


def _not_a_move(given: object, position: Position) -> Forfeit:
    short = reprlib.Repr()
    short.maxlist = position.rules.move_count if position.rules.gravity else 7
    values = {"given": _shown(given), "legal": short.repr(position.legal_moves())}
    if given is None:
        return Forfeit(
            "it returned {given}, which is not one of the legal moves {legal}; "
            "is a return missing?",
            **values,
        )
    if isinstance(given, float) and given.is_integer():
        return Forfeit(
            "it returned {given}, which is not one of the legal moves {legal}; return an int",
            **values,
        )
    return Forfeit("it returned {given}, which is not one of the legal moves {legal}", **values)


def _shown(given: object) -> str:
    return one_line(reprlib.repr(given))


class _Struct(dict[str, Any]):
    """Kaggle agents write both `observation.board` and `observation["board"]`."""

    def __init__(self, **entries: Any) -> None:
        super().__init__(entries)
        self.__dict__ = self


def _kaggle_parameter_count(function: Function) -> int:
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


def _kaggle_arguments(board: Any, rules: Rules, seconds: float) -> tuple[_Struct, _Struct]:
    """The observation and the configuration of Kaggle's ConnectX."""
    if rules.pops or not rules.gravity:
        raise Forfeit(
            "a Kaggle agent only drops discs; for {mode}, write agent(board)", mode=rules.mode
        )
    cells = [cell for row in board.rows() for cell in row]
    step = len(cells) - cells.count(0)
    return (
        _Struct(board=cells, mark=board.turn, step=step, remainingOverageTime=0),
        _Struct(
            rows=rules.height,
            columns=rules.width,
            inarow=rules.connect,
            timeout=seconds,
            actTimeout=seconds,
            agentTimeout=seconds,
            episodeSteps=1000,
            runTimeout=1200,
        ),
    )
