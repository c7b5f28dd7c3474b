"""What a finished game counts for: records, stars and the rating."""

from enum import IntFlag
from typing import NamedTuple

from ..engine.control import Control
from ..engine.scores import evident_score
from ..players.custom import Custom
from ..players.ladder import opponent_of
from ..players.outside_seats import is_outside
from ..players.perfect import PERFECT
from ..players.player import Player, Seat
from ..rules.position import Side
from ..variants.variant import Variant
from .profiles import FIRST_PROFILE
from .series import Series, Start

CUSTOM = "custom"
"""Every custom search, and anybody's own code, shares one record."""


class Star(IntFlag):
    WIN = 1
    UNAIDED = 4
    SECOND = 2
    """A win moving second, or the best result that is possible there."""


NO_STARS = Star(0)


class Record(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0
    streak: int = 0
    best_streak: int = 0

    def after(self, score: int) -> "Record":
        streak = self.streak + 1 if score > 0 else 0
        return Record(
            self.wins + (score > 0),
            self.draws + (score == 0),
            self.losses + (score < 0),
            streak,
            max(self.best_streak, streak),
        )


class CountedResult(NamedTuple):
    person: str
    level: str
    score: int
    """For the human: 1, 0 or -1."""
    stars: Star
    opponent_rating: int | None
    """None if the game is not rated."""


def level_of(seat: Seat, variant: Variant) -> str:
    """The name that records go under. A rung that is also a level has just one."""
    opponent = opponent_of(seat, variant)
    return (
        CUSTOM
        if isinstance(seat, Custom) or is_outside(seat)
        else str(opponent.seat if opponent else seat)
    )


def counted_result(series: Series) -> CountedResult | None:
    """Only a whole, finished game against the computer counts, and never a guest's."""
    match, human = series.match, series.match.lone_human
    if not match.outcome or not series.is_whole or human is None or series.invitation:
        return None
    computer = match.seats[human.other]
    opponent, score = opponent_of(computer, match.variant), match.outcome.score_for(human)
    return CountedResult(
        series.person(human) or FIRST_PROFILE,
        level_of(computer, match.variant),
        score,
        _stars(series, human, score, opponent.seat) if opponent else NO_STARS,
        opponent.rating if opponent and not series.had_help else None,
    )


_PROOF_SECONDS = 20
_proven: dict[Variant, int] = {}


def score_to_match(variant: Variant, opponent: Seat, control: Control) -> int | None:
    """The empty board's exact score, against an opponent that never allows more than that."""
    if opponent != PERFECT or not variant.is_solved:
        return None
    if variant not in _proven:
        # Without its book, a large board would take hours.
        with control.budget(_PROOF_SECONDS):
            _proven[variant] = variant.analyser.score(variant.empty_board, control)
    return _proven.get(variant)


def _stars(series: Series, human: Side, score: int, opponent: Player) -> Star:
    """Against perfect play, a draw counts where nobody can win, and so does the best defence."""
    position, start = series.match.position, series.options.start
    proven = score_to_match(series.match.variant, opponent, Control()) if score <= 0 else None
    if score > 0 or (score == 0 and proven is not None and (start is Start.MIXED or not proven)):
        return Star.WIN | Star(Star.SECOND * human) | Star(Star.UNAIDED * (not series.had_help))
    if proven is None or human is Side.FIRST or start is not Start.EMPTY:
        return NO_STARS
    reached = (evident_score(position) or 0) * (1 if position.turn is human else -1)
    return Star.SECOND if reached >= -proven else NO_STARS


def head_to_head(series: Series) -> tuple[str, str, int] | None:
    """Two named people and the first one's score, for a whole, finished game between them."""
    first, second, outcome = (
        series.person(Side.FIRST),
        series.person(Side.SECOND),
        series.match.outcome,
    )
    if not (first and second and outcome and series.is_whole):
        return None
    return first, second, outcome.score_for(Side.FIRST)
