"""Marks on and around the board: points, danger, the clock, and a first guide."""

import math
from collections.abc import Mapping

from pygame import Rect, Vector2

from ....rules.bits import Cell
from ....rules.position import Side
from ....text import game as say
from ...boards.view import BoardView
from ...toolkit import shapes, theme
from ...toolkit.buttons import draw_tag
from ...toolkit.canvas import Canvas
from ...toolkit.icons import icon

_CALLOUT_SECONDS = 1.2


def points_arrived(view: BoardView, side: Side) -> int:
    strokes = (each for each in view.strokes.values() if each.side is side)
    return sum(view.age(each.since) >= theme.FLIGHT_SECONDS for each in strokes)


def draw_points(canvas: Canvas, view: BoardView, scores: Mapping[Side, Rect]) -> None:
    """Each new four sends a "+1" to its owner's score, and several at once get a shout."""
    palette, fresh = canvas.palette, 0
    for line, stroke in view.strokes.items():
        fresh += stroke.since >= view.landed_at
        if not 0 <= (flown := view.age(stroke.since) / theme.FLIGHT_SECONDS) < 1:
            continue
        start = view.centre_of(line[0]).lerp(view.centre_of(line[-1]), 0.5)
        place = start.lerp(scores[stroke.side].center, flown**3)
        place.y -= math.sin(flown * math.pi) * view.cell * 0.6
        box = canvas.centred(62, 62).move_to(center=place)
        canvas.picture(shapes.circle(box.width, palette.text), place)
        canvas.text("+1", box, 32, palette.on_accent, "Black")
    if fresh > 1 and 0 <= (age := view.age(view.landed_at)) < _CALLOUT_SECONDS:
        words = (
            say.SEVERAL_POINTS[fresh]() if fresh in say.SEVERAL_POINTS else say.MANY_POINTS(n=fresh)
        )
        box = canvas.middle(view.box, 340, 92).move_to(
            top=view.box.top + canvas.px(130 - 110 * theme.overshoot(age, 0.3))
        )
        canvas.fill(box, palette.gold, 46)
        canvas.text(words, box, 56, palette.on_accent, "Black")


def draw_danger(canvas: Canvas, view: BoardView, cells: list[Cell]) -> None:
    for cell in cells:
        view.ring(canvas, cell, canvas.palette.warning, 0.08)
        canvas.picture(
            icon("warning", max(8, view.cell // 2), canvas.palette.warning), view.centre_of(cell)
        )


def draw_clock(canvas: Canvas, status: Rect, share: float) -> None:
    bar = canvas.middle(status, 300, 8).move_to(bottom=status.bottom)
    canvas.fill(bar, canvas.palette.button, 4)
    colour = canvas.palette.accent if share > 0.4 else canvas.palette.warning
    canvas.surface.fill(colour, bar.move_to(width=round(bar.width * share)))


def draw_pointer(canvas: Canvas, view: BoardView, bounce: float, *, by_keys: bool) -> None:
    """Above the cell where the piece would land. To the keys, an arrow would say "press Down"."""
    place = view.centre_of(view.position.landing(view.cursor)) - Vector2(
        0, view.cell * (0.85 + 0.18 * bounce)
    )
    if by_keys:
        draw_tag(canvas, say.ENTER(), canvas.centred(76, 40).move_to(center=place))
        return
    arrow = (
        (-0.35, -0.9),
        (0.35, -0.9),
        (0.35, 0.0),
        (0.85, 0.0),
        (0.0, 0.95),
        (-0.85, 0.0),
        (-0.35, 0.0),
    )
    canvas.picture(shapes.polygon(canvas.px(54), arrow, canvas.palette.accent), place)
