"""Applies a heuristic to the 7x6 board: term by term for people, as tables for the kernel."""

import functools
import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.engine.control import Words
from game.engine.minimax.heuristics import EMPTY, OPPONENT, OWN, Heuristic
from game.rules.bits import BOARD, COLUMNS, RIGHT, ROWS, Cell, cells_of
from game.rules.position import Line, Position, Side


class Term(NamedTuple):
    kind: str
    size: int
    own: bool
    cells: Line
    points: int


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
# Lines of one length share a part of the table, in which their contents are a base-3 number.
_TABLE_START = {length: (3**length - 3) // 2 for length in range(1, COLUMNS + 1)}
_EMPTY_CODES = [_TABLE_START[len(line)] for line in LINES]
_CROSSING = {
    cell: [(number, 3 ** line.index(cell)) for number, line in enumerate(LINES) if cell in line]
    for cell in cells_of(BOARD)
}
"""The four lines through each cell, and the cell's place value in each."""


def terms(
    heuristic: Heuristic, position: Position, side: Side, lines: tuple[Line, ...] = LINES
) -> Iterator[Term]:
    """Everything that the heuristic counts. The points add up to its estimate for `side`."""
    owners = {cell: OWN if who is side else OPPONENT for cell, who in position.pieces().items()}
    for line in lines:
        contents = tuple(owners.get(cell, EMPTY) for cell in line)
        for kind, size, owner, start, length, points in heuristic.patterns(contents):
            yield Term(kind, size, owner == OWN, line[start : start + length], points)
    for cell, owner in owners.items():
        if points := heuristic.disc_points(cell, owner):
            yield Term("disc", 1, owner == OWN, (cell,), points)


def kernel_state(heuristic: Heuristic, position: Position, side: Side) -> tuple[Words, int]:
    """Where each line's contents are in the table of line points, and the estimate."""
    codes, estimate = _EMPTY_CODES.copy(), 0
    for cell, who in position.pieces().items():
        owner = OWN if who is side else OPPONENT
        estimate += _disc_points(heuristic)[cell][owner - OWN]
        for line, place_value in _CROSSING[cell]:
            codes[line] += owner * place_value
    line_codes = np.array(codes, np.int64)
    return line_codes, estimate + int(line_points(heuristic)[line_codes].sum())


@functools.cache
def _disc_points(heuristic: Heuristic) -> dict[Cell, list[int]]:
    return {
        cell: [heuristic.disc_points(cell, owner) for owner in (OWN, OPPONENT)]
        for cell in _CROSSING
    }


@functools.cache
def line_points(heuristic: Heuristic) -> Words:
    return np.array(
        [
            sum(pattern.points for pattern in heuristic.patterns(contents[::-1]))
            for length in _TABLE_START
            for contents in itertools.product((EMPTY, OWN, OPPONENT), repeat=length)
        ],
        np.int64,
    )


@functools.cache
def cell_facts(heuristic: Heuristic) -> Words:
    """Ten words for each bit of a bitboard, in the order that the search kernel reads them."""
    facts = np.zeros((COLUMNS, RIGHT, 10), np.int64)
    for cell, crossing in _CROSSING.items():
        facts[cell] = [*itertools.chain(*crossing), *_disc_points(heuristic)[cell]]
    return facts.ravel()
