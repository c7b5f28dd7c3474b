"""Judges each move of a game against perfect play."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from game.coach.analysis import best_moves, estimates
from game.engine.control import Control
from game.engine.solver.oracle import Oracle
from game.rules.errors import UnsupportedError
from game.rules.position import Move, Position, Side
from game.variants.modes import NO_PROOFS, solvable, variant_of

# Earlier `points` positions can take the solver a while, so they get an estimate first.
_ESTIMATE_BELOW_DISCS = 13


class Label(StrEnum):
    BEST = "best"
    GOOD = "good"
    """The same outcome, but slower or narrower."""
    MISTAKE = "mistake"
    """A win became a draw, or a draw a loss."""
    BLUNDER = "blunder"
    """A win became a loss."""


_CREDIT = {Label.BEST: 100, Label.GOOD: 75, Label.MISTAKE: 25, Label.BLUNDER: 0}


class Judgement(NamedTuple):
    best: list[Move]
    label: Label
    scores: tuple[int, int] | None = None
    """The mover's exact score before and after the move. None for an estimate."""

    @property
    def proven(self) -> bool:
        return self.scores is not None


def label_for(before: int, after: int) -> Label:
    if after == before:
        return Label.BEST
    steps_down = (before > 0) - (before < 0) - (after > 0) + (after < 0)
    return (Label.GOOD, Label.MISTAKE, Label.BLUNDER)[steps_down]


class Review:
    """Fills in while `run` works, and may be read from another thread meanwhile."""

    def __init__(self, positions: Sequence[Position], moves: Sequence[Move]) -> None:
        """`positions` run from the start to the one after the last move."""
        self.variant = variant_of(positions[0])
        if not self.variant.has_proofs:
            raise UnsupportedError(
                "a review needs proofs, and {reason}", reason=UnsupportedError(NO_PROOFS)
            )
        self.positions, self.moves = [solvable(each) for each in positions], list(moves)
        self.judgements: list[Judgement | None] = [None] * len(self.moves)

    @property
    def unproven(self) -> int:
        return sum(not (each and each.proven) for each in self.judgements)

    def run(self, oracle: Oracle, control: Control, seconds: float | None = None) -> None:
        """Last move first, because its proofs shorten the earlier ones."""
        for ply, position in enumerate(self.positions[:-1]):
            if self.variant.counts_points and position.disc_count < _ESTIMATE_BELOW_DISCS:
                self._estimate(ply, control)
        with control.budget(seconds):
            for ply in reversed(range(len(self.moves))):
                self._prove(ply, oracle, control)
        for ply, position in enumerate(self.positions[:-1]):
            replies = [position.play(move) for move in position.legal_moves()]
            if all(oracle.book_entry(reply) for reply in replies):
                self._prove(ply, oracle, control)
            self._estimate(ply, control)

    def _estimate(self, ply: int, control: Control) -> None:
        if not self.judgements[ply]:
            best = best_moves(estimates(self.positions[ply], control))
            # Only a proof may call a move a mistake.
            self.judgements[ply] = Judgement(
                best, Label.BEST if self.moves[ply] in best else Label.GOOD
            )

    def _prove(self, ply: int, oracle: Oracle, control: Control) -> None:
        if (judged := self.judgements[ply]) and judged.proven:
            return
        position, following = self.positions[ply], self.judgements[ply + 1 : ply + 2]
        if following and following[0] and following[0].scores:
            after = -following[0].scores[0]
        else:
            after = -oracle.score(self.positions[ply + 1], control)
        score, best = after, [self.moves[ply]]
        for move in position.legal_moves():
            if move != self.moves[ply] and oracle.keeps(position, move, score, control):
                worth = -oracle.score(position.play(move), control, ceiling=-score)
                score, best = worth, [*best, move] if worth == score else [move]
        self.judgements[ply] = Judgement(sorted(best), label_for(score, after), (score, after))

    def accuracy(self, side: Side) -> int | None:
        """The mean credit, out of 100, of that side's proven moves."""
        credits = [
            _CREDIT[judgement.label]
            for judgement, position in zip(self.judgements, self.positions, strict=False)
            if judgement and judgement.proven and position.turn is side
        ]
        return round(sum(credits) / len(credits)) if credits else None

    @property
    def is_over(self) -> bool:
        return self.positions[-1].outcome() is not None

    def deciding_ply(self) -> int | None:
        """The last move that changed the outcome, once every move after it is proven."""
        for ply, judgement in reversed(list(enumerate(self.judgements))):
            if not judgement or not judgement.proven:
                return None
            if judgement.label in (Label.MISTAKE, Label.BLUNDER):
                return ply
        return None
