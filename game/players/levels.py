"""What each level searches."""

from typing import NamedTuple

from game.players.seats import Custom, Named, Seat
from game.rules.position import Mode


class Level(NamedTuple):
    heuristic: str
    depths: tuple[int, ...]
    """One is drawn for each move. Deep searches have few ties, so this varies their play."""
    to_the_end: int = 0
    """With this many empty cells or fewer, it searches to the end of the game."""
    nodes: int | None = None
    """A limit on work and not on time, so that a seed repeats its games on any machine."""


LEVELS = {
    (Mode.CLASSIC, Named.EASY): Level("runs", (2,)),
    (Mode.CLASSIC, Named.MEDIUM): Level("defensive", (4,)),
    (Mode.CLASSIC, Named.HARD): Level("defensive", (12, 13)),
    (Mode.POINTS, Named.EASY): Level("runs", (2,)),
    (Mode.POINTS, Named.MEDIUM): Level("defensive", (4,)),
    (Mode.POINTS, Named.HARD): Level("chains", (12, 13), to_the_end=20),
    (Mode.FIVE, Named.EASY): Level("chains", (1,)),
    (Mode.FIVE, Named.MEDIUM): Level("chains", (4,)),
    (Mode.FIVE, Named.HARD): Level("shapes", (12,), nodes=1_000_000),
}


def deepest_search(seat: Seat, mode: Mode) -> int:
    """How many levels a seat's tree can have. Perfect's is just its column scores."""
    if isinstance(seat, Custom):
        return seat.deepest
    level = LEVELS.get((mode, seat)) if isinstance(seat, Named) else None
    return max(*level.depths, level.to_the_end) if level else 1
