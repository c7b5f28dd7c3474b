"""What is forced: blocks, the answers to a three, and wins by a run of fours.

A *win* is one number, `plies << 10 | first move`, and 0 for none.
"""

import numpy as np

from ..jit.kernels import WORD, WORD_POINTER, Pointer, inlined, kernel
from ..signals import count_node
from .board import (
    BOARD,
    NOWHERE,
    Board,
    change,
    is_forbidden,
    line_threat,
    list_points,
    next_point,
    threat,
    top_threat,
)
from .notes import SPOT_BITS
from .patterns import BLOCKED_THREE, FIVE, FOUR, OPEN_FOUR, SPOTS, STEPS, TAKEN, THREE

NEVER = TAKEN
"""A threat that no point has."""
MOST_FOURS = 12

_DIRECTION = np.full(2 * SPOTS, -1, np.int8)
"""At `SPOTS + difference`: the line that two points share within one five, or -1."""
for _direction, _step in enumerate(STEPS):
    _DIRECTION[SPOTS + _step * np.array([-4, -3, -2, -1, 1, 2, 3, 4])] = _direction


@inlined
def win_of(plies: int, spot: int) -> int:
    return plies << SPOT_BITS | spot


@inlined
def plies_of(win: int) -> int:
    return win >> SPOT_BITS


@inlined
def _shares_a_four(board: Board, side: int, spot: int, other: int) -> bool:
    """Whether `spot` makes a four along the line to `other`."""
    direction = _DIRECTION[SPOTS + spot - other]
    return bool(direction >= 0 and line_threat(board, side, spot, direction) >= FOUR)


@inlined
def block_of(board: Board, side: int) -> int:
    """Where `side` must stop a five, or NOWHERE if it cannot."""
    spot = next_point(board, 1 - side, FIVE, NOWHERE)
    is_lost = next_point(board, 1 - side, FIVE, spot) or is_forbidden(board, side, spot)
    return NOWHERE if is_lost else spot


@kernel(WORD(BOARD, WORD, WORD_POINTER, WORD))
def list_defences(board: Board, side: int, spots: Pointer, start: int) -> int:
    """Append the moves that stop every open four, and the fours that put it off.

    Gives the new end, or -1 if the other side has no open four to make.
    """
    rival, end = 1 - side, -1
    winning = NOWHERE
    while True:
        winning = next_point(board, rival, OPEN_FOUR, winning)
        if not winning:
            return end
        # With two threes as well, a stone far away could decide whether it is forbidden.
        if rival == board.restricted and threat(board, rival, winning) >= OPEN_FOUR + 2 * THREE:
            continue
        if is_forbidden(board, rival, winning):
            continue
        listed, end = list_points(board, side, FOUR, FOUR, spots, start) if end < 0 else end, start
        for index in range(start, listed):
            spot = spots[index]
            stops = spot == winning or (
                _shares_a_four(board, rival, spot, winning)
                and _shares_a_four(board, rival, winning, spot)
            )
            spots[end] = spot
            end += stops or threat(board, side, spot) >= FOUR


@kernel(WORD(BOARD, WORD_POINTER, WORD, WORD, WORD))
def win_by_fours(board: Board, signals: Pointer, side: int, last: int, fours_left: int) -> int:
    """A quick look, which tries only the fours that build on the one before, at `last`."""
    top = top_threat(board, side)
    if top < FOUR:
        return 0
    if top >= FIVE:
        return win_of(1, next_point(board, side, FIVE, NOWHERE))
    rival, block = 1 - side, NOWHERE
    if top_threat(board, rival) >= FIVE:
        block = block_of(board, side)
        if threat(board, side, block) < FOUR:
            return 0
        if threat(board, side, block) >= OPEN_FOUR:
            return win_of(3, block)
    elif top >= OPEN_FOUR:
        spot = next_point(board, side, OPEN_FOUR, NOWHERE)
        while spot and is_forbidden(board, side, spot):
            spot = next_point(board, side, OPEN_FOUR, spot)
        if spot:
            return win_of(3, spot)
    if not fours_left:
        return 0
    # A four that makes nothing else can only win by a forbidden block.
    least = FOUR if block or rival == board.restricted else FOUR + BLOCKED_THREE
    spot = max(block - 1, NOWHERE)
    while True:
        spot = next_point(board, side, least, spot)
        if not spot or (block and spot != block):
            return 0
        if last and not (block or _shares_a_four(board, side, spot, last)):
            continue
        if is_forbidden(board, side, spot):
            continue
        count_node(signals)
        change(board, side, spot, 1)
        reply, plies = next_point(board, side, FIVE, NOWHERE), 1
        if not is_forbidden(board, rival, reply):
            change(board, rival, reply, 1)
            plies = plies_of(win_by_fours(board, signals, side, spot, fours_left - 1))
            change(board, rival, reply, -1)
        change(board, side, spot, -1)
        if plies:
            return win_of(plies + 2, spot)
