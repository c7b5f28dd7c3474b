"""Paper thrown up from the bottom corners. Each piece's place follows from the time alone."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect, Vector2

from . import shapes, theme
from .canvas import Canvas

LIFE_SECONDS = 3.0
_DRAG = 2.2
_FALL = 0.42
"""In window heights a second."""


class _Piece(NamedTuple):
    delay: float
    x: float
    across: float
    up: float
    spin: float
    size: float
    colour: theme.Colour


class Confetti:
    def __init__(self, bursts: int, colours: Sequence[theme.Colour], each: int = 110) -> None:
        rng = random.Random()
        self.seconds = 0.7 * (bursts - 1) + 0.2 + LIFE_SECONDS
        self._pieces = [
            _Piece(
                0.7 * burst + rng.uniform(0, 0.2),
                n % 2,
                rng.uniform(0.05, 1.35) * (-1 if n % 2 else 1),
                rng.uniform(1.7, 3.5),
                rng.uniform(4, 11),
                rng.uniform(6, 11),
                rng.choice(colours),
            )
            for burst in range(bursts)
            for n in range(each)
        ]

    def draw(self, canvas: Canvas, elapsed: float) -> None:
        width, height = canvas.area.size
        for piece in self._pieces:
            age = elapsed - piece.delay
            if not 0 < age < LIFE_SECONDS:
                continue
            carried, turn = (1 - math.exp(-_DRAG * age)) / _DRAG, piece.spin * age
            place = Vector2(
                (piece.x + piece.across * carried + 0.008 * math.sin(turn / 2)) * width,
                (1 - piece.up * carried + _FALL * age) * height,
            )
            size = piece.size * canvas.unit * min(1, (LIFE_SECONDS - age) * 3)
            # It passes behind words.
            reach = Rect(0, 0, 3 * size + 4, 3 * size + 4).move_to(center=place)
            if reach.collidelist(canvas.text_boxes) >= 0:
                continue
            along = Vector2(size, 0).rotate_rad(turn / 3)
            aside = along.rotate(90) * 0.6 * math.cos(turn)
            corners = [
                place + along + aside,
                place + along - aside,
                place - along - aside,
                place - along + aside,
            ]
            shapes.draw_polygon(canvas.surface, piece.colour, corners)
