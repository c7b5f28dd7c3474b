"""Questions as lines of JSON. Pickles would name our package, which a child may call otherwise."""

import json
from typing import Any

from ...rules.drop import DropPosition
from ...rules.five import FivePosition
from ...rules.position import History, Mode, Position, Side
from .questions import MoveQuestion, Question, ValueQuestion

STOP = b"stop\n"
"""Asks a search to end early. The child answers the question all the same."""
WHERE = b"where\n"
"""Asks a child that is out of time which line it is on."""


def line_of(*words: object) -> bytes:
    return json.dumps(words).encode() + b"\n"


def write_question(question: Question) -> bytes:
    if isinstance(question, MoveQuestion):
        position, seconds, seed, (start, moves) = question
        return line_of("move", _state(position), seconds, seed, _state(start), moves)
    return line_of("value", _state(question.position), *question[1:])


def read_question(line: bytes) -> Question:
    kind, state, *rest = json.loads(line)
    position = _position(*state)
    if kind == "move":
        seconds, seed, start, moves = rest
        return MoveQuestion(position, seconds, seed, History(_position(*start), tuple(moves)))
    return ValueQuestion(position, Side(rest[0]), *rest[1:])


def _state(position: Position) -> list[Any]:
    if isinstance(position, FivePosition):
        own: list[Any] = [position.take_over, position.stones.hex(), position.winning_lines]
    else:
        assert isinstance(position, DropPosition)
        own = list(position.discs)
    return [position.mode, position.turn, *own]


def _position(mode: str, turn: int, *state: Any) -> Position:
    if mode != Mode.FIVE:
        return DropPosition(Mode(mode), (state[0], state[1]), Side(turn))
    take_over, stones, lines = state
    won = tuple(tuple((column, row) for column, row in line) for line in lines)
    return FivePosition(take_over, bytes.fromhex(stones), Side(turn), won)
