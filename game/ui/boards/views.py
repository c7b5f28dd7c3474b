"""The one table from a variant to the view of its board."""

import functools
from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame import Surface, Vector2

from ...rules.position import Position, Side
from ...variants.modes import CLASSIC, FIVE, POINTS, variant_of
from ...variants.variant import Variant
from ..toolkit import shapes
from ..toolkit.canvas import Canvas
from ..toolkit.shapes import sprite
from ..toolkit.theme import Palette
from .drop_view import DropView
from .five_view import FiveView
from .view import BoardView


class _Look(NamedTuple):
    view: type[BoardView]
    sample: str
    """A game that shows at a glance what the mode is."""


_LOOKS = {
    CLASSIC: _Look(DropView, "23344545575"),
    POINTS: _Look(DropView, "11223344556677112233445566771234"),
    FIVE: _Look(FiveView, "h8,h9,g9,i8,i7,g7,j6,h7,f10"),
}


def view_for(
    position: Position, red_side: Side, play_sound: Callable[[str], None] = lambda _: None
) -> BoardView:
    return _LOOKS[variant_of(position)].view(position, red_side, play_sound)


@functools.cache
def sample_of(variant: Variant) -> Position:
    return variant.read_position(_LOOKS[variant].sample)


@sprite
def thumbnail(
    position: Position, size: tuple[int, int], palette: Palette, red_side: Side = Side.SECOND
) -> Surface:
    """Drawn at twice the size, since small cells are only a few pixels wide."""
    view, large = view_for(position, red_side), Surface(Vector2(size) * 2, pygame.SRCALPHA)
    large.fill((*palette.panel, 0))
    view.fit(large.get_rect().scale_by(view.thumbnail_zoom), bare=True)
    view.draw(Canvas(large, palette))
    if view.thumbnail_zoom > 1:
        shapes.round_off(large, size[0] // 8)
    return pygame.transform.smoothscale(large, size)
