"""The network's sums over a board's points, for a batch of 15x15 positions, and their slopes.

Only fitting the weights needs these, so the game never compiles them.
"""

import math
from typing import Any

from ..jit.kernels import (
    FLOAT_ARRAY,
    INT_ARRAY,
    NOTHING,
    WORD_ARRAY,
    Pointer,
    inlined,
    kernel,
    pointer_to,
)
from ..jit.lanes import (
    Lanes,
    float_lanes,
    joined,
    lanes_from,
    load_lanes,
    store_lanes,
    total,
    where,
)
from .board import change
from .context import BOARD_ARRAYS, board_of
from .notes import CEILING, CHANNELS, WIDTH

_POINTS = 15 * 15


@kernel(NOTHING(BOARD_ARRAYS, INT_ARRAY, WORD_ARRAY, INT_ARRAY, INT_ARRAY, INT_ARRAY, INT_ARRAY))
def describe(
    arrays: Any, kind_of: Any, spots: Any, stones: Any, turns: Any, kinds: Any, seen: Any
) -> None:
    """The kinds of each point's lines: four as the mover sees them, then four as the other does.

    A point that is not free starts with -1.
    """
    board = board_of(arrays)
    for sample in range(len(turns)):
        first = sample * _POINTS
        for sign in (1, -1):
            for point in range(_POINTS):
                if stones[first + point]:
                    change(board, stones[first + point] - 1, spots[point], sign)
            for point in range(_POINTS if sign > 0 else 0):
                at = 8 * (first + point)
                if stones[first + point]:
                    kinds[at] = -1
                    continue
                for line in range(8):
                    pattern = board.patterns[4 * spots[point] + line % 4]
                    kinds[at + line] = kind = kind_of[2 * pattern + (turns[sample] ^ line // 4)]
                    seen[kind] = 1


@inlined
def _sums(table: Pointer, kinds: Pointer, point: int) -> Lanes:
    own = other = float_lanes(CHANNELS)
    for line in range(4):
        own += load_lanes(table, kinds[8 * point + line] * CHANNELS, own)
        other += load_lanes(table, kinds[8 * point + 4 + line] * CHANNELS, own)
    return joined(own, other)


@inlined
def _active(table: Pointer, kinds: Pointer, point: int) -> Lanes:
    return min(max(_sums(table, kinds, point), 0), CEILING)


@kernel(NOTHING(FLOAT_ARRAY, INT_ARRAY, FLOAT_ARRAY, FLOAT_ARRAY))
def pool(table_array: Any, kind_array: Any, shares: Any, pools: Any) -> None:
    """Each sample's sum of its points' channels, each times its share."""
    table, kinds = pointer_to(table_array), pointer_to(kind_array)
    for sample in range(len(pools) // WIDTH):
        summed = float_lanes(WIDTH)
        for point in range(sample * _POINTS, (sample + 1) * _POINTS):
            if kinds[8 * point] >= 0:
                summed += _active(table, kinds, point) * shares[point]
        store_lanes(pointer_to(pools), sample * WIDTH, summed)


@kernel(NOTHING(FLOAT_ARRAY, INT_ARRAY, FLOAT_ARRAY, FLOAT_ARRAY))
def rank(table_array: Any, kind_array: Any, wanted: Any, ranks: Any) -> None:
    table, kinds = pointer_to(table_array), pointer_to(kind_array)
    for point in range(len(ranks)):
        ranks[point] = -math.inf
        if kinds[8 * point] >= 0:
            sought = load_lanes(pointer_to(wanted), point // _POINTS * WIDTH, float_lanes(WIDTH))
            ranks[point] = total(_active(table, kinds, point) * sought)


@kernel(NOTHING(FLOAT_ARRAY, INT_ARRAY, *[FLOAT_ARRAY] * 4))
def spread(
    table_array: Any, kind_array: Any, by_pool: Any, wanted: Any, by_rank: Any, slopes: Any
) -> None:
    """Pass the loss's slopes by each pool and each rank back to the table."""
    table, kinds, by_row = pointer_to(table_array), pointer_to(kind_array), pointer_to(slopes)
    for point in range(len(by_rank)):
        if kinds[8 * point] < 0:
            continue
        sums, sample = _sums(table, kinds, point), point // _POINTS * WIDTH
        slope = load_lanes(pointer_to(wanted), sample, sums) * by_rank[point]
        slope += load_lanes(pointer_to(by_pool), sample, sums)
        slope = where(max(min(sums, CEILING - sums), 0), slope, 0)
        own, other = lanes_from(slope, 0, CHANNELS), lanes_from(slope, CHANNELS, CHANNELS)
        for line in range(8):
            row = kinds[8 * point + line] * CHANNELS
            store_lanes(by_row, row, load_lanes(by_row, row, own) + (own if line < 4 else other))
