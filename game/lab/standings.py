"""What a round-robin's results say about strength."""

import math

from .arena import Pair

_Z_95 = 1.96
_MEAN_RATING = 1500


def share(pair: Pair) -> float:
    """Of the points, for `a`. A draw is half a point."""
    wins, draws, losses = pair.results()
    return (wins + draws / 2) / (wins + draws + losses)


def interval(pair: Pair) -> tuple[float, float]:
    """Draws make it a little wider than need be."""
    return wilson(share(pair), len(pair.games))


def wilson(seen: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    pull = _Z_95**2 / trials
    centre = (seen + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * seen * (1 - seen) + pull**2 / 4) / (1 + pull)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def ratings(pairs: list[Pair], seats: int) -> list[int]:
    """Bradley-Terry strengths on the Elo scale.

    Each pair gets one imaginary draw, so that a clean sweep has a finite rating.
    """
    strengths = [1.0] * seats
    for _ in range(2000):
        points, expected = [0.0] * seats, [0.0] * seats
        for pair in pairs:
            wins, draws, losses = pair.results()
            for seat, won in ((pair.a, wins), (pair.b, losses)):
                points[seat] += won + (draws + 1) / 2
                expected[seat] += (len(pair.games) + 1) / (strengths[pair.a] + strengths[pair.b])
        strengths = [won / odds for won, odds in zip(points, expected, strict=True)]
    elo = [400 * math.log10(strength) for strength in strengths]
    return [round(_MEAN_RATING + each - sum(elo) / seats) for each in elo]
