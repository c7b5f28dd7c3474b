"""Calls their function, and checks what it gives. It runs wherever that function lives."""

import functools
import math
import operator
import reprlib
from typing import Any

from ...engine.minimax.outside_searcher import WIN
from ...engine.minimax.recipe import Recipe
from ...rules.errors import FourfallError
from ...rules.position import Move, Position
from ...variants.modes import searcher_for
from ..forfeit import Forfeit
from . import kaggle
from .complaints import forfeit_for, one_line
from .questions import (
    Function,
    MoveQuestion,
    Pulse,
    Question,
    Reply,
    ValueQuestion,
)


class Answerer:
    def __init__(self, function: Function, board_class: Any) -> None:
        """`board_class` is the API's Board, which is a layer above this one."""
        self._function, self._board_at = function, board_class.at

    @functools.cached_property
    def _kaggle_parameters(self) -> int:
        return kaggle.parameter_count(self._function)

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
            given = self._call(
                *kaggle.arguments(board.rows(), board.turn, question.seconds)[:count]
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
    short.maxlist = 7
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
