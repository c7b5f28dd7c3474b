"""The upright board: discs fall behind its face. In Pop Out, handles below it let them out."""

import math
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from pygame import Rect, Vector2

from ...rules.bits import Cell
from ...rules.pop import PopPosition
from ...rules.position import Move, Position, Side, is_pop
from ..platform.inputs import Action, Click, Input, Key, Pixel, Point
from ..toolkit import shapes, theme
from ..toolkit.canvas import Canvas
from . import art
from .view import BoardView, Departure, Piece

_BORDER = 0.14
_HEADROOM = 0.86
_FOOT = 0.16
_HANDLE_ROOM = 0.74
_SAG = 0.16
"""How far a column sinks while its pop is previewed."""
_SLIDE_DELAY = 0.1
_COLUMN_KEYS = tuple("1234567890-+")
"""The keyboard's top row. Its = counts as +."""


def _fall_seconds(cells: float) -> float:
    return math.sqrt(2 * cells / theme.GRAVITY)


def height_above_rest(start: float, age: float) -> float:
    """In cells: a fall from `start`, and two bounces. From below, it is pushed up."""
    if start < 0:
        return start * (1 - theme.progress(age, theme.STROKE_SECONDS))
    fall = _fall_seconds(start)
    if age < fall:
        return start - theme.GRAVITY * max(0, age) ** 2 / 2
    age, speed = age - fall, theme.GRAVITY * fall
    for _ in range(2):
        speed *= theme.BOUNCE
        if age < 2 * speed / theme.GRAVITY:
            return speed * age - theme.GRAVITY * age**2 / 2
        age -= 2 * speed / theme.GRAVITY
    return 0


def _vacated(position: Position) -> list[list[Cell]]:
    """For each move of a Pop Out game, the cell that it left empty, if it was a pop."""
    if not isinstance(position, PopPosition):
        return []
    filled = [first | second for first, second in (*position.earlier, position.discs)]
    return [list(position.layout.cells(before & ~after)) for before, after in pairwise(filled)]


def _took_the_draw(position: Position) -> bool:
    return isinstance(position, PopPosition) and position.discs in position.earlier[-1:]


class DropView(BoardView):
    piece_size = art.HOLE + 0.03
    face = Rect()
    _is_hovering = False

    @property
    def _width(self) -> int:
        return self.position.rules.width

    def fit(self, area: Rect, *, bare: bool = False) -> None:
        rules, headroom = self.position.rules, 0 if bare else _HEADROOM
        wide = rules.width + 2 * _BORDER + _FOOT
        high = rules.height + 2 * _BORDER + headroom + _FOOT + _HANDLE_ROOM * rules.pops
        self.cell = max(4, int(min(area.width / wide, area.height / high)))
        self.box = Rect(0, 0, self.cell * wide, self.cell * high).move_to(center=area.center)
        size = [count * self.cell + 2 * self._border for count in rules.size]
        self.face = Rect((0, 0), size).move_to(
            centerx=area.centerx, top=self.box.top + int(self.cell * headroom)
        )
        self.headroom = Rect(self.face.x, self.box.y, self.face.w, self.face.y - self.box.y)

    @property
    def _border(self) -> int:
        return round(self.cell * _BORDER)

    @property
    def _floor(self) -> int:
        """Where the foot ends, and the handles begin."""
        return self.box.bottom - int(self.cell * _HANDLE_ROOM * self.position.rules.pops)

    @property
    def handles(self) -> list[Move]:
        """The pops that the side to move may play."""
        return [move for move in self.position.legal_moves() if is_pop(self.position, move)]

    def centre_of(self, cell: tuple[float, float]) -> Vector2:
        corner, rows = (
            Vector2(self.face.topleft) + Vector2(self._border),
            self.position.rules.height,
        )
        return corner + Vector2(cell[0] + 0.5, rows - cell[1] - 0.5) * self.cell

    def slot(self, move: Move) -> Rect:
        """The room above a drop's column, or below a pop's. The draw has the first column's."""
        box = Rect(0, self.headroom.top, self.cell, self.headroom.height)
        if is_pop(self.position, move):
            box = Rect(0, self._floor, self.cell, self.box.bottom - self._floor)
        return box.move_to(centerx=round(self.centre_of((move % self._width, 0)).x))

    def move_at(self, pixel: Pixel) -> Move | None:
        if pixel[1] >= self._floor:
            return next(
                (
                    move
                    for move in self.handles
                    if self.slot(move).scale_by(0.84).collidepoint(pixel)
                ),
                None,
            )
        column = (pixel[0] - self.face.left - self._border) // self.cell
        return max(0, min(column, self._width - 1)) if self.box.collidepoint(pixel) else None

    def step_cursor(self, across: int, down: int) -> bool:
        column, handles = self.cursor % self._width, self.handles
        if self.cursor in handles:
            beside = handles[(handles.index(self.cursor) + across) % len(handles)]
            self.cursor = column if down else beside
            return down <= 0
        if down > 0 and handles:
            self.cursor = min(handles, key=lambda move: abs(move - self._width - column))
            return True
        self.cursor = (column + across) % self._width
        return across != 0

    def handle(self, given: Input, pick: Callable[[Move], None]) -> bool:
        if isinstance(given, Key) and given.name in _COLUMN_KEYS[: self._width]:
            self.cursor, given = _COLUMN_KEYS.index(given.name), Action.CONFIRM
        is_used = super().handle(given, pick)
        self._is_hovering = is_used and isinstance(given, Point)
        if isinstance(given, Click) or given is Action.CONFIRM:
            # Each pop must be aimed afresh, so that one press too many pops nothing.
            self.cursor %= self._width
        return is_used

    def end_hover(self) -> None:
        if self._is_hovering:
            self.cursor, self._is_hovering = self.cursor % self._width, False

    def arrival(self, cell: Cell) -> tuple[float, str]:
        return _fall_seconds(self._release_height(cell[1])), f"drop {cell[1]}"

    def _release_height(self, row: int) -> float:
        return self.position.rules.height + 0.06 - row

    def slide_towards(self, position: Position) -> None:
        """Each column sinks by the pops that `position` adds, or rises by those taken back."""
        previewed, self.cursor = self.cursor - self._width, self.cursor % self._width
        sunk = Counter(column for cells in _vacated(position) for column, _ in cells)
        sunk.subtract(column for cells in _vacated(self.position) for column, _ in cells)
        if not any(sunk.values()):
            return
        before, self.pieces = self.pieces, {}
        for (column, row), piece in before.items():
            rows, sag = sunk[column], _SAG * (column == previewed)
            if not rows:
                self.pieces[column, row] = piece
            elif row < rows:
                since = self.now - _fall_seconds(sag)
                self._departures.append(Departure((column, row), piece.colour, since, "popped"))
            else:
                since = self.now + _SLIDE_DELAY * (rows > 0)
                self.pieces[column, row - rows] = Piece(piece.colour, since, rows - sag)
        for (column, row), side in position.pieces().items():
            if row < -sunk[column]:
                self.pieces[column, row] = Piece(self.colour(side), self.now, sunk[column])
        self.landed_at += (_SLIDE_DELAY + _fall_seconds(1)) * (not self.still)
        self._play_sound("pop" if max(sunk.values()) > 0 else "click")

    def draw_pieces(self, canvas: Canvas, ghost: Side | None) -> None:
        surface, palette, cell = canvas.surface, canvas.palette, self.cell
        depth, handles = theme.mix(palette.board, theme.BLACK, 0.55), self.handles
        aimed = None if ghost is None else self.cursor
        for move in handles if self.age(self.landed_at) >= 0 else ():
            self._draw_handle(canvas, move, ghost is not None, move == self.cursor)
        shapes.draw_rounded(surface, self.face.move(0, cell // 12), cell // 3, depth)
        surface.fill(palette.hole, self.face.inflate(-2 * self._border, -2 * self._border))
        if ghost is not None and aimed in self.position.legal_moves() and self.cursor < self._width:
            landing = self.centre_of(self.position.landing(self.cursor))
            shapes.blit_centred(surface, self.disc(canvas, ghost), landing, 0.33)
        for departure in self._departures:
            self._draw_departure(canvas, departure)
        sagging = self.cursor - self._width if aimed in handles else None
        for (column, row), (colour, since, slide) in self.pieces.items():
            if (age := self.age(since)) >= 0 or slide:
                lift = height_above_rest(slide or self._release_height(row), age)
                place = self.centre_of((column, row + lift - _SAG * (column == sagging)))
                place.x += self.shake() * (column == self.cursor)
                shapes.blit_centred(surface, art.piece(self.diameter(), colour, palette), place)
        face = art.drop_face(self.position.rules.size, cell, self._border, palette)
        surface.blit(face, self.face)
        foot = Rect(self.box.left, 0, self.box.width, cell // 6).move_to(bottom=self._floor)
        top = theme.mix(palette.board, theme.BLACK, 0.2)
        surface.blit(shapes.shaded(foot.size, cell // 12, top, depth), foot)
        if sagging is not None:
            self.ring(canvas, (sagging, 0), palette.accent, 0.08)

    def _draw_departure(self, canvas: Canvas, departure: Departure) -> None:
        (column, row), age = departure.cell, self.age(departure.since)
        sunk, opacity = -3 * age, 1 - age / theme.FADE_SECONDS
        if departure.how == "swept":
            sunk, opacity = theme.GRAVITY * max(0, age - 0.02 * column) ** 2 / 2, 1
        elif departure.how == "popped":
            # It bounces once where the handle was, and fades there.
            drop = row + 0.5 + _BORDER + _FOOT + _HANDLE_ROOM / 2
            sunk, opacity = drop - height_above_rest(drop, age), 3.2 - age / theme.FADE_SECONDS
        place = self.centre_of((column, row - sunk))
        canvas.picture(art.piece(self.diameter(), departure.colour, canvas.palette), place, opacity)

    def _draw_handle(self, canvas: Canvas, move: Move, is_live: bool, is_aimed: bool) -> None:
        """A tab in the mover's colour, which hangs from the foot."""
        palette, slot = canvas.palette, self.slot(move)
        colour = self.ink(canvas, self.position.turn)
        colour = (
            palette.accent if is_aimed else theme.mix(palette.hole, colour, 0.7 + 0.3 * is_live)
        )
        tab = Rect(0, 0, self.cell * 0.62, self.cell * (0.84 if is_aimed else 0.7))
        tab.midtop = slot.centerx, slot.top - self.cell // 6
        shades = theme.mix(colour, theme.BLACK, 0.3), theme.mix(colour, theme.WHITE, 0.15)
        canvas.surface.blit(shapes.shaded(tab.size, self.cell // 6, *shades), tab)
        arrow = shapes.polygon(max(2, self.cell // 3), art.DOWN_ARROW, palette.on_accent)
        canvas.picture(arrow, (tab.centerx, tab.bottom - self.cell * 0.26))

    def draw_last_move(self, canvas: Canvas, cell: Cell) -> None:
        """After a pop, an arrow where the column has sunk, and the disc that came out below it."""
        vacated = (_vacated(self.position) or [[]])[-1]
        if not (vacated or _took_the_draw(self.position)):
            super().draw_last_move(canvas, cell)
        for top in vacated:
            arrow = shapes.polygon(max(2, self.cell * 2 // 5), art.DOWN_ARROW, theme.WHITE)
            canvas.picture(arrow, self.centre_of(top))
            place = self.centre_of((top[0], -0.5 - _BORDER))
            canvas.picture(shapes.circle(max(4, round(self.cell * 0.42)), theme.WHITE), place)
            canvas.picture(self.disc(canvas, self.position.turn.other, 0.4), place)

    def draw_headroom(self, canvas: Canvas, waiting: Side | None) -> None:
        """The columns' numbers, and the disc that is about to drop."""
        for column in range(self._width if self.position.empties else 0):
            box = self.slot(column)
            if waiting is not None and column == self.cursor:
                disc = self.disc(canvas, waiting, 0.9)
                shapes.blit_centred(canvas.surface, disc, (box.centerx + self.shake(), box.centery))
            else:
                canvas.text(
                    str(column + 1), box.move(0, box.h // 5), theme.SMALL, canvas.palette.muted
                )
