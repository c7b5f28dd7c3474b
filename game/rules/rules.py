"""The rules of a game, as a value that every position, save and label carries."""

from dataclasses import dataclass, replace
from typing import ClassVar

from .bits import Cell


@dataclass(frozen=True, slots=True)
class Rules:
    """Its text is its label, which leaves out whatever is usual for the mode.

    >>> print(Rules.POINTS, Rules(3, 3, connect=3, gravity=False), sep="; ")
    points; five 3x3 connect 3
    """

    width: int = 7
    height: int = 6
    connect: int = 4
    """How many pieces make a line."""
    gravity: bool = True
    """Whether a move is a column for the piece to fall down. Otherwise it is any empty cell."""
    counts_points: bool = False
    """Whether each line is a point, and play goes on. Otherwise the first line wins."""
    take_over: bool = False
    """Whether the game's second move may replace the first piece."""

    CLASSIC: ClassVar["Rules"]
    POINTS: ClassVar["Rules"]
    FIVE: ClassVar["Rules"]

    @property
    def mode(self) -> str:
        """The family of games that it belongs to, as `--mode` names it."""
        return "five" if not self.gravity else "points" if self.counts_points else "classic"

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def cells(self) -> int:
        return self.width * self.height

    def has_cell(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def rows_from_top(self) -> range:
        """Where pieces fall, row 0 is at the bottom. Otherwise it is at the top."""
        return range(self.height)[:: -1 if self.gravity else 1]

    def windows(self) -> list[tuple[Cell, ...]]:
        """Every run of cells that could be a line."""
        lines = (
            tuple((column + n * across, row + n * up) for n in range(self.connect))
            for across, up in ((1, 0), (0, 1), (1, 1), (-1, 1))
            for row in range(self.height)
            for column in range(self.width)
        )
        return [line for line in lines if self.has_cell(line[-1])]

    def with_take_over(self, take_over: bool) -> "Rules":
        """Games where pieces fall have no such rule, and stay as they are."""
        return replace(self, take_over=take_over and not self.gravity)

    def __str__(self) -> str:
        usual = MODES[self.mode]
        size = f" {self.width}x{self.height}" * (self.size != usual.size)
        connect = f" connect {self.connect}" * (self.connect != usual.connect)
        return f"{self.mode}{size}{connect}{' take-over' * self.take_over}"


Rules.CLASSIC = Rules()
Rules.POINTS = Rules(counts_points=True)
Rules.FIVE = Rules(15, 15, connect=5, gravity=False)
MODES = {rules.mode: rules for rules in (Rules.CLASSIC, Rules.POINTS, Rules.FIVE)}
"""Each mode's usual rules."""
