"""What every mode's positions have in common."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import NamedTuple, Protocol, Self

from .bits import Cell
from .errors import GameOverError, ImpossibleBoardError

Move = int
"""Counted from 0: a column on the 7x6 board, a cell on the 15x15 one."""


class Side(IntEnum):
    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> "Side":
        return Side.FIRST if self else Side.SECOND


class Mode(StrEnum):
    CLASSIC = "classic"
    POINTS = "points"
    FIVE = "five"


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: Side | None
    """None for a draw."""

    def score_for(self, side: Side) -> int:
        """1 for a win, 0 for a draw and -1 for a loss."""
        return 0 if self.winner is None else 1 if self.winner is side else -1


Line = tuple[Cell, ...]


class Position(Protocol):
    """An immutable position: all that a match needs to know of a mode's rules."""

    @property
    def mode(self) -> str:
        """The name of its variant."""

    @property
    def turn(self) -> Side: ...

    @property
    def empties(self) -> int: ...

    @property
    def take_over(self) -> bool:
        """Whether the game's second move may replace the first piece."""

    def with_pieces(self, pieces: Mapping[Cell, Side], turn: Side) -> Self:
        """A board under the same rules with just these pieces, or an ImpossibleBoardError."""

    def legal_moves(self) -> list[Move]:
        """Empty once the game is over."""

    def play(self, move: Move) -> Self:
        """The position after `move`, or an IllegalMoveError."""

    def outcome(self) -> Outcome | None:
        """None while the game goes on."""

    def lines(self, side: Side) -> list[Line]:
        """The winning or scoring lines that `side` has made."""

    def lines_made_by(self, side: Side, move: Move) -> list[Line]:
        """The lines that a piece of `side` would complete at `move`, whoever is to move."""

    def open_windows(self, side: Side, gaps: int) -> Iterator[tuple[Line, list[Cell]]]:
        """Each window that `side` has filled but for that many empty cells, and those cells."""

    def pieces(self) -> dict[Cell, Side]: ...

    def landing(self, move: Move) -> Cell:
        """The cell that `move` fills."""

    def move_name(self, move: Move) -> str: ...

    def read_moves(self, text: str) -> list[Move]:
        """The moves written in `text`, legal or not, or a NotationError."""

    def write_moves(self, moves: list[Move]) -> str: ...


class History(NamedTuple):
    """How a position came about."""

    start: Position
    moves: tuple[Move, ...] = ()


def require_unfinished(position: Position) -> None:
    if outcome := position.outcome():
        if outcome.winner is None:
            raise GameOverError("the game is over: a draw")
        if outcome.winner is Side.FIRST:
            raise GameOverError("the game is over: the first player has won")
        raise GameOverError("the game is over: the second player has won")


def require_one_winner(position: Position) -> None:
    """Where the first line wins, only the side that has just moved can have one."""
    own, other = position.lines(position.turn), position.lines(position.turn.other)
    cells = [cell for line in own + other for cell in line]
    if own and other:
        raise ImpossibleBoardError(
            "both sides have a winning line, but the game ends at the first"
        ).marking(cells)
    if own:
        raise ImpossibleBoardError("the side to move has already won").marking(cells)


def is_opening(position: Position) -> bool:
    """Whether games begin here, so that their moves alone describe them."""
    return position.turn is Side.FIRST and not position.pieces()
