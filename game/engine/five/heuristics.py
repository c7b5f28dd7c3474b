"""The `chains` estimate for five in a row."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ..control import Words
from ..minimax.heuristics import (
    SIGN,
    Contents,
    Heuristic,
    Pattern,
    chain_kind,
    chains_in,
)

_CHAIN_POINTS = ((0, 0, 0), (0, 1, 2), (0, 4, 16), (0, 24, 160), (0, 150, 2000), (5000,) * 3)
"""By length, then by the number of open ends."""


def _points(rule: str) -> tuple[tuple[int, ...], ...]:
    """With a row for six or more."""
    return (*_CHAIN_POINTS, _CHAIN_POINTS[0 if rule == "standard" else 5])


def chain_points(rule: str) -> Words:
    """As the kernel reads them: own chains, then the opponent's."""
    points = np.array(_points(rule), np.int64)
    return np.stack([points, -points]).ravel()


def _chains(rule: str, line: Contents) -> Iterator[Pattern]:
    for owner, start, length, open_ends in chains_in(line):
        if points := _points(rule)[min(length, 6)][open_ends]:
            kind = chain_kind(open_ends) if length < 5 else "complete"
            yield Pattern(kind, length, owner, start, length, SIGN[owner] * points)


def five_heuristics(rule: str) -> dict[str, Heuristic]:
    return {"chains": Heuristic("chains", partial(_chains, rule), win=10_000, central_ties=True)}
