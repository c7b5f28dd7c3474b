"""Roughly how much work a custom search is, before anybody has to wait for it."""

from typing import NamedTuple

from game.rules.position import Mode


class _Growth(NamedTuple):
    """The 7x6 rows follow `bench depth`; the 15x15 ones are rules of thumb."""

    start: float
    each_level: float
    nodes_per_second: float
    deepest: int
    """The most that the window offers."""


_GROWTH = {
    (False, False): _Growth(1.17, 7, 100e6, 12),
    (False, True): _Growth(10, 2.5, 27e6, 24),
    (True, False): _Growth(1, 30, 15e6, 6),
    (True, True): _Growth(10, 7, 2e6, 10),
}


def deepest_offered(mode: Mode, pruning: bool) -> int:
    return _GROWTH[mode is Mode.FIVE, pruning].deepest


def rough_cost(mode: Mode, depth: int, pruning: bool) -> tuple[float, float]:
    """Nodes and seconds for one move."""
    growth = _GROWTH[mode is Mode.FIVE, pruning]
    nodes = growth.start * growth.each_level**depth
    return nodes, nodes / growth.nodes_per_second


def rough_count(count: float) -> str:
    rounded = float(f"{count:.2g}")
    for size, name in ((1e12, "trillion"), (1e9, "billion"), (1e6, "million")):
        if rounded >= size:
            return f"{rounded / size:,g} {name}"
    return f"{rounded:,.0f}"


def rough_time(seconds: float) -> str:
    if seconds < 0.5:
        return "in an instant"
    if seconds < 90:
        return f"in about {max(1, round(seconds))} s"
    return f"in about {round(seconds / 60)} minutes"
