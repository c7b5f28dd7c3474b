"""The line icons and the reward star, from assets/icons/."""

import pygame
from pygame import Surface

from . import shapes, svg
from .sprites import sprite
from .theme import NIGHT, Colour

_PLAIN_STAR = shapes.star_points(5, 0.55)


@sprite
def icon(name: str, size: int, colour: Colour) -> Surface:
    """A ring stands in for a drawing that is missing or damaged."""
    size = max(1, size)
    try:
        picture = svg.render(svg.read(f"icons/{name}"), size)
    except svg.DrawingError:
        return shapes.circle(size, colour, size / 9)
    pygame.surfarray.pixels3d(picture)[:] = colour
    return picture


@sprite
def star(size: int, filled: bool) -> Surface:
    """A gold star, or the empty socket that it fits."""
    size = max(1, size)
    try:
        return svg.render(svg.read("icons/star" if filled else "icons/star-socket"), size)
    except svg.DrawingError:
        return shapes.polygon(size, _PLAIN_STAR, NIGHT.yellow if filled else NIGHT.edge)
