"""What the computer played in the games that it lost, so that one line does not win twice."""

from collections.abc import Iterable

from ..rules.position import Move, Position
from .match import Match


class Defeats:
    def __init__(self, matches: Iterable[Match] = ()) -> None:
        self._played: dict[Position, frozenset[Move]] = {}
        for match in matches:
            self.note(match)

    def note(self, match: Match) -> None:
        """Only a human's win over the computer is kept."""
        human, outcome = match.lone_human, match.outcome
        if human is None or not outcome or outcome.winner is not human:
            return
        for position, move in zip(match.positions, match.moves, strict=False):
            if position.turn is not human:
                self._played[position] = self.moves_at(position) | {move}

    def moves_at(self, position: Position) -> frozenset[Move]:
        return self._played.get(position, frozenset())
