"""What a text says, before any mode's rules have been asked whether it is possible."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ..rules import bits, five
from ..rules.bits import Cell
from ..rules.position import Side
from ..rules.rules import Rules


class Size(NamedTuple):
    columns: int
    rows: int

    @property
    def cells(self) -> int:
        return self.columns * self.rows

    def rows_from_top(self) -> range:
        """Where discs fall, rows count from the bottom."""
        return range(self.rows)[:: -1 if self == DROP_SIZE else 1]


DROP_SIZE, FIVE_SIZE = Size(bits.COLUMNS, bits.ROWS), Size(five.SIZE, five.SIZE)
SIZES = (DROP_SIZE, FIVE_SIZE)


def size_of(rules: Rules) -> Size:
    return Size(*rules.size)


class Assumed(Enum):
    TURN = auto()
    """Neither the text nor the counts settle who moves."""
    STATED_TURN = auto()
    """The text says who moves, and the counts disagree."""
    FOUR_ENDS = auto()
    """A board of digits has a four and names no mode, so the game is over."""
    JOINED = auto()
    """Several lines of moves are one game."""
    CLASSIC = auto()
    """A plain move string is `classic`, although another mode was preferred."""
    POINTS = auto()
    """Play goes on past a four."""
    FROM_ZERO = auto()
    """A list has a column 0."""
    MOVE_NUMBERS = auto()
    """The lines begin 1, 2, 3."""
    SKIPPED = auto()
    """The note's text is not part of the position."""
    SCORE = auto()
    """The note's text could be more moves, but is taken as a score or an answer."""
    MOVES = auto()
    """The note's text could be a score, but is taken as more moves."""


class Note(NamedTuple):
    assumed: Assumed
    text: str = ""


Pair = tuple[str, str]
"""The symbols of the first side and the second, in lower case."""


class Diagram(NamedTuple):
    size: Size
    pieces: Mapping[Cell, Side]
    turn: Side
    symbols: Pair | None = None


@dataclass(frozen=True)
class Written:
    """A board, moves, or a board and the moves from it. Moves are columns or cells, not both."""

    board: Diagram | None = None
    columns: tuple[int, ...] = ()
    """As they are written."""
    first_column: int | None = None
    """What the form itself counts from, if it is certain."""
    is_list: bool = False
    """Whether a program printed the columns, so that they may well count from 0."""
    possible_score: str = ""
    """The last of the columns, if they could be a score instead."""
    cells: tuple[Cell, ...] = ()
    mode: Rules | None = None
    take_over: bool = False
    note: Note | None = None
