"""Positions of the games where discs fall."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Self

from .bitboard import Layout, layout_of
from .bits import UP, Cell, playable
from .errors import IllegalMoveError, ImpossibleBoardError, NotationError, quoted
from .position import (
    OTHER_SIDE,
    Line,
    Move,
    Outcome,
    Side,
    cell_name,
    require_on_board,
    require_one_winner,
)
from .rules import Rules


@dataclass(frozen=True, slots=True)
class DropPosition:
    """The disc counts need not alternate.

    >>> DropPosition().play(3).turn
    <Side.SECOND: 1>
    """

    rules: Rules = Rules.CLASSIC
    discs: tuple[int, int] = (0, 0)
    """A bitboard for each side."""
    turn: Side = Side.FIRST
    layout: Layout = field(init=False, repr=False, compare=False)
    _outcome: Outcome | None = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        _set_layout(self, layout_of(self.rules))
        _set_outcome(self, self._find_outcome())

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (self.rules, self.discs, self.turn)

    @property
    def own(self) -> int:
        """The discs of the side to move."""
        return self.discs[self.turn]

    @property
    def other(self) -> int:
        return self.discs[1 - self.turn]

    @property
    def empty(self) -> int:
        return self.layout.board ^ self.discs[0] ^ self.discs[1]

    @property
    def empties(self) -> int:
        return self.empty.bit_count()

    @property
    def moves_left(self) -> int:
        return self.empties

    @property
    def disc_count(self) -> int:
        return self.rules.cells - self.empties

    def with_pieces(self, pieces: Mapping[Cell, Side], turn: Side) -> Self:
        require_on_board(pieces, self.rules)
        discs = [0, 0]
        for cell, side in pieces.items():
            discs[side] |= self.layout.bit(cell)
        position = type(self)(self.rules, (discs[0], discs[1]), Side(turn))
        if floating := list(self.layout.cells((discs[0] | discs[1]) & (position.empty << UP))):
            raise ImpossibleBoardError(
                "the disc at {cell} (column {column}) is floating, with an empty cell below it",
                cell=cell_name(floating[0]),
                column=floating[0][0] + 1,
            ).marking(floating)
        if not (self.rules.counts_points or self.rules.pops) and position.score(turn):
            require_one_winner(position)
        return position

    def height(self, column: int) -> int:
        return self.rules.height - (self.empty & self.layout.columns[column]).bit_count()

    def score(self, side: Side) -> int:
        """The number of windows that `side` has filled."""
        return sum(map(int.bit_count, self.layout.line_starts(self.discs[side])))

    def margin(self) -> int:
        """How many lines the side to move is ahead."""
        return self.score(self.turn) - self.score(self.turn.other)

    def outcome(self) -> Outcome | None:
        return self._outcome

    def _find_outcome(self) -> Outcome | None:
        if not self.rules.counts_points:
            for side in (self.turn.other, self.turn):
                if self.layout.has_line(self.discs[side]):
                    return Outcome(side)
        if self.empty:
            return None
        margin = self.margin()
        return Outcome(None if margin == 0 else self.turn if margin > 0 else self.turn.other)

    def legal_moves(self) -> list[Move]:
        if self._outcome:
            return []
        layout, (first, second) = self.layout, self.discs
        return [*layout.columns_in(layout.top_row & ~(first | second))]

    def moves_centre_first(self) -> list[Move]:
        return sorted(self.legal_moves(), key=lambda move: abs(2 * move + 1 - self.rules.width))

    def play(self, move: Move) -> Self:
        if self._outcome:
            raise IllegalMoveError("the game is already over")
        # Agents spend most of their time here, so this skips the constructor, which would look
        # the layout up and look for both sides' lines.
        after, discs, layout = _blank(type(self)), self._after_drop(move), self.layout
        _set_rules(after, self.rules)
        _set_discs(after, discs)
        _set_turn(after, OTHER_SIDE[self.turn])
        _set_layout(after, layout)
        may_end = layout.has_line(discs[self.turn]) or discs[0] | discs[1] == layout.board
        _set_outcome(after, after._find_outcome() if may_end else None)
        return after

    def _after_drop(self, move: Move) -> tuple[int, int]:
        if not 0 <= move < self.rules.width:
            raise IllegalMoveError(
                "there is no column {column}; columns run from 1 to {last}",
                column=move + 1,
                last=self.rules.width,
            )
        layout, (first, second) = self.layout, self.discs
        disc = (first | second) + layout.bottom_row & layout.columns[move]
        if not disc:
            raise IllegalMoveError("column {column} is full", column=move + 1)
        return (first, second | disc) if self.turn else (first | disc, second)

    def threats(self, side: Side) -> int:
        """The empty cells that would give `side` a line."""
        return self.layout.threats(self.discs[side], self.empty)

    def completing_moves(self, side: Side) -> list[Move]:
        """The columns where a disc of `side` would make a line now."""
        landings = playable(self.empty)
        if not self.layout.has_line(self.discs[side] | landings):
            return []
        return [column for column, _ in self.layout.cells(self.threats(side) & landings)]

    def open_windows(self, side: Side, gaps: int) -> Iterator[tuple[Line, list[Cell]]]:
        theirs, empty = self.discs[side.other], self.empty
        for line, mask in self.layout.windows:
            if not mask & theirs and (mask & empty).bit_count() == gaps:
                yield line, list(self.layout.cells(mask & empty))

    def lines(self, side: Side) -> list[Line]:
        return self.layout.lines(self.discs[side])

    def lines_made_by(self, side: Side, move: Move) -> list[Line]:
        cell = self.landing(move)
        lines = self.layout.lines(self.discs[side] | self.layout.bit(cell))
        return [line for line in lines if cell in line]

    def pieces(self) -> dict[Cell, Side]:
        return {cell: side for side in Side for cell in self.layout.cells(self.discs[side])}

    def landing(self, move: Move) -> Cell:
        return move, self.height(move)

    def move_at(self, cell: Cell) -> Move:
        return cell[0]

    def move_name(self, move: Move) -> str:
        return str(move + 1)

    def read_moves(self, text: str) -> list[Move]:
        """Where a column can have two digits, the moves must be written apart."""
        pattern = r"[^\s,;]+" if self.rules.width > 9 else r"draw|p\d|[^\s,;]"
        names, moves = self._moves_by_name(), []
        for word in re.findall(pattern, text, re.IGNORECASE):
            if word.lower() not in names:
                raise NotationError(
                    "{text} is not a column; columns run from 1 to {last}",
                    text=quoted(word),
                    last=self.rules.width,
                )
            moves.append(names[word.lower()])
        return moves

    def _moves_by_name(self) -> dict[str, Move]:
        return {self.move_name(move): move for move in range(self.rules.move_count)}

    def write_moves(self, moves: list[Move]) -> str:
        names = list(map(self.move_name, moves))
        is_apart = self.rules.width > 9 or not all(map(str.isdigit, names))
        return ("," * is_apart).join(names)


_blank = object.__new__
_set_rules, _set_discs, _set_turn, _set_layout, _set_outcome = (
    vars(DropPosition)[name].__set__ for name in ("rules", "discs", "turn", "layout", "_outcome")
)
