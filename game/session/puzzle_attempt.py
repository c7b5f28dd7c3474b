"""One go at a puzzle: a session in which the human may play only moves that still win."""

from collections.abc import Callable

from game.coach.puzzles import Puzzle
from game.engine.solver.oracle import shared_oracle
from game.players.perfect import PERFECT
from game.players.player import HUMAN, Seat
from game.players.thinker import Request, Thinker
from game.rules.position import Move
from game.session.match import Match
from game.session.series import Series
from game.session.session import Change, Session
from game.variants.modes import solvable


class PuzzleAttempt:
    def __init__(self, puzzle: Puzzle, on_change: Callable[[Change], None]) -> None:
        self.puzzle, self.solver = puzzle, puzzle.position.turn
        seats: tuple[Seat, Seat] = (PERFECT, HUMAN) if self.solver else (HUMAN, PERFECT)
        self.session = Session(Series(Match(puzzle.position, seats)), on_change=on_change)
        self._request: Request[list[Move]] | None = None

    def interrupt(self) -> None:
        self._request = None
        self.session.interrupt()

    def winning_moves(self, thinker: Thinker) -> list[Move] | None:
        """None while they are being worked out, and when it is not the human's turn."""
        if not self.session.humans_turn:
            return None
        position, wanted = solvable(self.session.match.position), self.puzzle.score_to_keep
        self._request = self._request or thinker.ask(
            lambda control: [
                move
                for move in position.legal_moves()
                if shared_oracle().keeps(position, move, wanted, control)
            ]
        )
        return self._request.take()

    def play(self, move: Move) -> None:
        self._request = None
        self.session.play(move)
