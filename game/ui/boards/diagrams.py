"""The coach's drawings on a board."""

from collections.abc import Collection
from string import ascii_uppercase

from pygame import Rect, Vector2

from ...coach.diagram import Diagram
from ...rules.bits import Cell
from ...rules.position import Side
from ..toolkit import shapes, theme
from ..toolkit.canvas import Canvas
from . import art
from .art import draw_blocked_stroke, draw_stroke_along, in_its_lane, overlaps
from .view import BoardView

_SECONDS_BETWEEN_GHOSTS = 0.22


def seconds_to_draw(diagram: Diagram) -> float:
    return _SECONDS_BETWEEN_GHOSTS * len(diagram.ghosts) + theme.STROKE_SECONDS


def draw_diagram(canvas: Canvas, view: BoardView, diagram: Diagram, age: float) -> None:
    """The numbered pieces appear one by one, and then the lines are drawn through them."""
    palette, size = canvas.palette, max(4, round(view.cell * view.piece_size))
    for cell, side in diagram.owned.items():
        red, place = side is view.red_side, view.centre_of(cell)
        canvas.picture(shapes.circle(size, theme.mix(palette.hole, palette.disc(red), 0.22)), place)
        # The symbol tells the two tints apart without colour.
        canvas.picture(art.symbol(max(2, size // 4), palette.disc(red), red), place)
    for cell, side in diagram.threats if diagram.owned else ():
        view.ring(canvas, cell, palette.disc(side is view.red_side), 0.08)
    draw_threats(canvas, view, diagram.threats)
    shown = diagram.ghosts[: int(age / _SECONDS_BETWEEN_GHOSTS) + 1]
    drawn = theme.progress(
        age - _SECONDS_BETWEEN_GHOSTS * len(diagram.ghosts), theme.STROKE_SECONDS
    )
    for cell, side in (each for each in shown if each[0] not in view.pieces):
        colour = palette.disc(side is view.red_side)
        canvas.picture(
            shapes.circle(size, theme.mix(palette.hole, colour, 0.4)), view.centre_of(cell)
        )
        canvas.picture(shapes.circle(size, colour, max(2, size * 0.09)), view.centre_of(cell))
    for line, side in diagram.lines if drawn else ():
        ends = view.centre_of(line[0]), view.centre_of(line[-1])
        if overlaps(line, (other for other, _ in diagram.lines)):
            ends = in_its_lane(line, *ends, view.cell)
        colour = palette.disc(side is view.red_side)
        if diagram.is_blocked(line, side):
            draw_blocked_stroke(canvas, ends, view.cell, drawn, colour)
        else:
            draw_stroke_along(canvas, ends, view.cell, drawn, colour)
    for number, (cell, side) in enumerate(shown if len(diagram.ghosts) > 1 else (), 1):
        draw_number(canvas, view, cell, number, side)
    for cell in diagram.keys:
        view.ring(canvas, cell, palette.accent, 0.09)
    for letter, pair in zip(ascii_uppercase, diagram.pairs, strict=False):
        for cell in pair:
            _label(canvas, letter, view.centre_of(cell), view.cell * 0.6)
    rules = diagram.position.rules
    if rules.gravity and (
        diagram.is_about_rows or diagram.owned or diagram.lines or diagram.threats
    ):
        for row in range(rules.height):
            place = view.centre_of((0, row)) - Vector2(view.cell * 0.58, 0)
            _label(canvas, str(row + 1), place, view.cell * 0.34)


def _label(canvas: Canvas, text: str, place: Vector2, size: float) -> None:
    box = Rect(0, 0, size, size).move_to(center=place)
    canvas.picture(shapes.circle(max(2, box.width), canvas.palette.hole), box.center)
    canvas.text(text, box, size * 0.75 / canvas.unit, canvas.palette.text, "Black")


def draw_number(canvas: Canvas, view: BoardView, cell: Cell, number: int, side: Side) -> None:
    box = Rect(0, 0, view.cell * 0.6, view.cell * 0.6).move_to(center=view.centre_of(cell))
    colour = theme.mix(canvas.palette.disc(side is view.red_side), theme.WHITE, 0.25)
    is_solid = cell in view.pieces
    canvas.picture(
        shapes.circle(max(2, box.width), colour if is_solid else canvas.palette.hole), box.center
    )
    ink = canvas.palette.on_accent if is_solid else theme.WHITE
    canvas.text(str(number), box, view.cell * 0.42 / canvas.unit, ink, "Black")


def draw_threats(canvas: Canvas, view: BoardView, threats: Collection[tuple[Cell, Side]]) -> None:
    """A small piece in each cell that would complete a line. A contested cell has two."""
    for cell, side in threats:
        aside = (side - 0.5) * 0.36 * view.cell * ((cell, side.other) in threats)
        canvas.picture(
            view.disc(canvas, side is view.red_side, 0.38), view.centre_of(cell) + Vector2(aside, 0)
        )
