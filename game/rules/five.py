"""Five in a row: a 15x15 board on which stones stay where they are put."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from .bits import Cell
from .errors import IllegalMoveError, ImpossibleBoardError, NotationError, quoted
from .position import Line, Mode, Move, Outcome, Side, require_one_winner

SIZE = 15
CELLS = SIZE * SIZE
CENTRE = CELLS // 2
LETTERS = "abcdefghijklmno"
_WINNING_LENGTH = 5
_CELL_NAME = re.compile(r"([a-z]) ?(\d{1,2})(?!\d)[\s,;]*", re.ASCII)


def cell_of(move: Move) -> Cell:
    """The column, and the row counted from the top."""
    row, column = divmod(move, SIZE)
    return column, row


def move_at(cell: Cell) -> Move:
    return cell[1] * SIZE + cell[0]


def cell_name(cell: Cell) -> str:
    return f"{LETTERS[cell[0]]}{cell[1] + 1}"


def on_board(cell: Cell) -> bool:
    return 0 <= cell[0] < SIZE and 0 <= cell[1] < SIZE


_WINDOWS = [
    (line, slice(move_at(line[0]), move_at(line[-1]) + 1, down * SIZE + across))
    for across, down in ((1, 0), (0, 1), (1, 1), (-1, 1))
    for column, row in map(cell_of, range(CELLS))
    if on_board((line := tuple((column + n * across, row + n * down) for n in range(5)))[-1])
]


@dataclass(frozen=True, slots=True)
class FivePosition:
    """With `take_over`, the game's second move may replace the first stone."""

    take_over: bool = False
    stones: bytes = bytes(CELLS)
    """For each cell, 0 if it is empty, or else its side plus 1."""
    turn: Side = Side.FIRST
    winning_lines: tuple[Line, ...] | None = field(default=None, compare=False)
    """Found from the stones, unless `play` already knows them."""

    def __post_init__(self) -> None:
        if self.winning_lines is None:
            stones = self.pieces().items()
            lines = {line for at, side in stones for line in self.lines_made_by(side, move_at(at))}
            object.__setattr__(self, "winning_lines", tuple(sorted(lines)))

    def with_pieces(self, pieces: Mapping[Cell, Side], turn: Side) -> Self:
        if outside := [cell for cell in pieces if not on_board(cell)]:
            raise ImpossibleBoardError("a stone is off the 15x15 board").marking(outside)
        stones = bytearray(CELLS)
        for cell, side in pieces.items():
            stones[move_at(cell)] = side + 1
        position = type(self)(self.take_over, bytes(stones), Side(turn))
        require_one_winner(position)
        return position

    @property
    def mode(self) -> Mode:
        return Mode.FIVE

    @property
    def empties(self) -> int:
        return self.stones.count(0)

    @property
    def may_take_over(self) -> bool:
        is_reply = self.take_over and self.turn is Side.SECOND and self.empties == CELLS - 1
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
        if not 0 <= move < CELLS:
            raise IllegalMoveError("that cell is off the board")
        if self.stones[move] and not self.may_take_over:
            raise IllegalMoveError("{cell} is taken", cell=self.move_name(move))
        stones = self.stones[:move] + bytes([self.turn + 1]) + self.stones[move + 1 :]
        lines = tuple(self.lines_made_by(self.turn, move))
        return replace(self, stones=stones, turn=self.turn.other, winning_lines=lines)

    def lines_made_by(self, side: Side, move: Move) -> list[Line]:
        """The lines of five or more that a stone of `side` would make at `move`."""

        def ray(across: int, down: int) -> list[Cell]:
            column, row = cell_of(move)
            cells = []
            while on_board(cell := (column := column + across, row := row + down)):
                if self.stones[move_at(cell)] != side + 1:
                    break
                cells.append(cell)
            return cells

        lines = (
            (*reversed(ray(-across, -down)), cell_of(move), *ray(across, down))
            for across, down in ((1, 0), (0, 1), (1, 1), (1, -1))
        )
        return [line for line in lines if len(line) >= _WINNING_LENGTH]

    def open_windows(self, side: Side, gaps: int) -> Iterator[tuple[Line, list[Cell]]]:
        for line, span in _WINDOWS:
            held = self.stones[span]
            if held.count(side + 1) == len(line) - gaps and held.count(0) == gaps:
                yield line, [cell for cell, stone in zip(line, held, strict=True) if not stone]

    def lines(self, side: Side) -> list[Line]:
        return [line for line in self.winning_lines or () if self._owner(line) is side]

    def _owner(self, line: Line) -> Side:
        return Side(self.stones[move_at(line[0])] - 1)

    def pieces(self) -> dict[Cell, Side]:
        return {cell_of(move): Side(stone - 1) for move, stone in enumerate(self.stones) if stone}

    def landing(self, move: Move) -> Cell:
        return cell_of(move)

    def move_name(self, move: Move) -> str:
        return cell_name(cell_of(move))

    def read_moves(self, text: str) -> list[Move]:
        text = text.lower().lstrip(" \t,;")
        moves, at = [], 0
        while at < len(text):
            name = _CELL_NAME.match(text, at)
            if not name or name[1] not in LETTERS or not 1 <= int(name[2]) <= SIZE:
                word = re.split(r"[\s,;]", text[at:])[0]
                raise NotationError(
                    "{text} is not a cell; cells run from a1 to o15", text=quoted(word)
                )
            moves.append(move_at((LETTERS.index(name[1]), int(name[2]) - 1)))
            at = name.end()
        return moves

    def write_moves(self, moves: list[Move]) -> str:
        return ",".join(map(self.move_name, moves))
