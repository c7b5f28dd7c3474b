"""Plays the games where discs fall, on the board of general/board.py.

A *result* is for the side that has just moved: 1, 0 or -1, or GOES_ON.
"""

from typing import Any, NamedTuple

from ..general.board import after_move, columns, count_lines, hash_of, key_of, legal_moves
from ..general.memory import BITBOARD_BYTES, LANES
from ..jit.kernels import (
    BYTE_ARRAY,
    BYTES,
    FLOAT_ARRAY,
    NOTHING,
    SHORT_ARRAY,
    WORD,
    WORD_ARRAY,
    Pointer,
    inlined,
    kernel,
    pointer_to,
)
from ..jit.lanes import Lanes, bit_length, lane, load_lanes, lowest_bit, store_lanes, where
from .chance import drawn

GOES_ON = 2


class Rules(NamedTuple):
    width: int
    height: int
    connect: int
    points: int
    pops: int


@inlined
def _empty(rules: Rules, own: Lanes, other: Lanes) -> Lanes:
    return ((columns() < rules.width) & ((1 << rules.height) - 1)) ^ own ^ other


@inlined
def _moves(rules: Any, own: Lanes, other: Lanes) -> int:
    return legal_moves(rules, own, _empty(rules, own, other))


@inlined
def _times_seen(seen: Pointer, ply: int, own: Lanes, other: Lanes) -> int:
    """Notes the position's 64-bit hash, and counts the earlier plies that had it."""
    seen[ply] = code = hash_of(key_of(own, other))
    times = 0
    for earlier in range(ply):
        times += seen[earlier] == code
    return times


@inlined
def _play(
    rules: Any, own: Lanes, other: Lanes, move: int, seen: Pointer, ply: int
) -> tuple[Lanes, Lanes, int, int]:
    """The next mover's discs, the other side's, the next mover's moves, and the result."""
    if move == 2 * rules.width:
        return other, own, 0, 0
    own, other = after_move(rules, own, other, _empty(rules, own, other), move)
    moves, lead, result = _moves(rules, other, own), count_lines(rules, own), GOES_ON
    if rules.points:
        if not moves:
            lead -= count_lines(rules, other)
            result = (lead > 0) - (lead < 0)
    elif lead:
        result = 1
    elif move >= rules.width and count_lines(rules, other):
        result = -1
    elif not moves & ~(1 << 2 * rules.width) or (
        rules.pops and _times_seen(seen, ply + 1, other, own) >= 2
    ):
        result = 0
    return other, own, moves, result


@inlined
def _unpacked(rules: Rules, bitboards: Any, index: int, stride: int) -> Lanes:
    discs = columns() & 0
    for column in range(rules.width):
        at = BITBOARD_BYTES * index + (stride * column >> 3)
        bits = bitboards[at] | bitboards[at + 1] << 8 | bitboards[at + 2] << 16
        bits = bits >> (stride * column & 7) & (1 << rules.height) - 1
        discs = where(columns() == column, bits, discs)
    return discs


@kernel(WORD(BYTES, WORD_ARRAY, *[WORD] * 8))
def playout(
    bitboards: Any,
    seen: Any,
    stride: int,
    turn: int,
    state: int,
    width: int,
    height: int,
    connect: int,
    points: int,
    pops: int,
) -> int:
    """The winner of a random game, 1 or 2, or 0 for a draw.

    `bitboards` has both sides' discs at each ply so far, and the last is not a finished game.
    With pops, a game that outgrows `seen` is a draw.
    """
    rules, last = Rules(width, height, connect, points, pops), len(bitboards) // BITBOARD_BYTES // 2
    own = other = columns()
    for ply in range(last):
        side = (turn + last - 1 - ply) & 1
        own = _unpacked(rules, bitboards, 2 * ply + side, stride)
        other = _unpacked(rules, bitboards, 2 * ply + 1 - side, stride)
        if pops:
            _times_seen(pointer_to(seen), ply, own, other)
    moves = _moves(rules, own, other)
    for ply in range(last - 1, len(seen) - 1):
        state, move = drawn(state, bit_length(moves))
        while not moves >> move & 1:
            state, move = drawn(state, bit_length(moves))
        own, other, moves, result = _play(rules, own, other, move, pointer_to(seen), ply)
        if result != GOES_ON:
            return 0 if result == 0 else turn + 1 if result > 0 else 2 - turn
        turn = 1 - turn
    return 0


@kernel(
    NOTHING(
        *(WORD_ARRAY, WORD_ARRAY, BYTE_ARRAY, BYTE_ARRAY, FLOAT_ARRAY),
        *(SHORT_ARRAY, WORD_ARRAY, *[WORD] * 5),
    )
)
def step(
    chosen: Any,
    plies: Any,
    grids: Any,
    legal: Any,
    rewards: Any,
    boards: Any,
    seen: Any,
    width: int,
    height: int,
    connect: int,
    points: int,
    pops: int,
) -> None:
    """Plays a legal move on each board, and clears those whose games end.

    `boards` has each mover's discs and then the other side's. `seen` has equal room for each.
    """
    rules, cells = Rules(width, height, connect, points, pops), width * height
    move_count, room = len(legal) // len(chosen), len(seen) // len(chosen)
    for board in range(len(chosen)):
        move, ply, at = chosen[board], plies[board], 2 * LANES * board
        own = load_lanes(pointer_to(boards), at, columns())
        other = load_lanes(pointer_to(boards), at + LANES, columns())
        grid, history = pointer_to(grids[board * cells :]), pointer_to(seen[board * room :])
        if pops and not ply:
            _times_seen(history, 0, own, other)
        moves_before = _moves(rules, own, other)
        own, other, moves, result = _play(rules, own, other, move, history, ply)
        rewards[board], plies[board] = 0, ply + 1
        if result != GOES_ON:
            own = other = columns() & 0
            rewards[board], plies[board], moves = result, 0, (1 << width) - 1
            for cell in range(cells):
                grid[cell] = 0
        elif move < width:
            grid[(height - bit_length(lane(own | other, move))) * width + move] = 1 + ply % 2
        else:
            for cell in range(cells - 2 * width + move, width - 1, -width):
                grid[cell] = grid[cell - width]
            grid[move - width] = 0
        store_lanes(pointer_to(boards), at, own)
        store_lanes(pointer_to(boards), at + LANES, other)
        changed = moves ^ moves_before
        while changed:
            legal[board * move_count + lowest_bit(changed)] ^= 1
            changed &= changed - 1
