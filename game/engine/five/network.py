"""The network in a kernel: an estimate of the position, and a rank for each move.

A *pool* is the sum of all free points' channels, less that of the empty board. Each ply has its
own, made from the one before it, so taking a move back costs nothing.
"""

from typing import NamedTuple

from ..jit.kernels import (
    FLOAT_POINTER,
    NOTHING,
    SHORT_POINTER,
    WORD,
    WORD_POINTER,
    Pointer,
    inlined,
    kernel,
    tuple_of,
)
from ..jit.lanes import (
    Lanes,
    converted,
    float_lanes,
    joined,
    lanes_from,
    load_lanes,
    numbered_lanes,
    store_lanes,
    total,
)
from .board import BOARD, Board, halves_of, threat
from .notes import CEILING, CHANNELS, HIDDEN, NAT, PLY_ROOM, POOL_SCALE, SPOT_BITS, UNIT, WIDTH
from .patterns import BLACK, STEPS

MOST_VALUE = 20 * NAT
_SECOND = (WIDTH + 1) * HIDDEN
_POLICY = _SECOND + (HIDDEN + 1) * HIDDEN
_VALUE = _POLICY + (HIDDEN + 1) * WIDTH
_POLICY_UNIT = 256


class Network(NamedTuple):
    rows: Pointer
    layers: Pointer
    plies: Pointer


NETWORK = tuple_of([SHORT_POINTER, FLOAT_POINTER, FLOAT_POINTER], Network)


@inlined
def _row(network: Network, pattern: int) -> Lanes:
    return load_lanes(network.rows, pattern * WIDTH, numbered_lanes(WIDTH, 16))


@inlined
def _sum_at(board: Board, network: Network, spot: int) -> Lanes:
    lines = _row(network, board.patterns[4 * spot])
    for direction in range(1, 4):
        lines += _row(network, board.patterns[4 * spot + direction])
    return lines


@inlined
def _active(lines: Lanes) -> Lanes:
    return min(max(lines, 0), CEILING * UNIT)


@inlined
def _gain(board: Board, network: Network, spot: int, direction: int, digit: int) -> Lanes:
    pattern, before = board.patterns[4 * spot + direction], _sum_at(board, network, spot)
    after = before - _row(network, pattern) + _row(network, pattern + digit)
    return _active(after) - _active(before)


@kernel(NOTHING(BOARD, NETWORK, WORD, WORD, WORD, WORD))
def add_stone(board: Board, network: Network, side: int, spot: int, ply: int, to_ply: int) -> None:
    """Make the pool for after a move, before the move is on the board."""
    gain = -_active(_sum_at(board, network, spot))
    digit, halves = side + 1, halves_of(board)
    for distance in range(1, board.reach + 1):
        for direction in range(4):
            step = distance * STEPS[direction]
            if threat(board, BLACK, spot - step) >= 0:
                gain += _gain(board, network, spot - step, direction, digit)
            if threat(board, BLACK, spot + step) >= 0:
                gain += _gain(board, network, spot + step, direction, digit * halves)
        digit *= 3
    pool = load_lanes(network.plies, ply * PLY_ROOM, float_lanes(WIDTH))
    gained = converted(gain, pool) * (POOL_SCALE / UNIT)
    store_lanes(network.plies, to_ply * PLY_ROOM, pool + gained)


@inlined
def _layer(
    network: Network, weights: int, inputs: int, count: int, size: int, sums: Lanes
) -> Lanes:
    for index in range(count):
        row = load_lanes(network.layers, weights + index * size, sums)
        sums += row * network.plies[inputs + index]
    return sums


@kernel(WORD(NETWORK, WORD, WORD))
def estimate(network: Network, side: int, ply: int) -> int:
    """For the side to move."""
    pool, like = ply * PLY_ROOM, float_lanes(HIDDEN)
    bias = load_lanes(network.layers, WIDTH * HIDDEN, like)
    own = _layer(network, 0, pool + side * CHANNELS, CHANNELS, HIDDEN, bias)
    other = _layer(network, CHANNELS * HIDDEN, pool + (1 - side) * CHANNELS, CHANNELS, HIDDEN, like)
    store_lanes(network.plies, pool + WIDTH, max(own + other, 0))
    bias = load_lanes(network.layers, _POLICY - HIDDEN, like)
    units = max(_layer(network, _SECOND, pool + WIDTH, HIDDEN, HIDDEN, bias), 0)
    odds = total(units * load_lanes(network.layers, _VALUE, like)) + network.layers[_VALUE + HIDDEN]
    return max(-MOST_VALUE, min(int(odds * NAT), MOST_VALUE))


@kernel(NOTHING(BOARD, NETWORK, WORD, WORD, WORD_POINTER, WORD, WORD))
def rank_moves(
    board: Board, network: Network, side: int, ply: int, moves: Pointer, start: int, end: int
) -> None:
    """Put a rank above each listed spot. `estimate` must have run at this ply."""
    bias = load_lanes(network.layers, _VALUE - WIDTH, float_lanes(WIDTH))
    wanted = _layer(network, _POLICY, ply * PLY_ROOM + WIDTH, HIDDEN, WIDTH, bias) * _POLICY_UNIT
    if side != BLACK:
        wanted = joined(lanes_from(wanted, CHANNELS, CHANNELS), lanes_from(wanted, 0, CHANNELS))
    short = converted(min(max(wanted, -32_000), 32_000), numbered_lanes(WIDTH, 16))
    wide = numbered_lanes(WIDTH, 32)
    for index in range(start, end):
        channels = _active(_sum_at(board, network, moves[index]))
        rank = total(converted(channels, wide) * converted(short, wide))
        moves[index] |= rank * NAT // (UNIT * _POLICY_UNIT) << SPOT_BITS
