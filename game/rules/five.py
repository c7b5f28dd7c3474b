"""Positions of the games where stones stay where they are put. Black is the first side."""

import functools
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from string import ascii_lowercase
from typing import Self

from .bits import Cell
from .errors import IllegalMoveError, NotationError, quoted
from .position import Line, Move, Outcome, Side, cell_name, require_on_board, require_one_winner
from .rules import Rules
from .shapes import (
    Foul,
    Shape,
    foul_at,
    has_five_near,
    has_fouls,
    needs_exactly_five,
    shapes_at,
    with_stone,
)

LETTERS = ascii_lowercase
_CELL_NAME = re.compile(r"([a-z]) ?(\d{1,2})(?!\d)[\s,;]*", re.ASCII)


@functools.cache
def _windows(rules: Rules) -> list[tuple[Line, slice, list[Move]]]:
    """Each window, where it lies in a position's `stones`, and the cells just past its ends."""
    windows = []
    for line in rules.windows():
        first, second, *_, last = (row * rules.width + column for column, row in line)
        ends = ((line[0], line[1]), (line[-1], line[-2]))
        past = ((2 * x - inner_x, 2 * y - inner_y) for (x, y), (inner_x, inner_y) in ends)
        flanks = [y * rules.width + x for x, y in filter(rules.has_cell, past)]
        windows.append((line, slice(first, last + 1, second - first), flanks))
    return windows


@functools.lru_cache(64)
def _fouls(rules: Rules, stones: bytes) -> dict[Move, Foul]:
    empty = (move for move, stone in enumerate(stones) if not stone)
    return {move: foul for move in empty if (foul := foul_at(rules, stones, move))}


def _forbidden_error(cell: str, foul: Foul) -> IllegalMoveError:
    if foul == "overline":
        return IllegalMoveError("{cell} is forbidden for Black: an overline", cell=cell)
    if foul == "double-four":
        return IllegalMoveError("{cell} is forbidden for Black: a double four", cell=cell)
    return IllegalMoveError("{cell} is forbidden for Black: a double three", cell=cell)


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
        if not has_fouls(self.rules, self.turn):
            return None if 0 in self.stones else Outcome(None)
        # It is also a draw when Renju forbids Black every empty cell.
        empty = (move for move, stone in enumerate(self.stones) if not stone)
        return Outcome(None) if all(map(self._foul, empty)) else None

    def _foul(self, move: Move) -> Foul | None:
        return foul_at(self.rules, self.stones, move) if has_fouls(self.rules, self.turn) else None

    def forbidden(self) -> dict[Move, Foul]:
        """Empty unless Black is to move in Renju."""
        if self.winning_lines or not has_fouls(self.rules, self.turn):
            return {}
        return dict(_fouls(self.rules, self.stones))

    def shapes_made_by(self, side: Side, move: Move) -> list[Shape]:
        """The fives, fours and open threes that a stone of `side` would make at `move`."""
        return shapes_at(self.rules, self.stones, side, move)

    def legal_moves(self) -> list[Move]:
        if self.winning_lines:
            return []
        if self.may_take_over:
            return list(range(self.rules.cells))
        fouls = self.forbidden()
        return [move for move, stone in enumerate(self.stones) if not stone and move not in fouls]

    def play(self, move: Move) -> Self:
        if self.outcome():
            raise IllegalMoveError("the game is already over")
        if not 0 <= move < self.rules.cells:
            raise IllegalMoveError("that cell is off the board")
        if self.stones[move] and not self.may_take_over:
            raise IllegalMoveError("{cell} is taken", cell=self.move_name(move))
        if foul := self._foul(move):
            raise _forbidden_error(self.move_name(move), foul)
        stones = with_stone(self.stones, self.turn, move)
        may_win = has_five_near(self.rules, stones, self.turn, move)
        lines = tuple(self.lines_made_by(self.turn, move)) if may_win else ()
        return type(self)(self.rules, stones, self.turn.other, lines)

    def lines_made_by(self, side: Side, move: Move) -> list[Line]:
        """The winning lines that a stone of `side` would make at `move`."""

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
        most = self.rules.connect if needs_exactly_five(self.rules, side) else self.rules.cells
        return [line for line in lines if self.rules.connect <= len(line) <= most]

    def open_windows(self, side: Side, gaps: int) -> Iterator[tuple[Line, list[Cell]]]:
        """A window that would become an overline, and so not win, is left out."""
        is_exact = needs_exactly_five(self.rules, side)
        for line, span, flanks in _windows(self.rules):
            held = self.stones[span]
            if held.count(side + 1) != len(line) - gaps or held.count(0) != gaps:
                continue
            if not (is_exact and any(self.stones[move] == side + 1 for move in flanks)):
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
