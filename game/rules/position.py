"""What the positions of every game have in common."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from string import ascii_lowercase
from typing import NamedTuple, Protocol, Self

from .bits import Cell
from .errors import GameOverError, ImpossibleBoardError
from .rules import Rules

Move = int
"""Counted from 0: a column, and then the pops, or where pieces do not fall, a cell."""


class Side(IntEnum):
    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> "Side":
        return OTHER_SIDE[self]


OTHER_SIDE = (Side.SECOND, Side.FIRST)


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: Side | None
    """None for a draw."""

    def score_for(self, side: Side) -> int:
        """1 for a win, 0 for a draw and -1 for a loss."""
        return 0 if self.winner is None else 1 if self.winner is side else -1


Line = tuple[Cell, ...]


class Position(Protocol):
    """An immutable position: all that a match needs to know of a game."""

    @property
    def rules(self) -> Rules: ...

    @property
    def turn(self) -> Side: ...

    @property
    def empties(self) -> int: ...

    @property
    def moves_left(self) -> int:
        """The most moves that the game can still take. Scores count down with it."""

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

    def completing_moves(self, side: Side) -> list[Move]:
        """Where `side` would complete a line now, whoever is to move."""

    def margin(self) -> int:
        """How many lines the side to move is ahead."""

    def moves_centre_first(self) -> list[Move]: ...

    def move_at(self, cell: Cell) -> Move:
        """The move that fills `cell`, now or when the cells below it are full."""

    def open_windows(self, side: Side, gaps: int) -> Iterator[tuple[Line, list[Cell]]]:
        """Each window that `side` has filled but for that many empty cells, and those cells."""

    def pieces(self) -> dict[Cell, Side]: ...

    def landing(self, move: Move) -> Cell:
        """The cell that `move` fills, or that a pop empties."""

    def move_name(self, move: Move) -> str: ...

    def read_moves(self, text: str) -> list[Move]:
        """The moves written in `text`, legal or not, or a NotationError."""

    def write_moves(self, moves: list[Move]) -> str: ...


class History(NamedTuple):
    """How a position came about."""

    start: Position
    moves: tuple[Move, ...] = ()


def cell_name(cell: Cell) -> str:
    return f"{ascii_lowercase[cell[0]]}{cell[1] + 1}"


def changed_cells(before: Position, after: Position) -> dict[Cell, Side | None]:
    """What a move, or any other change, left in each cell that differs."""
    old, new = before.pieces(), after.pieces()
    return {cell: new.get(cell) for cell in old | new if old.get(cell) is not new.get(cell)}


def is_pop(position: Position, move: Move) -> bool:
    return position.rules.pops and position.rules.width <= move < 2 * position.rules.width


def urgent_moves(position: Position) -> list[Move]:
    """Where the side to move makes a line now, or else where it blocks one."""
    side = position.turn
    if wins := position.completing_moves(side):
        return wins
    # The other side's pop cannot be blocked by playing it, and Renju may forbid a block.
    blocks = [move for move in position.completing_moves(side.other) if not is_pop(position, move)]
    return [move for move in blocks if move in position.legal_moves()]


def require_on_board(cells: Iterable[Cell], rules: Rules) -> None:
    if outside := [cell for cell in cells if not rules.has_cell(cell)]:
        raise ImpossibleBoardError(
            "a piece is off the {size} board", size=f"{rules.width}x{rules.height}"
        ).marking(outside)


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
