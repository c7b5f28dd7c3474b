"""The 15x15 board: stones are set down where its lines cross."""

from pygame import Rect, Vector2

from game.rules import five
from game.rules.bits import Cell
from game.rules.position import Move, Side
from game.ui.boards import art
from game.ui.boards.view import BoardView
from game.ui.platform.inputs import Pixel
from game.ui.toolkit import shapes, theme
from game.ui.toolkit.canvas import Canvas

_BORDER = 0.62
_SMALLEST_LABELLED_CELL = 16


class FiveView(BoardView):
    middle_move = five.CENTRE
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
        for cell, (red, since) in self.pieces.items():
            settled = round(theme.progress(self.age(since), theme.FADE_SECONDS), 1)
            place = self.centre_of(cell) + Vector2(self.shake() * (cell == cursor), 0)
            shapes.blit_centred(
                surface, self.disc(canvas, red, 1.7 - 0.7 * settled), place, settled
            )
        if ghost is not None:
            if self.cursor in self.position.legal_moves():
                shapes.blit_centred(
                    surface, self.disc(canvas, ghost is self.red_side), self.centre_of(cursor), 0.5
                )
            self.ring(canvas, cursor, canvas.palette.accent)

    def _draw_coordinates(self, canvas: Canvas, cursor: Cell | None) -> None:
        size, box = max(0.36 * self.cell, 9) / canvas.unit, Rect(0, 0, self.cell, self.cell)
        for number in range(five.SIZE):
            for axis, label in enumerate((five.LETTERS[number].upper(), str(number + 1))):
                place = self.centre_of((-0.72, number) if axis else (number, -0.72))
                is_lit = cursor is not None and cursor[axis] == number
                colour = canvas.palette.text
                canvas.text(
                    label,
                    box.move_to(center=place),
                    size * (1.2 if is_lit else 1),
                    colour,
                    "Black" if is_lit else "Medium",
                )
