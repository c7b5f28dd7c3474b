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
    palette, size = canvas.palette, view.diameter()
    for cell, side in diagram.owned.items():
        ink, place = view.ink(canvas, side), view.centre_of(cell)
        canvas.picture(shapes.circle(size, theme.mix(palette.hole, ink, 0.22)), place)
        # The symbol tells the two tints apart without colour.
        canvas.picture(art.symbol(max(2, size // 4), ink, side is view.red_side), place)
    for cell, side in diagram.threats if diagram.owned else ():
        view.ring(canvas, cell, view.ink(canvas, side), 0.08)
    draw_threats(canvas, view, diagram.threats)
    shown = diagram.ghosts[: int(age / _SECONDS_BETWEEN_GHOSTS) + 1]
    drawn = theme.progress(
        age - _SECONDS_BETWEEN_GHOSTS * len(diagram.ghosts), theme.STROKE_SECONDS
    )
    for cell, side in (each for each in shown if each[0] not in view.pieces):
        view.draw_ghost(canvas, cell, side)
    for line, side in diagram.lines if drawn else ():
        ends = view.centre_of(line[0]), view.centre_of(line[-1])
        if overlaps(line, (other for other, _ in diagram.lines)):
            ends = in_its_lane(line, *ends, view.cell)
        colour = view.ink(canvas, side)
        if diagram.is_blocked(line, side):
            draw_blocked_stroke(canvas, ends, view.cell, drawn, colour)
        else:
            draw_stroke_along(canvas, ends, view.cell, drawn, colour)
    for number, (cell, side) in enumerate(shown if len(diagram.ghosts) > 1 else (), 1):
        if cell not in view.pieces and not diagram.position.rules.gravity:
            # A stone's number has no ground of its own, and a line may have crossed it.
            view.draw_ghost(canvas, cell, side)
        view.draw_number(canvas, cell, number, side)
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


def draw_value(
    canvas: Canvas, view: BoardView, cell: Cell, text: str, colour: theme.Colour, *, proven: bool
) -> None:
    """A few characters on an empty cell, such as 62% or +5.

    A proof is a filled square. An estimate is a blue circle, with a rim of that colour.
    """
    box, palette = view.square(cell, 1), canvas.palette
    if proven:
        shapes.draw_rounded(canvas.surface, box, view.cell // 5, colour)
        shapes.draw_rounded(canvas.surface, box, view.cell // 5, palette.hole, view.cell // 30 + 1)
    else:
        canvas.picture(shapes.circle(box.width + 2, palette.hole), box.center)
        canvas.picture(shapes.circle(box.width, palette.board), box.center)
        canvas.picture(shapes.circle(box.width, colour, max(1, view.cell * 0.06)), box.center)
    size = view.cell * (0.56 if len(text) < 3 else 0.38) / canvas.unit
    ink = palette.on_accent if proven else palette.text
    canvas.text(text, box.inflate(2, 0), size, ink, "Bold")


def draw_threats(canvas: Canvas, view: BoardView, threats: Collection[tuple[Cell, Side]]) -> None:
    """A small piece in each cell that would complete a line. A contested cell has two."""
    for cell, side in threats:
        aside = (side - 0.5) * 0.36 * view.cell * ((cell, side.other) in threats)
        canvas.picture(
            view.disc(canvas, side, 0.38 if view.position.rules.gravity else 0.52),
            view.centre_of(cell) + Vector2(aside, 0),
        )
