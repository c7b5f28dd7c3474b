"""Proves wins. The attacker tries its most promising threats, and the defender every answer.

Only the attacker spends depth, and more of it on a move that the network thinks less of.
"""

from typing import Any

from ..jit.kernels import WORD, kernel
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
from .notes import FOURS_ONLY, NAT, PLY, SPOT_BITS, SPOT_MASK
from .patterns import FIVE, FOUR, OPEN_FOUR, TWO
from .tactics import (
    MOST_FOURS,
    NEVER,
    block_of,
    list_defences,
    plies_of,
    win_by_fours,
    win_of,
)

_DEPTH_SHIFT = 32
"""An entry is a win, or else the depth that found none and the defence that held."""
_FIRST_RANK = 1 << 30


# What things cost of the attacker's depth.
_MOVE_COST, _GAP_COST = 6, 8
"""For any move, and for each NAT that it ranks below the first."""
_THREAT_OF_FOURS_COST, _QUIET_COST = 8, 48
"""More for a move that is no three, since the defender then has every point to try."""
_SURE, _DOUBT_COST = 400, 16
"""The depth that a position needs to be tried, for each NAT that it is short of sure."""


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
    """The attacker's win, with the side to move's best move."""
    signals, moves, rival = context.signals, context.moves, 1 - side
    count_node(signals)
    is_attacking, fours_only = side == attacker, context.notes[FOURS_ONLY]
    entry = look_up(context, key)
    if signals[STOP] or entry >> _DEPTH_SHIFT > depth:
        return 0
    if entry and not entry >> _DEPTH_SHIFT:
        return entry
    win = 0 if entry else win_by_fours(board, signals, side, NOWHERE, MOST_FOURS)
    if win:
        return win if is_attacking else 0

    start, full_depth, result, held = first_move_at(ply), depth, 0, entry & SPOT_MASK
    theirs = top_threat(board, rival)
    is_forced = theirs >= FIVE
    end = list_defences(board, side, moves, start) if OPEN_FOUR <= theirs < FIVE else -1
    if is_forced:
        moves[start], end = block_of(board, side), start + 1
        if not moves[start]:
            return 0 if is_attacking else win_of(2, NOWHERE)
        if fours_only and is_attacking and threat(board, side, moves[start]) < FOUR:
            return 0
        depth -= PLY * (fours_only and is_attacking)
    elif fours_only:
        end = list_points(board, side, FOUR if is_attacking else NEVER, NEVER, moves, start)
    elif end < 0:
        if not (
            is_attacking or not ply or win_by_fours(board, signals, rival, NOWHERE, MOST_FOURS)
        ):
            depth -= _QUIET_COST
        elif not is_attacking and ply:
            depth -= _THREAT_OF_FOURS_COST
        if depth < 0:
            end = start
        else:
            end = list_points(board, side, TWO if is_attacking else 0, NEVER, moves, start)
    elif not is_attacking:
        # What every move that is not listed loses to.
        result = win_of(4, next_point(board, rival, OPEN_FOUR, NOWHERE))

    if not is_forced and end > start:
        odds = estimate(network, side, ply)
        odds = odds if is_attacking else -odds
        # The less the position looks won, the sooner the attack is given up.
        if not fours_only and ply and depth < (_SURE - odds) * _DOUBT_COST // NAT:
            end, result = start, 0
        rank_moves(board, network, side, ply, moves, start, end)
        for index in range(start, end if held else start):
            if moves[index] & SPOT_MASK == held:
                moves[index] = _FIRST_RANK | held
    top_rank = take_best(moves, start, end) >> SPOT_BITS
    for index in range(start, end):
        move = take_best(moves, index, end)
        spot, left = move & SPOT_MASK, depth
        if is_attacking and not is_forced:
            left -= (
                PLY
                if fours_only
                else _MOVE_COST + (top_rank - (move >> SPOT_BITS)) * _GAP_COST // NAT
            )
            if left < 0:
                break
        if is_forbidden(board, side, spot):
            continue
        child = play(board, network, context, key, side, spot, ply)
        plies = plies_of(_prove(board, network, context, child, rival, attacker, ply + 1, left))
        change(board, side, spot, -1)
        if is_attacking == (plies > 0):
            result, held = win_of(plies + 1, spot) if plies else 0, spot
            break
        if plies >= plies_of(result) and plies:
            result = win_of(plies + 1, spot)
    if signals[STOP]:
        return 0
    store(
        context,
        key,
        result or (full_depth + 1) << _DEPTH_SHIFT | (NOWHERE if is_attacking else held),
    )
    return result


@kernel(WORD(BOARD_ARRAYS, NETWORK_ARRAYS, CONTEXT_ARRAYS, *[WORD] * 4))
def prove(
    board: Any, network: Any, context: Any, key: int, side: int, attacker: int, depth: int
) -> int:
    return _prove(
        board_of(board), network_of(network), context_of(context), key, side, attacker, 0, depth
    )
