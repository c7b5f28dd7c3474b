"""Positions of the games where stones stay where they are put.

The constants and functions at the top are for the 15x15 board, which the engine plays on.
"""

import functools
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from .bits import Cell
from .errors import IllegalMoveError, NotationError, quoted
from .position import Line, Move, Outcome, Side, cell_name, require_on_board, require_one_winner
from .rules import Rules

SIZE = 15
CELLS = SIZE * SIZE
CENTRE = CELLS // 2
LETTERS = "abcdefghijklmno"
_CELL_NAME = re.compile(r"([a-z]) ?(\d{1,2})(?!\d)[\s,;]*", re.ASCII)


def cell_of(move: Move) -> Cell:
    """The column, and the row counted from the top."""
    row, column = divmod(move, SIZE)
    return column, row


def move_at(cell: Cell) -> Move:
    return cell[1] * SIZE + cell[0]


def on_board(cell: Cell) -> bool:
    return 0 <= cell[0] < SIZE and 0 <= cell[1] < SIZE


@functools.cache
def _windows(rules: Rules) -> list[tuple[Line, slice]]:
    """Each window, and where it lies in a position's `stones`."""
    spans = [[row * rules.width + column for column, row in line] for line in rules.windows()]
    return [
        (line, slice(span[0], span[-1] + 1, span[1] - span[0]))
        for line, span in zip(rules.windows(), spans, strict=True)
    ]


@dataclass(frozen=True, slots=True)
class FivePosition:
    rules: Rules = Rules.FIVE
    stones: bytes = b""
    """For each cell, 0 if it is empty, or else its side plus 1. With none, the board is empty."""
    turn: Side = Side.FIRST
    winning_lines: tuple[Line, ...] | None = field(default=None, compare=False)
    """Found from the stones, unless `play` already knows them."""

    def __post_init__(self) -> None:
        if not self.stones:
            object.__setattr__(self, "stones", bytes(self.rules.cells))
        if self.winning_lines is None:
            stones = self.pieces().items()
            lines = {
                line for at, side in stones for line in self.lines_made_by(side, self.move_at(at))
            }
            object.__setattr__(self, "winning_lines", tuple(sorted(lines)))

    def with_pieces(self, pieces: Mapping[Cell, Side], turn: Side) -> Self:
        require_on_board(pieces, self.rules)
        stones = bytearray(self.rules.cells)
        for cell, side in pieces.items():
            stones[self.move_at(cell)] = side + 1
        position = type(self)(self.rules, bytes(stones), Side(turn))
        require_one_winner(position)
        return position

    @property
    def empties(self) -> int:
        return self.stones.count(0)

    @property
    def moves_left(self) -> int:
        return self.empties

    @property
    def may_take_over(self) -> bool:
        is_reply = (
            self.rules.take_over
            and self.turn is Side.SECOND
            and self.empties == self.rules.cells - 1
        )
        return is_reply and Side.FIRST + 1 in self.stones

    def outcome(self) -> Outcome | None:
        if self.winning_lines:
            return Outcome(self._owner(self.winning_lines[0]))
        return None if self.empties else Outcome(None)

    def legal_moves(self) -> list[Move]:
        if self.winning_lines:
            return []
        anywhere = self.may_take_over
        return [move for move, stone in enumerate(self.stones) if anywhere or not stone]

    def play(self, move: Move) -> Self:
        if self.outcome():
            raise IllegalMoveError("the game is already over")
        if not 0 <= move < self.rules.cells:
            raise IllegalMoveError("that cell is off the board")
        if self.stones[move] and not self.may_take_over:
            raise IllegalMoveError("{cell} is taken", cell=self.move_name(move))
        stones = self.stones[:move] + bytes([self.turn + 1]) + self.stones[move + 1 :]
        lines = tuple(self.lines_made_by(self.turn, move))
        return replace(self, stones=stones, turn=self.turn.other, winning_lines=lines)

    def lines_made_by(self, side: Side, move: Move) -> list[Line]:
        """The lines, of the winning length or more, that a stone of `side` would make at `move`."""

        def ray(across: int, down: int) -> list[Cell]:
            column, row = self.landing(move)
            cells = []
            while self.rules.has_cell(cell := (column := column + across, row := row + down)):
                if self.stones[self.move_at(cell)] != side + 1:
                    break
                cells.append(cell)
            return cells

        lines = (
            (*reversed(ray(-across, -down)), self.landing(move), *ray(across, down))
            for across, down in ((1, 0), (0, 1), (1, 1), (1, -1))
        )
        return [line for line in lines if len(line) >= self.rules.connect]

    def open_windows(self, side: Side, gaps: int) -> Iterator[tuple[Line, list[Cell]]]:
        for line, span in _windows(self.rules):
            held = self.stones[span]
            if held.count(side + 1) == len(line) - gaps and held.count(0) == gaps:
                yield line, [cell for cell, stone in zip(line, held, strict=True) if not stone]

    def completing_moves(self, side: Side) -> list[Move]:
        return sorted({self.move_at(gaps[0]) for _, gaps in self.open_windows(side, 1)})

    def margin(self) -> int:
        return len(self.lines(self.turn)) - len(self.lines(self.turn.other))

    def moves_centre_first(self) -> list[Move]:
        centre = (self.rules.width - 1) / 2, (self.rules.height - 1) / 2
        return sorted(self.legal_moves(), key=lambda move: math.dist(self.landing(move), centre))

    def lines(self, side: Side) -> list[Line]:
        return [line for line in self.winning_lines or () if self._owner(line) is side]

    def _owner(self, line: Line) -> Side:
        return Side(self.stones[self.move_at(line[0])] - 1)

    def pieces(self) -> dict[Cell, Side]:
        return {
            self.landing(move): Side(stone - 1) for move, stone in enumerate(self.stones) if stone
        }

    def landing(self, move: Move) -> Cell:
        row, column = divmod(move, self.rules.width)
        return column, row

    def move_at(self, cell: Cell) -> Move:
        return cell[1] * self.rules.width + cell[0]

    def move_name(self, move: Move) -> str:
        return cell_name(self.landing(move))

    def read_moves(self, text: str) -> list[Move]:
        text = text.lower().lstrip(" \t,;")
        moves, at = [], 0
        while at < len(text):
            name = _CELL_NAME.match(text, at)
            cell = (ord(name[1]) - ord("a"), int(name[2]) - 1) if name else (-1, -1)
            if not name or not self.rules.has_cell(cell):
                raise NotationError(
                    "{text} is not a cell; cells run from a1 to {last}",
                    text=quoted(re.split(r"[\s,;]", text[at:])[0]),
                    last=self.move_name(self.rules.cells - 1),
                )
            moves.append(self.move_at(cell))
            at = name.end()
        return moves

    def write_moves(self, moves: list[Move]) -> str:
        return ",".join(map(self.move_name, moves))
