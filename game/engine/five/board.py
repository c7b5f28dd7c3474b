"""The board in a kernel: each point's four patterns, and what a stone there would threaten."""

from typing import NamedTuple

from ..jit.kernels import (
    INT_POINTER,
    NOTHING,
    SHORT_POINTER,
    WORD,
    Pointer,
    inlined,
    kernel,
    tuple_of,
)
from ..jit.lanes import Lanes, largest, load_lanes, lowest_bit, negative_lanes, numbered_lanes
from .patterns import (
    BLACK,
    FIRST_SPOT,
    FIVE,
    FORBIDDEN,
    FOUR,
    OPEN_FOUR,
    SPOTS,
    STEPS,
    TAKEN,
    THREE,
)

_SCAN = 64
"""How many points are looked at in one step."""
_START = FIRST_SPOT // _SCAN * _SCAN
NOWHERE = 0


class Board(NamedTuple):
    patterns: Pointer
    threats: Pointer
    threat_table: Pointer
    end: int
    """Just after the last point."""
    reach: int
    restricted: int
    """The side that has forbidden points, or -1."""


BOARD = tuple_of([INT_POINTER, SHORT_POINTER, SHORT_POINTER, WORD, WORD, WORD], Board)


@inlined
def threat(board: Board, side: int, spot: int) -> int:
    return int(board.threats[side * SPOTS + spot])


@inlined
def line_threat(board: Board, side: int, spot: int, direction: int) -> int:
    return int(board.threat_table[2 * board.patterns[4 * spot + direction] + side])


@inlined
def halves_of(board: Board) -> int:
    return 121 if board.reach == 4 else 364


@inlined
def _shift(board: Board, spot: int, direction: int, change: int) -> None:
    old = board.patterns[4 * spot + direction]
    board.patterns[4 * spot + direction] = new = old + change
    table = board.threat_table
    board.threats[spot] += table[2 * new] - table[2 * old]
    board.threats[SPOTS + spot] += table[2 * new + 1] - table[2 * old + 1]


@kernel(NOTHING(BOARD, WORD, WORD, WORD))
def change(board: Board, side: int, spot: int, sign: int) -> None:
    """Put a stone down (`sign` 1) or take it back (-1).

    Walls and stones are updated like free points, which is quicker than telling them apart.
    """
    board.threats[spot] -= sign * TAKEN
    board.threats[SPOTS + spot] -= sign * TAKEN
    digit, halves = sign * (side + 1), halves_of(board)
    for distance in range(1, board.reach + 1):
        for direction in range(4):
            _shift(board, spot - distance * STEPS[direction], direction, digit)
            _shift(board, spot + distance * STEPS[direction], direction, digit * halves)
        digit *= 3


@inlined
def _threats_from(board: Board, side: int, spot: int) -> Lanes:
    return load_lanes(board.threats, side * SPOTS + spot, numbered_lanes(_SCAN, 16))


@inlined
def top_threat(board: Board, side: int) -> int:
    """Below zero if the board is full."""
    top = _threats_from(board, side, _START)
    for spot in range(_START + _SCAN, board.end, _SCAN):
        top = max(top, _threats_from(board, side, spot))
    return largest(top)


@inlined
def next_point(board: Board, side: int, least: int, after: int) -> int:
    """The next point with at least that threat, or NOWHERE."""
    for spot in range(max(after + 1, _START), board.end, _SCAN):
        found = negative_lanes(_threats_from(board, side, spot) >= least)
        if found:
            return spot + lowest_bit(found)
    return NOWHERE


@inlined
def list_points(board: Board, side: int, own: int, other: int, spots: Pointer, end: int) -> int:
    """Append the points where either side has at least its given threat. Gives the new end."""
    for first in range(_START, board.end, _SCAN):
        found = negative_lanes(
            (_threats_from(board, side, first) >= own)
            | (_threats_from(board, 1 - side, first) >= other)
        )
        while found:
            spots[end] = first + lowest_bit(found)
            end += 1
            found &= found - 1
    return end


@kernel(WORD(BOARD, WORD))
def _is_forbidden(board: Board, spot: int) -> int:
    if threat(board, BLACK, spot) >= FIVE:
        return 0
    fours = threes = 0
    for direction in range(4):
        made = line_threat(board, BLACK, spot, direction)
        fours += (made >= FOUR) + (made == FORBIDDEN)
        threes += made == THREE
    if fours > 1 or threes < 2:
        return int(fours > 1)
    # A three counts only if a move that is itself allowed makes it an open four.
    change(board, BLACK, spot, 1)
    threes = 0
    for direction in range(4):
        if line_threat(board, BLACK, spot, direction) != THREE:
            continue
        for distance in (1, -1, 2, -2, 3, -3):
            other = spot + distance * STEPS[direction]
            digit = 3 ** (abs(distance) - 1) * (1 if distance > 0 else halves_of(board))
            if (
                0 <= threat(board, BLACK, other) < FIVE
                and board.threat_table[2 * (board.patterns[4 * spot + direction] + digit)]
                == OPEN_FOUR
                and not _is_forbidden(board, other)
            ):
                threes += 1
                break
    change(board, BLACK, spot, -1)
    return int(threes > 1)


@inlined
def is_forbidden(board: Board, side: int, spot: int) -> bool:
    return (
        side == board.restricted
        and threat(board, side, spot) >= 2 * THREE
        and _is_forbidden(board, spot) != 0
    )
