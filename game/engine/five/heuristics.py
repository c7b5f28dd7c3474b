"""The estimates for five in a row."""

from collections.abc import Iterator

import numpy as np

from ..control import Words
from ..minimax.heuristics import (
    SIGN,
    Contents,
    Heuristic,
    Pattern,
    chain_kind,
    chains_in,
    stretches,
)

_CHAIN_POINTS = ((0, 0, 0), (0, 1, 2), (0, 4, 16), (0, 24, 160), (0, 150, 2000), (5000,) * 3)
"""By length, then by the number of open ends."""
WINDOW_POINTS = (0, 1, 6, 24, 48, 0)
"""For a window of five cells with one colour only, by its number of stones."""


def chain_points() -> Words:
    """As the kernel reads them: own chains, then the opponent's."""
    points = np.array(_CHAIN_POINTS, np.int64)
    return np.stack([points, -points]).ravel()


def _chains(line: Contents) -> Iterator[Pattern]:
    for owner, start, length, open_ends in chains_in(line):
        if points := _CHAIN_POINTS[min(length, 5)][open_ends]:
            kind = chain_kind(open_ends) if length < 5 else "complete"
            yield Pattern(kind, length, owner, start, length, SIGN[owner] * points)


def _shapes(line: Contents) -> Iterator[Pattern]:
    for owner, start, cells in stretches(line, 5):
        stones = cells.count(owner)
        yield Pattern("window", stones, owner, start, 5, SIGN[owner] * WINDOW_POINTS[stones])


FIVE_HEURISTICS = {
    "chains": Heuristic(
        "chains",
        _chains,
        win=10_000,
        central_ties=True,
    ),
    "shapes": Heuristic("shapes", _shapes, win=10_000),
}
