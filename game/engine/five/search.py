"""Principal variation search, which spends its depth on the moves that the network ranks high.

It skips moves, so its wins and losses are estimates too. Only `proof.py` proves.
"""

import math
from typing import Any

import numpy as np

from ..jit.kernels import NOTHING, WORD, inlined, kernel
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
from .notes import (
    EXCLUDED,
    HISTORY,
    LINES,
    LONGEST_LINE,
    NAT,
    NOISE,
    PLY,
    ROOT_VALUE,
    SPOT_BITS,
    SPOT_MASK,
    WIN,
    WON,
)
from .patterns import BLOCKED_TWO, FIVE, FOUR, OPEN_FOUR, SPOTS, TWO
from .tactics import MOST_FOURS, NEVER, block_of, list_defences, plies_of, win_by_fours

# These were tuned by matches. Depths are in PLYs' sixteenths, and values and ranks in NATs' 200ths.
_ANSWER_COST = 7
"""The depth that an answer to a three takes."""
_AHEAD, _AHEAD_A_PLY, _AHEAD_IF_THREATENED = 35, 65, 95
"""So far above beta, the estimate is trusted."""
_BEHIND, _BEHIND_A_PLY = 190, 75
_RANK_GAP, _RANK_GAP_A_PLY = 370, 110
"""A move that ranks so far below the first is skipped."""
_MOVES, _MOVES_A_PLY = 3, 9
_LATE_REDUCTION, _GAP_REDUCTION, _MAIN_LINE_BONUS = 27, 8, 12
_UNGUIDED_REDUCTION = 12
_ONLY_MOVE_DEPTH, _ONLY_MOVE_MARGIN, _ONLY_MOVE_BONUS = 112, 12, 8
_HISTORY_RANK = 320

_HISTORY_LIMIT = 4096
_LOWER, _UPPER = 1, 2
_LOGS = np.array([0] + [round(16 * math.log(number)) for number in range(1, 512)])


@inlined
def _entry(value: int, depth: int, bounds: int, spot: int, ply: int) -> int:
    """A win is stored as seen from its own position, and not from the root."""
    value += ply * ((value >= WON) - (value <= -WON))
    return value << 32 | max(depth, 0) << 16 | bounds << SPOT_BITS | spot


@inlined
def _unpacked(entry: int, ply: int) -> tuple[int, int, int, int]:
    value = entry >> 32
    value -= ply * ((value >= WON) - (value <= -WON))
    return value, entry >> 16 & 0xFFFF, entry >> SPOT_BITS & 3, entry & SPOT_MASK


@kernel(NOTHING(CONTEXT, WORD, WORD))
def _note_line(context: Context, ply: int, spot: int) -> None:
    line = LINES + ply * LONGEST_LINE
    for index in range(line, line + LONGEST_LINE):
        context.notes[index] = spot
        if not spot:
            break
        spot = context.notes[index + LONGEST_LINE]


@kernel(NOTHING(CONTEXT, *[WORD] * 4))
def _note_cut_off(context: Context, side: int, depth: int, start: int, end: int) -> None:
    """The last of the moves that were tried gains history, and the others lose some."""
    bonus = min(max(depth, 4) * 6, _HISTORY_LIMIT // 4)
    for index in range(start, end):
        at = HISTORY + side * SPOTS + (context.moves[index] & SPOT_MASK)
        fading = context.notes[at] * bonus // _HISTORY_LIMIT
        context.notes[at] += (bonus if index == end - 1 else -bonus) - fading


@kernel(WORD(BOARD, NETWORK, CONTEXT, *[WORD] * 6))
def _list_moves(
    board: Board,
    network: Network,
    context: Context,
    side: int,
    own: int,
    theirs: int,
    depth: int,
    ply: int,
    start: int,
) -> int:
    """Gives the end of the list. `own` and `theirs` are the two sides' top threats."""
    moves, end = context.moves, -1
    if ply and theirs >= OPEN_FOUR:
        end = list_defences(board, side, moves, start)
    if end < 0:
        least = 0 if not ply or own < TWO else BLOCKED_TWO if depth > 4 * PLY else TWO
        least_of_theirs = least + (ply and depth <= 2 * PLY)
        if own >= FIVE:
            least, least_of_theirs = FIVE, NEVER
        elif theirs >= FIVE and not is_forbidden(board, side, next_point(board, 1 - side, FIVE, 0)):
            # Even when lost anyway, block.
            least, least_of_theirs = NEVER, FIVE
        end = list_points(board, side, least, least_of_theirs, moves, start)
    rank_moves(board, network, side, ply, moves, start, end)
    for index in range(start, end):
        history = context.notes[HISTORY + side * SPOTS + (moves[index] & SPOT_MASK)]
        moves[index] += history * _HISTORY_RANK // _HISTORY_LIMIT << SPOT_BITS
    return end


@inlined
def _is_settled(guess: int, depth: int, beta: int, is_threatened: bool) -> bool:
    """Whether the estimate is too far from `beta` for a search this deep to cross it."""
    ahead = _AHEAD + _AHEAD_A_PLY * depth // PLY + _AHEAD_IF_THREATENED * is_threatened
    behind = _BEHIND + _BEHIND_A_PLY * depth * depth // (PLY * PLY)
    return abs(beta) < WON and not beta - behind <= guess < beta + ahead


@inlined
def _is_unpromising(depth: int, tried: int, gap: int) -> bool:
    most = _MOVES + _MOVES_A_PLY * depth * depth // (16 * PLY * PLY)
    return tried > most or gap > _RANK_GAP + _RANK_GAP_A_PLY * depth // PLY


@inlined
def _reduction(depth: int, tried: int, gap: int, is_main: bool) -> int:
    late = _LOGS[max(depth // PLY, 1)] * _LOGS[tried + 1] * _LATE_REDUCTION // 1024
    wanted = late + gap * _GAP_REDUCTION // NAT - _MAIN_LINE_BONUS * is_main
    return max(0, min(int(wanted), depth)) if tried else 0


@kernel(WORD(BOARD, NETWORK, CONTEXT, *[WORD] * 7))
def _search(
    board: Board,
    network: Network,
    context: Context,
    key: int,
    side: int,
    ply: int,
    depth: int,
    alpha: int,
    beta: int,
    skipped: int,
) -> int:
    """With a `skipped` spot, it asks what the other moves are worth, and uses no table."""
    signals, notes, moves, rival = context.signals, context.notes, context.moves, 1 - side
    count_node(signals)
    # A constant in a recursive call would be a second signature, which crashes cached code.
    none = skipped - skipped
    is_main = beta - alpha > 1
    notes[LINES + ply * LONGEST_LINE] = NOWHERE
    own, theirs = top_threat(board, side), top_threat(board, rival)
    if own < 0 or ply >= LONGEST_LINE - 2 or signals[STOP]:
        return 0
    if ply and own >= FIVE:
        return WIN - ply - 1
    if ply and WIN - ply - 3 <= alpha:
        return alpha
    if ply and theirs >= FIVE:
        # A forced block costs no depth.
        spot = block_of(board, side)
        if not spot:
            return ply + 2 - WIN
        child = play(board, network, context, key, side, spot, ply)
        value = -_search(board, network, context, child, rival, ply + 1, depth, -beta, -alpha, none)
        change(board, side, spot, -1)
        if is_main:
            _note_line(context, ply, spot)
        return value

    entry = 0 if skipped else look_up(context, key)
    stored, stored_depth, bounds, first = _unpacked(entry, ply)
    if not is_main and stored_depth >= depth and bounds & (_LOWER if stored >= beta else _UPPER):
        return stored
    if ply and not skipped and own >= FOUR and (not entry or stored >= WON):
        win = win_by_fours(board, signals, side, NOWHERE, MOST_FOURS)
        value = WIN - ply - plies_of(win)
        if win and (value >= beta or depth <= 0):
            store(context, key, _entry(value, depth, _LOWER, win & SPOT_MASK, ply))
            return value
        first = first or win & SPOT_MASK

    guess = estimate(network, side, ply)
    if notes[NOISE]:
        guess += (key >> 32) % (2 * notes[NOISE]) - notes[NOISE]
    if bounds & (_LOWER if stored > guess else _UPPER) and abs(stored) < WON:
        guess = stored
    is_threatened = theirs >= OPEN_FOUR
    if depth <= 0:
        if not entry:
            store(context, key, _entry(guess, 0, _LOWER | _UPPER, NOWHERE, ply))
        return guess
    if not (is_main or skipped) and _is_settled(guess, depth, beta, is_threatened):
        return guess

    extension = 0
    if not (first or skipped) and depth >= 4 * PLY:
        depth -= _UNGUIDED_REDUCTION
    is_trusted = bounds & _LOWER and stored_depth >= depth - 3 * PLY and abs(stored) < WON
    if ply and first and is_trusted and depth >= _ONLY_MOVE_DEPTH:
        # A move that is far better than all the others deserves a deeper look.
        bar = stored - _ONLY_MOVE_MARGIN * depth // PLY
        if _search(board, network, context, key, side, ply, depth // 2, bar - 1, bar, first) < bar:
            extension = _ONLY_MOVE_BONUS
        elif bar >= beta:
            return bar

    # The table's move often settles it before any other is listed.
    start = index = first_move_at(ply)
    moves[start], end = first, start + 1
    best, best_spot, tried, top_rank, first_alpha = -WIN, first, 0, 0, alpha
    while alpha < beta:
        if index == start + 1:
            end = _list_moves(board, network, context, side, own, theirs, depth, ply, index)
        if index == end:
            break
        move = take_best(moves, index, end)
        spot, rank, index = move & SPOT_MASK, move >> SPOT_BITS, index + 1
        top_rank = rank if index == start + 2 else top_rank
        made = threat(board, side, spot)
        if made < 0 or spot == skipped or (spot == first and index > start + 1):
            continue
        if (not ply and notes[EXCLUDED + spot]) or is_forbidden(board, side, spot):
            continue
        if best > -WON and _is_unpromising(depth, tried, top_rank - rank):
            break
        left = depth - (_ANSWER_COST if is_threatened else PLY)
        left += 0 if tried else extension
        less = _reduction(left, tried, top_rank - rank, is_main)
        # A late move must pass a shallow search and a narrow one, before it gets a full one.
        upper = alpha + 1 if tried else beta
        child, value = play(board, network, context, key, side, spot, ply), WIN - 1
        while made < FIVE:
            value = -_search(
                board, network, context, child, rival, ply + 1, left - less, -upper, -alpha, none
            )
            if value <= alpha or not (less or upper < beta):
                break
            less, upper = 0, upper if less else beta
        change(board, side, spot, -1)
        if signals[STOP]:
            return 0
        tried, best = tried + 1, max(best, value)
        if value > alpha:
            alpha, best_spot = value, spot
            if is_main:
                _note_line(context, ply, spot)
            if not ply:
                notes[ROOT_VALUE] = value

    if not tried:
        return alpha if skipped else ply + 4 - WIN if is_threatened else 0
    if best >= beta:
        _note_cut_off(context, side, depth, start, index)
    if not skipped:
        bounds = _LOWER * (best > first_alpha) | _UPPER * (best < beta)
        store(context, key, _entry(best, depth, bounds, best_spot, ply))
    return best


@kernel(WORD(BOARD_ARRAYS, NETWORK_ARRAYS, CONTEXT_ARRAYS, *[WORD] * 5))
def search(
    boards: Any, networks: Any, contexts: Any, key: int, side: int, depth: int, low: int, high: int
) -> int:
    """The root's main line and value are in the notes as soon as a move is above `low`."""
    board, network, context = board_of(boards), network_of(networks), context_of(contexts)
    return _search(board, network, context, key, side, 0, depth, low, high, NOWHERE)
