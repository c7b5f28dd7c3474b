"""Turns a heuristic into the tables that the 7x6 kernels read."""

import functools
import itertools
from typing import NamedTuple

import numpy as np

from ...rules.bits import BOARD, CENTRE, COLUMNS, ROWS, cells_of
from ..control import Words
from . import lines
from .evaluation import LINES
from .heuristics import EMPTY, OPPONENT, OWN, SIGN, Contents, Heuristic

Worths = dict[Contents, int]


class Tables(NamedTuple):
    gains: Words
    """What a disc adds to the estimate, as its owner sees it. `lines` has the layout."""
    empty_board: int
    """The estimate before any disc."""
    symmetric: bool
    """Whether mirror images always have the same estimate."""
    centre_pull: int
    """What a step towards the centre counts for in the order of moves."""


@functools.cache
def tables_of(heuristic: Heuristic) -> Tables:
    worths = {
        contents: sum(pattern.points for pattern in heuristic.patterns(contents))
        for length in range(1, COLUMNS + 1)
        for contents in _all_contents(length)
    }
    gains = np.zeros((2, lines.FIRST_OF_LENGTH[-1], lines.SLOTS), np.int64)
    for owner in (OWN, OPPONENT):
        _fill_columns(gains[owner - OWN], heuristic, worths, owner)
        _fill_other_lines(gains[owner - OWN], worths, owner)
    # A pair of discs gives the heuristic's scale.
    pair = tuple(OWN if column in (CENTRE - 1, CENTRE) else EMPTY for column in range(COLUMNS))
    pair_points = worths[pair] + heuristic.disc_points((CENTRE, 0), OWN)
    return Tables(
        gains.ravel(),
        sum(worths[(EMPTY,) * len(line)] for line in LINES),
        _is_symmetric(heuristic, worths),
        max(1, abs(pair_points) // 2),
    )


def _all_contents(length: int) -> list[Contents]:
    """In the order of their numbers: the first cell is the lowest digit."""
    return [each[::-1] for each in itertools.product((EMPTY, OWN, OPPONENT), repeat=length)]


def _fill_columns(gains: Words, heuristic: Heuristic, worths: Worths, owner: int) -> None:
    """A column's gains include the points of the disc itself."""
    gains[1 << ROWS : lines.COLUMN_CONTENTS] = lines.NO_ROOM
    for row in range(ROWS):
        points = np.array([heuristic.disc_points((each, row), owner) for each in range(COLUMNS)])
        above = (EMPTY,) * (ROWS - 1 - row)
        for discs in itertools.product((OWN, OPPONENT), repeat=row):
            number = 1 + sum(disc << place for place, disc in enumerate(discs))
            change = worths[(*discs, owner, *above)] - worths[(*discs, EMPTY, *above)]
            gains[number, :COLUMNS] = SIGN[owner] * (change + points)


def _fill_other_lines(gains: Words, worths: Worths, owner: int) -> None:
    for length in range(1, COLUMNS + 1):
        worth = np.array([worths[contents] for contents in _all_contents(length)])
        for place in range(length):
            free = np.flatnonzero(np.arange(len(worth)) // 3**place % 3 == EMPTY)
            change = worth[free + owner * 3**place] - worth[free]
            gains[lines.FIRST_OF_LENGTH[length] + free, place] = SIGN[owner] * change


def _is_symmetric(heuristic: Heuristic, worths: Worths) -> bool:
    return all(worth == worths[contents[::-1]] for contents, worth in worths.items()) and all(
        heuristic.disc_points((column, row), owner)
        == heuristic.disc_points((COLUMNS - 1 - column, row), owner)
        for column, row in cells_of(BOARD)
        for owner in (OWN, OPPONENT)
    )
