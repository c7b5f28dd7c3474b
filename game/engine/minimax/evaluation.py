"""Applies a heuristic to a board term by term, for people to read."""

import functools
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from ...rules.bits import COLUMNS, ROWS
from ...rules.position import Line, Position, Side
from .heuristics import EMPTY, OPPONENT, OWN, Heuristic


class Term(NamedTuple):
    kind: str
    size: int
    own: bool
    cells: Line
    points: int


@functools.cache
def straight_lines(columns: int, rows: int) -> tuple[Line, ...]:
    """Every row, column and diagonal, however short, so that each cell lies on four."""
    cells = set(itertools.product(range(columns), range(rows)))
    return tuple(
        tuple(itertools.takewhile(cells.__contains__, ray))
        for across, up in ((1, 0), (0, 1), (1, 1), (1, -1))
        for column, row in sorted(cells)
        if (column - across, row - up) not in cells
        for ray in [zip(itertools.count(column, across), itertools.count(row, up))]
    )


LINES = straight_lines(COLUMNS, ROWS)


def terms(
    heuristic: Heuristic, position: Position, side: Side, lines: tuple[Line, ...] = ()
) -> Iterator[Term]:
    """Everything that the heuristic counts. The points add up to its estimate for `side`."""
    owners = {cell: OWN if who is side else OPPONENT for cell, who in position.pieces().items()}
    for line in lines or straight_lines(*position.rules.size):
        contents = tuple(owners.get(cell, EMPTY) for cell in line)
        for kind, size, owner, start, length, points in heuristic.patterns(contents):
            yield Term(kind, size, owner == OWN, line[start : start + length], points)
    for cell, owner in owners.items():
        if points := heuristic.disc_points(cell, owner):
            yield Term("disc", 1, owner == OWN, (cell,), points)
