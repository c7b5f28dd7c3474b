"""A position with every line that has been tried from it."""

from collections.abc import Iterable

from ..rules.position import Move, Position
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
