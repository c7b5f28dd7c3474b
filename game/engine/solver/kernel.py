"""The exact solver's search, for four in a row on a board that fits one word.

It answers one question, "is the score at least `target`?", and looks at all the moves at
once: first their bounds, then the table, and only then a search of those still open.

A position is three bitboards: the discs of the side to move, the other side's, and the empty
cells. A disc in no open window is left out of all three. In `points` the score is the
difference in the fours still to come.
"""

from typing import Any, NamedTuple

from ...rules.bits import playable
from ..jit.kernels import (
    SHORT_ARRAY,
    SHORT_POINTER,
    WORD,
    WORD_ARRAY,
    WORD_POINTER,
    Pointer,
    inlined,
    kernel,
    pointer_to,
    prefetch,
    tuple_of,
)
from ..jit.lanes import (
    Lanes,
    lane,
    largest,
    negative_lanes,
    popcount,
    where,
)
from ..signals import NODES, STOP, count_node
from . import solver_table
from .bounds import Children, children_of, reduced
from .move_order import DONE, PUT_OFF, ranked
from .shape import (
    COLUMNS,
    SLOTS,
)
from .solver_table import UNBOUNDED
from .windows import lane_numbers, safe_moves, threats, win_score

BUSY_SLOTS = 4096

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


_CONTEXT = tuple_of([WORD_POINTER] * 3 + [SHORT_POINTER] + [WORD] * 3, Context)


class Key(NamedTuple):
    """Where the table keeps one position, or a lane of them."""

    bucket: Lanes
    code: Lanes
    rival: Lanes


@inlined
def _prefetched(context: Context, code: Lanes, rival: Lanes, wanted: Lanes, empties: int) -> Key:
    """The children's keys. Unwanted lanes share one bucket and match nothing: no cache miss."""
    bucket = where(wanted, solver_table.bucket_of(code, context.bucket_bits, empties), 0)
    for column in range(COLUMNS):
        prefetch(context.table, lane(bucket, column))
    return Key(bucket, code, where(wanted, rival, solver_table.NO_POSITION))


@inlined
def _narrowed(context: Context, children: Children, keys: Key) -> tuple[Lanes, Lanes]:
    """The moves' bounds, tightened by what the table knows of the opponent's score after each."""
    their_low, their_high = solver_table.look_up(context.table, keys.bucket, keys.code, keys.rival)
    return (
        max(children.low, where(children.move, children.gain - their_high, -UNBOUNDED)),
        min(children.high, children.gain - their_low),
    )


@inlined
def _busy_slot(code: int) -> int:
    return (code >> 40) & (BUSY_SLOTS - 1)


@inlined
def _take_next(context: Context, order: Lanes, keys: Key, defers: bool) -> tuple[int, Key, Lanes]:
    """The next move's column and key, and the order without it.

    With `defers`, a move that another thread is searching goes to the back, once.
    """
    while True:
        rank = largest(order)
        column = rank & (SLOTS - 1)
        chosen, code = lane_numbers() == column, lane(keys.code, column)
        if not (defers and rank > -PUT_OFF // 2 and context.busy[_busy_slot(code)] == code):
            key = Key(lane(keys.bucket, column), code, lane(keys.rival, column))
            return column, key, where(chosen, DONE, order)
        order = where(chosen, order - PUT_OFF, order)


@inlined
def _begin_search(context: Context, key: Key, shared: bool) -> int:
    """Tell the other threads, and give the node count so far."""
    if shared:
        context.busy[_busy_slot(key.code)] = key.code
    return int(context.signals[NODES])


@inlined
def _end_search(
    context: Context, key: Key, shared: bool, bounds: tuple[int, int], nodes_before: int
) -> None:
    """Keep the bounds, unless the search was stopped and so proved nothing."""
    if shared:
        context.busy[_busy_slot(key.code)] = 0
    if not context.signals[STOP]:
        low, high = bounds
        nodes = context.signals[NODES] - nodes_before
        solver_table.store(context.table, key.bucket, key.code, key.rival, low, high, nodes)


@kernel(WORD(_CONTEXT, *[WORD] * 4))
def _prove(context: Context, own: int, other: int, empty: int, target: int) -> int:
    """A lower bound on the score if it is at least `target`, or else an upper bound.

    There is an empty cell, and in `classic` the side to move cannot win at once.
    """
    count_node(context.signals)
    empties, moves = popcount(empty), playable(empty)
    if not context.points:
        moves = safe_moves(threats(other, empty), empty)
        if not moves:
            return -win_score(empties - 1)
        if not moves & (moves - 1) and empties > 2:
            # A forced move needs no bounds, table or order.
            return -_prove(context, other, own | moves, empty ^ moves, 1 - target)

    # The bounds cost no memory, and often answer alone.
    board = (own, other, empty)
    children = children_of(context.points, board, moves, target)
    if negative_lanes(children.low >= target):
        return largest(children.low)
    if not negative_lanes(children.high >= target):
        return largest(children.high)

    # Ask the table about every child before searching any, and rank them while memory answers.
    mine, theirs, left, code, rival = reduced(context.points, board, children)
    keys = _prefetched(context, code, rival, children.high >= target, empties)
    order = ranked(context.networks, context.points, board, children, target)
    low, high = _narrowed(context, children, keys)
    if negative_lanes(low >= target):
        return largest(low)
    best = largest(where(high < target, high, -UNBOUNDED))
    order = where(high >= target, order, DONE)

    # The first move usually settles it, so all threads take that one and split only the rest.
    shared, defers = context.threaded != 0 and empties >= _SHARED_FROM_EMPTIES, False
    while negative_lanes(order != DONE):
        column, key, order = _take_next(context, order, keys, defers)
        gain = lane(children.gain, column)
        refuting = gain - target + 1
        # A mirror image or another thread may have settled this move meanwhile.
        their_low, their_high = solver_table.look_up(context.table, key.bucket, key.code, key.rival)
        reply = their_low if their_low >= refuting else their_high
        if their_low < refuting <= their_high:
            before = _begin_search(context, key, shared)
            reply = _prove(
                context, lane(theirs, column), lane(mine, column), lane(left, column), refuting
            )
            proven = (reply, their_high) if reply >= refuting else (their_low, reply)
            _end_search(context, key, shared, proven, before)
            if context.signals[STOP]:
                return 0
        best = max(best, gain - reply)
        if best >= target:
            return best
        if shared:
            # Another thread may have proved one of the other moves.
            defers, low = True, _narrowed(context, children, keys)[0]
            if largest(low) >= target:
                return largest(low)
    return best


@kernel(WORD(*[WORD_ARRAY] * 3, SHORT_ARRAY, *[WORD] * 7))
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
