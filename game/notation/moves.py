"""Positions written as the moves that lead to them."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar, cast

from ..rules.bitboard import layout_of
from ..rules.drop import DropPosition
from ..rules.errors import IllegalMoveError, UnsupportedError
from ..rules.position import Move, Position, Side

EMPTY = "-"
LONGEST_TEXT = 2000


AnyPosition = TypeVar("AnyPosition", bound=Position)


def check_length(text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise UnsupportedError("a position is at most {most} characters long", most=LONGEST_TEXT)


def moves_in(text: str, start: Position) -> list[Move]:
    # A game with pops has no set length, and its save must still open.
    if not start.rules.pops:
        check_length(text)
    text = text.lstrip("\ufeff").strip()
    return [] if text == EMPTY else start.read_moves(text)


def read_game(text: str, start: AnyPosition) -> tuple[list[Move], AnyPosition]:
    """The moves in `text`, checked, and the position that they reach from `start`."""
    moves = moves_in(text, start)
    return moves, replayed(start, moves)


def replayed(start: AnyPosition, moves: Iterable[Move]) -> AnyPosition:
    """The position after `moves`. An error says which of them is illegal."""
    position, moves = start, list(moves)
    if isinstance(start, DropPosition) and (dropped := _dropped_at_once(start, moves)):
        return cast(AnyPosition, dropped)
    for number, move in enumerate(moves, 1):
        try:
            position = position.play(move)
        except IllegalMoveError as error:
            raise IllegalMoveError("move {number}: {why}", number=number, why=error) from None
    return position


def _dropped_at_once(start: DropPosition, moves: Sequence[Move]) -> DropPosition | None:
    """None if a move may be illegal. A line stays once it is made, so one look finds any win."""
    if start.rules.pops:
        return None
    columns = dict(enumerate(layout_of(start.rules).columns))
    discs, turn, empty = list(start.discs), int(start.turn), start.empty
    for move in moves[:-1]:
        if not (free := empty & columns.get(move, 0)):
            return None
        disc = free & -free
        discs[turn] |= disc
        empty, turn = empty ^ disc, 1 - turn
    try:
        before_last = type(start)(start.rules, (discs[0], discs[1]), Side(turn))
        return before_last.play(moves[-1]) if moves else start
    except IllegalMoveError:
        return None


def write_game(moves: list[Move], start: Position) -> str:
    return start.write_moves(moves) or EMPTY


def with_rows_turned(moves: str) -> str:
    """Today's names for the stones in a save of version 1 or 2, where row 1 was at the top.

    >>> with_rows_turned("h8,i9,a1")
    'h8,i7,a15'
    """
    return re.sub(r"(?<=[a-oA-O]) ?[0-9]{1,2}", lambda row: str(16 - int(row[0])), moves)
