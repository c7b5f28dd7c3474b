"""The estimates that a depth-limited search makes at its leaves.

A heuristic is a function that lists what one straight line of the board is worth, and
optionally one that says what a single disc is worth. The search compiles them into tables.
To add one, write its function and add a row to `heuristics_for`. A pattern may look at a window and
the cell at each end of it, and no further.
"""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ...rules.bits import Cell
from ...rules.rules import Rules

EMPTY, OWN, OPPONENT = 0, 1, 2
"""*Own* is the player for whom the search runs."""
SIGN = {OWN: 1, OPPONENT: -1}

Contents = tuple[int, ...]
"""What a row, a column or a diagonal holds, from end to end."""


class Pattern(NamedTuple):
    """Something that a heuristic counts, and where it lies in its line."""

    kind: str
    size: int
    """How many discs it has."""
    owner: int
    start: int
    length: int
    points: int


@dataclass(frozen=True)
class Heuristic:
    name: str
    patterns: Callable[[Contents], Iterator[Pattern]]
    disc_points: Callable[[Cell, int], int] = lambda cell, owner: 0
    win: int = 100_000_000
    """Above any estimate. A won game is worth this plus its exact score."""
    central_ties: bool = False
    """Whether equal moves are settled by nearness to the centre, and not by chance."""


def stretches(line: Contents, length: int) -> Iterator[tuple[int, int, Contents]]:
    """The owner, start and contents of each stretch that holds one colour only."""
    for start in range(len(line) - length + 1):
        cells = line[start : start + length]
        if (OWN in cells) != (OPPONENT in cells):
            yield max(cells), start, cells


def _defensive(connect: int, line: Contents) -> Iterator[Pattern]:
    points_by_gaps = {OWN: (100, 20, 6), OPPONENT: (-150, -60, -6)}
    for owner, start, cells in stretches(line, connect):
        if (gaps := cells.count(EMPTY)) <= 2:
            yield Pattern(
                "window", connect - gaps, owner, start, connect, points_by_gaps[owner][gaps]
            )


def _own_central_disc(rules: Rules, cell: Cell, owner: int) -> int:
    off_centre = abs(2 * cell[0] + 1 - rules.width) // 2
    return max(0, 2 - off_centre) if owner == OWN else 0


def _runs(connect: int, line: Contents) -> Iterator[Pattern]:
    for length, points in zip(range(connect, 1, -1), (10, 5, 2), strict=False):
        for owner, start, cells in stretches(line, length):
            if EMPTY not in cells:
                yield Pattern("run", length, owner, start, length, SIGN[owner] * points)


def _groups(connect: int, line: Contents) -> Iterator[Pattern]:
    for owner, start, cells in stretches(line, connect):
        discs = cells.count(owner)
        if connect - discs in (1, 2) and (
            EMPTY not in cells[:discs] or EMPTY not in cells[-discs:]
        ):
            points = SIGN[owner] * (10 if connect - discs == 2 else 1000)
            yield Pattern("group", discs, owner, start, connect, points)


def _quads(connect: int, line: Contents) -> Iterator[Pattern]:
    yield from _groups(connect, line)
    for owner, start, cells in stretches(line, connect):
        if EMPTY not in cells:
            yield Pattern("four", connect, owner, start, connect, SIGN[owner] * 100_000)


def _windows_through(windows: Mapping[Cell, int], cell: Cell, owner: int) -> int:
    return SIGN[owner] * 10 * windows[cell]


def chains_in(line: Contents) -> Iterator[tuple[int, int, int, int]]:
    """The owner, start, length and number of open ends of each maximal run."""
    start = 0
    for owner, run in itertools.groupby(line):
        end = start + len(list(run))
        if owner != EMPTY:
            ends = line[max(start - 1, 0) : start] + line[end : end + 1]
            yield owner, start, end - start, ends.count(EMPTY)
        start = end


def chain_kind(open_ends: int) -> str:
    return "open" if open_ends == 2 else "half-open"


def _chains(connect: int, line: Contents) -> Iterator[Pattern]:
    points_by_shortfall = {3: (0, 1, 3), 2: (0, 4, 12), 1: (0, 20, 60)}
    for owner, start, length, open_ends in chains_in(line):
        if length >= connect:
            worth = SIGN[owner] * 130 * (length - connect + 1)
            yield Pattern("complete", length, owner, start, length, worth)
        elif open_ends and connect - length in points_by_shortfall:
            worth = SIGN[owner] * points_by_shortfall[connect - length][open_ends]
            yield Pattern(chain_kind(open_ends), length, owner, start, length, worth)


def heuristics_for(rules: Rules) -> dict[str, Heuristic]:
    """For a board where discs fall. The first is the default."""
    connect, windows = rules.connect, Counter(itertools.chain(*rules.windows()))
    heuristics = (
        Heuristic("defensive", partial(_defensive, connect), partial(_own_central_disc, rules)),
        Heuristic("runs", partial(_runs, connect)),
        Heuristic("groups", partial(_groups, connect)),
        Heuristic("quads", partial(_quads, connect)),
        Heuristic("positional", partial(_quads, connect), partial(_windows_through, windows)),
        Heuristic("chains", partial(_chains, connect), win=10_000, central_ties=True),
    )
    return {each.name: each for each in heuristics}


HEURISTICS = heuristics_for(Rules.CLASSIC)
