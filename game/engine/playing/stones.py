"""Plays five in a row, on the board of five/board.py, whose tables hold the rule."""

from typing import Any

from ..five.board import NOWHERE, Board, change, is_forbidden, next_point, threat
from ..five.patterns import FIRST_SPOT, FIVE, STRIDE
from ..jit.kernels import (
    BYTE_ARRAY,
    BYTES,
    FLOAT_ARRAY,
    INT_ARRAY,
    NOTHING,
    SHORT_ARRAY,
    WORD,
    WORD_ARRAY,
    inlined,
    kernel,
    pointer_to,
)
from .chance import drawn

_BOARD_FIELDS = (INT_ARRAY, SHORT_ARRAY, SHORT_ARRAY, WORD, WORD, WORD)


@inlined
def _spot(move: int, size: int) -> int:
    return FIRST_SPOT + move // size * STRIDE + move % size


@inlined
def _is_allowed(board: Board, side: int, spot: int) -> bool:
    return threat(board, side, spot) >= 0 and not is_forbidden(board, side, spot)


@inlined
def _can_move(board: Board, side: int) -> bool:
    spot = next_point(board, side, 0, NOWHERE)
    while spot and is_forbidden(board, side, spot):
        spot = next_point(board, side, 0, spot)
    return spot != NOWHERE


@kernel(WORD(BYTES, WORD, WORD, WORD, *_BOARD_FIELDS))
def playout(
    stones: Any,
    size: int,
    side: int,
    state: int,
    patterns: Any,
    threats: Any,
    table: Any,
    end: int,
    reach: int,
    restricted: int,
) -> int:
    """The winner of a random game from `stones`, 1 or 2, or 0 for a draw. The board is empty."""
    arrays = pointer_to(patterns), pointer_to(threats), pointer_to(table)
    board = Board(*arrays, end, reach, restricted)
    for move in range(len(stones)):
        if stones[move]:
            change(board, stones[move] - 1, _spot(move, size), 1)
    while _can_move(board, side):
        # The numbers take in the walls, which are never allowed.
        state, offset = drawn(state, end - FIRST_SPOT)
        while not _is_allowed(board, side, FIRST_SPOT + offset):
            state, offset = drawn(state, end - FIRST_SPOT)
        if threat(board, side, FIRST_SPOT + offset) >= FIVE:
            return side + 1
        change(board, side, FIRST_SPOT + offset, 1)
        side = 1 - side
    return 0


@kernel(
    NOTHING(
        *(WORD_ARRAY, WORD_ARRAY, BYTE_ARRAY, BYTE_ARRAY, FLOAT_ARRAY),
        *(INT_ARRAY, SHORT_ARRAY, WORD, *_BOARD_FIELDS),
    )
)
def step(
    chosen: Any,
    plies: Any,
    grids: Any,
    legal: Any,
    rewards: Any,
    all_patterns: Any,
    all_threats: Any,
    size: int,
    blank_patterns: Any,
    blank_threats: Any,
    table: Any,
    end: int,
    reach: int,
    restricted: int,
) -> None:
    """Plays a legal move on each board, and clears those whose games end."""
    cells = size * size
    for index in range(len(chosen)):
        patterns = pointer_to(all_patterns[index * len(blank_patterns) :])
        threats = pointer_to(all_threats[index * len(blank_threats) :])
        grid, flags = pointer_to(grids[index * cells :]), pointer_to(legal[index * cells :])
        board = Board(patterns, threats, pointer_to(table), end, reach, restricted)
        move, side = chosen[index], plies[index] & 1
        wins = threat(board, side, _spot(move, size)) >= FIVE
        change(board, side, _spot(move, size), 1)
        grid[(size - 1 - move // size) * size + move % size] = side + 1
        rewards[index], plies[index] = wins, plies[index] + 1
        if wins or not _can_move(board, 1 - side):
            plies[index] = 0
            for each in range(len(blank_patterns)):
                patterns[each] = blank_patterns[each]
            for each in range(len(blank_threats)):
                threats[each] = blank_threats[each]
            for each in range(cells):
                grid[each] = 0
        side = plies[index] & 1
        for row in range(size):
            for column in range(size):
                spot = FIRST_SPOT + row * STRIDE + column
                flags[row * size + column] = _is_allowed(board, side, spot)
