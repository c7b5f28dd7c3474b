"""The exact search of any board. It answers one question: is the score at least `target`?

A win counts down with the moves that are left, so a high target limits the depth by itself. That
is what ends a search with pops, where positions can come round again.

An entry of the table is four words: the key's three, each xor a checksum of the fourth, and
`lower bound (16 bits) | upper bound (16) | move (8) | log2 of the nodes that it took (8)`.
A bucket is two entries: the costliest that has landed there, and the newest.
"""

from typing import Any, NamedTuple

from ..alpha_beta import FIRST_RANK, ranked, take_best
from ..jit.kernels import (
    SHORT_ARRAY,
    WORD,
    WORD_ARRAY,
    WORD_POINTER,
    Pointer,
    inlined,
    kernel,
    pointer_to,
    prefetch,
    tuple_of,
)
from ..jit.lanes import (
    Lanes,
    bit_length,
    load_lanes,
    negative_lanes,
    popcount,
    reversed_lanes,
    store_lanes,
    word_of,
)
from ..signals import NODES, STOP, count_node
from ..solver.windows import win_score
from .board import (
    GAME,
    Game,
    after_move,
    board_at,
    count,
    count_lines,
    crossing_gaps,
    hash_of,
    is_repetition,
    key_of,
    legal_moves,
    occupied_columns,
    put_board,
    threats,
    winning_moves,
)
from .memory import LANES, MIRROR, MOVE_SLOTS

UNBOUNDED = 0x7FFF
_ENTRY_WORDS, _BUCKET_WORDS = 4, 8
_CHECKSUM = 0x42B2AE3D27D4EB4F
_NO_MOVE = 0xFF


class Context(NamedTuple):
    game: Game
    table: Pointer
    bucket_mask: int
    signals: Pointer
    ranks: Pointer
    most_left: int
    """The table's wins count down from this, so that they hold at any ply."""


_CONTEXT = tuple_of([GAME, WORD_POINTER, WORD, WORD_POINTER, WORD_POINTER, WORD], Context)


@inlined
def _locate(context: Context, own: Lanes, other: Lanes) -> tuple[int, Lanes, bool]:
    """The bucket, the key as the table holds it, and whether that is the mirror image's."""
    game, key = context.game, key_of(own, other) - 1
    store_lanes(game.boards, MIRROR, reversed_lanes(key))
    image = load_lanes(game.boards, MIRROR + LANES - game.width, key)
    is_mirrored = (
        negative_lanes(image < key) > negative_lanes(key < image) and not game.repeat_count
    )
    key = (image if is_mirrored else key) + 1
    return (hash_of(key) & context.bucket_mask) * _BUCKET_WORDS, key, is_mirrored


@inlined
def _data_if_same(table: Pointer, entry: int, key: Lanes) -> int:
    data: int = table[entry + 3]
    differs = 0
    for word in range(3):
        differs |= table[entry + word] ^ word_of(key, word) ^ data * _CHECKSUM
    return 0 if differs else data


@inlined
def _shifted(score: int, by: int) -> int:
    return score + by * ((score > 0) - (score < 0))


@inlined
def _seen_in(game: Game, is_mirrored: bool, move: int) -> int:
    if not is_mirrored or move == _NO_MOVE:
        return move
    return game.width - 1 - move if move < game.width else 3 * game.width - 1 - move


@inlined
def _store(
    table: Pointer, bucket: int, key: Lanes, low: int, high: int, move: int, nodes: int
) -> None:
    work, kept_work = bit_length(nodes), table[bucket + 3] & 0xFF
    if _data_if_same(table, bucket, key):
        entry, work = bucket, max(work, kept_work)
    else:
        entry = bucket if work >= kept_work else bucket + _ENTRY_WORDS
    data = (low + UNBOUNDED) << 32 | (high + UNBOUNDED) << 16 | move << 8 | work
    for word in range(3):
        table[entry + word] = word_of(key, word) ^ data * _CHECKSUM
    table[entry + 3] = data


@inlined
def _plain_bounds(game: Game, own: Lanes, other: Lanes, empty: Lanes, left: int) -> tuple[int, int]:
    """Where the first line wins, the lower one needs a move that does not lose at once."""
    low, high = -win_score(left - 3), win_score(left - 2)
    if game.pops:
        return low, high
    mine, theirs = count_lines(game, own | empty), count_lines(game, other | empty)
    if game.points:
        return count_lines(game, own) - theirs, mine - count_lines(game, other)
    return low if theirs else 0, high if mine else 0


@inlined
def _promise(game: Game, mine: Lanes, empty: Lanes, disc: Lanes, move: int) -> int:
    """For the order of moves: threats first, and then drops near the middle of the board."""
    made = threats(game, mine, crossing_gaps(game, mine), empty)
    column = move - game.width * (move >= game.width)
    place = -abs(2 * column + 1 - game.width) - 4 * (move >= game.width)
    return 8 * count(made) + 4 * count(made & made << 1) + place + (count(disc & 0b11110) > 0)


@inlined
def _list_moves(
    context: Context, ply: int, left: int, hint: int, one_will_do: bool
) -> tuple[int, int]:
    """Ranks the moves that need a search. Gives their number, and the best score of the others."""
    game, listed = context.game, 0
    own, other, empty = board_at(game, ply)
    best = -UNBOUNDED if game.points else -win_score(left - 1)
    their_gaps, moves = crossing_gaps(game, other), legal_moves(game, own, empty)
    while moves:
        move = popcount((moves & -moves) - 1)
        moves &= moves - 1
        mine, theirs = after_move(game, own, other, empty, move)
        rest, rank = empty ^ own ^ other ^ mine ^ theirs, 0
        if move == 2 * game.width or is_repetition(game, theirs, mine):
            best = 0
            continue
        if game.points:
            rank = 32 * (count_lines(game, mine) + count_lines(game, other | mine ^ own))
        else:
            gaps = their_gaps if move < game.width else crossing_gaps(game, theirs)
            if occupied_columns(gaps & theirs) or winning_moves(game, theirs, gaps, rest):
                continue
        if one_will_do:
            return 1, best
        prefetch(context.table, _locate(context, theirs, mine)[0])
        rank = FIRST_RANK if move == hint else rank + _promise(game, mine, rest, mine & empty, move)
        context.ranks[ply * MOVE_SLOTS + listed] = ranked(rank, move)
        listed += 1
    return listed, best


@kernel(WORD(_CONTEXT, *[WORD] * 3))
def _prove(context: Context, ply: int, left: int, target: int) -> int:
    """A lower bound on the score if it is at least `target`, or else an upper bound.

    Where the first line wins, the side to move cannot win at once.
    """
    count_node(context.signals)
    game, table = context.game, context.table
    own, other, empty = board_at(game, ply)
    low, high = _plain_bounds(game, own, other, empty, left)
    if high < target:
        return high
    if low >= target and (game.points or not left):
        return low
    if game.pops and not occupied_columns(empty | own & 1):
        return 0

    known_low, known_high, hint, bucket, key, is_mirrored = (
        -UNBOUNDED,
        high,
        _NO_MOVE,
        0,
        own,
        False,
    )
    shift = (context.most_left - left >> 1) * game.pops
    if low < target:
        bucket, key, is_mirrored = _locate(context, own, other)
        if data := _data_if_same(table, bucket, key) or _data_if_same(
            table, bucket + _ENTRY_WORDS, key
        ):
            known_low = _shifted((data >> 32) - UNBOUNDED, -shift)
            known_high = _shifted((data >> 16 & 0xFFFF) - UNBOUNDED, -shift)
            hint = _seen_in(game, is_mirrored, data >> 8 & 0xFF)
            if known_low >= target:
                return known_low
            if known_high < target:
                return known_high

    listed, best = _list_moves(context, ply, left, hint, low >= target)
    if best >= target or not listed:
        return best
    if low >= target:
        return low
    nodes_before, first = context.signals[NODES], ply * MOVE_SLOTS
    for index in range(first, first + listed):
        move = take_best(context.ranks, index, first + listed)
        mine, theirs = after_move(game, own, other, empty, move)
        put_board(game, ply + 1, theirs, mine)
        best = max(best, -_prove(context, ply + 1, left - 1, 1 - target))
        if context.signals[STOP]:
            return 0
        if best >= target:
            hint = move
            break
    low, high = (best, known_high) if best >= target else (known_low, best)
    low, high = max(_shifted(low, shift), -UNBOUNDED), _shifted(high, shift)
    nodes = context.signals[NODES] - nodes_before
    _store(table, bucket, key, low, high, _seen_in(game, is_mirrored, hint), nodes)
    return best


@kernel(WORD(*[WORD_ARRAY] * 3, *[SHORT_ARRAY] * 2, *[WORD] * 8))
def prove(
    signals: Any,
    table: Any,
    ranks: Any,
    boards: Any,
    repeats: Any,
    repeat_count: int,
    width: int,
    connect: int,
    points: int,
    pops: int,
    most_left: int,
    left: int,
    target: int,
) -> int:
    """`_prove`, from Python. The result means nothing once STOP is set."""
    game = Game(pointer_to(boards), pointer_to(repeats), repeat_count, width, connect, points, pops)
    buckets = len(table) // _BUCKET_WORDS
    context = Context(
        game, pointer_to(table), buckets - 1, pointer_to(signals), pointer_to(ranks), most_left
    )
    return _prove(context, 0, left, target)
