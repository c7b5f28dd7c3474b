"""Judges each move of a game against perfect play, or by its plain lapses where there is none."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from ..engine.control import Control
from ..engine.scores import moves_to_win
from ..engine.solver.oracle import Oracle
from ..rules.position import Move, Position, Side
from ..variants.modes import solvable, variant_of
from .analysis import best_moves, estimates
from .lapses import (
    TRAP_LENGTHS,
    Lapse,
    Praise,
    is_a_choice,
    plain_lapse,
    proven_lapse,
    sets_trap,
)
from .reasons import Reason, explain

# Earlier `points` positions can take the solver a while, so they get an estimate first.
_ESTIMATE_BELOW_DISCS = 13
_MOMENTS = 3
_RATING_TO_SEE = {
    Lapse.MISSED_WIN: 400,
    Lapse.MISSED_BLOCK: 400,
    Lapse.PLAYED_UNDER: 700,
    Lapse.ALLOWED_TRAP: 1000,
}
_RATING_FOR_A_MOVE = 50
_USUAL_RATING = 1000
_RATING_FOR_THEORY = 1500
"""A slip that takes more than this to see is over ten moves from its end."""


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
    lapse: Lapse | None = None
    praise: Praise | None = None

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
        self.positions, self.moves = list(positions), list(moves)
        self.judgements: list[Judgement | None] = [None] * len(self.moves)
        self._finished: set[int] = set()

    @property
    def unproven(self) -> int:
        """How many moves still wait for their last word."""
        needs_proof = self.variant.has_proofs
        return sum(not each or (needs_proof and not each.proven) for each in self.judgements)

    def run(self, oracle: Oracle, control: Control, seconds: float | None = None) -> None:
        """What a book holds, and then the last move first: its proofs shorten the earlier ones."""
        plies = range(len(self.moves))
        if not self.variant.has_proofs:
            for ply in plies:
                control.check()
                self._inspect(ply)
            return
        for ply in plies:
            self._look_up(ply, oracle, control)
        for ply in plies:
            discs = solvable(self.positions[ply]).disc_count
            if self.variant.rules.counts_points and discs < _ESTIMATE_BELOW_DISCS:
                self._estimate(ply, control)
        with control.budget(seconds):
            for ply in reversed(plies):
                self._prove(ply, oracle, control)
        for ply in plies:
            self._estimate(ply, control)

    def _inspect(self, ply: int) -> None:
        """With no solver, a move is only called best or a mistake where that is plain."""
        position, move = self.positions[ply], self.moves[ply]
        lapse, best = plain_lapse(position, move)
        praise = Praise.FOUND_TRAP if not lapse and sets_trap(position, move) else None
        label = Label.MISTAKE if lapse else Label.BEST if move in best else Label.GOOD
        self.judgements[ply] = Judgement(best, label, lapse=lapse, praise=praise)

    def _look_up(self, ply: int, oracle: Oracle, control: Control) -> None:
        if oracle.lists_every_move(solvable(self.positions[ply])):
            self._prove(ply, oracle, control)

    def _estimate(self, ply: int, control: Control) -> None:
        if not self.judgements[ply]:
            best = best_moves(estimates(solvable(self.positions[ply]), control))
            # Only a proof may call a move a mistake.
            self.judgements[ply] = Judgement(
                best, Label.BEST if self.moves[ply] in best else Label.GOOD
            )

    def _prove(self, ply: int, oracle: Oracle, control: Control) -> None:
        if ply in self._finished:
            return
        position, played = solvable(self.positions[ply]), self.moves[ply]
        following = self.judgements[ply + 1 : ply + 2]
        if following and following[0] and following[0].scores:
            after = -following[0].scores[0]
        else:
            after = -oracle.score(position.play(played), control)
        score, best = after, [played]
        others = [move for move in position.legal_moves() if move != played]
        for move in others:
            if oracle.keeps(position, move, score, control):
                worth = -oracle.score(position.play(move), control, ceiling=-score)
                score, best = worth, [*best, move] if worth == score else [move]
        is_only_move = (
            best == [played]
            and score >= 0
            and is_a_choice(position, played)
            and not (score and any(oracle.keeps(position, move, 1, control) for move in others))
        )
        self._judge(ply, sorted(best), score, after, Praise.ONLY_MOVE if is_only_move else None)
        self._finished.add(ply)

    def _judge(
        self, ply: int, best: list[Move], score: int, after: int, praise: Praise | None = None
    ) -> None:
        position, move = solvable(self.positions[ply]), self.moves[ply]
        is_race = not self.variant.rules.counts_points
        if is_race and after == score > 0 and moves_to_win(position, score) in TRAP_LENGTHS:
            praise = Praise.FOUND_TRAP
        lapse = proven_lapse(position, move, best, score, after)
        self.judgements[ply] = Judgement(
            best, label_for(score, after), (score, after), lapse, praise
        )

    def accuracy(self, side: Side) -> int | None:
        """The mean credit, out of 100, of that side's judged moves. Estimates do not count."""
        has_proofs = self.variant.has_proofs
        credits = [
            0 if judgement.lapse else _CREDIT[judgement.label] if has_proofs else 100
            for judgement, position in zip(self.judgements, self.positions, strict=False)
            if judgement and (judgement.proven or not has_proofs) and position.turn is side
        ]
        return round(sum(credits) / len(credits)) if credits else None

    def moments(self, side: Side | None = None, rating: int | None = None) -> list[int]:
        """Up to three plies to learn from. First come those that a player of `rating` could see.

        Among those, a move that changed the outcome comes first, and then the plainest. One of
        each kind comes before a second of any, and praise before a third that was out of sight.
        A slip that only theory shows comes last, unless the player could see it. The slip that
        decided the game always has a place.
        """
        sight = _USUAL_RATING if rating is None else rating
        faults, praised, theory = [], [], []
        for ply, judged in enumerate(self.judgements):
            if not judged or side not in (None, self.positions[ply].turn):
                continue
            changed = judged.proven and judged.label in (Label.MISTAKE, Label.BLUNDER)
            kind = judged.lapse or (Lapse.ALLOWED_TRAP if self._hastens_loss(ply, judged) else None)
            if kind or changed:
                needs = _RATING_TO_SEE[kind] if kind else self._rating_to_see(ply, judged)
                if needs > max(sight, _RATING_FOR_THEORY):
                    theory.append((needs, -ply))
                else:
                    faults.append((max(needs - sight, 0), not changed, needs, -ply, kind))
            elif judged.praise:
                praised.append((judged.praise is not Praise.FOUND_TRAP, -ply))
        repeats: Counter[Lapse | None] = Counter()
        ranked: list[tuple[bool, int, int, int]] = []
        for beyond, *_, back, kind in sorted(faults):
            ranked.append((beyond > 0, repeats[kind], len(ranked), -back))
            repeats[kind] += 1
        chosen = [ply for *_, ply in sorted(ranked)]
        first = max(sum(not beyond for beyond, *_ in ranked), _MOMENTS - 1)
        finds, far_off = ([-back for _, back in sorted(each)] for each in (praised, theory))
        listed = [*chosen[:first], *finds, *chosen[first:], *far_off]
        if (turned := self.deciding_ply()) in listed[_MOMENTS:] and turned is not None:
            listed[_MOMENTS - 1] = turned
        return listed[:_MOMENTS]

    def _hastens_loss(self, ply: int, judged: Judgement) -> bool:
        """Whether a move in a lost game brought the end into plain sight."""
        if self.variant.rules.counts_points or not judged.scores or judged.scores[0] >= 0:
            return False
        could_last, lasts = (moves_to_win(self.positions[ply], each) for each in judged.scores)
        return lasts <= max(TRAP_LENGTHS) < could_last

    def _rating_to_see(self, ply: int, judged: Judgement) -> int:
        """Roughly the rating of the rung that looks far enough ahead to avoid this move."""
        position, (had, has) = self.positions[ply], judged.scores or (0, 0)
        if self.variant.rules.counts_points:
            moves_ahead = position.empties // 2
        else:
            moves_ahead = min(moves_to_win(position, score) for score in (had, has) if score)
        return _RATING_TO_SEE[Lapse.ALLOWED_TRAP] + _RATING_FOR_A_MOVE * moves_ahead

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


def explain_played(review: Review, ply: int, control: Control) -> Reason:
    """The reason for the move that was played."""
    return explain(review.positions[ply], control, review.moves[ply])
