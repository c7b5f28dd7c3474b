"""How far one person has come, and what a finished game adds to that."""

import contextlib
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from ..players.ladder import Opponent, ladder, opponent_of
from ..rules.errors import FourfallError
from ..rules.position import Side
from ..variants.modes import variant_named
from ..variants.variant import Variant
from .records import NO_STARS, CountedResult, Record, Star, counted_result
from .series import Series

# With this beta, a lead of 400 is odds of ten to one, as it is in Elo's system.
_MODEL = BradleyTerryFull(beta=400 / math.log(10) / math.sqrt(2), tau=15)
_OPPONENTS_SPREAD = 40


class Rating(NamedTuple):
    mean: float = 600
    spread: float = 300
    """How unsure the mean is. It shrinks with each game."""

    def after(self, opponent: int, score: int) -> "Rating":
        """After a game against a fixed rating. `score` is 1, 0 or -1."""
        teams = [[_MODEL.rating(*self)], [_MODEL.rating(opponent, _OPPONENTS_SPREAD)]]
        # Ranks count from 1, because some versions of openskill take 0 for a missing rank.
        (rated,), _ = _MODEL.rate(teams, ranks=[1 + (score < 0), 1 + (score > 0)])
        return Rating(rated.mu, rated.sigma)


_LOSSES_BEFORE_AN_EASIER_OFFER = 3


@dataclass(frozen=True)
class Progress:
    records: Mapping[tuple[str, str], Record] = field(default_factory=dict)
    """By mode and level."""
    stars: Mapping[tuple[str, str], Star] = field(default_factory=dict)
    """By mode and level."""
    ratings: Mapping[str, Rating] = field(default_factory=dict)
    """By mode."""
    places: Mapping[str, str] = field(default_factory=dict)
    """By mode: the level to offer next."""

    @property
    def total_stars(self) -> int:
        return sum(each.bit_count() for each in self.stars.values())

    def stars_against(self, variant: Variant, opponent: Opponent) -> Star:
        return self.stars.get((variant.name, str(opponent.seat)), NO_STARS)

    def record_against(self, variant: Variant, level: str) -> Record:
        return self.records.get((variant.name, level), Record())

    def next_opponent(self, variant: Variant) -> Opponent:
        """Never past the rung above the highest one beaten."""
        rungs, place = ladder(variant), self.places.get(variant.name)
        beaten = (
            n for n, each in enumerate(rungs) if Star.WIN in self.stars_against(variant, each)
        )
        reached = rungs[: max(beaten, default=-1) + 2]
        return next((each for each in reached if str(each.seat) == place), reached[-1])

    def variants(self) -> list[Variant]:
        """The games that have been played against the computer, or as puzzles."""
        played = set()
        for label, _ in self.records:
            # Tallies against people are kept under a label that is no game's.
            with contextlib.suppress(FourfallError):
                played.add(variant_named(label))
        return sorted(played, key=str)


def rung_beside(variant: Variant, level: str, step: int) -> Opponent | None:
    rungs = ladder(variant)
    at = next((n + step for n, each in enumerate(rungs) if str(each.seat) == level), -1)
    return rungs[at] if 0 <= at < len(rungs) else None


def place_after(variant: Variant, result: CountedResult) -> str | None:
    """A win moves a person to the rung above it, and nothing else moves them."""
    rung = rung_beside(variant, result.level, 1) or rung_beside(variant, result.level, 0)
    return str(rung.seat) if rung and Star.WIN in result.stars else None


class Reward(NamedTuple):
    """What the end of a game against the ladder brings."""

    earned: Star
    """In this game."""
    held: Star
    """Against this opponent, before this game."""
    rating: tuple[int, int] | None
    """Before and after, if the game is rated."""
    harder: Opponent | None
    easier: Opponent | None

    @property
    def new(self) -> Star:
        return self.earned & ~self.held


def help_costs_a_star(series: Series, progress: Progress) -> bool:
    match, human = series.match, series.match.lone_human
    if human is None or series.had_help or not series.is_whole:
        return False
    opponent = opponent_of(match.seats[human.other], match.variant)
    return bool(opponent and Star.UNAIDED not in progress.stars_against(match.variant, opponent))


def reward_for(series: Series, before: Progress) -> Reward | None:
    variant, result = series.match.variant, counted_result(series)
    if not result or not (opponent := rung_beside(variant, result.level, 0)):
        return None
    rating = None
    if result.opponent_rating is not None:
        was = before.ratings.get(variant.name, Rating())
        rating = round(was.mean), round(was.after(result.opponent_rating, result.score).mean)
    record, human = (
        before.record_against(variant, result.level),
        series.player(series.match.lone_human or Side.FIRST),
    )
    behind = max(
        series.tally[1 - human] - series.tally[human], (record.losses + 1) * (not record.wins)
    )
    is_struggling = result.score < 0 and behind >= _LOSSES_BEFORE_AN_EASIER_OFFER
    return Reward(
        result.stars,
        before.stars_against(variant, opponent),
        rating,
        rung_beside(variant, result.level, 1) if Star.WIN in result.stars else None,
        rung_beside(variant, result.level, -1) if is_struggling else None,
    )
