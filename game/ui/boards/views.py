"""The view for a position's board, and small pictures of games."""

import functools
import math
import random
from collections.abc import Callable

import pygame
from pygame import Surface, Vector2

from ...rules.position import Move, Position, Side, is_pop, urgent_moves
from ...rules.rules import Rules
from ...variants.variant import empty_board
from ..toolkit import shapes
from ..toolkit.canvas import Canvas
from ..toolkit.shapes import sprite
from ..toolkit.theme import Palette
from .drop_view import DropView
from .five_view import FiveView
from .view import BoardView

_SAMPLE_SEED = 239
_SAMPLE_OF_FIVE = ((0, 0), (0, 1), (-1, 1), (1, 0), (1, -1), (-1, -1), (2, -2), (0, -1), (-2, 2))
"""Steps from the middle."""
_SMALL_PICTURE = 200


def view_for(
    position: Position, red_side: Side, play_sound: Callable[[str], None] = lambda _: None
) -> BoardView:
    return (DropView if position.rules.gravity else FiveView)(position, red_side, play_sound)


def casual_move(position: Position, rng: random.Random) -> Move:
    """For games that are only for show. It keeps near the middle, and sometimes fails to block."""
    rules = position.rules
    moves = position.completing_moves(position.turn) or urgent_moves(position) * rng.randrange(2)

    def weight(move: Move) -> float:
        column, row = position.landing(move)
        away = math.hypot(
            column - (rules.width - 1) / 2, row - rules.height // 2 * (not rules.gravity)
        )
        return math.pow(0.6 if rules.gravity else 0.1, away) / (1 + 4 * is_pop(position, move))

    moves = moves or position.legal_moves()
    return rng.choices(moves, list(map(weight, moves)))[0]


@functools.lru_cache(maxsize=16)
def sample_game(rules: Rules) -> list[Position]:
    """The last position shows at a glance what the game is. Pop Out's still has its handles,
    and five's stones are not dimmed by a win.
    """
    rng, positions = random.Random(_SAMPLE_SEED), [empty_board(rules)]
    for across, up in () if rules.gravity else _SAMPLE_OF_FIVE:
        move = positions[0].move_at((rules.width // 2 + across, rules.height // 2 + up))
        positions.append(positions[-1].play(move))
    while not positions[-1].outcome() and len(positions) <= rules.cells:
        positions.append(positions[-1].play(casual_move(positions[-1], rng)))
    return positions[: -1 if rules.pops or not rules.gravity else None]


@sprite
def thumbnail(
    position: Position,
    size: tuple[int, int],
    palette: Palette,
    red_side: Side = Side.SECOND,
    *,
    whole: bool = False,
) -> Surface:
    """A small one is drawn at twice the size, since its cells are only a few pixels wide."""
    scale = 2 if size[1] < _SMALL_PICTURE else 1
    view, large = view_for(position, red_side), Surface(Vector2(size) * scale, pygame.SRCALPHA)
    large.fill((*palette.panel, 0))
    zoom = (
        1
        if whole or not view.thumbnail_cells
        else (position.rules.width + 1) / view.thumbnail_cells
    )
    view.fit(large.get_rect().scale_by(zoom), bare=True)
    view.draw(Canvas(large, palette))
    if zoom > 1:
        shapes.round_off(large, size[0] // 8)
    return pygame.transform.smoothscale(large, size)
