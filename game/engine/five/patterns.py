"""What a stone would make along one line, for every pattern of the cells around it.

A *pattern* is a number for the cells within reach on both sides of a point. Each side is a *half*:
its cells as digits in base 3, nearest first, after all the halves that an edge cuts shorter.
So a new stone changes a pattern by one addition. The rule is in these tables, and not in the
search. This module does not import numba.
"""

import functools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...rules.rules import Rules

# The board is a flat array, with walls so thick that no line reaches from one row into the next.
MARGIN, STRIDE, SPOTS, MOST_POINTS = 5, 25, 768, 400
FIRST_SPOT = MARGIN * STRIDE + MARGIN
STEPS = (1, STRIDE, STRIDE + 1, STRIDE - 1)
SIDES = BLACK, WHITE = 0, 1

# A shape's *threat*. A point's threat is the sum over its four lines. These are spaced so that
# the sum still tells the strongest shape, and two fours add up to an open one.
BLOCKED_TWO, TWO, BLOCKED_THREE, THREE = 1, 2, 3, 13
FOUR, OPEN_FOUR, FORBIDDEN, FIVE = 56, 112, 500, 2100
TAKEN = 10_000
"""Subtracted from the threats of a point that is not free, which leaves them below zero."""

THREATS = (0, 0, 0, BLOCKED_TWO, TWO, BLOCKED_THREE, THREE, FOUR, OPEN_FOUR, FIVE, FORBIDDEN)
"""By shape. Below a four, one more stone raises a shape by two."""
_FOUR, _OPEN_FOUR, _FIVE, _FORBIDDEN = map(THREATS.index, (FOUR, OPEN_FOUR, FIVE, FORBIDDEN))

Numbers = NDArray[np.int32]


def halves_within(reach: int) -> int:
    """How many halves have at most that many cells."""
    return int(3 ** (reach + 1) - 1) // 2


def reach_of(rule: str) -> int:
    """To tell five from six takes one more cell."""
    return 4 if rule == "freestyle" else 5


class Shapes(NamedTuple):
    """For each pattern, for one side."""

    shape: Numbers
    ways: Numbers
    """In how many ways one more stone makes the most of it."""


@functools.cache
def shapes_of(rule: str, side: int) -> Shapes:
    reach, is_renju = reach_of(rule), rule == "renju"
    halves = halves_within(reach)
    cells = np.full((halves, reach + 1), -1)
    for length in range(1, reach + 1):
        digits = np.arange(3**length)[:, None] // 3 ** np.arange(length) % 3
        cells[halves_within(length - 1) : halves_within(length), :length] = digits
    half_run = (cells != side + 1).argmax(axis=1)
    run = half_run[:, None] + half_run + 1
    # Each half with one more stone, at each distance. A point that is not free leaves it as it is.
    grown = np.arange(halves) + ((cells[:, :reach] == 0) * (side + 1) * 3 ** np.arange(reach)).T

    def after_a_stone(table: NDArray[np.int8]) -> NDArray[np.int8]:
        return np.concatenate([table[grown], table.T[grown].transpose(0, 2, 1)])

    is_exact = rule == "standard" or (is_renju and side == BLACK)
    is_five = run == 5 if is_exact else run >= 5
    fives = after_a_stone(is_five.astype(np.int8)).sum(axis=0)
    is_forbidden = (is_renju and side == BLACK) & ~is_five & ((run > 5) | (fives > 1) & (run < 4))
    settled = np.select(
        [is_five, is_forbidden, fives > 1, fives == 1], [_FIVE, _FORBIDDEN, _OPEN_FOUR, _FOUR]
    ).astype(np.int8)
    shape = settled
    for _ in range(3):
        children = after_a_stone(np.where(shape < _FIVE, shape, np.int8(0)))
        shape = np.where(settled, settled, np.maximum(children.max(axis=0) - 2, 0))
    ways = np.where(settled, 0, (children == shape + 2).sum(axis=0))
    return Shapes(shape.ravel().astype(np.int32), ways.ravel().astype(np.int32))


@functools.cache
def threat_table(rule: str) -> NDArray[np.int16]:
    """At `2 * pattern + side`."""
    shapes = np.stack([shapes_of(rule, side).shape for side in SIDES], axis=1)
    return np.array(THREATS, np.int16)[shapes].ravel()


@functools.cache
def spots_of(size: int) -> NDArray[np.int64]:
    """Where each move is in the flat array."""
    rows, columns = np.divmod(np.arange(size * size), size)
    return np.asarray(FIRST_SPOT + rows * STRIDE + columns)


def move_at(spot: int, size: int) -> int:
    row, column = divmod(int(spot) - FIRST_SPOT, STRIDE)
    return row * size + column


@functools.cache
def _empty_board(rules: Rules) -> tuple[Numbers, NDArray[np.int16]]:
    """The patterns, at `4 * spot + direction`, and the threats, at `side * SPOTS + spot`."""
    spots, reach = spots_of(rules.width), reach_of(rules.rule)
    is_free = np.zeros(SPOTS, bool)
    is_free[spots] = True

    def half(step: int) -> NDArray[np.int64]:
        length = is_free[spots[:, None] + step * np.arange(1, reach + 1)].sum(axis=1)
        return np.asarray((3**length - 1) // 2)

    patterns = np.zeros((SPOTS, len(STEPS)), np.int32)
    for direction, step in enumerate(STEPS):
        patterns[spots, direction] = half(-step) * halves_within(reach) + half(step)
    threats = np.where(is_free, 0, -TAKEN).astype(np.int16)
    return patterns.ravel(), np.tile(threats, len(SIDES))


def board_arrays(rules: Rules) -> tuple[Any, ...]:
    """The fields of a new, empty `Board`."""
    patterns, threats = _empty_board(rules)
    end, restricted = int(spots_of(rules.width)[-1]) + 1, BLACK if rules.rule == "renju" else -1
    table, reach = threat_table(rules.rule), reach_of(rules.rule)
    return patterns.copy(), threats.copy(), table, end, reach, restricted
