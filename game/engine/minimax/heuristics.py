"""The estimates that a depth-limited search makes at its leaves.

A heuristic is a function that lists what one straight line of the board is worth, and
optionally one that says what a single disc is worth. The search compiles them into tables.
To add one, write its function and add a row to HEURISTICS.
"""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ...rules.bits import CENTRE, WINDOWS, Cell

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


def _defensive(line: Contents) -> Iterator[Pattern]:
    points = {OWN: {4: 100, 3: 20, 2: 6}, OPPONENT: {4: -150, 3: -60, 2: -6}}
    for owner, start, cells in stretches(line, 4):
        discs = cells.count(owner)
        if discs > 1:
            yield Pattern("window", discs, owner, start, 4, points[owner][discs])


def _own_central_disc(cell: Cell, owner: int) -> int:
    return max(0, 2 - abs(cell[0] - CENTRE)) if owner == OWN else 0


def _runs(line: Contents) -> Iterator[Pattern]:
    for length, points in ((4, 10), (3, 5), (2, 2)):
        for owner, start, cells in stretches(line, length):
            if EMPTY not in cells:
                yield Pattern("run", length, owner, start, length, SIGN[owner] * points)


def _groups(line: Contents) -> Iterator[Pattern]:
    for owner, start, cells in stretches(line, 4):
        discs = cells.count(owner)
        if discs in (2, 3) and (EMPTY not in cells[:discs] or EMPTY not in cells[-discs:]):
            points = SIGN[owner] * (10 if discs == 2 else 1000)
            yield Pattern("group", discs, owner, start, 4, points)


def _quads(line: Contents) -> Iterator[Pattern]:
    yield from _groups(line)
    for owner, start, cells in stretches(line, 4):
        if EMPTY not in cells:
            yield Pattern("four", 4, owner, start, 4, SIGN[owner] * 100_000)


def _windows_through(cell: Cell, owner: int) -> int:
    return SIGN[owner] * 10 * sum(cell in window for window in WINDOWS)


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


def _chains(line: Contents) -> Iterator[Pattern]:
    points = {1: (0, 1, 3), 2: (0, 4, 12), 3: (0, 20, 60)}
    for owner, start, length, open_ends in chains_in(line):
        if length >= 4:
            yield Pattern(
                "complete", length, owner, start, length, SIGN[owner] * 130 * (length - 3)
            )
        elif open_ends:
            worth = SIGN[owner] * points[length][open_ends]
            yield Pattern(chain_kind(open_ends), length, owner, start, length, worth)


HEURISTICS = {
    heuristic.name: heuristic
    for heuristic in (
        Heuristic(
            "defensive",
            _defensive,
            _own_central_disc,
        ),
        Heuristic("runs", _runs),
        Heuristic("groups", _groups),
        Heuristic("quads", _quads),
        Heuristic(
            "positional",
            _quads,
            _windows_through,
        ),
        Heuristic(
            "chains",
            _chains,
            win=10_000,
            central_ties=True,
        ),
    )
}
