"""What counts towards a player's records."""

from typing import NamedTuple

from game.players.custom import Custom
from game.session.series import Series

CUSTOM = "custom"
"""Every custom search shares one record."""


class CountedResult(NamedTuple):
    level: str
    score: int
    """For the human: 1, 0 or -1."""


def counted_result(series: Series) -> CountedResult | None:
    """Only a whole, finished game between a human and the computer counts."""
    match, human = series.match, series.match.lone_human
    is_whole = not series.given and not match.start.pieces()
    if not match.outcome or not is_whole or human is None:
        return None
    computer = match.seats[human.other]
    level = CUSTOM if isinstance(computer, Custom) else str(computer)
    return CountedResult(level, match.outcome.score_for(human))
