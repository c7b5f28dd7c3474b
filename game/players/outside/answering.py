"""Calls their function, and checks what it gives. It runs wherever that function lives."""

import math
import operator
import reprlib
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from ...engine.minimax.searcher import WIN, Recipe
from ...rules.errors import FourfallError
from ...rules.position import History, Move, Position, Side
from ...variants.modes import searcher_for
from ..forfeit import Forfeit, forfeit_for, one_line
from . import kaggle
from .finding import Found

Pulse = Callable[[], None]
"""Called between a search's leaves, to show that it is alive. It raises to end the search."""


class MoveQuestion(NamedTuple):
    position: Position
    seconds: float
    seed: int
    history: History
    bank: float = 0
    """What a Kaggle agent may take beyond `seconds`."""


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
    seconds: float = 0


class Loaded(NamedTuple):
    """What is known of their function before its first move."""

    name: str
    is_kaggles: bool
    seconds: float = 0
    """How long its file took to load."""


class Stopwatch:
    """Their time. It stands still while our engine compiles or loads for them."""

    def __init__(self) -> None:
        self.restart()
        self._waits = 0

    def restart(self) -> None:
        self._counted, self._since = 0.0, time.perf_counter()

    @property
    def seconds(self) -> float:
        return self._counted + (0 if self._waits else time.perf_counter() - self._since)

    def wait(self, begins: bool) -> None:
        self._counted, self._since = self.seconds, time.perf_counter()
        self._waits += 1 if begins else -1


Question = MoveQuestion | ValueQuestion


class Answerer:
    def __init__(self, found: Found, board_class: Any, file: str = "") -> None:
        """`board_class` is the API's Board, which is a layer above this one."""
        self._function, self._board_at, self._file = found.function, board_class.at, file
        self.loaded = Loaded(found.name, found.is_kaggles)
        self._needed = [name for name, must in kaggle.parameters_of(found.function).items() if must]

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
        if self.loaded.is_kaggles:
            clock = question.seconds, question.bank
            rules = question.position.rules
            given = self._call(
                *kaggle.arguments_for(self._function, board, rules, *clock, self._file)
            )
            if given is not None and (isinstance(given, bool) or not isinstance(given, int)):
                raise Forfeit(
                    "it returned {given}, of type {kind}, which Kaggle rejects; return int(column)",
                    given=_shown(given),
                    kind=f"{type(given).__module__}.{type(given).__name__}".removeprefix(
                        "builtins."
                    ),
                )
        elif len(self._needed) == 2:
            raise Forfeit(
                "an agent takes the board alone, and this needs {name} too; give that a default, "
                "or for a heuristic use heuristic=FILE.py or search(evaluate)",
                name=self._needed[1],
            )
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
