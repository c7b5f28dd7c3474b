"""Judges each move of a game: against perfect play where that can be proven, or by estimate."""

import contextlib
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from ..engine.control import Control
from ..engine.scores import moves_to_win
from ..rules.errors import NoProofError
from ..rules.position import Move, Position, Side, urgent_moves
from ..variants.analyser import ChanceAnalyser, Value, worth_of
from ..variants.modes import variant_of
from .analysis import best_moves
from .lapses import (
    TRAP_LENGTHS,
    Lapse,
    Praise,
    is_a_choice,
    plain_lapse,
    proven_lapse,
    sets_trap,
    weighed_lapse,
)
from .reasons import Reason, explain, reason_from

# Where lines are points, earlier positions take the solver a while, so they get an estimate first.
_ESTIMATE_BELOW_DISCS = 13
# Before a move with no proof, most have none either, and the rest are short wins.
_NODES_AFTER_A_MISS = 200_000
# Where estimates are chances: for every position, and then for those around a likely slip.
_NODES_FOR_A_LOOK, _NODES_FOR_A_SLIP = 15_000, 150_000
# No later move shows what the last position of an unfinished game is worth.
_NODES_FOR_THE_END = 1_200_000


class Label(StrEnum):
    BEST = "best"
    GOOD = "good"
    """The same outcome, but slower or narrower."""
    MISTAKE = "mistake"
    """A win became a draw, or a draw a loss."""
    BLUNDER = "blunder"
    """A win became a loss."""


_CREDIT = {Label.BEST: 100, Label.GOOD: 75, Label.MISTAKE: 25, Label.BLUNDER: 0}
_DECISIVE = 40
"""How far from even a chance is, in a game that is all but lost."""
_LEAST_DROP = {Label.BLUNDER: 40, Label.MISTAKE: 15, Label.GOOD: 4}
"""How much of the mover's chance, in percent, a move with this label gives up."""


class Judgement(NamedTuple):
    best: list[Move]
    label: Label
    scores: tuple[int, int] | None = None
    """The mover's exact score before and after the move. None for an estimate."""
    lapse: Lapse | None = None
    praise: Praise | None = None
    is_final: bool = True
    """False for an estimate that a proof would replace, given time."""
    values: tuple[Value, Value] | None = None
    """Where estimates are chances, in place of `scores`."""

    @property
    def proven(self) -> bool:
        return all(each.proven for each in self.values) if self.values else bool(self.scores)

    @property
    def counts(self) -> bool:
        """Whether the label rests on more than a glance at the board."""
        return bool(self.scores or self.values)

    @property
    def changed_outcome(self) -> bool:
        return self.counts and self.label in (Label.MISTAKE, Label.BLUNDER)


def label_for(before: int, after: int) -> Label:
    if after == before:
        return Label.BEST
    steps_down = (before > 0) - (before < 0) - (after > 0) + (after < 0)
    return (Label.GOOD, Label.MISTAKE, Label.BLUNDER)[steps_down]


class Review:
    """Fills in while `run` works, and may be read from another thread meanwhile."""

    def __init__(
        self, positions: Sequence[Position], moves: Sequence[Move], first: int = 1
    ) -> None:
        """`positions` run from the start to the one after the last move."""
        self.first = first
        """The first move's number."""
        self.rules, self._analyser = positions[0].rules, variant_of(positions[0]).analyser
        self.positions, self.moves = list(positions), list(moves)
        self.judgements: list[Judgement | None] = [None] * len(self.moves)
        self._looks: dict[int, tuple[Value, dict[Move, Value]]] = {}
        self._worths: dict[int, Value] = {}
        self._looked_twice: set[int] = set()

    @property
    def pending(self) -> int:
        """How many moves still wait for their last word."""
        return sum(not (each and each.is_final) for each in self.judgements)

    def run(self, control: Control, seconds: float | None = None) -> None:
        """`seconds` limits the search for proofs."""
        if isinstance(self._analyser, ChanceAnalyser):
            self._weigh(self._analyser, control, seconds)
            return
        plies = range(len(self.moves))
        for ply, position in zip(plies, self.positions, strict=False):
            if self._analyser.lists_every_move(position):
                self._prove(ply, control)
            elif self.rules.counts_points and len(position.pieces()) < _ESTIMATE_BELOW_DISCS:
                self._estimate(ply, control, is_final=False)
        is_out_of_time = True
        with control.budget(seconds):
            # The last move first, because its proof shortens the one before it.
            nodes = None
            for ply in reversed(plies):
                with contextlib.suppress(NoProofError), control.budget(nodes=nodes):
                    self._prove(ply, control)
                nodes = None if self._is_proven(ply) else _NODES_AFTER_A_MISS
            is_out_of_time = False
        for ply in plies:
            self._estimate(ply, control, is_final=not is_out_of_time)

    def _weigh(self, analyser: ChanceAnalyser, control: Control, seconds: float | None) -> None:
        """A look at each position from the last, and then a longer one around each likely slip."""
        for ply, position in reversed(list(enumerate(self.positions))):
            self._looks[ply] = analyser.weigh(position, control, _NODES_FOR_A_LOOK)
            self._judge(ply)
        with control.budget(seconds):
            while self.pending:
                last = max(
                    n for n, each in enumerate(self.judgements) if each and not each.is_final
                )
                for ply in {last, last + 1} - self._looked_twice:
                    if not self._looks[ply][0].proven:
                        is_end = ply == len(self.moves)
                        limits = (_NODES_FOR_THE_END, 1) if is_end else (_NODES_FOR_A_SLIP, 3)
                        self._looks[ply] = analyser.weigh(self.positions[ply], control, *limits)
                    self._looked_twice.add(ply)
                for ply in range(last + 1, -1, -1):
                    self._judge(ply)
        self._praise_wins()

    def _judge(self, ply: int) -> None:
        """The next position's value is that of the move, and may correct this position's."""
        before, values = self._looks[ply]
        self._worths[ply] = before
        if ply == len(self.moves):
            return
        position, move = self.positions[ply], self.moves[ply]
        after, known = self._worths[ply + 1].before(move), values.get(move)
        if known and known.proven and not after.proven:
            after = known
        # Two estimates compare more fairly when one search gave both.
        rated = known if known and not after.proven else after
        if before.chance:
            self._worths[ply] = before = worth_of(values | {move: rated}, is_lost=False)
        elif not after.proven:
            rated = after = after._replace(score=1)
        drop, lapse = before.chance - rated.chance, weighed_lapse(position, before, rated)
        label = next((each for each, least in _LEAST_DROP.items() if drop >= least), Label.BEST)
        if lapse and before.chance and after.chance < 100 and label is not Label.BLUNDER:
            label = Label.MISTAKE
        elif label is Label.BEST and move != before.line[0] and (before.proven or rated.proven):
            label = Label.BEST if rated.proven and rated.rank >= before.rank else Label.GOOD
        best = sorted({before.line[0], *[move] * (label is Label.BEST)})
        judged = Judgement(best, label, lapse=lapse, values=(before, after))
        is_last = ply + 1 == len(self.moves)
        matters = lapse or judged.changed_outcome or before.proven or is_last
        is_doubtful = matters and not judged.proven
        is_final = not is_doubtful or {ply, ply + 1} <= self._looked_twice
        self.judgements[ply] = judged._replace(is_final=is_final)

    def _praise_wins(self) -> None:
        """The first move of each run that keeps a proven win, but no five and no forced block."""
        is_winning = dict.fromkeys(Side, False)
        for ply, judged in enumerate(self.judgements):
            position = self.positions[ply]
            if judged and judged.values and not urgent_moves(position):
                side, after = position.turn, judged.values[1]
                was_winning, is_winning[side] = is_winning[side], after.chance == 100
                if is_winning[side] and not (was_winning or judged.lapse):
                    self.judgements[ply] = judged._replace(praise=Praise.FOUND_WIN)

    def _estimate(self, ply: int, control: Control, *, is_final: bool) -> None:
        """A move is called a mistake only where the board plainly shows it."""
        if judged := self.judgements[ply]:
            self.judgements[ply] = judged._replace(is_final=judged.is_final or is_final)
            return
        control.check()
        position, move = self.positions[ply], self.moves[ply]
        lapse, best = plain_lapse(position, move)
        best = best or best_moves(self._analyser.estimates(position, control))
        praise = Praise.FOUND_TRAP if not lapse and sets_trap(position, move) else None
        label = Label.MISTAKE if lapse else Label.BEST if move in best else Label.GOOD
        self.judgements[ply] = Judgement(best, label, None, lapse, praise, is_final)

    def _is_proven(self, ply: int) -> bool:
        judged = self.judgements[ply]
        return judged is not None and judged.proven

    def _prove(self, ply: int, control: Control) -> None:
        if self._is_proven(ply):
            return
        analyser, position, played = self._analyser, self.positions[ply], self.moves[ply]
        following = self.judgements[ply + 1 : ply + 2]
        if following and following[0] and following[0].scores:
            after = -following[0].scores[0]
        else:
            after = -analyser.score(position.play(played), control)
        score, best = after, [played]
        for move in position.legal_moves():
            if move != played and analyser.keeps(position, move, score, control):
                worth = -analyser.score(position.play(move), control, ceiling=-score)
                score, best = worth, sorted([*best, move]) if worth == score else [move]
        lapse = proven_lapse(position, played, best, score, after)
        praise = None
        with contextlib.suppress(NoProofError):
            praise = self._praise(ply, best, score, control) if after == score else None
        self.judgements[ply] = Judgement(
            best, label_for(score, after), (score, after), lapse, praise
        )

    def _praise(self, ply: int, best: list[Move], score: int, control: Control) -> Praise | None:
        """For a best move."""
        position, played = self.positions[ply], self.moves[ply]
        is_race = not self.rules.counts_points
        if is_race and score > 0 and moves_to_win(position, score) in TRAP_LENGTHS:
            return Praise.FOUND_TRAP
        if best != [played] or score < 0 or not is_a_choice(position, played):
            return None
        others = (move for move in position.legal_moves() if move != played)
        if score and any(self._analyser.keeps(position, move, 1, control) for move in others):
            return None
        return Praise.ONLY_MOVE

    def accuracy(self, side: Side) -> int | None:
        """The mean credit, out of 100, of that side's moves, if most are proven or weighed."""
        credits = [
            0 if judged.lapse else _CREDIT[judged.label]
            for judged, position in zip(self.judgements, self.positions, strict=False)
            if judged and judged.counts and position.turn is side
        ]
        moves = sum(position.turn is side for position in self.positions[:-1])
        return round(sum(credits) / len(credits)) if 2 * len(credits) > moves else None

    @property
    def is_weighed(self) -> bool:
        """Whether labels come from estimated chances, wherever there is no proof."""
        return isinstance(self._analyser, ChanceAnalyser)

    @property
    def is_over(self) -> bool:
        return self.positions[-1].outcome() is not None

    def deciding_ply(self) -> int | None:
        """The last move that changed the outcome, once every move after it is proven."""
        if self.is_weighed:
            return self._costliest_ply()
        for ply, judgement in reversed(list(enumerate(self.judgements))):
            if not judgement or not judgement.proven:
                return None
            if judgement.changed_outcome:
                return ply
        return None

    def _costliest_ply(self) -> int | None:
        """In a game that is all but lost: the loser's worst move since the chances were even."""
        values = [each.values for each in self.judgements if each and each.values]
        if self.pending or not values or abs(values[-1][1].chance - 50) < _DECISIVE:
            return None
        drops = {}
        for ply in range(len(values) - 1 - (values[-1][1].chance > 50), -1, -2):
            before, after = values[ply]
            if (judged := self.judgements[ply]) and judged.label is not Label.BEST:
                drops[ply] = before.chance - after.chance
            if before.chance >= 50 and any(drops.values()):
                break
        return max((ply for ply in drops if drops[ply] > 0), key=drops.__getitem__, default=None)


def explain_played(review: Review, ply: int, control: Control) -> Reason:
    """The reason for the move that was played."""
    if (judged := review.judgements[ply]) and judged.values:
        return reason_from(review.positions[ply], *judged.values)
    return explain(review.positions[ply], control, review.moves[ply])
