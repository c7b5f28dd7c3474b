"""The two modes on the 7x6 board, where discs fall."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from . import bits
from .bits import BOARD, COLUMNS, ROWS, Cell
from .errors import IllegalMoveError, ImpossibleBoardError, NotationError, quoted
from .five import cell_name
from .position import Line, Mode, Move, Outcome, Side, require_one_winner

_WINDOWS = [(line, sum(bits.cell_bit(*cell) for cell in line)) for line in bits.WINDOWS]
_CENTRE_FIRST = (3, 2, 4, 1, 5, 0, 6)


@dataclass(frozen=True, slots=True)
class DropPosition:
    """A `classic` or `points` position. The disc counts need not alternate.

    >>> DropPosition().play(3).turn
    <Side.SECOND: 1>
    """

    mode: Mode = Mode.CLASSIC
    discs: tuple[int, int] = (0, 0)
    """A bitboard for each side."""
    turn: Side = Side.FIRST

    @property
    def own(self) -> int:
        """The discs of the side to move."""
        return self.discs[self.turn]

    @property
    def other(self) -> int:
        return self.discs[1 - self.turn]

    @property
    def empty(self) -> int:
        return BOARD ^ self.discs[0] ^ self.discs[1]

    @property
    def empties(self) -> int:
        return self.empty.bit_count()

    @property
    def disc_count(self) -> int:
        return bits.CELLS - self.empties

    @property
    def take_over(self) -> bool:
        return False

    def with_pieces(self, pieces: Mapping[Cell, Side], turn: Side) -> Self:
        if outside := [(x, y) for x, y in pieces if not (0 <= x < COLUMNS and 0 <= y < ROWS)]:
            raise ImpossibleBoardError("a disc is off the 7x6 board").marking(outside)
        discs = [0, 0]
        for cell, side in pieces.items():
            discs[side] |= bits.cell_bit(*cell)
        position = type(self)(self.mode, (discs[0], discs[1]), Side(turn))
        if floating := list(bits.cells_of((discs[0] | discs[1]) & (position.empty << bits.UP))):
            raise ImpossibleBoardError(
                "the disc at {cell} (column {column}) is floating, with an empty cell below it",
                cell=cell_name(floating[0]),
                column=floating[0][0] + 1,
            ).marking(floating)
        if self.mode is Mode.CLASSIC and bits.any_four(position.own):
            require_one_winner(position)
        return position

    def height(self, column: int) -> int:
        return ROWS - (self.empty & bits.column_bits(column)).bit_count()

    def score(self, side: Side) -> int:
        """The number of windows that `side` has filled."""
        discs = self.discs[side]
        return sum(bits.four_starts(discs, step).bit_count() for step in bits.DIRECTIONS)

    def margin(self) -> int:
        """How many fours the side to move is ahead."""
        return self.score(self.turn) - self.score(self.turn.other)

    def outcome(self) -> Outcome | None:
        if self.mode is Mode.CLASSIC:
            for side in (self.turn.other, self.turn):
                if bits.any_four(self.discs[side]):
                    return Outcome(side)
        if self.empty:
            return None
        margin = self.margin()
        return Outcome(None if margin == 0 else self.turn if margin > 0 else self.turn.other)

    def legal_moves(self) -> list[Move]:
        if self.outcome():
            return []
        empty = self.empty
        return [column for column in range(COLUMNS) if empty & bits.column_bits(column)]

    def moves_centre_first(self) -> list[Move]:
        return sorted(self.legal_moves(), key=_CENTRE_FIRST.index)

    def play(self, move: Move) -> Self:
        if self.outcome():
            raise IllegalMoveError("the game is already over")
        if not 0 <= move < COLUMNS:
            raise IllegalMoveError(
                "there is no column {column}; columns run from 1 to 7", column=move + 1
            )
        disc = bits.playable(self.empty) & bits.column_bits(move)
        if not disc:
            raise IllegalMoveError("column {column} is full", column=move + 1)
        first, second = self.discs
        discs = (first, second | disc) if self.turn else (first | disc, second)
        return type(self)(self.mode, discs, self.turn.other)

    def threats(self, side: Side) -> int:
        """The empty cells that would give `side` a four."""
        return bits.threats(self.discs[side], self.empty)

    def columns_completing(self, side: Side) -> list[Move]:
        """The columns where a disc of `side` would make a four now."""
        return [
            column for column, _ in bits.cells_of(self.threats(side) & bits.playable(self.empty))
        ]

    def urgent_columns(self) -> list[Move]:
        """Where the side to move makes a four now, or else where it blocks one."""
        return self.columns_completing(self.turn) or self.columns_completing(self.turn.other)

    def open_windows(self, side: Side, gaps: int) -> Iterator[tuple[Line, list[Cell]]]:
        theirs, empty = self.discs[side.other], self.empty
        for line, mask in _WINDOWS:
            if not mask & theirs and (mask & empty).bit_count() == gaps:
                yield line, list(bits.cells_of(mask & empty))

    def lines(self, side: Side) -> list[Line]:
        return bits.fours(self.discs[side])

    def lines_made_by(self, side: Side, move: Move) -> list[Line]:
        cell = self.landing(move)
        return [
            line for line in bits.fours(self.discs[side] | bits.cell_bit(*cell)) if cell in line
        ]

    def pieces(self) -> dict[Cell, Side]:
        return {cell: side for side in Side for cell in bits.cells_of(self.discs[side])}

    def landing(self, move: Move) -> Cell:
        return move, self.height(move)

    def move_name(self, move: Move) -> str:
        return str(move + 1)

    def read_moves(self, text: str) -> list[Move]:
        moves = []
        for character in text:
            if character in "1234567":
                moves.append(int(character) - 1)
            elif not (character.isspace() or character in ",;"):
                raise NotationError(
                    "{text} is not a column; columns run from 1 to 7", text=quoted(character)
                )
        return moves

    def write_moves(self, moves: list[Move]) -> str:
        return "".join(map(self.move_name, moves))
