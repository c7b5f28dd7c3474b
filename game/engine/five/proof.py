"""Proves wins. The attacker tries its most promising threats, and the defender every answer.

Depth runs down faster after a move that the network thinks little of, or that threatens little.
The network only decides what is tried, so it can miss a proof but never make a wrong one.
"""

from typing import Any

from ..jit.kernels import WORD, inlined, kernel
from ..signals import STOP, count_node
from .board import (
    BOARD,
    NOWHERE,
    Board,
    change,
    is_forbidden,
    list_points,
    next_point,
    threat,
    top_threat,
)
from .context import (
    BOARD_ARRAYS,
    CONTEXT,
    CONTEXT_ARRAYS,
    NETWORK_ARRAYS,
    Context,
    board_of,
    context_of,
    first_move_at,
    look_up,
    network_of,
    play,
    store,
    take_best,
)
from .network import NETWORK, Network, estimate, rank_moves
from .notes import FOURS_ONLY, MOST_PLIES, NAT, PLY, SPOT_BITS, SPOT_MASK
from .patterns import FIVE, FOUR, OPEN_FOUR, TWO
from .tactics import MOST_FOURS, NEVER, block_of, list_defences, plies_of, win_by_fours, win_of

_DEPTH_SHIFT = 32
"""An entry is a win, or else the depth that found none and the defence that held."""
_FIRST_RANK = 1 << 30

_MOVE_COST, _GAP_COST = 12, 6
"""The depth that an attacking move takes, and what each NAT below the first in rank adds."""
_THREAT_OF_FOURS_COST, _QUIET_COST = 16, 80
"""More for a move that is no three, since the defender then has every point to try."""


@inlined
def _quick_win(board: Board, context: Context, side: int, plies: int) -> int:
    fours = max(0, min((plies - 3) // 2, MOST_FOURS))
    win = win_by_fours(board, context.signals, side, NOWHERE, fours)
    return win if plies_of(win) <= plies else 0


@kernel(WORD(BOARD, NETWORK, CONTEXT, *[WORD] * 5))
def _prove(
    board: Board,
    network: Network,
    context: Context,
    key: int,
    side: int,
    attacker: int,
    ply: int,
    depth: int,
) -> int:
    """The attacker's win, with the best move of the side to move."""
    signals, moves, rival = context.signals, context.moves, 1 - side
    count_node(signals)
    is_attacking, fours_only = side == attacker, context.notes[FOURS_ONLY]
    entry, plies_left = look_up(context, key), context.notes[MOST_PLIES] - ply
    if signals[STOP] or entry >> _DEPTH_SHIFT > depth:
        return 0
    if entry and not entry >> _DEPTH_SHIFT:
        return entry
    win = 0 if entry else _quick_win(board, context, side, max(plies_left, 1))
    if win or plies_left < (5 if is_attacking else 2):
        return win if is_attacking else 0

    start, first_depth, held = first_move_at(ply), depth, entry & SPOT_MASK
    theirs, end, win = top_threat(board, rival), -1, 0
    is_forced = theirs >= FIVE
    if is_forced:
        moves[start], end = block_of(board, side), start + 1
        if not moves[start]:
            return 0 if is_attacking else win_of(2, NOWHERE)
    elif plies_left < 4:
        return 0
    elif fours_only:
        end = list_points(board, side, FOUR if is_attacking else NEVER, NEVER, moves, start)
    elif theirs >= OPEN_FOUR:
        end = list_defences(board, side, moves, start)
        if end >= 0 and not is_attacking:
            # Every move that is not listed loses to the open four.
            win = win_of(4, next_point(board, rival, OPEN_FOUR, NOWHERE))
    if end < 0:
        if ply and not is_attacking:
            is_threat = _quick_win(board, context, rival, plies_left - 1)
            depth -= _THREAT_OF_FOURS_COST if is_threat else _QUIET_COST
        least = NEVER if depth < 0 else TWO if is_attacking else 0
        end = list_points(board, side, least, NEVER, moves, start)

    if not is_forced and end > start:
        estimate(network, side, ply)
        rank_moves(board, network, side, ply, moves, start, end)
        for index in range(start, end if held else start):
            if moves[index] & SPOT_MASK == held:
                moves[index] = _FIRST_RANK | held
    top_rank = take_best(moves, start, end) >> SPOT_BITS
    for index in range(start, end):
        move = take_best(moves, index, end)
        spot, left = move & SPOT_MASK, depth
        if is_attacking and fours_only:
            left -= PLY
        elif is_attacking and not is_forced:
            left -= _MOVE_COST + (top_rank - (move >> SPOT_BITS)) * _GAP_COST // NAT
        if left < 0 or (is_attacking and fours_only and threat(board, side, spot) < FOUR):
            break
        if is_forbidden(board, side, spot):
            continue
        child = play(board, network, context, key, side, spot, ply)
        plies = plies_of(_prove(board, network, context, child, rival, attacker, ply + 1, left))
        change(board, side, spot, -1)
        if is_attacking == (plies > 0):
            win, held = win_of(plies + 1, spot) if plies else 0, spot
            break
        if plies and plies >= plies_of(win):
            win = win_of(plies + 1, spot)
    if signals[STOP]:
        return 0
    store(context, key, win or (first_depth + 1) << _DEPTH_SHIFT | (0 if is_attacking else held))
    return win


@kernel(WORD(BOARD_ARRAYS, NETWORK_ARRAYS, CONTEXT_ARRAYS, *[WORD] * 4))
def prove(
    boards: Any, networks: Any, contexts: Any, key: int, side: int, attacker: int, depth: int
) -> int:
    board, network, context = board_of(boards), network_of(networks), context_of(contexts)
    return _prove(board, network, context, key, side, attacker, 0, depth)
