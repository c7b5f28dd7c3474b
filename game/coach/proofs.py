"""Plain proofs: pictures that show a win to a person, with no search behind them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from ..rules.bits import Cell
from ..rules.position import Line, Move, Side


class Pattern(StrEnum):
    FOUR = "four"
    DOUBLE_THREAT = "double-threat"
    STACKED_THREATS = "stacked-threats"
    ZUGZWANG = "zugzwang"
    FOLLOW_UP = "follow-up"


@dataclass(frozen=True)
class Proof:
    """Why the side that has just moved wins."""

    pattern: Pattern
    lines: tuple[Line, ...]
    """The winner's fours, made or to come."""
    threats: tuple[Cell, ...] = ()
    """The empty cells that complete them."""
    owned: Mapping[Cell, Side] = field(default_factory=dict)
    """In a follow-up, who gets each cell that can be reached before the game ends."""
    pairs: tuple[tuple[Cell, Cell], ...] = ()
    """In a follow-up, cells where the answer to one is the other, and not the cell on top."""

    @property
    def is_open_line(self) -> bool:
        """Whether the two threats are the two ends of one unbroken line."""
        if self.pattern is not Pattern.DOUBLE_THREAT or len(self.lines) != 2:
            return False
        first, second = (set(line) - set(self.threats) for line in self.lines)
        return first == second


@dataclass(frozen=True)
class Win:
    """A few moves of best play, and then a plain proof."""

    winner: Side
    lead: tuple[Move, ...]
    """It ends with the winner's move that makes the proof hold, which need not be the quickest."""
    proof: Proof
    forced: int = 0
    """If it ends in a forcing run, how many moves of `lead`, by both sides, that takes."""

    @property
    def winners_moves(self) -> int:
        return (len(self.lead) + 1) // 2
