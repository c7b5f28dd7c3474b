"""One go at an exercise: a game in which the human plays only right moves."""

from dataclasses import dataclass

from ..coach.course import Drill, Line
from ..coach.puzzles import Puzzle
from ..coach.steps import Step
from ..coach.tasks import Fault, Marking, mark
from ..players.perfect import PERFECT
from ..players.player import HUMAN, Decision, Seat, Turn
from ..players.thinker import Request, Thinker
from ..rules.errors import IllegalMoveError
from ..rules.position import Move
from ..variants.analyser import solvable
from ..variants.variant import Variant
from .host import Event, Host
from .match import Match
from .series import Series

Exercise = Puzzle | Step | Line | Drill


@dataclass(frozen=True)
class _Replies:
    """Plays the second player's moves of a line, all of which are among Perfect's."""

    line: Line

    def check(self, variant: Variant) -> None:
        PERFECT.check(variant)

    def search_depth(self, variant: Variant) -> int:
        return 0

    def decide(self, turn: Turn) -> Decision:
        return Decision(self.line.moves[len(turn.position.pieces())], "book")


class Attempt:
    """The caller updates `host` for the defence, as in any game."""

    def __init__(self, exercise: Exercise) -> None:
        start = exercise.position
        self.exercise, self.solver = exercise, start.turn
        self.is_clean = True
        """False once a wrong move has been tried. The caller clears it if it shows the answer."""
        defence = _Replies(exercise) if isinstance(exercise, Line) else PERFECT
        seats: tuple[Seat, Seat] = (defence, HUMAN) if self.solver else (HUMAN, defence)
        self.host = Host(Series(Match(start, seats)))
        self.host.subscribe(self._changed)
        self._task = exercise.task
        self._request: Request[Marking] | None = None
        self._marking: Marking | None = None

    @property
    def is_done(self) -> bool:
        match, enough = self.host.match, self._task.moves
        return bool(match.outcome) or (enough is not None and len(match.moves) >= 2 * enough - 1)

    def interrupt(self) -> None:
        """Stop any search. The next call that needs it begins it again."""
        if self._request:
            self._request.control.cancel()
        self._request = None
        self.host.interrupt()

    def right_moves(self, thinker: Thinker) -> list[Move] | None:
        """None while they are being worked out, when it is not the human's turn, and once done."""
        if self.is_done or not self.host.humans_turn:
            return None
        if not self._marking and isinstance(self.exercise, Line):
            right, legal = (
                self.exercise.moves[self.host.ply],
                self.host.match.position.legal_moves(),
            )
            self._marking = Marking([right], {m: Fault.NOT_ASKED for m in legal if m != right})
        elif not self._marking:
            # The thinker drops a request when it is asked for something else.
            if not self._request or self._request.control.cancelled:
                position, task = solvable(self.host.match.position), self._task
                self._request = thinker.ask(lambda control: mark(position, task, control))
            self._marking = self._request.take()
        return self._marking.right if self._marking else None

    def fault(self, move: Move) -> Fault:
        """For a legal move that was tried and is not among `right_moves`."""
        if not self._marking or move not in self._marking.faults:
            raise IllegalMoveError("column {column} is not known to be wrong", column=move + 1)
        self.is_clean = False
        return self._marking.faults[move]

    def play(self, move: Move) -> None:
        """One of `right_moves`. Any other raises IllegalMoveError and changes nothing."""
        if not self._marking or move not in self._marking.right:
            raise IllegalMoveError("column {column} is not known to be right", column=move + 1)
        self.host.play(move)

    def _changed(self, event: Event) -> None:
        self._request = self._marking = None
        self.host.paused = self.is_done
