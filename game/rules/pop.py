"""Pop Out: a player may drop a disc, or take their own out of the bottom row."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Self

from .bits import UP, Cell
from .drop import DropPosition
from .errors import IllegalMoveError
from .position import Line, Move, Outcome, Side, is_pop
from .rules import Rules

LONGEST_GAME = 100_000
"""Discs come and go, so scores count down from this number of moves, and not from the cells."""


@dataclass(frozen=True, slots=True)
class PopPosition(DropPosition):
    """The pop of a column is the width plus that column. The move after the pops takes the draw.

    A pop that makes lines for both sides wins. A position that comes up a third time is a draw.

    >>> position = PopPosition().play(3).play(3)
    >>> [position.move_name(move) for move in position.legal_moves()[-2:]]
    ['7', 'p4']
    """

    rules: Rules = Rules.POPOUT
    is_drawn: bool = False
    """By repetition, or because the draw was taken."""
    earlier: tuple[tuple[int, int], ...] = field(default=(), repr=False, compare=False)
    """The discs before each move of the game."""

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (self.rules, self.discs, self.turn, self.is_drawn, self.earlier)

    @property
    def moves_left(self) -> int:
        return LONGEST_GAME - len(self.earlier)

    @property
    def draw_move(self) -> Move:
        """Open only to the side that faces a full board."""
        return 2 * self.rules.width

    def pops(self, side: Side) -> list[Move]:
        width, bottom = self.rules.width, self.discs[side] & self.layout.bottom_row
        return [width + column for column in self.layout.columns_in(bottom)]

    def seen_twice(self) -> list[tuple[int, int]]:
        """The boards that would draw the game if they came up again."""
        boards = [*self.earlier, self.discs]
        return [board for board, count in Counter(boards).items() if count > 1]

    def _find_outcome(self) -> Outcome | None:
        for side in (self.turn.other, self.turn):
            if self.layout.has_line(self.discs[side]):
                return Outcome(side)
        is_stuck = not (self.empty or self.pops(self.turn))
        return Outcome(None) if self.is_drawn or is_stuck else None

    def legal_moves(self) -> list[Move]:
        if self.outcome():
            return []
        drops = DropPosition.legal_moves(self)
        return [*drops, *self.pops(self.turn), *([] if drops else [self.draw_move])]

    def moves_centre_first(self) -> list[Move]:
        """The drops, and then the pops."""
        width = self.rules.width
        return sorted(
            self.legal_moves(),
            key=lambda move: (move // width, abs(2 * (move % width) + 1 - width)),
        )

    def play(self, move: Move) -> Self:
        if self.outcome():
            raise IllegalMoveError("the game is already over")
        if move == self.draw_move:
            if self.empty:
                raise IllegalMoveError("the draw can be taken only when the board is full")
            discs = self.discs
        elif not is_pop(self, move):
            discs = self._after_drop(move)
        elif move in self.pops(self.turn):
            discs = self._after_pop(move)
        else:
            raise IllegalMoveError(
                "the bottom disc of column {column} is not yours to pop",
                column=move - self.rules.width + 1,
            )
        # The number of discs changes with every move, so equal boards have the same side to move.
        is_drawn = move == self.draw_move or self.earlier.count(discs) >= 2
        return type(self)(self.rules, discs, self.turn.other, is_drawn, (*self.earlier, self.discs))

    def _after_pop(self, move: Move) -> tuple[int, int]:
        column = self.layout.columns[move - self.rules.width]
        first, second = (each & ~column | (each & column) >> UP & column for each in self.discs)
        return first, second

    def completing_moves(self, side: Side) -> list[Move]:
        pops = [move for move in self.pops(side) if self.lines_made_by(side, move)]
        return DropPosition.completing_moves(self, side) + pops

    def lines_made_by(self, side: Side, move: Move) -> list[Line]:
        if move < self.rules.width:
            return DropPosition.lines_made_by(self, side, move)
        return self.layout.lines(self._after_pop(move)[side]) if move in self.pops(side) else []

    def landing(self, move: Move) -> Cell:
        return (
            DropPosition.landing(self, move)
            if move < self.rules.width
            else (move % self.rules.width, 0)
        )

    def move_name(self, move: Move) -> str:
        if move == self.draw_move:
            return "draw"
        return f"p{move - self.rules.width + 1}" if is_pop(self, move) else str(move + 1)
