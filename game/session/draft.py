"""A board being edited. Unlike a position, it may be impossible."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..rules.bits import Cell
from ..rules.position import Position, Side
from ..variants.modes import variant_of
from ..variants.variant import Variant


@dataclass(frozen=True)
class Draft:
    variant: Variant
    pieces: Mapping[Cell, Side]
    turn: Side

    @classmethod
    def of(cls, position: Position) -> "Draft":
        return cls(variant_of(position), position.pieces(), position.turn)

    def painted(self, cell: Cell, side: Side | None) -> "Draft":
        """None rubs the cell out."""
        rest = {each: owner for each, owner in self.pieces.items() if each != cell}
        return replace(self, pieces=rest if side is None else rest | {cell: side})

    def with_likely_turn(self) -> "Draft":
        """The side with fewer pieces moves, or the first if they are level."""
        counts = Counter(self.pieces.values())
        return replace(self, turn=Side(counts[Side.SECOND] < counts[Side.FIRST]))

    def cleared(self) -> "Draft":
        return replace(self, pieces={}, turn=Side.FIRST)

    def mirrored(self) -> "Draft":
        last = self.variant.rules.size[0] - 1
        return replace(
            self, pieces={(last - column, row): side for (column, row), side in self.pieces.items()}
        )

    def swapped(self) -> "Draft":
        """The other colour has every piece, and the move."""
        return replace(
            self,
            pieces={cell: side.other for cell, side in self.pieces.items()},
            turn=self.turn.other,
        )

    def in_variant(self, variant: Variant) -> "Draft":
        """The pieces stay if the board is the same."""
        draft = self if variant.rules.size == self.variant.rules.size else self.cleared()
        return replace(draft, variant=variant)

    def position(self) -> Position:
        """Raises an error that says what is impossible about it."""
        return self.variant.position_from(self.pieces, self.turn)
