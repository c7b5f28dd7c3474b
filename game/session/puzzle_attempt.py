"""One go at an exercise: a game in which the human plays only right moves."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ..coach.course import Drill, Line
from ..coach.puzzles import Puzzle
from ..coach.steps import Step
from ..coach.tasks import Fault, Marking, mark, mark_one
from ..engine.control import Control
from ..players.perfect import PERFECT
from ..players.player import HUMAN, Decision, Seat, Turn
from ..players.thinker import Request, Thinker
from ..rules.errors import IllegalMoveError
from ..rules.position import Move
from ..variants.variant import Variant
from .host import Event, Host
from .match import Match
from .series import Series

Exercise = Puzzle | Step | Line | Drill


@dataclass(eq=False)
class _Replies:
    """Defends along a line that is known: one of the repertoire's, or a proof's."""

    first_ply: int
    """How many pieces the exercise begins with."""
    moves: tuple[Move, ...] = ()
    """By both sides, from there."""

    def check(self, variant: Variant) -> None:
        """It plays any game."""

    def search_depth(self, variant: Variant) -> int:
        return 0

    def decide(self, turn: Turn) -> Decision:
        return Decision(self.moves[len(turn.position.pieces()) - self.first_ply], "book")


class Attempt:
    """The caller updates `host` for the defence, as in any game."""

    def __init__(self, exercise: Exercise) -> None:
        start = exercise.position
        self.exercise, self.solver = exercise, start.turn
        self.is_clean = True
        """False once a wrong move has been tried. The caller clears it if it shows the answer."""
        self._line = _Replies(
            len(start.pieces()), exercise.moves if isinstance(exercise, Line) else ()
        )
        defence = PERFECT if start.rules.gravity and not self._line.moves else self._line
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
        elif not self._marking and (line := self._line.moves[self.host.ply :]):
            self._marking = Marking([line[0]], {}, {line[0]: line})
        elif not self._marking:
            self._ask(thinker, partial(mark, self.host.match.position, self._task))
        return self._marking.right if self._marking else None

    def is_marked(self, move: Move, thinker: Thinker) -> bool:
        """Whether it is known to be right or wrong. If not, this sets about it."""
        if (known := self._marking) and move not in (*known.right, *known.faults):
            self._ask(thinker, partial(mark_one, self.host.match.position, move, known))
        return self._marking is not None and move in (*self._marking.right, *self._marking.faults)

    def _ask(self, thinker: Thinker, work: Callable[[Control], Marking]) -> None:
        # The thinker drops a request when it is asked for something else.
        if not self._request or self._request.control.cancelled:
            self._request = thinker.ask(work)
        if marking := self._request.take():
            self._marking, self._request = marking, None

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
        if move in self._marking.lines:
            self._line.moves = (*self.host.match.moves, *self._marking.lines[move])
        self.host.play(move)

    def _changed(self, event: Event) -> None:
        self._request = self._marking = None
        self.host.paused = self.is_done
