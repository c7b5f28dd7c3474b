"""The exact solver's search, for both 7x6 modes.

It answers one question, "is the score at least `target`?", and looks at all seven moves at
once: first their bounds, then the table, and only then a search of those still open.

A position is three bitboards: the discs of the side to move, the other side's, and the empty
cells. A disc in no open window is left out of all three. In `points` the score is the
difference in the fours still to come.
"""

from typing import Any, NamedTuple

from game.engine.jit.decorators import inlined, kernel
from game.engine.jit.lanes import WIDTH, Lanes, lane, lane_numbers, largest, popcount, where
from game.engine.jit.memory import Pointer, pointer_to, prefetch
from game.engine.jit.network import network_output, network_size
from game.engine.jit.signatures import (
    FLOAT_ARRAY,
    FLOAT_POINTER,
    WORD,
    WORD_ARRAY,
    WORD_POINTER,
    tuple_of,
)
from game.engine.signals import NODES, STOP, count_node
from game.engine.solver import solver_table
from game.engine.solver.bounds import classic_bounds, points_bounds
from game.engine.solver.features import FEATURES, features
from game.engine.solver.solver_table import UNBOUNDED
from game.engine.tactics import safe_moves, win_score
from game.engine.windows import count_fours, lowest_bit, open_cells, whole_columns
from game.rules.bits import COLUMNS, FIRST_COLUMN, RIGHT, TOP_ROW, playable, threats

NETWORK_COUNT = 4
"""For each mode, one for an even and one for an odd number of empty cells."""
NETWORK_SIZE = network_size(FEATURES)
BUSY_SLOTS = 4096

_CLOSED = -(1 << 60)
_PUT_OFF = 1 << 40
# Smaller searches are over before a second thread could help.
_SHARED_FROM_EMPTIES = 20


class Context(NamedTuple):
    table: Pointer
    signals: Pointer
    busy: Pointer
    """The codes of the positions that some thread is searching now."""
    networks: Pointer
    bucket_bits: int
    points: int
    threaded: int


class Children(NamedTuple):
    move: Lanes
    mine: Lanes
    theirs: Lanes
    empty: Lanes
    gain: Lanes
    low: Lanes
    high: Lanes


@inlined
def children_of(points: int, own: int, other: int, empty: int, moves: int) -> Children:
    move = moves & (FIRST_COLUMN << (lane_numbers() * RIGHT))
    mine, theirs, left = own | move, other | (move & 0), empty ^ move
    empties = popcount(empty) - 1
    if points:
        own_fours = count_fours(own)
        margin = own_fours - count_fours(other)
        gain = count_fours(mine) - own_fours
        low, high = points_bounds(mine, theirs, left, empties)
        low, high = low - margin, high - margin
    else:
        gain = move & 0
        low, high = classic_bounds(mine, theirs, left, empties)
    low, high = where(move, low, -UNBOUNDED), where(move, high, -UNBOUNDED)
    return Children(move, mine, theirs, left, gain, low, high)


@inlined
def _reduced(points: int, children: Children, empties: int) -> tuple[Lanes, ...]:
    """The boards without what no longer matters, and their keys."""
    my_cells = open_cells(children.mine, children.empty)
    their_cells = open_cells(children.theirs, children.empty)
    mine, theirs = children.mine & my_cells, children.theirs & their_cells
    empty = keyed_empty = children.empty
    tag = 0
    if points:
        # A move in a column with no open window is a pass, and one pass answers another.
        keyed_empty = empty & whole_columns((my_cells | their_cells) & empty)
        passes = empty ^ keyed_empty
        empty = keyed_empty | where(popcount(passes) & 1, lowest_bit(passes & TOP_ROW), 0)
        tag = 2 | (empties & 1)
    code, rival = solver_table.make_key(theirs, mine, keyed_empty, tag)
    return mine, theirs, empty, code, rival


@inlined
def _narrowed(
    context: Context, children: Children, bucket: Lanes, code: Lanes, rival: Lanes
) -> tuple[Lanes, Lanes]:
    their_low, their_high = solver_table.look_up(context.table, bucket, code, rival)
    return (
        max(children.low, where(children.move, children.gain - their_high, -UNBOUNDED)),
        min(children.high, children.gain - their_low),
    )


@inlined
def move_features(children: Children, target: int) -> Any:
    move, mine, theirs, empty, gain, low, high = children
    return features(mine, theirs, empty, move, target - gain, low - gain, high - gain)


_CONTEXT = tuple_of([WORD_POINTER] * 3 + [FLOAT_POINTER] + [WORD] * 3, Context)


@kernel(WORD(_CONTEXT, *[WORD] * 4))
def _prove(context: Context, own: int, other: int, empty: int, target: int) -> int:
    """A lower bound on the score if it is at least `target`, or else an upper bound.

    There is an empty cell, and in `classic` the side to move cannot win at once.
    """
    signals = context.signals
    count_node(signals)
    empties = popcount(empty)
    moves = playable(empty)
    if not context.points:
        moves = safe_moves(threats(other, empty), empty)
        if not moves:
            return -win_score(empties - 1)
        if not moves & (moves - 1) and empties > 2:
            return -_prove(context, other, own | moves, empty ^ moves, 1 - target)

    children = children_of(context.points, own, other, empty, moves)
    if largest(children.low) >= target:
        return largest(children.low)
    if largest(children.high) < target:
        return largest(children.high)

    mine, theirs, left, code, rival = _reduced(context.points, children, empties - 1)
    bucket = where(children.high >= target, solver_table.bucket_of(code, context.bucket_bits), 0)
    for column in range(COLUMNS):
        prefetch(context.table, lane(bucket, column))
    rival = where(children.high >= target, rival, solver_table.NO_POSITION)
    low, high = _narrowed(context, children, bucket, code, rival)
    if largest(low) >= target:
        return largest(low)
    best = largest(where(high < target, high, -UNBOUNDED))
    order = where(high >= target, lane_numbers(), _CLOSED)
    if largest(order) == _CLOSED:
        return best
    if largest(where(order == largest(order), _CLOSED, order)) != _CLOSED:
        network = (2 * context.points + (empties & 1)) * NETWORK_SIZE
        ranks = network_output(move_features(children, target), context.networks, network)
        order = where(high >= target, ranks * WIDTH + order, _CLOSED)

    shared = context.threaded and empties >= _SHARED_FROM_EMPTIES
    eldest = True
    while True:
        rank = largest(order)
        if rank == _CLOSED:
            return best
        column = rank & (WIDTH - 1)
        chosen = lane_numbers() == column
        child_code, child_rival = lane(code, column), lane(rival, column)
        slot = (child_code >> 40) & (BUSY_SLOTS - 1)
        if shared and not eldest and rank > -_PUT_OFF // 2 and context.busy[slot] == child_code:
            order = where(chosen, order - _PUT_OFF, order)
            continue
        eldest = False
        order = where(chosen, _CLOSED, order)

        gain, child_bucket = lane(children.gain, column), lane(bucket, column)
        child_target = gain - target + 1
        # A mirror image or another thread may have settled this move meanwhile.
        their_low, their_high = solver_table.look_up(
            context.table, child_bucket, child_code, child_rival
        )
        if their_low >= child_target:
            reply = their_low
        elif their_high < child_target:
            reply = their_high
        else:
            if shared:
                context.busy[slot] = child_code
            before = signals[NODES]
            reply = _prove(
                context, lane(theirs, column), lane(mine, column), lane(left, column), child_target
            )
            if shared:
                context.busy[slot] = 0
            if signals[STOP]:
                return 0
            if reply >= child_target:
                their_low = reply
            else:
                their_high = reply
            solver_table.store(
                context.table,
                child_bucket,
                child_code,
                child_rival,
                their_low,
                their_high,
                signals[NODES] - before,
            )
        if gain - reply >= target:
            return gain - reply
        best = max(best, gain - reply)
        if shared:
            low, _ = _narrowed(context, children, bucket, code, rival)
            if largest(low) >= target:
                return largest(low)


@kernel(WORD(*[WORD_ARRAY] * 3, FLOAT_ARRAY, *[WORD] * 7))
def prove(
    table: Any,
    signals: Any,
    busy: Any,
    networks: Any,
    bucket_bits: int,
    points: int,
    threaded: int,
    own: int,
    other: int,
    empty: int,
    target: int,
) -> int:
    """`_prove`, from Python. The result means nothing once STOP is set."""
    context = Context(
        pointer_to(table),
        pointer_to(signals),
        pointer_to(busy),
        pointer_to(networks),
        bucket_bits,
        points,
        threaded,
    )
    return _prove(context, own, other, empty, target)
