"""What the boards' views share. A view only catches up with a position; nothing waits for it."""

import copy
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple, Self

from pygame import Rect, Surface, Vector2

from ...rules.bits import Cell
from ...rules.position import Line, Move, Position, Side
from ...session.colours import PieceColour, colour_of
from ..platform.inputs import DIRECTIONS, Action, Click, Input, Pixel, Point
from ..toolkit import shapes, theme
from ..toolkit.canvas import Canvas
from . import art
from .art import Stroke, draw_stroke_along, in_its_lane, overlaps, winning_cells

LONG_AGO = -1000.0
_LONGEST_ANIMATION = 1.4
_MOST_NOTES = 7
_POINT_SOUNDS = ("point", "double", "triple")


class Piece(NamedTuple):
    colour: PieceColour
    since: float
    slide: float = 0
    """How many rows it has come down with its column. With 0, it was dropped."""


class Departure(NamedTuple):
    cell: Cell
    colour: PieceColour
    since: float
    how: Literal["taken back", "swept", "popped"]


class BoardView(ABC):
    def __init__(
        self, position: Position, red_side: Side, play_sound: Callable[[str], None]
    ) -> None:
        self.position, self.red_side = position, red_side
        self.box = Rect()
        self.headroom = Rect()
        """Above the face, where a disc waits. Empty on a board that has none."""
        self.cell = 1
        self.middle_move = position.move_at((position.rules.width // 2, position.rules.height // 2))
        self.cursor: Move = self.middle_move
        self.last_cell: Cell | None = None
        self.numbers: Mapping[Cell, int] = {}
        """Written on the pieces, to tell their order."""
        self.pieces: dict[Cell, Piece] = {}
        self.strokes: dict[Line, Stroke] = {}
        self.spotlight: list[Cell] = []
        self._put_in_place()
        self.now = 0.0
        self.still = False
        """Reduced motion: everything is in its place at once."""
        self._departures: list[Departure] = []
        self._sounds: list[tuple[float, str]] = []
        self._play_sound = play_sound
        self._disturbed_at = self._refused_at = LONG_AGO
        self._refused_cell: Cell = (0, 0)

    piece_size: float
    """Of a cell."""
    thumbnail_cells = 0
    """If given, a small picture of the board shows only this many cells across its middle."""

    @abstractmethod
    def fit(self, area: Rect, *, bare: bool = False) -> None:
        """Set `box` and `cell`, as large as `area` allows. `bare` leaves no room for aiming."""

    @abstractmethod
    def centre_of(self, cell: tuple[float, float]) -> Vector2: ...

    @abstractmethod
    def move_at(self, pixel: Pixel) -> Move | None: ...

    @abstractmethod
    def step_cursor(self, across: int, down: int) -> bool:
        """Gives whether this board's cursor moves that way at all."""

    @abstractmethod
    def arrival(self, cell: Cell) -> tuple[float, str]:
        """How long a piece takes to land there, and the sound that it makes."""

    @abstractmethod
    def draw_pieces(self, canvas: Canvas, ghost: Side | None) -> None:
        """The board and its pieces. `ghost` is the side whose move is previewed at the cursor."""

    def show(
        self, position: Position, last_cell: Cell | None = None, *, sweep: bool = False
    ) -> None:
        """Animate the difference from what is shown. `sweep` first clears the whole board."""
        wanted = {cell: self.colour(side) for cell, side in position.pieces().items()}
        start = self.now + (0.45 if sweep and self.pieces and not self.still else 0)
        self.landed_at = start
        if not sweep:
            self.slide_towards(position)
        for cell, piece in list(self.pieces.items()):
            if sweep or wanted.get(cell) != piece.colour:
                del self.pieces[cell]
                self._departures.append(
                    Departure(cell, piece.colour, self.now, "swept" if sweep else "taken back")
                )
        for cell in wanted.keys() - self.pieces.keys():
            self.pieces[cell] = Piece(wanted[cell], start)
            seconds, sound = self.arrival(cell)
            self.landed_at = max(self.landed_at, start + seconds * (not self.still))
            self._sounds = [(self.landed_at, sound)]
        self._add_strokes(position, sweep)
        if self.spotlight != (lit := winning_cells(position)):
            self.spotlight = lit
            notes = 0 if self.still else min(len(lit), _MOST_NOTES)
            for note in range(notes):
                self.sound_at(
                    self.landed_at + theme.LIGHTING_SECONDS * note / notes, f"light {note}"
                )
        self.position, self.last_cell, self._disturbed_at = position, last_cell, self.landed_at

    def slide_towards(self, position: Position) -> None:  # noqa: B027
        """Move the pieces that stay on the board, but in another cell."""

    def end_hover(self) -> None:  # noqa: B027
        """An input has come, so the pointer may no longer be what aims."""

    def _add_strokes(self, position: Position, sweep: bool) -> None:
        lines = {line: side for side in Side for line in position.lines(side)}
        self.strokes = {
            line: each for line, each in self.strokes.items() if line in lines and not sweep
        }
        new = [line for line in lines if line not in self.strokes]
        for number, line in enumerate(new):
            self.strokes[line] = Stroke(lines[line], self.landed_at + 0.16 * min(number, 3))
        if new and position.rules.counts_points:
            self.sound_at(self.landed_at, _POINT_SOUNDS[min(len(new), 3) - 1])

    def showing(self, position: Position) -> Self:
        """A still copy in the same place, with another position on it."""
        other = copy.copy(self)
        other.position, other.last_cell, other._departures = position, None, []
        other.numbers = {}
        other._put_in_place()
        return other

    def _put_in_place(self) -> None:
        pieces, lines = self.position.pieces(), self.position.lines
        self.pieces = {cell: Piece(self.colour(side), LONG_AGO) for cell, side in pieces.items()}
        self.strokes = {line: Stroke(side, LONG_AGO) for side in Side for line in lines(side)}
        self.spotlight, self.landed_at = winning_cells(self.position), LONG_AGO

    def skip(self) -> None:
        """Put everything in its place at once, and drop the sounds to come."""
        self._put_in_place()
        self._sounds = []

    def draw_headroom(self, canvas: Canvas, waiting: Side | None) -> None:  # noqa: B027
        """What a board shows above itself while somebody aims."""

    def sound_at(self, when: float, name: str) -> None:
        self._sounds.append((when, name))

    def refuse(self) -> None:
        """Shake at the cursor, and cross it out: that shows without motion or sound."""
        self._refused_at = self._disturbed_at = self.now
        self._refused_cell = self.position.landing(self.cursor)
        self._play_sound("refuse")

    def update(self, now: float, still: bool) -> bool:
        """Gives whether anything is moving, or was at the last frame."""
        was_moving = self.now - self._disturbed_at < _LONGEST_ANIMATION
        self.now, self.still = now, still
        for _, name in (each for each in self._sounds if each[0] <= now):
            self._play_sound(name)
        self._sounds = [each for each in self._sounds if each[0] > now]
        self._departures = [each for each in self._departures if self.age(each.since) < 1]
        return was_moving

    def age(self, since: float) -> float:
        return -LONG_AGO if self.still else self.now - since

    def handle(self, given: Input, pick: Callable[[Move], None]) -> bool:
        """Move the cursor, or call `pick` with the move under it."""
        if isinstance(given, Click | Point):
            move = self.move_at(given.at)
            if move is None:
                return False
            self.cursor = move
        if (isinstance(given, Click) and not given.repeated) or given is Action.CONFIRM:
            pick(self.cursor)
        elif isinstance(given, Action):
            return given in DIRECTIONS and self.step_cursor(*DIRECTIONS[given])
        return isinstance(given, Click | Point | Action)

    def shake(self) -> float:
        """How far, in pixels, the refused thing is from its place."""
        age = self.age(self._refused_at) / theme.SHAKE_SECONDS
        return math.sin(age * 6 * math.pi) * (1 - age) * self.cell * 0.09 if age < 1 else 0

    def colour(self, side: Side) -> PieceColour:
        return colour_of(side, self.position.rules, self.red_side)

    def ink(self, canvas: Canvas, side: Side) -> theme.Colour:
        """For that side's marks on this board."""
        return canvas.palette.disc(self.colour(side))

    def ground(self, canvas: Canvas) -> theme.Colour:
        """What an empty cell shows, and a dimmed piece fades towards."""
        return canvas.palette.hole

    def diameter(self, scale: float = 1) -> int:
        return max(4, round(self.cell * self.piece_size * scale))

    def disc(self, canvas: Canvas, side: Side, scale: float = 1) -> Surface:
        """That side's disc or stone."""
        return art.piece(self.diameter(scale), self.colour(side), canvas.palette)

    def square(self, cell: tuple[float, float], share: float) -> Rect:
        """Round the cell's centre, and that share of it wide."""
        size = round(self.cell * share) | 1
        return Rect(0, 0, size, size).move_to(center=self.centre_of(cell))

    def ring(self, canvas: Canvas, cell: Cell, colour: theme.Colour, weight: float = 0.06) -> None:
        ring = shapes.circle(max(4, round(self.cell * 0.94)), colour, max(2.5, self.cell * weight))
        shapes.blit_centred(canvas.surface, ring, self.centre_of(cell))

    def draw(self, canvas: Canvas, ghost: Side | None = None) -> None:
        self.draw_pieces(canvas, ghost)
        if self.last_cell and self.age(self.landed_at) > 0.1:
            self.draw_last_move(canvas, self.last_cell)
        if self.now - self._refused_at < theme.REFUSAL_SECONDS:
            self._draw_refusal(canvas)
        if self.spotlight and self.age(self.landed_at) >= 0:
            self._draw_spotlight(canvas, self.age(self.landed_at) / theme.LIGHTING_SECONDS)
        is_point = self.position.rules.counts_points
        for line, stroke in self.strokes.items():
            seconds = theme.STROKE_SECONDS if is_point else 2 * theme.LIGHTING_SECONDS
            if (drawn := theme.progress(self.age(stroke.since), seconds)) > 0:
                ends = self.centre_of(line[0]), self.centre_of(line[-1])
                colour = theme.WHITE
                if is_point:
                    if overlaps(line, self.strokes):
                        ends = in_its_lane(line, *ends, self.cell)
                    colour = self.ink(canvas, stroke.side)
                draw_stroke_along(canvas, ends, self.cell, drawn, colour)
        sides = self.position.pieces() if self.numbers else {}
        for cell in self.numbers.keys() & sides.keys():
            if cell in self.spotlight:
                # The stroke would cross the number out.
                canvas.picture(self.disc(canvas, sides[cell], 0.7), self.centre_of(cell))
            self.draw_number(canvas, cell, self.numbers[cell], sides[cell])

    def draw_ghost(self, canvas: Canvas, cell: Cell, side: Side) -> None:
        """A move to come."""
        size, colour, place = self.diameter(), self.ink(canvas, side), self.centre_of(cell)
        canvas.picture(shapes.circle(size, theme.mix(canvas.palette.hole, colour, 0.4)), place)
        canvas.picture(shapes.circle(size, colour, max(2, size * 0.09)), place)

    def draw_number(self, canvas: Canvas, cell: Cell, number: int, side: Side) -> None:
        """On that side's piece or ghost."""
        box, palette = self.square(cell, 0.6), canvas.palette
        ground, ink = palette.hole, theme.WHITE
        if cell in self.pieces:
            ground, ink = theme.mix(self.ink(canvas, side), theme.WHITE, 0.25), palette.on_accent
        canvas.picture(shapes.circle(max(2, box.width), ground), box.center)
        canvas.text(str(number), box, self.cell * 0.42 / canvas.unit, ink, "Black")

    def draw_last_move(self, canvas: Canvas, cell: Cell) -> None:
        if cell not in self.spotlight:
            self.ring(canvas, cell, theme.WHITE, 0.045)

    def draw_lit(self, canvas: Canvas, cell: Cell) -> None:
        """A winning piece, over its glow."""
        self.ring(canvas, cell, theme.WHITE)

    def _draw_spotlight(self, canvas: Canvas, lit: float) -> None:
        """`lit` is the share of the winning pieces that are alight."""
        shade = shapes.circle(self.diameter(), self.ground(canvas))
        for cell in self.pieces.keys() - self.spotlight:
            canvas.picture(shade, self.centre_of(cell), 0.45 * min(1, lit))
        for cell in self.spotlight[: int(lit * len(self.spotlight)) + 1]:
            if len(self.spotlight) <= _MOST_NOTES:
                canvas.picture(shapes.glow(self.cell * 2, theme.WHITE), self.centre_of(cell), 0.4)
                self.draw_lit(canvas, cell)

    def _draw_refusal(self, canvas: Canvas) -> None:
        size, place = max(8, round(self.cell * 0.6)), self.centre_of(self._refused_cell)
        shapes.blit_centred(canvas.surface, shapes.circle(size, canvas.palette.text), place)
        for arm in (Vector2(size, size) * 0.18, Vector2(size, -size) * 0.18):
            shapes.draw_stroke(
                canvas.surface, canvas.palette.hole, place - arm, place + arm, size / 8
            )
