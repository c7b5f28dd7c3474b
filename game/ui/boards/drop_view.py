"""The 7x6 board: discs fall behind its face."""

import math
from collections.abc import Callable

from pygame import Rect, Vector2

from ...rules.bits import CENTRE, COLUMNS, ROWS, Cell
from ...rules.position import Move, Side
from ..platform.inputs import Action, Input, Key, Pixel
from ..toolkit import shapes, theme
from ..toolkit.canvas import Canvas
from . import art
from .view import BoardView

_BORDER = 0.14
_HEADROOM = 0.86
_FOOT = 0.16
_RELEASE_ROW = ROWS + 0.06


def _fall_seconds(row: int) -> float:
    return math.sqrt(2 * (_RELEASE_ROW - row) / theme.GRAVITY)


def height_above_rest(row: int, age: float) -> float:
    """In cells: a fall, and two bounces."""
    fall = _fall_seconds(row)
    if age < fall:
        return _RELEASE_ROW - row - theme.GRAVITY * age**2 / 2
    age, speed = age - fall, theme.GRAVITY * fall
    for _ in range(2):
        speed *= theme.BOUNCE
        if age < 2 * speed / theme.GRAVITY:
            return speed * age - theme.GRAVITY * age**2 / 2
        age -= 2 * speed / theme.GRAVITY
    return 0


class DropView(BoardView):
    middle_move = CENTRE
    piece_size = art.HOLE + 0.03
    face = Rect()

    def fit(self, area: Rect, *, bare: bool = False) -> None:
        headroom = 0 if bare else _HEADROOM
        wide, high = COLUMNS + 2 * _BORDER + _FOOT, ROWS + 2 * _BORDER + headroom + _FOOT
        self.cell = max(4, int(min(area.width / wide, area.height / high)))
        self.box = Rect(0, 0, self.cell * wide, self.cell * high).move_to(center=area.center)
        size = [count * self.cell + 2 * self._border for count in (COLUMNS, ROWS)]
        self.face = Rect((0, 0), size).move_to(
            centerx=area.centerx, top=self.box.top + int(self.cell * headroom)
        )
        self.headroom = Rect(self.face.x, self.box.y, self.face.w, self.face.y - self.box.y)

    @property
    def _border(self) -> int:
        return round(self.cell * _BORDER)

    def centre_of(self, cell: tuple[float, float]) -> Vector2:
        corner = Vector2(self.face.topleft) + Vector2(self._border)
        return corner + Vector2(cell[0] + 0.5, ROWS - cell[1] - 0.5) * self.cell

    def move_at(self, pixel: Pixel) -> Move | None:
        column = (pixel[0] - self.face.left - self._border) // self.cell
        return max(0, min(column, COLUMNS - 1)) if self.box.collidepoint(pixel) else None

    def step_cursor(self, across: int, down: int) -> bool:
        self.cursor = (self.cursor + across) % COLUMNS
        return across != 0

    def handle(self, given: Input, pick: Callable[[Move], None]) -> bool:
        if isinstance(given, Key) and given.name in tuple("1234567"):
            self.cursor, given = int(given.name) - 1, Action.CONFIRM
        return super().handle(given, pick)

    def arrival(self, cell: Cell) -> tuple[float, str]:
        return _fall_seconds(cell[1]), f"drop {cell[1]}"

    def draw_pieces(self, canvas: Canvas, ghost: Side | None) -> None:
        surface, palette, cell = canvas.surface, canvas.palette, self.cell
        depth = theme.mix(palette.board, theme.BLACK, 0.55)
        shapes.draw_rounded(surface, self.face.move(0, cell // 12), cell // 3, depth)
        surface.fill(palette.hole, self.face.inflate(-2 * self._border, -2 * self._border))
        if ghost is not None and self.cursor in self.position.legal_moves():
            landing = self.centre_of(self.position.landing(self.cursor))
            shapes.blit_centred(surface, self.disc(canvas, ghost is self.red_side), landing, 0.33)
        for (column, row), red, since, swept in self._departures:
            age = self.age(since)
            sunk = theme.GRAVITY * max(0, age - 0.02 * column) ** 2 / 2 if swept else -3 * age
            opacity = 1 if swept else 1 - age / theme.FADE_SECONDS
            shapes.blit_centred(
                surface, self.disc(canvas, red), self.centre_of((column, row - sunk)), opacity
            )
        for (column, row), (red, since) in self.pieces.items():
            if (age := self.age(since)) >= 0:
                place = self.centre_of((column, row + height_above_rest(row, age)))
                place.x += self.shake() * (column == self.cursor)
                shapes.blit_centred(surface, self.disc(canvas, red), place)
        surface.blit(art.drop_face(cell, self._border, palette), self.face)
        foot = Rect(self.box.left, 0, self.box.width, cell // 6).move_to(bottom=self.box.bottom)
        top = theme.mix(palette.board, theme.BLACK, 0.2)
        surface.blit(shapes.shaded(foot.size, cell // 12, top, depth), foot)

    def draw_headroom(self, canvas: Canvas, waiting: Side | None) -> None:
        """The columns' numbers, and the disc that is about to drop."""
        for column in range(COLUMNS):
            box = self.slot(column)
            if waiting is not None and column == self.cursor:
                disc = self.disc(canvas, waiting is self.red_side, 0.9)
                shapes.blit_centred(canvas.surface, disc, (box.centerx + self.shake(), box.centery))
            else:
                canvas.text(
                    str(column + 1), box.move(0, box.h // 5), theme.SMALL, canvas.palette.muted
                )

    def slot(self, column: int) -> Rect:
        """The part of the headroom above a column."""
        box = Rect(0, self.headroom.top, self.cell, self.headroom.height)
        return box.move_to(centerx=round(self.centre_of((column, 0)).x))
