"""Positions written as the moves that lead to them."""

from game.rules.drop import DropPosition
from game.rules.errors import IllegalMoveError, UnsupportedError
from game.rules.five import FivePosition
from game.rules.position import Mode, Move, Position

EMPTY = "-"
LONGEST_TEXT = 2000


def starting_position(mode: Mode, *, take_over: bool = False) -> Position:
    return FivePosition(take_over) if mode is Mode.FIVE else DropPosition(mode)


def _moves_in(text: str, start: Position) -> list[Move]:
    if len(text) > LONGEST_TEXT:
        raise UnsupportedError(f"a position is at most {LONGEST_TEXT} characters long")
    text = text.lstrip("\ufeff").strip()
    return [] if text == EMPTY else start.read_moves(text)


def read_game(text: str, start: Position) -> tuple[list[Move], Position]:
    """The moves in `text`, checked, and the position that they reach from `start`."""
    moves = _moves_in(text, start)
    position = start
    for number, move in enumerate(moves, 1):
        try:
            position = position.play(move)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"move {number}: {error}") from None
    return moves, position


def start_of(text: str, mode: Mode) -> Position:
    """The empty board for `text`. A second move on the first shows the take-over rule."""
    opening = _moves_in(text, starting_position(mode))[:2]
    return starting_position(mode, take_over=len(opening) == 2 and opening[0] == opening[1])


def read_position(text: str, mode: Mode) -> Position:
    return read_game(text, start_of(text, mode))[1]


def write_game(moves: list[Move], start: Position) -> str:
    return start.write_moves(moves) or EMPTY


def read_drop_position(text: str, mode: Mode) -> DropPosition:
    position = read_position(text, mode)
    if not isinstance(position, DropPosition):
        raise UnsupportedError(f"this needs the 7x6 board, and {mode} is not played on it")
    return position


def tidied(text: str, mode: Mode) -> str:
    """A position's text as we would write it: one word, in lower case."""
    start = starting_position(mode)
    return write_game(_moves_in(text, start), start)
