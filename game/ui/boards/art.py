"""The pictures that the boards are made of, drawn once for each size."""

import numpy as np
import pygame
from pygame import Rect, Surface

from game.rules import five
from game.rules.bits import COLUMNS, ROWS
from game.ui.toolkit import shapes
from game.ui.toolkit.sprites import sprite
from game.ui.toolkit.theme import BLACK, WHITE, Colour, Palette, mix

HOLE = 0.82
"""Of a cell."""
_STAR = shapes.star_points(5, 0.48)
_DIAMOND = shapes.star_points(4, 0.62)


@sprite
def disc(diameter: int, colour: Colour, red: bool) -> Surface:
    """Glossy, with a raised rim. Red has a diamond and yellow a star."""
    x, y = (axis / (diameter / 2) for axis in shapes.centred_grid(diameter, diameter))
    reach, facing = np.hypot(x, y), -(0.4 * x + 0.9 * y)
    outer_slope = np.clip((reach - 0.86) / 0.14, 0, 1)
    inner_slope = np.exp(-(((reach - 0.7) / 0.05) ** 2))
    light = 1.0 + 0.12 * facing + outer_slope * (0.2 * facing - 0.16)
    light -= inner_slope * (0.3 * facing + 0.09) + 0.05 * (reach < 0.7)
    gloss = np.exp(-(((reach - 0.83) / 0.06) ** 2)) * np.clip(facing / 0.83, 0, 1) ** 5 * 0.6
    gloss += np.exp(-((x + 0.22) ** 2 + (y + 0.38) ** 2) / 0.12) * 0.14
    shaded = np.array(colour) * light[:, :, None]
    shaded += (255 - shaded) * gloss[:, :, None]
    surface = shapes.from_arrays(shaded, shapes.coverage((reach - 1) * diameter / 2))
    size, lift, middle = max(2, round(diameter * 0.46)), max(1, diameter // 50), diameter // 2
    for tint, drop in ((mix(colour, WHITE, 0.45), lift), (mix(colour, BLACK, 0.34), 0)):
        symbol = shapes.polygon(size, _DIAMOND if red else _STAR, tint)
        shapes.blit_centred(surface, symbol, (middle, middle + drop))
    return surface


def _slab(size: tuple[int, int], radius: int, colour: Colour) -> Surface:
    surface = shapes.shaded(size, radius, mix(colour, WHITE, 0.08), mix(colour, BLACK, 0.26)).copy()
    surface.blit(shapes.rounded(size, radius, mix(colour, WHITE, 0.3), max(1, radius // 12)))
    return surface


@sprite
def drop_face(cell: int, border: int, palette: Palette) -> Surface:
    """The front of the 7x6 board, with real holes."""
    face = _slab((COLUMNS * cell + 2 * border, ROWS * cell + 2 * border), cell // 3, palette.board)
    x, y = shapes.centred_grid(cell, cell)
    radius = cell * HOLE / 2
    outside, downness = np.hypot(x, y) - radius, y / radius + 0 * x
    bevel_colour = np.where(downness[:, :, None] > 0, mix(palette.board, WHITE, 0.6), (2, 8, 60))
    bevel_alpha = shapes.coverage(outside - cell * 0.04) * np.clip(abs(downness), 0, 1) * 0.6
    bevel = shapes.from_arrays(bevel_colour, bevel_alpha)
    hole = shapes.from_arrays(WHITE, shapes.coverage(-outside))
    shade = np.clip((np.hypot(x, y - cell * 0.05) - radius) / (cell * 0.07) + 0.7, 0, 1)
    shadow = shapes.from_arrays(BLACK, shade * shapes.coverage(outside) * 0.45)
    for column in range(COLUMNS):
        for row in range(ROWS):
            place = (border + column * cell, border + row * cell)
            face.blit(bevel, place)
            face.blit(hole, place, special_flags=pygame.BLEND_RGBA_MULT)
            face.blit(shadow, place)
    return face


@sprite
def five_face(cell: int, border: int, palette: Palette) -> Surface:
    """Stones go where the lines cross. The star points help the eye to count."""
    face = _slab((five.SIZE * cell + 2 * border,) * 2, border // 2, mix(palette.board, BLACK, 0.22))
    grid = Rect(border, border, five.SIZE * cell, five.SIZE * cell).inflate(-cell, -cell)
    line, width = mix(palette.board, WHITE, 0.22), max(1, cell // 30)
    for number in range(five.SIZE):
        face.fill(line, (grid.left + number * cell, grid.top, width, grid.height + width))
        face.fill(line, (grid.left, grid.top + number * cell, grid.width + width, width))
    for column, row in ((3, 3), (11, 3), (7, 7), (3, 11), (11, 11)):
        point = (grid.left + column * cell + width // 2, grid.top + row * cell + width // 2)
        shapes.blit_centred(face, shapes.circle(cell // 5 | 1, mix(line, WHITE, 0.4)), point)
    return face
