"""A player's name and score beside the board, and the points that fly to it."""

import math

from pygame import Rect, Vector2

from game.rules.position import Side
from game.session.series import Series
from game.text import game as say
from game.text import names as names_text
from game.ui.boards import art
from game.ui.boards.view import BoardView
from game.ui.toolkit import shapes, theme
from game.ui.toolkit.canvas import Canvas


def draw_card(
    canvas: Canvas,
    box: Rect,
    series: Series,
    side: Side,
    name: str,
    view: BoardView,
    thinking: str,
) -> None:
    """`thinking` is what to say while this player searches, or empty."""
    palette, match, red = canvas.palette, series.match, series.is_red(side)
    colour = palette.disc(red)
    is_lit = match.outcome.winner is side if match.outcome else match.position.turn is side
    canvas.panel(box)
    if is_lit:
        canvas.outline(box, colour, 3)
    inside = canvas.inset(box, 10, 16)
    footer = canvas.cut(inside, "bottom", 30, 0)
    unit, score = canvas.cut(inside, "bottom", 26, 8), canvas.cut(inside, "bottom", 84, 0)
    role, title = canvas.cut(inside, "bottom", 28, 6), canvas.cut(inside, "bottom", 40, 0)
    diameter = min(inside.height - canvas.px(20), inside.width * 3 // 5, canvas.px(130))
    if is_lit:
        halo = shapes.glow(min(diameter * 2, box.width), colour)
        shapes.blit_centred(canvas.surface, halo, inside.center)
    shapes.blit_centred(canvas.surface, art.disc(diameter, colour, red), inside.center)
    if thinking and not view.still:
        for dot in range(3):
            orbit = Vector2(diameter / 2 + canvas.px(10), 0).rotate(
                math.fmod(view.now * 260, 360) - 20 * dot
            )
            shapes.blit_centred(
                canvas.surface,
                shapes.circle(canvas.px(11 - 3 * dot), palette.text),
                orbit + inside.center,
            )
    canvas.text(name, title, theme.LARGE, weight="Black")
    canvas.text(names_text.role(series, side), role, theme.SMALL, palette.muted)

    wins, draws = series.tally[series.player(side)], series.tally[2]
    if match.variant.counts_points:
        count = _draw_flights(canvas, view, side, score)
        label, note = say.POINTS_UNIT(count), say.TALLY(wins=wins, draws=draws) * any(series.tally)
    else:
        count, label, note = wins, say.GAMES_UNIT(wins), say.DRAWN(n=draws) * (draws > 0)
    canvas.counter(str(count), score, theme.HUGE, palette.text, "Black")
    canvas.text(label, unit, theme.SMALL, palette.muted)
    canvas.counter(
        thinking or note, footer, theme.SMALL, palette.accent if thinking else palette.muted
    )


def _draw_flights(canvas: Canvas, view: BoardView, side: Side, score: Rect) -> int:
    """Gives how many points have arrived."""
    arrived = 0
    for line, stroke in view.strokes.items():
        flown = view.age(stroke.since) / theme.FLIGHT_SECONDS
        if stroke.side is not side or flown < 0:
            continue
        if flown >= 1:
            arrived += 1
            continue
        start = view.centre_of(line[0]).lerp(view.centre_of(line[-1]), 0.5)
        place = start.lerp(score.center, flown**3) - (
            0,
            math.sin(flown * math.pi) * view.cell * 0.6,
        )
        shapes.blit_centred(
            canvas.surface, shapes.circle(canvas.px(62), canvas.palette.text), place
        )
        box = Rect(0, 0, canvas.px(62), canvas.px(62)).move_to(center=place)
        canvas.text("+1", box, 32, canvas.palette.on_accent, "Black")
    return arrived
