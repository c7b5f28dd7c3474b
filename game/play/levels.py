"""What each level searches."""

from typing import NamedTuple

from game.engine.search import Limits
from game.play.seats import Custom, Named, Seat
from game.rules.position import Mode


class Level(NamedTuple):
    heuristic: str
    limits: Limits


# Hard is limited by nodes and not by time, so that a seed repeats its games on any machine.
LEVELS = {
    (Mode.CLASSIC, Named.EASY): Level("runs", Limits(2)),
    (Mode.CLASSIC, Named.MEDIUM): Level("defensive", Limits(4)),
    (Mode.CLASSIC, Named.HARD): Level("defensive", Limits(14, sure_depth=12, nodes=4_000_000)),
    (Mode.POINTS, Named.EASY): Level("runs", Limits(2)),
    (Mode.POINTS, Named.MEDIUM): Level("defensive", Limits(4)),
    (Mode.POINTS, Named.HARD): Level("defensive", Limits(14, sure_depth=12, nodes=4_000_000)),
    (Mode.FIVE, Named.EASY): Level("chains", Limits(1)),
    (Mode.FIVE, Named.MEDIUM): Level("chains", Limits(4)),
    (Mode.FIVE, Named.HARD): Level("shapes", Limits(12, sure_depth=2, nodes=600_000)),
}


def deepest_search(seat: Seat, mode: Mode) -> int:
    """How many levels a seat's tree can have. Perfect's is just its column scores."""
    if isinstance(seat, Custom):
        return seat.deepest
    level = LEVELS.get((mode, seat)) if isinstance(seat, Named) else None
    return level.limits.depth if level else 1
