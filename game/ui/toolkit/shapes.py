"""Smooth-edged shapes, which pygame does not draw by itself."""

import functools
import itertools
import math
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, ParamSpec

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from .theme import WHITE, Colour, Palette, mix

Arguments = ParamSpec("Arguments")
# The busiest screen needs 1.8 windows of pictures. The spare pixels hold an animation's frames.
_WINDOWS_OF_PIXELS, _SPARE_PIXELS = 2, 2_500_000


class _Cache:
    def __init__(self) -> None:
        self.budget = _SPARE_PIXELS
        self._pixels = 0
        self._sprites: OrderedDict[Hashable, Surface] = OrderedDict()

    def get(self, key: Hashable, draw: Callable[[], Surface]) -> Surface:
        if key in self._sprites:
            self._sprites.move_to_end(key)
            return self._sprites[key]
        sprite = draw()
        self._sprites[key] = sprite
        self._pixels += _cost(sprite)
        while self._pixels > self.budget and len(self._sprites) > 1:
            self._pixels -= _cost(self._sprites.popitem(last=False)[1])
        return sprite


def _cost(sprite: Surface) -> int:
    return sprite.width * sprite.height + 500


_cache = _Cache()


def fit_budget_to(screen: Surface) -> None:
    _cache.budget = _SPARE_PIXELS + _WINDOWS_OF_PIXELS * screen.width * screen.height


def sprite(draw: Callable[Arguments, Surface]) -> Callable[Arguments, Surface]:
    """Cache a drawing function. Callers must not change what it returns."""

    @functools.wraps(draw)
    def cached(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Surface:
        return _cache.get((draw, args, *kwargs.items()), lambda: draw(*args, **kwargs))

    return cached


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


def _corners(box: Rect, radius: int) -> Iterator[tuple[Rect, Rect]]:
    """Each corner of `box`, and the quarter of a circle's picture that goes there."""
    for right, lower in itertools.product((0, 1), repeat=2):
        part = Rect(right * radius, lower * radius, radius, radius)
        left, top = box.x + right * (box.w - radius), box.y + lower * (box.h - radius)
        yield part.move_to(topleft=(left, top)), part


def _fitting(radius: int, size: tuple[int, int]) -> int:
    return max(0, min(radius, min(size) // 2))


def draw_rounded(surface: Surface, box: Rect, radius: int, colour: Colour, line: int = 0) -> None:
    """Filled, or an outline `line` wide. Only the corners are pictures, however large it is."""
    radius = _fitting(radius, box.size)
    across, down = box.inflate(-2 * radius, 0), box.inflate(0, -2 * radius)
    if line:
        level, upright = Rect(0, 0, across.w, line), Rect(0, 0, line, down.h)
        strips = [level.move_to(topleft=across.topleft), upright.move_to(topleft=down.topleft)]
        strips += [level.move_to(bottomleft=across.bottomleft)]
        strips += [upright.move_to(topright=down.topright)]
    else:
        cap = Rect(across.topleft, (across.w, radius))
        strips = [cap, down, cap.move_to(bottom=box.bottom)]
    for strip in strips:
        surface.fill(colour, strip.clip(surface.get_rect()))
    whole = circle(2 * radius, colour, line)
    surface.blits([(whole, place, part) for place, part in _corners(box, radius)], doreturn=False)


def round_off(picture: Surface, radius: int) -> Surface:
    """Make its corners see-through, in place."""
    radius = _fitting(radius, picture.size)
    for place, part in _corners(picture.get_rect(), radius):
        picture.blit(circle(2 * radius, WHITE), place, part, pygame.BLEND_RGBA_MULT)
    return picture


def vertical_gradient(size: tuple[int, int], top: Colour, bottom: Colour) -> Surface:
    strip = Surface((1, size[1]), pygame.SRCALPHA)
    pygame.surfarray.pixels3d(strip)[0] = np.linspace(top, bottom, size[1])
    pygame.surfarray.pixels_alpha(strip)[:] = 255
    return pygame.transform.scale(strip, size)


def slab(size: tuple[int, int], radius: int, top: Colour, bottom: Colour) -> Surface:
    """A fresh picture, to draw more on."""
    return round_off(vertical_gradient(size, top, bottom), radius)


shaded = sprite(slab)


def dim(surface: Surface, colour: Colour) -> None:
    """Multiply by `colour`, a band at a time: `fill` is slow at it, and one picture is large."""
    band = _band(surface.width, colour)
    places = [(band, (0, top)) for top in range(0, surface.height, band.height)]
    surface.fblits(places, pygame.BLEND_RGB_MULT)


@sprite
def _band(width: int, colour: Colour) -> Surface:
    band = Surface((width, 16), pygame.SRCALPHA)
    band.fill(colour)
    return band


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
    surface = Surface(size, depth=32)
    pygame.transform.smoothscale(small.convert(surface), size, surface)
    if palette.sky != palette.ground:
        for across, down, brightness in np.random.default_rng(4).random((70, 3)):
            place = (int(across * size[0]), int(down**2 * size[1] * 0.8))
            under = surface.get_at(place)
            colour = mix((under.r, under.g, under.b), palette.muted, 0.1 + 0.2 * brightness)
            blit_centred(surface, circle(max(2, size[1] // 300), colour), place)
    return surface
