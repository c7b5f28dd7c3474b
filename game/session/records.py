"""What a finished game counts for: records, stars and the rating."""

from enum import IntFlag
from typing import NamedTuple

from ..players.custom import Custom
from ..players.ladder import opponent_of
from ..players.outside_seats import is_outside
from ..players.perfect import PERFECT
from ..players.player import Player, Seat
from ..rules.position import Side
from ..variants.modes import CLASSIC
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
    """Only a whole, finished game between a human and the computer counts."""
    match, human = series.match, series.match.lone_human
    if not match.outcome or not series.is_whole or human is None:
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


def _stars(series: Series, human: Side, score: int, opponent: Player) -> Star:
    match, start = series.match, series.options.start
    variant, is_perfect = match.variant, opponent == PERFECT and match.variant.is_solved
    draws_count = start is Start.MIXED or (start is Start.EMPTY and variant is not CLASSIC)
    if score > 0 or (score == 0 and is_perfect and draws_count):
        return Star.WIN | Star(Star.SECOND * human) | Star(Star.UNAIDED * (not series.had_help))
    # Moving second in `classic`, the best possible is to make Perfect use its last disc.
    held_out = is_perfect and not draws_count and match.position.empties <= 1
    return Star.SECOND if held_out and human is Side.SECOND else NO_STARS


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
