"""Chooses the few moves of a reviewed game that are most worth a look."""

from collections import Counter
from typing import NamedTuple

from ..engine.scores import moves_to_win
from ..rules.position import Position, Side
from .lapses import TRAP_LENGTHS, Lapse, Praise
from .review import Judgement, Review

_MOMENTS = 3
_RATING_TO_SEE = {
    Lapse.MISSED_WIN: 400,
    Lapse.MISSED_BLOCK: 400,
    Lapse.PLAYED_UNDER: 700,
    Lapse.BAD_POP: 700,
    Lapse.ALLOWED_TRAP: 1000,
    Lapse.MISSED_FORCED_WIN: 1000,
}
_RATING_FOR_A_MOVE = 50
_USUAL_RATING = 1000
_RATING_FOR_THEORY = 1500
"""A slip that takes more than this to see is over ten moves from its end."""


class _Slip(NamedTuple):
    ply: int
    kind: Lapse | None
    changed_outcome: bool
    rating: int
    """Roughly that of the rung that looks far enough ahead to avoid it."""


def moments(review: Review, side: Side | None = None, rating: int | None = None) -> list[int]:
    """Up to three plies. The slip that decided the game always has a place.

    First come the slips that a player of `rating` could see, then harder ones, and then those
    that only theory shows. Praise takes any place that is left.
    """
    sight = _USUAL_RATING if rating is None else rating
    slips, finds = _slips_and_finds(review, side)
    theory = [each for each in slips if each.rating > max(sight, _RATING_FOR_THEORY)]
    theory.sort(key=lambda slip: (slip.rating, -slip.ply))
    ranked = _ranked([each for each in slips if each not in theory], sight)
    listed = [each.ply for each in ranked + theory] + finds
    decider = review.deciding_ply()
    if review.is_weighed:
        # The plainest slip often comes when there is next to no chance left to lose.
        listed.sort(key=lambda ply: ply != decider)
    if decider is not None and decider in listed[_MOMENTS:]:
        listed[_MOMENTS - 1] = decider
    return listed[:_MOMENTS]


def _slips_and_finds(review: Review, side: Side | None) -> tuple[list[_Slip], list[int]]:
    """The finds are the praised plies: traps first, and then the latest."""
    slips, traps, only_moves = [], [], []
    for ply, judged in reversed(list(enumerate(review.judgements))):
        position = review.positions[ply]
        if not judged or side not in (None, position.turn):
            continue
        kind = judged.lapse or (Lapse.ALLOWED_TRAP if _hastens_loss(position, judged) else None)
        if kind or judged.changed_outcome:
            rating = _RATING_TO_SEE[kind] if kind else _rating_to_see(position, judged)
            slips.append(_Slip(ply, kind, judged.changed_outcome, rating))
        elif judged.praise in (Praise.FOUND_TRAP, Praise.FOUND_WIN):
            traps.append(ply)
        elif judged.praise:
            only_moves.append(ply)
    return slips, traps + only_moves


def _ranked(slips: list[_Slip], sight: int) -> list[_Slip]:
    """Those within sight first, and one of each kind before a second of any."""

    def importance(slip: _Slip) -> tuple[int, bool, int, int]:
        return max(slip.rating - sight, 0), not slip.changed_outcome, slip.rating, -slip.ply

    seen: Counter[Lapse | None] = Counter()
    repeats = {}
    for slip in sorted(slips, key=importance):
        repeats[slip] = seen[slip.kind]
        seen[slip.kind] += 1
    return sorted(slips, key=lambda slip: (slip.rating > sight, repeats[slip], importance(slip)))


def _hastens_loss(position: Position, judged: Judgement) -> bool:
    """Whether a move in a lost game brought the end into plain sight."""
    if position.rules.counts_points or not judged.scores or judged.scores[0] >= 0:
        return False
    could_last, lasts = (moves_to_win(position, each) for each in judged.scores)
    return lasts <= max(TRAP_LENGTHS) < could_last


def _rating_to_see(position: Position, judged: Judgement) -> int:
    if position.rules.counts_points:
        moves_ahead = position.empties // 2
    elif judged.values:
        # The more of its chance a move gives up, the plainer the slip.
        moves_ahead = (100 - judged.values[0].chance + judged.values[1].chance) // 10
    else:
        moves_ahead = min(moves_to_win(position, score) for score in judged.scores or () if score)
    return _RATING_TO_SEE[Lapse.ALLOWED_TRAP] + _RATING_FOR_A_MOVE * moves_ahead
