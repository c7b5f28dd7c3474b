"""A player's strength on the Elo scale, by Weng and Lin's Bayesian Bradley-Terry system."""

import math
from typing import NamedTuple

from openskill.models import BradleyTerryFull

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
