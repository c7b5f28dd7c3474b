"""Small pictures that several screens share."""

from collections.abc import Mapping

from pygame import Rect, Vector2

from game.session.moods import Mood
from game.session.records import Star
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas, font
from game.ui.toolkit.icons import star
from game.ui.toolkit.portraits import portrait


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
    for (each, goal), row in zip(goals.items(), canvas.rows(box, len(goals), 2), strict=True):
        place = canvas.cut(row, "left", min(32, row.height / canvas.unit), 8)
        canvas.picture(star(place.width, each in held), place.center)
        colour = canvas.palette.text if each in held else canvas.palette.muted
        canvas.text(goal, row, theme.SMALL, colour, align="left")


def draw_portrait(
    canvas: Canvas, box: Rect, name: str, mood: Mood = Mood.WAITING, opacity: float = 1
) -> None:
    canvas.picture(portrait(name, mood, max(4, min(box.size))), box.center, opacity)
