"""The pictures of five in a row: a wooden board, and its slate and shell stones."""

import itertools

import numpy as np
import pygame
from pygame import Surface

from ...rules.bits import Cell
from ..toolkit import shapes, theme
from ..toolkit.shapes import sprite
from ..toolkit.theme import BLACK, WHITE, Palette, mix

_GRAIN_SEED, _GRAIN_ROWS = 7, 48


@sprite
def stone(diameter: int, is_black: bool) -> Surface:
    """Lit from the upper left. A black one has a pale edge, which shows it on a dark ground."""
    x, y = (axis / (diameter / 2) for axis in shapes.centred_grid(diameter, diameter))
    reach, from_light = np.hypot(x, y), np.hypot(x + 0.34, y + 0.4)
    if is_black:
        light = 1 + 3.6 * np.exp(-(from_light**2) / 0.1) + 1.3 * np.exp(-(from_light**2) / 0.7)
        light += 2.2 * np.clip((reach - 0.86) / 0.14, 0, 1) ** 2
    else:
        light = 1.03 - 0.1 * from_light**2 - 0.14 * reach**10
        light += 0.006 * np.sin(22 * (x + 0.5 * y - 0.15 * y**2))
    colour = np.array(theme.SLATE if is_black else theme.SHELL) * light[:, :, None]
    return shapes.from_arrays(colour, shapes.coverage((reach - 1) * diameter / 2))


@sprite
def standing_stone(diameter: int, is_black: bool) -> Surface:
    """A stone and its shadow in one picture, so that it costs one blit."""
    margin = diameter // 6 + 1
    x, y = shapes.centred_grid(diameter + 2 * margin, diameter + 2 * margin)
    outside = np.hypot(x - diameter * 0.04, y - diameter * 0.07) / diameter - 0.5
    picture = shapes.from_arrays(theme.BURNT, np.clip(0.5 - outside / 0.14, 0, 1) * 0.6)
    picture.blit(stone(diameter, is_black), (margin, margin))
    return picture


def star_points(lines: int) -> list[Cell]:
    """They help the eye to count. A board with an even number of lines has no middle."""
    near, middle = 3 if lines >= 12 else 2, [lines // 2] * (lines % 2)
    marked = [near, lines - 1 - near, *middle * (lines >= 17)]
    return [*itertools.product(marked, marked), *((each, each) for each in middle)]


@sprite
def board(lines: int, cell: int, margin: int, palette: Palette) -> Surface:
    """`margin` is from its edge to the outermost line."""
    side, edge = (lines - 1) * cell + 2 * margin + 1, max(1, cell // 12)
    top = _plank((side, side - edge), palette)
    # Each pixel's distance from the nearest line, where the outermost are bolder.
    along = np.arange(side, dtype=np.float32) - margin
    nearest = np.clip(np.round(along / cell), 0, lines - 1)
    weight = max(0.8, cell / 36) * np.where(nearest % (lines - 1), 1, 1.9)
    ink = shapes.coverage(abs(along - nearest * cell) - weight / 2) * 0.85
    inside = ((along >= 0) & (along <= (lines - 1) * cell)).astype(np.float32)
    top.blit(
        shapes.from_arrays(theme.BURNT, np.maximum(np.outer(ink, inside), np.outer(inside, ink)))
    )
    dot = shapes.circle(max(3, round(cell * 0.2)) | 1, theme.BURNT)
    for column, row in star_points(lines):
        shapes.blit_centred(top, dot, (margin + column * cell, margin + row * cell))
    corner, under = margin // 4, mix(palette.wood, theme.BURNT, 0.55)
    face = shapes.slab((side, side), corner, under, mix(under, BLACK, 0.15))
    shapes.draw_rounded(top, top.get_rect(), corner, mix(palette.wood, WHITE, 0.22), edge // 2 + 1)
    face.blit(shapes.round_off(top, corner))
    return face


def _plank(size: tuple[int, int], palette: Palette) -> Surface:
    """The grain runs down it, and changes so slowly that a few rows will do."""
    rng, (across, down) = (
        np.random.default_rng(_GRAIN_SEED),
        shapes.centred_grid(size[0], _GRAIN_ROWS),
    )
    x, y = across / size[0], down / _GRAIN_ROWS
    wander = x + 0.012 * np.sin(3 * y + 7 * x) + 0.004 * np.sin(8 * y - 17 * x)
    light = 1.03 - 0.2 * ((x + 0.1) ** 2 + (y + 0.12) ** 2)
    for streaks, depth in ((14, 0.014), (90, 0.012), (min(420, size[0] // 2), 0.014)):
        light += np.interp(wander, np.linspace(-0.52, 0.52, streaks), rng.normal(0, depth, streaks))
    # Dark wood is redder, so its blue fades fastest.
    colour = np.array(palette.wood) * light[:, :, None] ** np.array((0.8, 1.1, 1.7))
    return pygame.transform.smoothscale(shapes.from_arrays(colour, np.ones_like(light)), size)
