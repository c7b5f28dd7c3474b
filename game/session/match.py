"""One game between two seats, with a history that can be walked both ways."""

from collections.abc import Iterable
from enum import StrEnum

from ..notation.moves import read_game, write_game
from ..players.ladder import only_glances
from ..players.player import HUMAN, Decision, Seat
from ..players.swap2 import (
    FIRST_STONES,
    MORE_STONES,
    Pick,
    Stage,
    Step,
    opener_is_white,
    stage_after,
)
from ..rules.bits import Cell
from ..rules.errors import IllegalMoveError, UnsupportedError
from ..rules.position import Move, Outcome, Position, Side, is_opening
from ..rules.rules import Rules
from ..variants.modes import variant_of
from ..variants.variant import Variant

TWO_HUMANS = (HUMAN, HUMAN)


class Opening(StrEnum):
    """How a game of five in a row begins."""

    FREE = "free"
    TAKE_OVER = "take-over"
    SWAP2 = "swap2"


class Match:
    """Its history is of steps: the moves, and Swap2's picks."""

    def __init__(
        self,
        start: Position,
        seats: tuple[Seat, Seat],
        moves: Iterable[Step] = (),
        *,
        swap2: bool = False,
    ) -> None:
        if swap2 and (start.rules.gravity or start.rules.take_over or not is_opening(start)):
            raise UnsupportedError("Swap2 needs five in a row's empty board, with no take-over")
        self.seats, self.swap2 = seats, swap2
        """Seats go by side. In Swap2 the opener has the first, until a pick changes them over."""
        self.helped = False
        """Whether a hint, the analysis, the tree or an undo has been used."""
        self.resigned: Side | None = None
        self._positions = [start]
        self._history: list[tuple[Step, Decision | None]] = []
        self._taken = 0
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
        return self._positions[self._taken]

    @property
    def steps(self) -> list[Step]:
        return [step for step, _ in self._history[: self._taken]]

    def _played(self) -> list[tuple[Position, Move, Decision | None]]:
        """Each move, with the position before it."""
        taken = zip(self._positions, self._history[: self._taken], strict=False)
        return [(at, step, known) for at, (step, known) in taken if not isinstance(step, Pick)]

    @property
    def positions(self) -> list[Position]:
        """From the start to the present."""
        return [*(position for position, _, _ in self._played()), self.position]

    @property
    def moves(self) -> list[Move]:
        return [move for _, move, _ in self._played()]

    @property
    def decisions(self) -> list[Decision | None]:
        """For each move, what a computer knew when it played it."""
        return [decision for _, _, decision in self._played()]

    @property
    def picks(self) -> list[Pick]:
        return [step for step in self.steps if isinstance(step, Pick)]

    @property
    def stage(self) -> Stage | None:
        """What Swap2 asks for, until the colours are settled."""
        return stage_after(self.steps) if self.swap2 else None

    @property
    def is_swapped(self) -> bool:
        return opener_is_white(self.steps)

    @property
    def opening_stones(self) -> int:
        """How many of the moves were placed in Swap2, before anybody had a colour."""
        wanted = (FIRST_STONES + MORE_STONES * (Pick.ADD_TWO in self.picks)) * self.swap2
        return min(wanted, len(self.moves))

    def after_opening(self) -> "Match":
        """A copy that starts from Swap2's stones."""
        stones = self.opening_stones
        return Match(self.positions[stones], self.seats, self.moves[stones:])

    @property
    def last_cell(self) -> Cell | None:
        """Where the latest move landed."""
        return next((at.landing(move) for at, move, _ in reversed(self._played())), None)

    @property
    def move_numbers(self) -> dict[Cell, int]:
        """For each cell that was played in, the latest move to land there."""
        played = enumerate(zip(self.positions, self.moves, strict=False), 1)
        return {position.landing(move): number for number, (position, move) in played}

    def up_to(self, plies: int) -> "Match":
        """A new match with only the first moves of this one, and the colours as they are now."""
        return Match(self.start, self.seats, self.moves[:plies])

    @property
    def outcome(self) -> Outcome | None:
        return self.position.outcome() if self.resigned is None else Outcome(self.resigned.other)

    @property
    def side_to_act(self) -> Side:
        """The side to move, but in Swap2's opening a player places stones of both colours."""
        return self._side_to_act(self._taken)

    @property
    def seat_to_move(self) -> Seat:
        return self.seats[self.side_to_act]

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

    def play(self, step: Step, decision: Decision | None = None) -> None:
        """An illegal step raises IllegalMoveError and changes nothing."""
        picks = stage.picks if (stage := self.stage) else ()
        if picks and step not in picks:
            raise IllegalMoveError("pick a colour first")
        if not picks and isinstance(step, str):
            raise IllegalMoveError("there is no colour to pick now")
        after = self.position if isinstance(step, str) else self.position.play(step)
        self._history[self._taken :] = [(Pick(step) if isinstance(step, str) else step, decision)]
        self._positions[self._taken + 1 :] = [after]
        self._go_to(self._taken + 1)

    def _go_to(self, taken: int) -> None:
        was_swapped, self._taken, self.resigned = self.is_swapped, taken, None
        if self.is_swapped != was_swapped:
            self.seats = self.seats[::-1]

    @property
    def can_redo(self) -> bool:
        return self._taken < len(self._history)

    def undo(self, side: Side | None = None) -> None:
        """Back to that side's or any human's last turn, or by one step if only computers play."""
        target = self.undo_target(side)
        if target is not None:
            self._go_to(target)

    def redo(self) -> None:
        later = range(self._taken + 1, len(self._history))
        self._go_to(next(filter(self._is_stop, later), len(self._history)))

    def undo_target(self, side: Side | None = None) -> int | None:
        """How many steps an undo would leave."""
        stops = filter(self._is_stop, reversed(range(self._taken)))
        return next((each for each in stops if side in (None, self._side_to_act(each))), None)

    def _is_stop(self, taken: int) -> bool:
        return not self.has_human or self.seats[self._side_to_act(taken)] is HUMAN

    def _side_to_act(self, taken: int) -> Side:
        """Whose turn it is after that many steps, as the seats are now."""
        steps = [step for step, _ in self._history[:taken]]
        if self.swap2 and (stage := stage_after(steps)):
            return Side(stage.is_openers == self.is_swapped)
        return Side(self._positions[taken].turn ^ (opener_is_white(steps) != self.is_swapped))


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
