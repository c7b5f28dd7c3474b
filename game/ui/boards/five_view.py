"""The 15x15 board: stones are set down where its lines cross."""

import numpy as np
from pygame import Rect, Surface, Vector2

from ...rules import five
from ...rules.bits import Cell
from ...rules.position import Move, Side
from ..platform.inputs import Pixel
from ..toolkit import shapes, theme
from ..toolkit.canvas import Canvas
from ..toolkit.shapes import sprite
from . import art
from .view import BoardView

_BORDER = 0.8
_SMALLEST_LABELLED_CELL = 16


@sprite
def _with_shadow(diameter: int, colour: theme.Colour, red: bool) -> Surface:
    """A stone and its shadow in one picture, so that it costs one blit."""
    margin = diameter // 6 + 1
    x, y = shapes.centred_grid(diameter + 2 * margin, diameter + 2 * margin)
    outside = np.hypot(x - diameter * 0.02, y - diameter * 0.08) / diameter - 0.5
    stone = shapes.from_arrays((2, 4, 30), np.clip(0.55 - outside / 0.13, 0, 1) * 0.75)
    stone.blit(art.disc(diameter, colour, red), (margin, margin))
    return stone


class FiveView(BoardView):
    thumbnail_zoom = 2.4
    piece_size = 0.92

    def fit(self, area: Rect, *, bare: bool = False) -> None:
        self.cell = max(4, int(min(area.size) / (five.SIZE + 2 * _BORDER)))
        side = five.SIZE * self.cell + 2 * self._border
        self.box = Rect(0, 0, side, side).move_to(center=area.center)

    @property
    def _border(self) -> int:
        return int(self.cell * _BORDER)

    def centre_of(self, cell: tuple[float, float]) -> Vector2:
        return (
            Vector2(self.box.topleft)
            + Vector2(self._border + self.cell // 2)
            + Vector2(cell) * self.cell
        )

    def move_at(self, pixel: Pixel) -> Move | None:
        column, row = ((Vector2(pixel) - self.box.topleft - Vector2(self._border)) // self.cell)[:]
        cell = int(column), int(row)
        return five.move_at(cell) if five.on_board(cell) else None

    def step_cursor(self, across: int, down: int) -> bool:
        column, row = five.cell_of(self.cursor)
        self.cursor = five.move_at(((column + across) % five.SIZE, (row + down) % five.SIZE))
        return True

    def arrival(self, cell: Cell) -> tuple[float, str]:
        return theme.FADE_SECONDS, "drop 4"

    def draw_pieces(self, canvas: Canvas, ghost: Side | None) -> None:
        surface, cursor = canvas.surface, five.cell_of(self.cursor)
        surface.blit(art.five_face(self.cell, self._border, canvas.palette), self.box)
        if self.cell >= _SMALLEST_LABELLED_CELL:
            self._draw_coordinates(canvas, None if ghost is None else cursor)
        for cell, red, since, _ in self._departures:
            opacity = 1 - self.age(since) / (2 * theme.FADE_SECONDS)
            shapes.blit_centred(surface, self.disc(canvas, red), self.centre_of(cell), opacity)
        for cell, (red, since, _) in self.pieces.items():
            settled = round(theme.progress(self.age(since), theme.FADE_SECONDS), 1)
            place = self.centre_of(cell) + Vector2(self.shake() * (cell == cursor), 0)
            disc = self.disc(canvas, red, 1.7 - 0.7 * settled)
            stone = _with_shadow(disc.width, canvas.palette.disc(red), red)
            shapes.blit_centred(surface, stone, place, settled)
        if ghost is not None:
            if self.cursor in self.position.legal_moves():
                # Small, not see-through: amber over blue would turn grey.
                preview = self.disc(canvas, ghost is self.red_side, 0.6)
                shapes.blit_centred(surface, preview, self.centre_of(cursor))
            self.ring(canvas, cursor, canvas.palette.accent)

    def _draw_coordinates(self, canvas: Canvas, cursor: Cell | None) -> None:
        """On the frame, with the cursor's column and row on bright tabs."""
        palette, size = canvas.palette, max(0.44 * self.cell, 10) / canvas.unit
        box, tab = Rect(0, 0, self.cell, self.cell), (round(self._border * 0.9),) * 2
        on_frame = -0.5 - _BORDER / 2
        for number in range(five.SIZE):
            for axis, label in enumerate((five.LETTERS[number].upper(), str(number + 1))):
                place = self.centre_of((on_frame, number) if axis else (number, on_frame))
                is_lit = cursor is not None and cursor[axis] == number
                if is_lit:
                    lit = Rect((0, 0), tab).move_to(center=place)
                    shapes.draw_rounded(canvas.surface, lit, self._border // 3, palette.accent)
                colour = palette.on_accent if is_lit else theme.WHITE
                canvas.text(label, box.move_to(center=place), size, colour, "Bold")
