"""A diagram with its words, and what the coach's sentences have in common."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from ..coach.diagram import Diagram
from ..rules import five
from ..rules.bits import Cell
from ..rules.position import Move, Position, Side
from .coach import listed
from .phrases import Phrase, Plural

Names = tuple[str, str]
"""What the first and the second side are called."""
MOST_GHOSTS = 6
_COLUMN = Phrase("column {column}", sense="the coach's {move} and {Move}")
_Mark = TypeVar("_Mark")


class Slide(NamedTuple):
    diagram: Diagram
    text: str


class Wording(NamedTuple):
    """One thought, for the 7x6 board and for five in a row."""

    discs: Phrase | Plural
    stones: Phrase | Plural | None = None


@dataclass(frozen=True)
class Speaker:
    """Fills in a sentence about `side`: its {name}, its {rival}, and a {move} or {Move}."""

    position: Position
    names: Names
    side: Side

    @property
    def on_stones(self) -> bool:
        return not self.position.rules.gravity

    def __call__(
        self,
        wording: Wording | Phrase | Plural,
        move: Move | None = None,
        n: int = 0,
        **values: object,
    ) -> str:
        if isinstance(wording, Wording):
            wording = (self.on_stones and wording.stones) or wording.discs
        values |= {"name": self.names[self.side], "rival": self.names[self.side.other]}
        if move is not None:
            place = listed(self.position, [move])
            place = place if self.on_stones else _COLUMN(column=place)
            values |= {"move": place, "Move": place[:1].upper() + place[1:]}
        return wording(n=n, **values)

    def places(self, cells: Iterable[Cell]) -> str:
        """Such as "3 or 7", or "H8 or H13"."""
        moves = {five.move_at(cell) if self.on_stones else cell[0] for cell in cells}
        return listed(self.position, sorted(moves))


def sided(marks: Iterable[_Mark], side: Side) -> tuple[tuple[_Mark, Side], ...]:
    return tuple((mark, side) for mark in marks)
