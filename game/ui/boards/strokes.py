"""The lines drawn through a four."""

from collections.abc import Iterable
from typing import NamedTuple

from pygame import Vector2

from ...rules.bits import Cell
from ...rules.position import Line, Position, Side
from ..toolkit import shapes, theme
from ..toolkit.canvas import Canvas


class Stroke(NamedTuple):
    side: Side
    since: float


_DOTS = 12


def winning_cells(position: Position) -> list[Cell]:
    """In the order that they light."""
    outcome = position.outcome()
    if not outcome or outcome.winner is None:
        return []
    return list(dict.fromkeys(cell for line in position.lines(outcome.winner) for cell in line))


def overlaps(line: Line, others: Iterable[Line]) -> bool:
    return any(1 < len({*line} & {*other}) < len(line) for other in others)


def in_its_lane(line: Line, start: Vector2, end: Vector2, cell: int) -> tuple[Vector2, Vector2]:
    """Fours that overlap in one line each get a lane of their own, to stay countable."""
    lane = (line[0][0] if line[0][0] != line[1][0] else line[0][1]) % 4
    aside = (end - start).normalize().rotate(90) * cell * 0.15 * (lane - 1.5)
    return start + aside, end + aside


def draw_stroke_along(
    canvas: Canvas, ends: tuple[Vector2, Vector2], cell: int, drawn: float, colour: theme.Colour
) -> None:
    """With a knob at each end. `drawn` is the share of it that is there so far."""
    (start, end), width, colour = ends, cell * 0.1, theme.mix(colour, theme.WHITE, 0.3)
    end = start.lerp(end, drawn)
    for ink, extra in ((canvas.palette.hole, max(2, cell * 0.06)), (colour, 0)):
        shapes.draw_stroke(canvas.surface, ink, start, end, width + extra)
        for point in (start, end):
            canvas.picture(shapes.circle(max(2, round(cell * 0.19 + extra)), ink), point)


def draw_blocked_stroke(
    canvas: Canvas, ends: tuple[Vector2, Vector2], cell: int, drawn: float, colour: theme.Colour
) -> None:
    """Dotted, so that a line that can no longer be made does not look like one that counts."""
    start, end = ends
    for dot in range(round(_DOTS * drawn) + 1):
        for ink, size in ((canvas.palette.hole, 0.17), (theme.mix(colour, theme.WHITE, 0.3), 0.11)):
            canvas.picture(
                shapes.circle(max(2, round(cell * size)), ink), start.lerp(end, dot / _DOTS)
            )
