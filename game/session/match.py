"""One game between two seats, with a history that can be walked both ways."""

from collections.abc import Iterable

from ..notation.moves import read_game, write_game
from ..players.ladder import only_glances
from ..players.player import HUMAN, Decision, Seat
from ..rules.bits import Cell
from ..rules.position import Move, Outcome, Position, Side
from ..rules.rules import Rules
from ..variants.modes import variant_of
from ..variants.variant import Variant

TWO_HUMANS = (HUMAN, HUMAN)


class Match:
    def __init__(
        self, start: Position, seats: tuple[Seat, Seat], moves: Iterable[Move] = ()
    ) -> None:
        self.seats = seats
        self.helped = False
        """Whether a hint, the analysis, the tree or an undo has been used."""
        self._positions = [start]
        self._history: list[tuple[Move, Decision | None]] = []
        self._ply = 0
        for move in moves:
            self.play(move)

    @property
    def start(self) -> Position:
        return self._positions[0]

    @classmethod
    def written(cls, variant: Variant, text: str, seats: tuple[Seat, Seat] = TWO_HUMANS) -> "Match":
        """The game whose moves are in `text`."""
        start = variant.start_of(text)
        return cls(start, seats, read_game(text, start)[0])

    @property
    def rules(self) -> Rules:
        return self.start.rules

    @property
    def variant(self) -> Variant:
        return variant_of(self.start)

    @property
    def position(self) -> Position:
        return self._positions[self._ply]

    @property
    def positions(self) -> list[Position]:
        """From the start to the present."""
        return self._positions[: self._ply + 1]

    @property
    def moves(self) -> list[Move]:
        return [move for move, _ in self._history[: self._ply]]

    @property
    def decisions(self) -> list[Decision | None]:
        """For each move, what a computer knew when it played it."""
        return [decision for _, decision in self._history[: self._ply]]

    @property
    def last_cell(self) -> Cell | None:
        """Where the latest move landed."""
        before = self._ply - 1
        return self._positions[before].landing(self._history[before][0]) if self._ply else None

    @property
    def move_numbers(self) -> dict[Cell, int]:
        """For each cell that was played in, the latest move to land there."""
        played = enumerate(zip(self.positions, self.moves, strict=False), 1)
        return {position.landing(move): number for number, (position, move) in played}

    def up_to(self, plies: int) -> "Match":
        """A new match with only the first moves of this one."""
        return Match(self.start, self.seats, self.moves[:plies])

    @property
    def outcome(self) -> Outcome | None:
        return self.position.outcome()

    @property
    def seat_to_move(self) -> Seat:
        return self.seats[self.position.turn]

    @property
    def has_human(self) -> bool:
        return HUMAN in self.seats

    @property
    def lone_human(self) -> Side | None:
        """The side that "you" means, in a game against the computer."""
        return Side(self.seats.index(HUMAN)) if self.seats.count(HUMAN) == 1 else None

    @property
    def is_for_a_child(self) -> bool:
        """Whether a person is playing one of the first rungs, which do not look ahead."""
        return self.has_human and any(only_glances(seat, self.variant) for seat in self.seats)

    @property
    def notation(self) -> str:
        return write_game(self.moves, self.start)

    def play(self, move: Move, decision: Decision | None = None) -> None:
        """An illegal move raises IllegalMoveError and changes nothing."""
        after = self.position.play(move)
        self._history[self._ply :] = [(move, decision)]
        self._ply += 1
        self._positions[self._ply :] = [after]

    @property
    def can_redo(self) -> bool:
        return self._ply < len(self._history)

    def undo(self) -> None:
        """Back to a human's last turn, or by one move if only computers play."""
        target = self.undo_target()
        if target is not None:
            self._ply = target

    def redo(self) -> None:
        later = range(self._ply + 1, len(self._history))
        self._ply = next(filter(self._is_stop, later), len(self._history))

    def undo_target(self) -> int | None:
        """How many moves an undo would leave."""
        return next(filter(self._is_stop, reversed(range(self._ply))), None)

    def _is_stop(self, ply: int) -> bool:
        return not self.has_human or self.seats[self._positions[ply].turn] is HUMAN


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
