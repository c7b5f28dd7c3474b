"""The analysis board: a position with every line tried from it, and a board being edited."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from ..rules.bits import Cell
from ..rules.position import Move, Position, Side
from ..variants.modes import variant_of
from ..variants.variant import Variant
from .match import TWO_HUMANS, Match

_Moves = tuple[Move, ...]


class Study:
    def __init__(self, start: Position, moves: Iterable[Move] = ()) -> None:
        self.match = Match(start, TWO_HUMANS)
        """From the start to the position on the board."""
        self._tried: dict[_Moves, list[Move]] = {}
        self._latest: dict[_Moves, Move] = {}
        for move in moves:
            self.play(move)

    @property
    def branches(self) -> list[Move]:
        """The moves that were tried from here, oldest first."""
        return self._tried.get(tuple(self.match.moves), [])

    def play(self, move: Move) -> None:
        """A move that differs from the last one tried here begins a variation."""
        here = tuple(self.match.moves)
        self.match.play(move)
        self._latest[here] = move
        if move not in self._tried.setdefault(here, []):
            self._tried[here].append(move)

    def back(self) -> None:
        self.match.undo()

    def forward(self) -> None:
        """Along the line that was last followed."""
        if self.branches:
            self.play(self._latest[tuple(self.match.moves)])

    def back_to_fork(self) -> None:
        """To the latest position where lines part, or else to the start."""
        self.back()
        while self.match.moves and len(self.branches) < 2:
            self.back()

    def in_variant(self, variant: Variant) -> "Study":
        """The present line under other rules for the same board, if they allow it."""
        if variant is self.match.variant:
            return self
        return Study(
            variant.position_from(self.match.start.pieces(), self.match.start.turn),
            self.match.moves,
        )

    @property
    def has_fork(self) -> bool:
        """Whether another line parts from this one."""
        moves = tuple(self.match.moves)
        return any(len(self._tried[moves[:ply]]) > 1 for ply in range(len(moves)))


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
