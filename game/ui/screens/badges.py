"""Pictures that several screens share: stars, portraits, and a player beside the board."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pygame import Rect, Vector2

from ...session.colours import PieceColour
from ...session.moods import Mood
from ...session.records import Star
from ...text import game as game_text
from ...variants.variant import Variant
from ..boards import art
from ..toolkit import shapes, theme
from ..toolkit.canvas import Canvas, font
from ..toolkit.pictures import portrait, star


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


def draw_seated(
    canvas: Canvas, box: Rect, name: str, colour: PieceColour | None, mood: Mood = Mood.WAITING
) -> None:
    """A portrait, with the piece that it plays."""
    side = min(*box.size, canvas.px(260))
    square = Rect(0, 0, side, side).move_to(center=box.center)
    draw_portrait(canvas, square, name, mood)
    if colour:
        piece = art.piece(max(4, round(side * 0.28)), colour, canvas.palette)
        canvas.picture(piece, square.scale_by(0.74).bottomright)


def draw_goal(canvas: Canvas, box: Rect, variant: Variant, colour: PieceColour) -> None:
    """The three kinds of line, for somebody who is new."""
    box, length = box.copy(), variant.rules.connect
    words = canvas.cut(box, "right", 300) if canvas.upright else canvas.cut(box, "bottom", 54, 4)
    canvas.paragraph(
        (game_text.GOAL_FOR_POINTS if variant.rules.counts_points else game_text.GOAL)(),
        words,
        align="centre",
    )
    step = min(box.width // (2 * length + 6), box.height // (length + 1))
    disc, left = (
        art.piece(max(4, step), colour, canvas.palette),
        box.centerx - step * (length + 2),
    )
    if not variant.rules.gravity:
        tray = Rect(0, 0, step * (2 * length + 6), step * (length + 1))
        canvas.fill(tray.move_to(center=box.center), canvas.palette.wood, 8)
    for across, down in ((1, 0), (0, 1), (1, -1)):
        middle = Vector2(left + across * step * (length - 1) / 2, box.centery)
        for place in range(length):
            canvas.picture(disc, middle + Vector2(across, down) * step * (place - (length - 1) / 2))
        left += step * (3 + across * (length - 1))


@dataclass
class Face:
    picture: str
    mood: Mood
    name: str
    colour: PieceColour | None
    """None until Swap2 settles it."""
    is_lit: bool = False
    detail: str = ""
    score: tuple[int, str] | None = None
    """A number, and what it counts."""
    stars: int | None = None


class FaceBoxes(NamedTuple):
    above: Rect
    """For a speech bubble. Empty in a tall window."""
    portrait: Rect
    name: Rect
    detail: Rect
    stars: Rect
    score: Rect


def face_boxes(canvas: Canvas, side: Rect, *, on_the_left: bool) -> FaceBoxes:
    box = side.copy()
    if canvas.upright:
        portrait = canvas.cut(box, "left" if on_the_left else "right", 140, 8)
        box = canvas.inset(box, 0, 10)
        name, detail = canvas.cut(box, "top", 40, 0), canvas.cut(box, "top", 28, 0)
        stars, score = detail.copy(), box
        return FaceBoxes(Rect(), portrait, name, detail, stars, score)
    size = min(box.width / canvas.unit - 16, 236)
    box = canvas.middle(box, box.width / canvas.unit, size + 380)
    above, portrait = canvas.cut(box, "top", 150, 18), canvas.cut(box, "top", size, 8)
    name, detail = canvas.cut(box, "top", 42, 0), canvas.cut(box, "top", 28, 4)
    return FaceBoxes(above, portrait, name, detail, canvas.cut(box, "top", 38, 2), box)


def draw_face(canvas: Canvas, boxes: FaceBoxes, face: Face, bob: float = 0) -> None:
    """`bob` lifts the portrait, in units."""
    palette, side = canvas.palette, min(boxes.portrait.size)
    square = Rect(0, 0, side, side).move_to(center=boxes.portrait.center)
    if face.is_lit:
        tint = palette.disc(face.colour) if face.colour else palette.accent
        canvas.picture(shapes.glow(round(side * 1.6), tint), square.center)
    draw_seated(canvas, square.move(0, -bob * canvas.unit), face.picture, face.colour, face.mood)
    canvas.text(face.name, boxes.name, 32, weight="Black")
    canvas.counter(face.detail, boxes.detail, theme.SMALL, palette.muted)
    if face.stars is not None and not (canvas.upright and face.detail):
        draw_star_total(canvas, boxes.stars, face.stars, 26)
    if face.score:
        box = boxes.score.copy()
        unit = canvas.cut(box, "bottom", 22, 0)
        canvas.counter(str(face.score[0]), box, 36 if canvas.upright else 64, palette.text, "Black")
        canvas.text(face.score[1], unit, theme.SMALL, palette.muted)


def draw_bubble(canvas: Canvas, room: Rect, text: str, speaker: Rect) -> None:
    """At the bottom of `room`, with its tail towards the speaker."""
    if not text:
        return
    wanted = font(canvas.px(21), "Medium").size(text)[0] + canvas.px(36)
    lines = math.ceil(wanted / (room.width * 0.86))
    box = Rect(0, 0, min(wanted, room.width), min(room.height, canvas.px(22 + 27 * lines)))
    box = box.move_to(centerx=speaker.centerx, bottom=room.bottom).clamp(room)
    way = 1 if speaker.centery > box.centery else -1
    root, tail = Vector2(speaker.centerx, box.centery + way * (box.height // 2 - 1)), canvas.px(12)
    canvas.fill(box, canvas.palette.text, 18)
    points = [root + Vector2(-tail, 0), root + Vector2(tail, 0), root + Vector2(0, way * tail)]
    shapes.draw_polygon(canvas.surface, canvas.palette.text, points)
    canvas.paragraph(text, canvas.inset(box, 12, 4), 21, canvas.palette.on_accent, "centre")
