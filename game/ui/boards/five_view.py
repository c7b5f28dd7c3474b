"""The wooden board: stones are placed where its lines cross."""

from string import ascii_uppercase

from pygame import Rect, Vector2

from ...rules.bits import Cell
from ...rules.five import FivePosition
from ...rules.position import Move, Side
from ...session.colours import PieceColour
from ..platform.inputs import Pixel
from ..toolkit import shapes, theme
from ..toolkit.canvas import Canvas
from . import art, wood
from .view import BoardView

_MARGIN = 1.36
"""From the outermost line to the board's edge, in cells."""
_SMALLEST_LABELLED_CELL = 14


class FiveView(BoardView):
    thumbnail_cells = 7
    piece_size = 0.96
    position: FivePosition
    _explained: tuple[FivePosition, Move] | None = None

    @property
    def _lines(self) -> int:
        return self.position.rules.width

    @property
    def _margin(self) -> int:
        return int(self.cell * _MARGIN)

    def fit(self, area: Rect, *, bare: bool = False) -> None:
        self.cell = max(4, int((min(area.size) - 1) / (self._lines - 1 + 2 * _MARGIN)))
        side = (self._lines - 1) * self.cell + 2 * self._margin + 1
        self.box = Rect(0, 0, side, side).move_to(center=area.center)

    def centre_of(self, cell: tuple[float, float]) -> Vector2:
        steps = Vector2(cell[0], self._lines - 1 - cell[1])
        return Vector2(self.box.topleft) + Vector2(self._margin) + steps * self.cell

    def move_at(self, pixel: Pixel) -> Move | None:
        across, down = (Vector2(pixel) - self.centre_of((0, 0))) / self.cell
        cell = round(across), round(-down)
        return self.position.move_at(cell) if self.position.rules.has_cell(cell) else None

    def step_cursor(self, across: int, down: int) -> bool:
        (column, row), lines = self.position.landing(self.cursor), self._lines
        self.cursor = self.position.move_at(((column + across) % lines, (row - down) % lines))
        return True

    def arrival(self, cell: Cell) -> tuple[float, str]:
        return theme.FADE_SECONDS, "drop 4"

    def refuse(self) -> None:
        """A forbidden point shows its threes or fours, for as long as the cursor stays on it."""
        if self.cursor in self.position.forbidden():
            self._explained = self.position, self.cursor
            self._play_sound("refuse")
        else:
            super().refuse()

    def diameter(self, scale: float = 1) -> int:
        """Odd, so that it has a middle pixel to lie on the lines."""
        return (super().diameter(scale) - 1) | 1

    def ink(self, canvas: Canvas, side: Side) -> theme.Colour:
        return theme.SHELL if side else theme.SLATE

    def ground(self, canvas: Canvas) -> theme.Colour:
        return canvas.palette.wood

    def ring(self, canvas: Canvas, cell: Cell, colour: theme.Colour, weight: float = 0.06) -> None:
        """With a dark edge, since the theme's colours are as light as the wood."""
        size, line = self.diameter(), max(2, self.cell * weight)
        canvas.picture(shapes.circle(size + 2, theme.SLATE, line + 2), self.centre_of(cell))
        canvas.picture(shapes.circle(size, colour, line), self.centre_of(cell))

    def draw_ghost(self, canvas: Canvas, cell: Cell, side: Side) -> None:
        """The wood shows through it, and the lines do not."""
        place, size = self.centre_of(cell), self.diameter(0.9)
        canvas.picture(shapes.circle(size, canvas.palette.wood), place)
        canvas.picture(self.disc(canvas, side, 0.9), place, 0.68)
        canvas.picture(shapes.circle(size, theme.BURNT, max(1, size / 24)), place)

    def draw_number(self, canvas: Canvas, cell: Cell, number: int, side: Side) -> None:
        box, ink = self.square(cell, 0.9), self.ink(canvas, side.other)
        size = self.cell * (0.52 if number < 100 else 0.4) / canvas.unit
        canvas.text(str(number), box, size, ink, "Bold")

    def draw_last_move(self, canvas: Canvas, cell: Cell) -> None:
        """A dot, or a ring if the stone has its number."""
        if cell not in self.spotlight:
            scale, line = (1, max(1.5, self.cell * 0.07)) if cell in self.numbers else (0.34, 0)
            mark = shapes.circle(self.diameter(scale), theme.CINNABAR, line)
            canvas.picture(mark, self.centre_of(cell))

    def draw_lit(self, canvas: Canvas, cell: Cell) -> None:
        """The glow would turn a black stone grey."""
        canvas.picture(self.disc(canvas, self.position.turn.other), self.centre_of(cell))
        self.ring(canvas, cell, canvas.palette.gold, 0.08)

    def draw_pieces(self, canvas: Canvas, ghost: Side | None) -> None:
        cursor = self.position.landing(self.cursor)
        face = wood.board(self._lines, self.cell, self._margin, canvas.palette)
        canvas.surface.blit(face, self.box)
        if self.cell >= _SMALLEST_LABELLED_CELL:
            self._draw_coordinates(canvas, None if ghost is None else cursor)
        for cell, colour, since, _ in self._departures:
            stone = art.piece(self.diameter(), colour, canvas.palette)
            canvas.picture(
                stone, self.centre_of(cell), 1 - self.age(since) / theme.FADE_SECONDS / 2
            )
        for cell, (colour, since, _) in self.pieces.items():
            settled = round(theme.progress(self.age(since), theme.FADE_SECONDS), 1)
            place = self.centre_of(cell) + Vector2(self.shake() * (cell == cursor), 0)
            size = self.diameter(1.5 - 0.5 * settled)
            canvas.picture(wood.standing_stone(size, colour is PieceColour.BLACK), place, settled)
        if self._explained != (self.position, self.cursor):
            self._explained = None
        for move in self.position.forbidden():
            self._draw_forbidden(canvas, move)
        if ghost is not None and not self._explained:
            if self.cursor in self.position.legal_moves():
                canvas.picture(self.disc(canvas, ghost), self.centre_of(cursor), 0.6)
            self.ring(canvas, cursor, canvas.palette.accent)

    def _draw_forbidden(self, canvas: Canvas, move: Move) -> None:
        cell = self.position.landing(move)
        place = self.centre_of(cell)
        if self._explained and move == self.cursor:
            made = self.position.shapes_made_by(Side.FIRST, move)
            kind = self.position.forbidden()[move].removeprefix("double-")
            for shape in (each for each in made if each.kind.endswith(kind)):
                ends = self.centre_of(shape.cells[0]), self.centre_of(shape.cells[-1])
                art.draw_stroke_along(canvas, ends, self.cell, 1, theme.CINNABAR)
                for stone in shape.cells:
                    self.ring(canvas, stone, theme.CINNABAR, 0.08)
        canvas.picture(shapes.circle(self.diameter(0.8), canvas.palette.wood), place)
        ink = theme.mix(theme.CINNABAR, theme.BLACK, 0.3)
        for arm in (Vector2(1, 1) * self.cell / 5, Vector2(1, -1) * self.cell / 5):
            shapes.draw_stroke(canvas.surface, ink, place - arm, place + arm, max(2, self.cell / 9))

    def _draw_coordinates(self, canvas: Canvas, cursor: Cell | None) -> None:
        """Letters below and numbers on the left, with the cursor's on dark tabs."""
        size, outside = max(0.38 * self.cell, 10) / canvas.unit, -0.2 - _MARGIN / 2
        for number in range(self._lines):
            for axis, label in enumerate((ascii_uppercase[number], str(number + 1))):
                point = (outside, number) if axis else (number, outside)
                is_lit = cursor is not None and cursor[axis] == number
                if is_lit:
                    tab = self.square(point, max(0.62, 14 / self.cell))
                    shapes.draw_rounded(canvas.surface, tab, self.cell // 6, theme.BURNT)
                colour = theme.SHELL if is_lit else theme.BURNT
                canvas.text(label, self.square(point, 1), size, colour, "Bold")
