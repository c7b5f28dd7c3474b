"""Positions written as the moves that lead to them."""

from collections.abc import Iterable
from typing import TypeVar

from ..rules.errors import IllegalMoveError, UnsupportedError
from ..rules.position import Move, Position

EMPTY = "-"
LONGEST_TEXT = 2000


AnyPosition = TypeVar("AnyPosition", bound=Position)


def check_length(text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise UnsupportedError("a position is at most {most} characters long", most=LONGEST_TEXT)


def moves_in(text: str, start: Position) -> list[Move]:
    check_length(text)
    text = text.lstrip("\ufeff").strip()
    return [] if text == EMPTY else start.read_moves(text)


def read_game(text: str, start: AnyPosition) -> tuple[list[Move], AnyPosition]:
    """The moves in `text`, checked, and the position that they reach from `start`."""
    moves = moves_in(text, start)
    return moves, replayed(start, moves)


def replayed(start: AnyPosition, moves: Iterable[Move]) -> AnyPosition:
    """The position after `moves`. An error says which of them is illegal."""
    position = start
    for number, move in enumerate(moves, 1):
        try:
            position = position.play(move)
        except IllegalMoveError as error:
            raise IllegalMoveError("move {number}: {why}", number=number, why=error) from None
    return position


def write_game(moves: list[Move], start: Position) -> str:
    return start.write_moves(moves) or EMPTY
