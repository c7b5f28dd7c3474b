"""The order in which the solver searches the moves that might reach its target.

A tiny network ranks them by how cheaply each is likely to prove it. It sees the sizes of some sets
of windows and cells after each move, and a few numbers. Its weights change only the solver's speed,
never a score. `make ordering` trains them.

An *order* holds `rank * SLOTS + column` in the lane of each move that is still to be searched, and
DONE in the others, so its largest lane names the next move.
"""

from ...rules.bits import playable
from ..jit.kernels import Pointer, inlined
from ..jit.lanes import Lanes, negative_lanes, popcount, store_lanes, where
from ..jit.network import input_buffer, network_of, network_size
from .bounds import Board, Children
from .shape import (
    BOARD,
    COLUMNS,
    CROSSING_WINDOWS,
    EVEN_ROWS,
    LANES,
    ODD_ROWS,
    PLAYS_POINTS,
    ROWS,
    SLOTS,
    UP,
    WINDOW_WORDS,
)
from .windows import and_above, crossing, lane_numbers, started, threats, touching, whole_columns

# The inputs, in the order that the weights were trained on. First come my open windows: all, those
# with a disc, and those with two. NOW, NEAR, ODD and EVEN say where all of a window's gaps are.
OPEN, WITH_ONE, WITH_TWO, TWO_NOW, TWO_NEAR, TWO_ODD, TWO_EVEN, OPEN_ODD, OPEN_EVEN = range(9)
THREATS_NOW, THREATS_NEXT, ODD_THREATS, EVEN_THREATS, OVER_THREATS, TOPS = range(9, 15)
THEIRS = 15
"""Added to any of the above, for the other side."""
MY_THREES, THEIR_TOP_TWOS, EMPTY, PLAYABLE, LOOSE, ROOM_ABOVE, IN_ODD_ROW, SETS = range(30, 38)
OFF_CENTRE, NEEDED, SHORTFALL, SURPLUS, FEATURES = range(SETS, SETS + 5)

# An input cannot be negative, though the score that is needed can.
_NEEDED_OFFSET = 24
VALUES = max(CROSSING_WINDOWS, COLUMNS * ROWS, 2 * _NEEDED_OFFSET) + 1 | 1
"""How many values an input can have. An odd number of rows spreads the inputs over the cache."""
_SETS_OF_WINDOWS = {MY_THREES, *range(THREATS_NOW), *range(THEIRS, THEIRS + THREATS_NOW)}
INPUT_WORDS = LANES * WINDOW_WORDS
BUFFER_WORDS = FEATURES * INPUT_WORDS
SET_WORDS = tuple(WINDOW_WORDS if each in _SETS_OF_WINDOWS else 1 for each in range(SETS))
_network_output = network_of(FEATURES, VALUES, LANES, INPUT_WORDS, SET_WORDS)


@inlined
def set_input(seen: Pointer, feature: int, value: Lanes) -> None:
    store_lanes(seen, feature * INPUT_WORDS, value)


@inlined
def _put_windows(seen: Pointer, side: int, windows: Lanes, one: Lanes, two: Lanes) -> Lanes:
    """Gives those with two discs."""
    set_input(seen, side + OPEN, windows)
    set_input(seen, side + WITH_ONE, windows & one)
    set_input(seen, side + WITH_TWO, windows & two)
    return windows & two


@inlined
def _put_both(seen: Pointer, feature: int, mine: Lanes, theirs: Lanes, among: Lanes) -> None:
    set_input(seen, feature, mine & among)
    set_input(seen, THEIRS + feature, theirs & among)


@inlined
def _put_threats(seen: Pointer, side: int, own: Lanes, opposing: Lanes, now: Lanes) -> None:
    set_input(seen, side + THREATS_NOW, own & now)
    set_input(seen, side + THREATS_NEXT, own & (now << UP))
    # A threat above one of the other side's is hard to reach.
    later = own & ~now & ~(and_above(opposing) << UP)
    set_input(seen, side + ODD_THREATS, later & ODD_ROWS)
    set_input(seen, side + EVEN_THREATS, later & EVEN_ROWS)
    set_input(seen, side + OVER_THREATS, and_above(own))


@inlined
def _put_window_features(seen: Pointer, board: Board, children: Children) -> None:
    own, other, empty = board
    left, touched = children.empty, touching(children.move)
    one, two, three = started(own)
    their_one, their_two, _ = started(other)
    mine = crossing(own | empty) & touching(empty) & ~(three & touched)
    theirs = crossing(other | empty) & touching(empty) & ~touched
    set_input(seen, MY_THREES, mine & (three | (two & touched)))
    my_twos = _put_windows(seen, 0, mine, one | touched, two | (one & touched))
    their_twos = _put_windows(seen, THEIRS, theirs, their_one, their_two)

    covered = left & (left << UP)
    _put_both(seen, TWO_NOW, my_twos, their_twos, crossing(BOARD ^ covered))
    _put_both(seen, TWO_NEAR, my_twos, their_twos, crossing(BOARD ^ (covered & (covered << UP))))
    odd = crossing(BOARD ^ (left & EVEN_ROWS))
    _put_both(seen, TWO_ODD, my_twos, their_twos, odd)
    _put_both(seen, OPEN_ODD, mine, theirs, odd)
    even = crossing(BOARD ^ (left & ODD_ROWS))
    _put_both(seen, TWO_EVEN, my_twos, their_twos, even)
    _put_both(seen, OPEN_EVEN, mine, theirs, even)


@inlined
def _put_cell_features(seen: Pointer, points: int, board: Board, children: Children) -> None:
    _, other, empty = board
    left, now = children.empty, playable(children.empty)
    my_threats = threats(children.mine, left) if PLAYS_POINTS and points else children.threats
    their_threats = threats(other, empty) & left
    _put_threats(seen, 0, my_threats, their_threats, now)
    _put_threats(seen, THEIRS, their_threats, my_threats, now)
    _put_both(seen, TOPS, children.mine << UP, other << UP, now)
    set_input(seen, THEIR_TOP_TWOS, now & (other << UP) & (other << 2 * UP))
    set_input(seen, EMPTY, left)
    set_input(seen, PLAYABLE, now)
    set_input(seen, LOOSE, now & EVEN_ROWS)
    set_input(seen, ROOM_ABOVE, whole_columns(children.move) & left)
    set_input(seen, IN_ODD_ROW, children.move & ODD_ROWS)


@inlined
def put_features(seen: Pointer, points: int, board: Board, children: Children, target: int) -> None:
    """Each goes into `seen` as soon as it is known, since narrow processors have few registers.

    In a lane whose bounds leave `target` open, every number is from 0 to VALUES - 1.
    """
    _put_window_features(seen, board, children)
    _put_cell_features(seen, points, board, children)
    doubled, most = 2 * lane_numbers() - (COLUMNS - 1), VALUES - 1
    set_input(seen, OFF_CENTRE, max(doubled, -doubled) >> 1)
    set_input(seen, NEEDED, max(min(target - children.gain + _NEEDED_OFFSET, most), 0))
    set_input(seen, SHORTFALL, min(target - children.low, most))
    set_input(seen, SURPLUS, min(children.high - target, most))


NETWORK_COUNT = 4
"""For each mode, one for an even and one for an odd number of empty cells."""
NETWORK_SIZE = network_size(FEATURES, VALUES)
# On a wide board, the network costs more than it saves so near the end.
_UNRANKED_EMPTIES = 10 if WINDOW_WORDS > 1 else 0
DONE = -(1 << 60)
# Far more than any rank, and far less than DONE.
PUT_OFF = 1 << 40


@inlined
def ranked(networks: Pointer, points: int, board: Board, children: Children, target: int) -> Lanes:
    """The order of the moves whose upper bound reaches `target`. No lower bound may reach it."""
    hopeful, empties = children.high >= target, popcount(board[2])
    wanted, order = negative_lanes(hopeful), lane_numbers()
    if wanted & (wanted - 1) and empties > _UNRANKED_EMPTIES:
        seen = input_buffer(BUFFER_WORDS)
        put_features(seen, points, board, children, target)
        start = (2 * points + (empties & 1)) * NETWORK_SIZE
        order += _network_output(seen, networks, start, wanted, order) * SLOTS
    return where(hopeful, order, DONE)
