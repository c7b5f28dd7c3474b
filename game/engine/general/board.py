"""Any board up to 12x10 as sixteen lanes of 16 bits: a lane for each column, a bit for each row.

A kernel keeps its positions on a stack, where each ply has the mover's discs and then the other
side's. Before the stack come the board's own cells, and room to turn a board round.
"""

from typing import NamedTuple

from ..jit.kernels import SHORT_POINTER, WORD, Pointer, inlined, tuple_of
from ..jit.lanes import (
    Lanes,
    lanes_from,
    load_lanes,
    negative_lanes,
    numbered_lanes,
    popcount,
    store_lanes,
    where,
    word_of,
)
from .memory import LANES, STACK

_MIXER = 0x1E3779B97F4A7C15


class Game(NamedTuple):
    boards: Pointer
    repeats: Pointer
    """The keys of the positions that would draw by coming up again."""
    repeat_count: int
    width: int
    connect: int
    points: int
    pops: int


GAME = tuple_of([SHORT_POINTER] * 2 + [WORD] * 5, Game)


@inlined
def columns() -> Lanes:
    return numbered_lanes(LANES, 16)


@inlined
def board_at(game: Game, ply: int) -> tuple[Lanes, Lanes, Lanes]:
    """The mover's discs, the other side's, and the empty cells."""
    own = load_lanes(game.boards, STACK + 2 * LANES * ply, columns())
    other = load_lanes(game.boards, STACK + 2 * LANES * ply + LANES, columns())
    return own, other, load_lanes(game.boards, 0, columns()) ^ own ^ other


@inlined
def put_board(game: Game, ply: int, own: Lanes, other: Lanes) -> None:
    store_lanes(game.boards, STACK + 2 * LANES * ply, own)
    store_lanes(game.boards, STACK + 2 * LANES * ply + LANES, other)


@inlined
def occupied_columns(cells: Lanes) -> int:
    """A bit for each column that has any of `cells`."""
    return negative_lanes(cells != 0)


@inlined
def count(cells: Lanes) -> int:
    return popcount(word_of(cells, 0)) + popcount(word_of(cells, 1)) + popcount(word_of(cells, 2))


@inlined
def playable(empty: Lanes) -> Lanes:
    return empty & ~(empty << 1)


@inlined
def _next(cells: Lanes, up: int, down: int) -> Lanes:
    return lanes_from(cells, -1, LANES) << up >> down


@inlined
def _previous(cells: Lanes, up: int, down: int) -> Lanes:
    return lanes_from(cells, 1, LANES) << down >> up


@inlined
def _gaps_along(discs: Lanes, connect: int, up: int, down: int) -> Lanes:
    """`after3` has the cells that come just after three discs in a row, and so on."""
    after1, before1 = _next(discs, up, down), _previous(discs, up, down)
    after2, before2 = _next(after1 & discs, up, down), _previous(before1 & discs, up, down)
    if connect == 3:
        return after2 | before2 | after1 & before1
    after3, before3 = _next(after2 & discs, up, down), _previous(before2 & discs, up, down)
    if connect == 4:
        return after3 | before3 | after2 & before1 | after1 & before2
    after4, before4 = _next(after3 & discs, up, down), _previous(before3 & discs, up, down)
    if connect == 5:
        return after4 | before4 | after3 & before1 | after1 & before3 | after2 & before2
    ends = _next(after4 & discs, up, down) | _previous(before4 & discs, up, down)
    return ends | after4 & before1 | after1 & before4 | after3 & before2 | after2 & before3


@inlined
def crossing_gaps(game: Game, discs: Lanes) -> Lanes:
    """The cells, empty or not, that make a level or diagonal line with `discs`."""
    level = _gaps_along(discs, game.connect, 0, 0)
    return level | _gaps_along(discs, game.connect, 1, 0) | _gaps_along(discs, game.connect, 0, 1)


@inlined
def threats(game: Game, discs: Lanes, gaps: Lanes, empty: Lanes) -> Lanes:
    """The empty cells that would give `discs` a line. `gaps` are its `crossing_gaps`."""
    stacked = discs << 1
    for _ in range(game.connect - 2):
        stacked = (stacked & discs) << 1
    return (gaps | stacked) & empty


@inlined
def count_lines(game: Game, discs: Lanes) -> int:
    level = rising = falling = upright = discs
    for _ in range(game.connect - 1):
        level, upright = _next(level, 0, 0) & discs, upright << 1 & discs
        rising, falling = _next(rising, 1, 0) & discs, _next(falling, 0, 1) & discs
    return count(level) + count(rising) + count(falling) + count(upright)


@inlined
def legal_moves(game: Game, own: Lanes, empty: Lanes) -> int:
    """A bit for each move, numbered as the rules number them."""
    drops = occupied_columns(empty)
    if not game.pops:
        return drops
    return drops | occupied_columns(own & 1) << game.width | (drops == 0) << 2 * game.width


@inlined
def winning_moves(game: Game, own: Lanes, gaps: Lanes, empty: Lanes) -> int:
    """A pop makes no upright line, and changes no cell that the other lines through a cell need."""
    drops = occupied_columns(threats(game, own, gaps, playable(empty)))
    if not game.pops:
        return drops
    return drops | occupied_columns(where(own & 1, gaps & own >> 1, 0)) << game.width


@inlined
def after_move(
    game: Game, own: Lanes, other: Lanes, empty: Lanes, move: int
) -> tuple[Lanes, Lanes]:
    """The mover's discs and the other side's, after a drop or a pop."""
    if move < game.width:
        return own | playable(empty) & (columns() == move), other
    popped = columns() == move - game.width
    return where(popped, own >> 1, own), where(popped, other >> 1, other)


@inlined
def key_of(own: Lanes, other: Lanes) -> Lanes:
    """The mover's discs, and a bit above each column's top disc."""
    return own + (own | other) + 1


@inlined
def hash_of(key: Lanes) -> int:
    mixed = word_of(key, 0) * _MIXER
    mixed = ((mixed ^ mixed >> 31) + word_of(key, 1)) * _MIXER
    mixed = ((mixed ^ mixed >> 31) + word_of(key, 2)) * _MIXER
    return mixed ^ mixed >> 31


@inlined
def is_repetition(game: Game, own: Lanes, other: Lanes) -> bool:
    for number in range(game.repeat_count):
        repeat = load_lanes(game.repeats, LANES * number, own)
        if not occupied_columns(repeat ^ key_of(own, other)):
            return True
    return False
