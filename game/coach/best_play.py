"""Lines of best play, chosen to reach a plain proof soon.

A score stays the same along best play and only changes sign with the turn, so each step asks
the analyser just whether a move keeps it.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..engine.control import Control
from ..engine.scores import moves_to_win
from ..rules.errors import NoProofError
from ..rules.position import Move, Position, urgent_moves
from ..variants.modes import variant_of
from .follow_up import follow_up, hold, obstacles
from .threats import Win, quick_win, trap

_LINES_FOLLOWED = 6
_REPLIES_FOLLOWED = 2
# With fewer discs, looking for a second best reply is slow and a proof is still far off.
_MORE_REPLIES_FROM = 14
# A draw has many lines of best play, so one that is longer than a picture shows little.
_MOVES_TO_A_HOLD = 3
SHORT_WIN = 3
"""A win in this many moves is easier to see played out than as a follow-up."""
# With pops, a line that comes back to an earlier position can lose the score that it started with.
_OUT_OF_REACH = "this position is too hard to prove"

_Branch = tuple[tuple[Move, ...], Position]


class BestPlay:
    def __init__(self, control: Control) -> None:
        self._control = control
        self._answers: dict[tuple[Position, int], bool] = {}

    def keeps(self, position: Position, move: Move, score: int) -> bool:
        self._control.check()
        question = position.play(move), score
        if question not in self._answers:
            analyser = variant_of(position).analyser
            self._answers[question] = analyser.keeps(position, move, score, self._control)
        return self._answers[question]

    def moves(self, position: Position, score: int) -> Iterator[Move]:
        """The moves worth at least `score`: lines and blocks first, then from the centre out."""
        urgent = urgent_moves(position)
        for move in sorted(position.moves_centre_first(), key=lambda move: move not in urgent):
            if self.keeps(position, move, score):
                yield move

    def move(self, position: Position, score: int) -> Move:
        """A best move, given the position's exact score."""
        for move in self.moves(position, score):
            return move
        raise NoProofError(_OUT_OF_REACH)

    def line(self, position: Position, score: int, start: Sequence[Move]) -> list[Move]:
        """Best play to the end of the game, after `start[0]`, which is worth `score`.

        It follows the rest of `start` for as long as that is best play.
        """
        line, ahead = [start[0]], list(start[1:])
        while not (position := position.play(line[-1])).outcome():
            score = -score
            if not ahead or not self.keeps(position, ahead[0], score):
                ahead = [self.move(position, score)]
            line.append(ahead.pop(0))
        return line

    def win(self, position: Position, score: int, first: Sequence[Move] = ()) -> Win:
        """How the side to move wins a race. `first` limits it to moves worth just `score`.

        The loser always plays a best move. So does the winner, except for a last move into a
        follow-up, which may be slower than the quickest win but is far easier to see.
        """
        branches: list[_Branch] = [((), position)]
        while branches:
            for lead, here in branches:
                if win := _plain_win(here, score, () if lead else first):
                    return replace(win, lead=lead + win.lead)
            branches = self._grown(branches, score, first)
        raise NoProofError(_OUT_OF_REACH)

    def quickest_win(self, position: Position) -> Win:
        """As `win`, for a won position whose score is not yet known."""
        return self.win(position, variant_of(position).analyser.score(position, self._control))

    def hold(self, position: Position, first: Sequence[Move] = ()) -> Win | None:
        """How the side to move keeps a drawn race, if a few moves reach a plain proof of that."""
        branches: list[_Branch] = [((), position)]
        for count in range(_MOVES_TO_A_HOLD):
            branches = self._grown(branches, 0, first) if count else branches
            for lead, here in branches:
                for move in first if first and not lead else here.moves_centre_first():
                    if not here.outcome() and (proof := hold(here.play(move))):
                        return Win(position.turn, (*lead, move), proof)
        return None

    def _grown(self, branches: list[_Branch], score: int, first: Sequence[Move]) -> list[_Branch]:
        """The branches after a best move and a best reply, the nearest to a follow-up first."""
        options = [
            (lead, here, move)
            for lead, here in branches
            for move in (first if first and not lead else here.moves_centre_first())
        ]
        options.sort(key=lambda each: obstacles(each[1].play(each[2])))
        grown: dict[Position, tuple[Move, ...]] = {}
        for lead, here, move in options:
            if len(grown) >= _LINES_FOLLOWED:
                break
            if self.keeps(here, move, score) and not (after := here.play(move)).outcome():
                count = _REPLIES_FOLLOWED if len(after.pieces()) >= _MORE_REPLIES_FROM else 1
                for reply in itertools.islice(self.moves(after, -score), count):
                    grown.setdefault(after.play(reply), (*lead, move, reply))
        return [(lead, here) for here, lead in grown.items()]


def _plain_win(position: Position, score: int, among: Sequence[Move]) -> Win | None:
    """A move that makes a pattern or starts a forcing run. Such a move needs no solver."""
    left, moves = moves_to_win(position, score), among or position.moves_centre_first()
    run = quick_win(position, moves)
    # A run that is slower than the quickest win is not best play.
    if run and run.winners_moves <= max(left - 1, 1):
        return run
    for move in moves:
        after = position.play(move)
        if proof := trap(after) if left <= SHORT_WIN else follow_up(after):
            return Win(position.turn, (move,), proof)
    return None
