"""The pictures that the boards are made of, and the strokes through their lines."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface, Vector2

from ...rules.bits import Cell
from ...rules.position import Line, Position, Side
from ...session.colours import PieceColour
from ..toolkit import shapes, theme
from ..toolkit.canvas import Canvas
from ..toolkit.shapes import sprite
from ..toolkit.theme import BLACK, WHITE, Colour, Palette, mix
from . import wood

HOLE = 0.82
"""Of a cell."""
DOWN_ARROW = ((-0.35, -0.9), (0.35, -0.9), (0.35, 0), (0.85, 0), (0, 0.95), (-0.85, 0), (-0.35, 0))
_STAR = shapes.star_points(5, 0.48)
_DIAMOND = shapes.star_points(4, 0.62)


def symbol(size: int, colour: Colour, red: bool) -> Surface:
    return shapes.polygon(size, _DIAMOND if red else _STAR, colour)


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
        shapes.blit_centred(surface, symbol(size, tint, red), (middle, middle + drop))
    return surface


def piece(diameter: int, colour: PieceColour, palette: Palette) -> Surface:
    if colour in (PieceColour.BLACK, PieceColour.WHITE):
        return wood.stone(diameter, colour is PieceColour.BLACK)
    return disc(diameter, palette.disc(colour), colour is PieceColour.RED)


def _slab(size: tuple[int, int], radius: int, colour: Colour) -> Surface:
    surface = shapes.slab(size, radius, mix(colour, WHITE, 0.08), mix(colour, BLACK, 0.26))
    rim = mix(colour, WHITE, 0.3)
    shapes.draw_rounded(surface, surface.get_rect(), radius, rim, max(1, radius // 12))
    return surface


@sprite
def drop_face(size: tuple[int, int], cell: int, border: int, palette: Palette) -> Surface:
    """The front of the upright board, with real holes."""
    columns, rows = size
    face = _slab((columns * cell + 2 * border, rows * cell + 2 * border), cell // 3, palette.board)
    x, y = shapes.centred_grid(cell, cell)
    radius = cell * HOLE / 2
    outside, downness = np.hypot(x, y) - radius, y / radius + 0 * x
    bevel_colour = np.where(downness[:, :, None] > 0, mix(palette.board, WHITE, 0.6), (2, 8, 60))
    bevel_alpha = shapes.coverage(outside - cell * 0.04) * np.clip(abs(downness), 0, 1) * 0.6
    bevel = shapes.from_arrays(bevel_colour, bevel_alpha)
    hole = shapes.from_arrays(WHITE, shapes.coverage(-outside))
    shade = np.clip((np.hypot(x, y - cell * 0.05) - radius) / (cell * 0.07) + 0.7, 0, 1)
    shadow = shapes.from_arrays(BLACK, shade * shapes.coverage(outside) * 0.45)
    for column in range(columns):
        for row in range(rows):
            place = (border + column * cell, border + row * cell)
            face.blit(bevel, place)
            face.blit(hole, place, special_flags=pygame.BLEND_RGBA_MULT)
            face.blit(shadow, place)
    return face


class Stroke(NamedTuple):
    side: Side
    since: float


_DOTS = 12


def winning_cells(position: Position) -> list[Cell]:
    """In the order that they light."""
    outcome = position.outcome()
    if not outcome or outcome.winner is None:
        return []
    return list(dict.fromkeys(cell for line in position.lines(outcome.winner) for cell in line))


def overlaps(line: Line, others: Iterable[Line]) -> bool:
    return any(1 < len({*line} & {*other}) < len(line) for other in others)


def in_its_lane(line: Line, start: Vector2, end: Vector2, cell: int) -> tuple[Vector2, Vector2]:
    """Lines that overlap each get a lane of their own, to stay countable."""
    lane = (line[0][0] if line[0][0] != line[1][0] else line[0][1]) % len(line)
    aside = (end - start).normalize().rotate(90) * cell * 0.6 * ((lane + 0.5) / len(line) - 0.5)
    return start + aside, end + aside


def draw_stroke_along(
    canvas: Canvas, ends: tuple[Vector2, Vector2], cell: int, drawn: float, colour: theme.Colour
) -> None:
    """With a knob at each end. `drawn` is the share of it that is there so far."""
    (start, end), width, colour = ends, cell * 0.1, theme.mix(colour, theme.WHITE, 0.3)
    end = start.lerp(end, drawn)
    for ink, extra in ((canvas.palette.hole, max(2, cell * 0.06)), (colour, 0)):
        shapes.draw_stroke(canvas.surface, ink, start, end, width + extra)
        for point in (start, end):
            canvas.picture(shapes.circle(max(2, round(cell * 0.19 + extra)), ink), point)


def draw_blocked_stroke(
    canvas: Canvas, ends: tuple[Vector2, Vector2], cell: int, drawn: float, colour: theme.Colour
) -> None:
    """Dotted, so that a line that can no longer be made does not look like one that counts."""
    start, end = ends
    for dot in range(round(_DOTS * drawn) + 1):
        for ink, size in ((canvas.palette.hole, 0.17), (theme.mix(colour, theme.WHITE, 0.3), 0.11)):
            canvas.picture(
                shapes.circle(max(2, round(cell * size)), ink), start.lerp(end, dot / _DOTS)
            )
