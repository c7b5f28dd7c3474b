"""Small pictures that several screens share."""

from collections.abc import Mapping

from pygame import Rect, Vector2

from ...session.moods import Mood
from ...session.records import Star
from ...text import game as game_text
from ...variants.variant import Variant
from ..boards import art
from ..toolkit import theme
from ..toolkit.canvas import Canvas, font
from ..toolkit.icons import star
from ..toolkit.portraits import portrait


def draw_stars(canvas: Canvas, box: Rect, held: Star) -> None:
    """Three in a row, as tall as `box`."""
    for place, each in enumerate(Star, -1):
        centre = (box.centerx + place * box.height * 1.05, box.centery)
        canvas.picture(star(box.height, each in held), centre)


def draw_star_total(canvas: Canvas, box: Rect, total: int, size: float = theme.LARGE) -> Vector2:
    """Gives where the star is."""
    width = font(canvas.px(size), "Black").size(str(total))[0] / canvas.unit
    inside = canvas.middle(box, size * 1.2 + 8 + width, size * 1.2)
    place = canvas.cut(inside, "left", size * 1.2, 6)
    canvas.picture(star(place.width, True), place.center)
    canvas.text(str(total), inside.inflate(2, 0), size, canvas.palette.gold, "Black")
    return Vector2(place.center)


def draw_goals(canvas: Canvas, box: Rect, goals: Mapping[Star, str], held: Star) -> None:
    for each, row in zip(Star, canvas.rows(box, len(goals), 2), strict=True):
        place = canvas.cut(row, "left", min(32, row.height / canvas.unit), 8)
        canvas.picture(star(place.width, each in held), place.center)
        colour = canvas.palette.text if each in held else canvas.palette.muted
        canvas.text(goals[each], row, 19, colour, align="left")


def draw_portrait(
    canvas: Canvas, box: Rect, name: str, mood: Mood = Mood.WAITING, opacity: float = 1
) -> None:
    canvas.picture(portrait(name, mood, max(4, min(box.size))), box.center, opacity)


def draw_seated(canvas: Canvas, box: Rect, name: str, red: bool, mood: Mood = Mood.WAITING) -> None:
    """A portrait, with the disc that it plays."""
    side = min(*box.size, canvas.px(260))
    square = Rect(0, 0, side, side).move_to(center=box.center)
    draw_portrait(canvas, square, name, mood)
    disc = art.disc(max(4, round(side * 0.28)), canvas.palette.disc(red), red)
    canvas.picture(disc, square.scale_by(0.74).bottomright)


def draw_goal(canvas: Canvas, box: Rect, variant: Variant, red: bool) -> None:
    """The three kinds of line, for somebody who is new."""
    box, length = box.copy(), variant.rules.connect
    words = canvas.cut(box, "right", 300) if canvas.upright else canvas.cut(box, "bottom", 54, 4)
    canvas.paragraph(
        (game_text.GOAL_FOR_POINTS if variant.rules.counts_points else game_text.GOAL)(),
        words,
        align="centre",
    )
    step = min(box.width // (2 * length + 5), box.height // (length + 1))
    disc, left = (
        art.disc(max(4, step), canvas.palette.disc(red), red),
        box.centerx - step * (length + 1),
    )
    for across, down in ((1, 0), (0, 1), (1, -1)):
        middle = Vector2(left + across * step * (length - 1) / 2, box.centery)
        for place in range(length):
            canvas.picture(disc, middle + Vector2(across, down) * step * (place - (length - 1) / 2))
        left += step * (3 + across * (length - 1))
