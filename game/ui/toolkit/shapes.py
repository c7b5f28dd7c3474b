"""Smooth-edged shapes, which pygame does not draw by itself."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from game.ui.toolkit.sprites import sprite
from game.ui.toolkit.theme import Colour, Palette, mix

Point = tuple[float, float] | Vector2
_SUPERSAMPLE = 4


def centred_grid(width: int, height: int) -> tuple[Any, Any]:
    """Each pixel's x and y from the middle, shaped as surfarray wants them."""
    across, down = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)
    return (across - (width - 1) / 2)[:, None], (down - (height - 1) / 2)[None, :]


def coverage(distance: Any) -> Any:
    """How much of a pixel is inside, given its distance outside an edge."""
    return np.clip(0.5 - distance, 0, 1)


def from_arrays(colour: Any, alpha: Any) -> Surface:
    surface = Surface(alpha.shape, pygame.SRCALPHA)
    pygame.surfarray.pixels3d(surface)[:] = np.clip(colour, 0, 255)
    pygame.surfarray.pixels_alpha(surface)[:] = alpha * 255
    return surface


@sprite
def circle(diameter: int, colour: Colour, line: float = 0) -> Surface:
    """Filled, or a ring `line` wide."""
    outside = np.hypot(*centred_grid(diameter, diameter)) - diameter / 2
    return from_arrays(colour, coverage(outside) * (coverage(-outside - line) if line else 1))


@sprite
def glow(diameter: int, colour: Colour) -> Surface:
    distance = np.hypot(*centred_grid(diameter, diameter)) / (diameter / 2)
    return from_arrays(colour, np.clip(1 - distance, 0, 1) ** 1.5)


@sprite
def rounded(size: tuple[int, int], radius: int, colour: Colour, line: int = 0) -> Surface:
    """Filled, or an outline `line` wide. Only its corners need smoothing."""
    surface = Surface(size, pygame.SRCALPHA)
    box, radius = surface.get_rect(), max(1, min(radius, min(size) // 2))
    surface.fill(colour)
    if line:
        surface.fill((*colour, 0), box.inflate(-2 * line, -2 * line))
    whole = circle(2 * radius, colour, line)
    for corner in ("topleft", "topright", "bottomleft", "bottomright"):
        place, part = Rect(0, 0, radius, radius), Rect(0, 0, radius, radius)
        setattr(place, corner, getattr(box, corner))
        setattr(part, corner, getattr(whole.get_rect(), corner))
        surface.fill((0, 0, 0, 0), place)
        surface.blit(whole, place, part, pygame.BLEND_RGBA_MAX)
    return surface


def vertical_gradient(size: tuple[int, int], top: Colour, bottom: Colour) -> Surface:
    strip = Surface((1, size[1]), pygame.SRCALPHA)
    pygame.surfarray.pixels3d(strip)[0] = np.linspace(top, bottom, size[1])
    pygame.surfarray.pixels_alpha(strip)[:] = 255
    return pygame.transform.scale(strip, size)


@sprite
def shaded(size: tuple[int, int], radius: int, top: Colour, bottom: Colour) -> Surface:
    surface = vertical_gradient(size, top, bottom)
    surface.blit(rounded(size, radius, (255, 255, 255)), special_flags=pygame.BLEND_RGBA_MULT)
    return surface


@sprite
def polygon(size: int, points: tuple[tuple[float, float], ...], colour: Colour) -> Surface:
    """`points` run from -1 to 1."""
    half = size * _SUPERSAMPLE / 2
    large = Surface((size * _SUPERSAMPLE,) * 2, pygame.SRCALPHA)
    large.fill((*colour, 0))
    pygame.draw.polygon(large, colour, [(half + x * half, half + y * half) for x, y in points])
    return pygame.transform.smoothscale(large, (size, size))


def star_points(tips: int, inner: float) -> tuple[tuple[float, float], ...]:
    turns = [(math.pi * n / tips, inner if n % 2 else 1.0) for n in range(2 * tips)]
    return tuple((reach * math.sin(angle), -reach * math.cos(angle)) for angle, reach in turns)


def draw_polygon(surface: Surface, colour: Colour, points: Sequence[Point]) -> None:
    pygame.draw.polygon(surface, colour, points)
    pygame.draw.aalines(surface, colour, True, points)


def draw_stroke(surface: Surface, colour: Colour, start: Point, end: Point, width: float) -> None:
    """A line with round ends."""
    pygame.draw.aaline(surface, colour, start, end, max(1, round(width)))
    if width >= 4:
        for point in (start, end):
            pygame.draw.aacircle(surface, colour, point, width / 2)


def blit_centred(surface: Surface, picture: Surface, centre: Point, opacity: float = 1) -> None:
    if opacity < 1:
        picture = picture.copy()
        picture.set_alpha(round(255 * max(0, opacity)))
    surface.blit(picture, picture.get_rect(center=(round(centre[0]), round(centre[1]))))


@sprite
def backdrop(size: tuple[int, int], palette: Palette) -> Surface:
    """The night sky, with a glow where the board stands and a few stars."""
    x, y = centred_grid(160, 100)
    sky = np.linspace(palette.sky, palette.ground, 100)[None, :, :]
    light = np.exp(-((x / 62) ** 2) - ((y - 6) / 46) ** 2)[:, :, None]
    small = pygame.surfarray.make_surface(sky + (np.array(palette.glow) - sky) * light * 0.85)
    surface = Surface(size)
    surface.blit(pygame.transform.smoothscale(small.convert(32), size))
    if palette.sky != palette.ground:
        for across, down, brightness in np.random.default_rng(4).random((70, 3)):
            place = (int(across * size[0]), int(down**2 * size[1] * 0.8))
            under = surface.get_at(place)
            colour = mix((under.r, under.g, under.b), palette.muted, 0.1 + 0.2 * brightness)
            blit_centred(surface, circle(max(2, size[1] // 300), colour), place)
    return surface
