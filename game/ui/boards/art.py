"""The pictures that the boards are made of, and the strokes through their lines."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface, Vector2

from ...rules import five
from ...rules.bits import Cell
from ...rules.position import Line, Position, Side
from ..toolkit import shapes, theme
from ..toolkit.canvas import Canvas
from ..toolkit.shapes import sprite
from ..toolkit.theme import BLACK, WHITE, Colour, Palette, mix

HOLE = 0.82
"""Of a cell."""
DOWN_ARROW = ((-0.35, -0.9), (0.35, -0.9), (0.35, 0), (0.85, 0), (0, 0.95), (-0.85, 0), (-0.35, 0))
_STAR = shapes.star_points(5, 0.48)
_DIAMOND = shapes.star_points(4, 0.62)
_STAR_POINTS = ((3, 3), (11, 3), (7, 7), (3, 11), (11, 11))
"""Marked on five's board, to help the eye to count."""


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


@sprite
def five_face(cell: int, border: int, palette: Palette) -> Surface:
    """A raised frame round a sunken field. Stones go on the dimples, where its grooves cross."""
    side, edge = five.SIZE * cell + 2 * border, max(1, cell // 14)
    light, dark = mix(palette.board, WHITE, 0.5), mix(palette.board, BLACK, 0.68)
    face = shapes.slab((side, side), border * 3 // 4, light, mix(dark, palette.board, 0.3))
    top_side = face.get_rect().inflate(-2 * edge, -3 * edge).move_to(top=edge)
    shades = palette.board, mix(palette.board, BLACK, 0.16)
    face.blit(shapes.slab(top_side.size, border * 3 // 4 - edge, *shades), top_side)
    field, corner = face.get_rect().inflate(-2 * border, -2 * border), cell // 3
    # The light is above, so a hollow has its shadow at the top and its shine at the bottom.
    lip = field.inflate(2 * edge, 2 * edge)
    face.blit(shapes.slab(lip.size, corner + edge, dark, light), lip)
    face.blit(_five_field(field.width, corner, palette), field)
    grid, width = field.inflate(-cell, -cell), max(1, cell // 22)
    grid.move_ip(-(width // 2), -(width // 2))
    for colour, shift in ((mix(palette.board, WHITE, 0.3), 1), (mix(dark, palette.board, 0.3), 0)):
        left, top, length = grid.left + shift * width, grid.top + shift * width, grid.width + width
        for number in range(five.SIZE):
            face.fill(colour, (left + number * cell, top, width, length))
            face.fill(colour, (left, top + number * cell, length, width))
    dimple, stud = _dimple(cell, palette), shapes.circle(max(2, cell // 10 * 2), palette.text)
    for column in range(five.SIZE):
        for row in range(five.SIZE):
            point = Vector2(column, row) * cell + Vector2(border + cell // 2)
            shapes.blit_centred(face, dimple, point)
            if (column, row) in _STAR_POINTS:
                shapes.blit_centred(face, stud, point)
    return face


def _five_field(side: int, corner: int, palette: Palette) -> Surface:
    """Lit in the middle, with a sheen across it. It is so smooth that a small picture will do."""
    x, y = (axis / 64 for axis in shapes.centred_grid(128, 128))
    light = 0.66 + 0.4 * np.exp(-(x**2 + (y + 0.25) ** 2) / 0.9)
    light *= 1 - 0.5 * np.exp(-(y + 1) * 45) - 0.25 * np.exp((abs(x) - 1) * 60)
    sheen = 0.09 * np.exp(-(((x + y + 0.75) / 0.3) ** 2))
    colour = np.array(palette.board) * light[:, :, None]
    small = shapes.from_arrays(colour + (255 - colour) * sheen[:, :, None], np.ones_like(light))
    return shapes.round_off(pygame.transform.smoothscale(small, (side, side)), corner)


def _dimple(cell: int, palette: Palette) -> Surface:
    x, y = shapes.centred_grid(cell // 2 * 2, cell // 2 * 2)
    radius = cell * 0.15
    outside, downness = np.hypot(x, y) - radius, np.clip((y + 0 * x) / radius, -1, 1)[:, :, None]
    hollow = np.array(mix(palette.hole, palette.board, 0.3)) * (1 + 0.45 * downness)
    rim = np.where(downness > 0, mix(palette.board, WHITE, 0.6), palette.hole)
    inside = shapes.coverage(outside)
    rim_alpha = shapes.coverage(outside - max(1, cell * 0.04)) * abs(downness[:, :, 0]) * 0.7
    colour = rim + (hollow - rim) * inside[:, :, None]
    return shapes.from_arrays(colour, np.maximum(inside, rim_alpha))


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
