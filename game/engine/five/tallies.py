"""The 15x15 board seen as windows of five cells, which finds broken shapes such as XX.XX too.

A *tally* is a word whose byte `n` counts the windows that hold `n` stones of one player and
none of the other's. Each cell has a tally for each player, of the windows through it.
"""

from typing import NamedTuple

from ..jit.kernels import NOTHING, WORD, WORD_POINTER, Pointer, inlined, kernel, tuple_of
from .grid import EMPTY, GRID_SIZE, OPPONENT, OWN, STEPS, WALL

SPAN = 5


class Tallies(NamedTuple):
    grid: Pointer
    windows: Pointer
    """For each direction and first cell: own stones, plus 8 for each of the opponent's."""
    tallies: Pointer
    totals: Pointer
    """For each player, how many windows of the whole board hold 0 to 5 of their stones."""


BOARD = tuple_of([WORD_POINTER] * 4, Tallies)
_OPPONENT_UNIT = 8
_OFF_BOARD = _OPPONENT_UNIT + 1


@inlined
def rival_of(owner: int) -> int:
    return OWN + OPPONENT - owner


@inlined
def through(board: Tallies, spot: int, owner: int, stones: int) -> int:
    """How many windows through `spot` hold just that many stones of `owner`."""
    return int(board.tallies[(owner - OWN) * GRID_SIZE + spot] >> (8 * stones) & 0xFF)


@inlined
def total(board: Tallies, owner: int, stones: int) -> int:
    return int(board.totals[(owner - OWN) * (SPAN + 1) + stones])


@inlined
def _stones_in(window: int, owner: int) -> int:
    return window % _OPPONENT_UNIT if owner == OWN else window // _OPPONENT_UNIT


@inlined
def _tally(board: Tallies, first: int, step: int, owner: int, stones: int, sign: int) -> None:
    board.totals[(owner - OWN) * (SPAN + 1) + stones] += sign
    for offset in range(SPAN):
        board.tallies[(owner - OWN) * GRID_SIZE + first + offset * step] += sign << (8 * stones)


@kernel(NOTHING(BOARD, *[WORD] * 3))
def change(board: Tallies, spot: int, owner: int, sign: int) -> None:
    """Put a stone down (`sign` 1) or take it back (-1)."""
    unit = 1 if owner == OWN else _OPPONENT_UNIT
    board.grid[spot] = owner if sign > 0 else EMPTY
    for direction, step in enumerate(STEPS):
        for offset in range(SPAN):
            first = spot - offset * step
            index = direction * GRID_SIZE + first
            without = board.windows[index] - (unit if sign < 0 else 0)
            board.windows[index] += sign * unit
            mine, theirs = _stones_in(without, owner), _stones_in(without, rival_of(owner))
            if not theirs:
                _tally(board, first, step, owner, mine, -sign)
                _tally(board, first, step, owner, mine + 1, sign)
            if not mine:
                _tally(board, first, step, rival_of(owner), theirs, -sign)


@inlined
def open_windows(board: Tallies) -> None:
    """Set up the windows of a board that has walls and no stones yet."""
    for direction, step in enumerate(STEPS):
        for first in range(GRID_SIZE - (SPAN - 1) * step):
            if WALL in (board.grid[first], board.grid[first + (SPAN - 1) * step]) or (
                board.grid[first + 2 * step] == WALL
            ):
                # As if it held both colours, so that it never counts.
                board.windows[direction * GRID_SIZE + first] = _OFF_BOARD
            else:
                _tally(board, first, step, OWN, 0, 1)
                _tally(board, first, step, OPPONENT, 0, 1)


@kernel(WORD(BOARD, WORD, WORD))
def gap_after(board: Tallies, spot: int, owner: int) -> int:
    """Where a stone at `spot` would threaten five: that cell, 0 for none, or -1 for several."""
    gap = 0
    three = 3 if owner == OWN else 3 * _OPPONENT_UNIT
    for direction, step in enumerate(STEPS):
        for offset in range(SPAN):
            first = spot - offset * step
            if board.windows[direction * GRID_SIZE + first] == three:
                for cell in range(first, first + SPAN * step, step):
                    if board.grid[cell] == EMPTY and cell != spot:
                        if gap and gap != cell:
                            return -1
                        gap = cell
    return gap
