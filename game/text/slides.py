"""A diagram with its words, and what the coach's sentences have in common."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from ..coach.diagram import Diagram, adds_piece
from ..rules.bits import Cell
from ..rules.position import Move, Position, Side, is_pop
from .coach import listed, short_name
from .phrases import Phrase, Plural, Wording

Names = tuple[str, str]
"""What the first and the second side are called."""
MOST_GHOSTS = 6
_COLUMN = Phrase("column {column}", sense="the coach's {move} and {Move}")
_POP = Phrase("a pop in column {column}", sense="the coach's {move} and {Move}")
_Mark = TypeVar("_Mark")


class Slide(NamedTuple):
    diagram: Diagram
    text: str


def move_words(position: Position, move: Move) -> dict[str, str]:
    """The values of {move} and {Move}: such as "column 4", "a pop in column 4" or "H8"."""
    words = short_name(position, move)
    if is_pop(position, move):
        words = _POP(column=position.landing(move)[0] + 1)
    elif position.rules.gravity and adds_piece(position, move):
        words = _COLUMN(column=words)
    return {"move": words, "Move": words[:1].upper() + words[1:]}


@dataclass(frozen=True)
class Speaker:
    """Fills in a sentence about `side`: its {name}, its {rival}, a {move} or {Move}, and {four}."""

    position: Position
    names: Names
    side: Side

    def __call__(
        self,
        wording: Wording | Phrase | Plural,
        move: Move | None = None,
        n: int = 0,
        **values: object,
    ) -> str:
        if isinstance(wording, Wording):
            if wording.pop and move is not None and is_pop(self.position, move):
                return self(wording.pop, move, n, column=self.position.landing(move)[0] + 1)
            wording = wording.under(self.position.rules)
        values |= {"name": self.names[self.side], "rival": self.names[self.side.other]}
        if move is not None:
            values |= move_words(self.position, move)
        return wording(n=n, connect=self.position.rules.connect, **values)

    def places(self, cells: Iterable[Cell]) -> str:
        """Such as "3 or 7", or "H8 or H13"."""
        return listed(self.position, sorted(set(map(self.position.move_at, cells))))


def sided(marks: Iterable[_Mark], side: Side) -> tuple[tuple[_Mark, Side], ...]:
    return tuple((mark, side) for mark in marks)
