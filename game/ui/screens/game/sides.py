"""What stands round a game's board: the two players, points, danger and the clock."""

import math
from collections.abc import Mapping

from pygame import Rect, Vector2

from ....engine.jit import loading
from ....players.player import HUMAN
from ....rules.bits import Cell
from ....rules.position import Side
from ....session.host import Host
from ....session.moods import mood_of
from ....session.profiles import PICTURES
from ....text import characters as characters_text
from ....text import game as say
from ....text import names as names_text
from ....text.characters import CHARACTERS, character_of
from ...app import App
from ...boards import art
from ...boards.view import BoardView
from ...toolkit import shapes, theme
from ...toolkit.canvas import Canvas
from ...toolkit.pictures import icon
from ...toolkit.widgets import draw_tag
from ..badges import Face, FaceBoxes, draw_bubble, draw_face, draw_goals, draw_portrait
from .ending import Ending, could_use_a_warning

_CALLOUT_SECONDS = 1.2


def points_arrived(view: BoardView, side: Side) -> int:
    strokes = (each for each in view.strokes.values() if each.side is side)
    return sum(view.age(each.since) >= theme.FLIGHT_SECONDS for each in strokes)


def draw_points(canvas: Canvas, view: BoardView, scores: Mapping[Side, Rect]) -> None:
    """Each new line sends a "+1" to its owner's score, and several at once get a shout."""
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


def draw_pulse(canvas: Canvas, view: BoardView, cell: Cell, *, moving: bool) -> None:
    """At rest, it is at its brightest."""
    swell, accent = (1 + math.cos(view.now * 5 * moving)) / 2, canvas.palette.accent
    canvas.picture(shapes.glow(view.cell * 2, accent), view.centre_of(cell), 0.3 + 0.7 * swell)
    view.ring(canvas, cell, accent, 0.08 + round(swell * 6) / 60)


def draw_clock(canvas: Canvas, status: Rect, share: float) -> None:
    bar = canvas.middle(status, 300, 8).move_to(bottom=status.bottom)
    canvas.fill(bar, canvas.palette.button, 4)
    colour = canvas.palette.accent if share > 0.4 else canvas.palette.warning
    canvas.surface.fill(colour, bar.move_to(width=round(bar.width * share)))


def draw_pointer(canvas: Canvas, view: BoardView, bounce: float, *, by_keys: bool) -> None:
    """Above the cell where the piece would land. The keys are told which one plays."""
    place = view.centre_of(view.position.landing(view.cursor)) - Vector2(
        0, view.cell * (0.85 + 0.18 * bounce)
    )
    if by_keys:
        draw_tag(canvas, say.ENTER(), canvas.centred(76, 40).move_to(center=place))
        return
    canvas.picture(shapes.polygon(canvas.px(54), art.DOWN_ARROW, canvas.palette.accent), place)


_GUEST_PICTURES = PICTURES[:2]


class Sides:
    """It lives for one frame."""

    def __init__(self, app: App, host: Host, view: BoardView, ending: Ending | None) -> None:
        self._app, self._host, self._view = app, host, view
        self._ending = ending
        self._series, self._match = host.series, host.match
        self._reward = ending.reward if ending and ending.is_settled else None

    def draw(self, canvas: Canvas, boxes: Mapping[Side, FaceBoxes], speech: Rect | None) -> None:
        """`speech` is the one place for a bubble in a tall window, if it is free."""
        for side in boxes:
            face, words, place = self._face(side), self._remark(side), boxes[side]
            is_thinking = self._host.computers_turn and side is self._match.side_to_act
            bob = 5 * math.sin(self._view.now * 7) if is_thinking and not self._view.still else 0.0
            draw_face(canvas, place, face, bob)
            if room := place.above or speech:
                if self._reward and self._reward.harder and side is not self._match.lone_human:
                    self._draw_next(canvas, room, self._reward.harder.character)
                else:
                    draw_bubble(canvas, room, words, place.portrait)
                speech = None if words else speech
            is_mine = side is self._match.lone_human
            has_room = place.above and is_mine and not could_use_a_warning(self._host)
            if self._ending and self._reward and has_room:
                box = canvas.middle(place.above, min(220, place.above.width / canvas.unit), 110)
                draw_goals(canvas, box, self._ending.goals, self._reward.held | self._reward.earned)

    def _draw_next(self, canvas: Canvas, room: Rect, character: str) -> None:
        """On a card of their own, because the seat is still the beaten opponent's."""
        rise = 1 - self._ending.step_up if self._ending else 0
        box = canvas.middle(room, 250, 96).clip(room).move(0, -round(canvas.px(40) * rise))
        canvas.panel(box)
        canvas.outline(box, canvas.palette.accent, 2)
        inside = canvas.inset(box, 10, 6)
        draw_portrait(canvas, canvas.cut(inside, "left", 72, 8), character)
        above, below = canvas.rows(inside, 2, 0)
        canvas.text(say.UP_NEXT(), above, theme.SMALL, canvas.palette.accent, "Bold")
        canvas.text(CHARACTERS[character].name(), below, 26, weight="Black")

    def _face(self, side: Side) -> Face:
        series, match, seat = self._series, self._match, self._match.seats[side]
        everybody, player = self._app.settings.everybody, series.player(side)
        is_lit = match.outcome.winner is side if match.outcome else match.side_to_act is side
        face = Face(
            "",
            mood_of(match, side),
            names_text.titles(series, everybody)[side],
            None if match.stage else series.colour(side),
            is_lit,
        )
        if match.rules.counts_points:
            points = points_arrived(self._view, side)
            face.score = points, say.POINTS_UNIT(points)
        elif any(series.earlier) or (
            match.outcome and not self._reward and match.lone_human is None
        ):
            face.score = series.tally[player], say.GAMES_UNIT(series.tally[player])
        if seat is not HUMAN:
            face.picture, face.detail = character_of(seat, match.variant), self._activity(side)
            return face
        profile, other = (everybody.get(series.person(each) or "") for each in (side, side.other))
        spare = [each for each in _GUEST_PICTURES if not other or each != other.picture]
        face.picture = profile.picture if profile else spare[player % len(spare)]
        if side is match.lone_human:
            face.stars = self._host.progress.total_stars + (
                self._ending.stars_arrived if self._ending else 0
            )
            face.detail = "" if match.is_for_a_child else self._standing()
        return face

    def _standing(self) -> str:
        if self._series.had_help:
            return say.WITH_HELP()
        # A fall is no way to end a game. Records has the rating at any time.
        before, after = (self._reward and self._reward.rating) or (0, 0)
        return say.RATING_CHANGE(rating=after, change=after - before) if after > before else ""

    def _activity(self, side: Side) -> str:
        """Its level. A search that is long enough to wonder about says how far it is."""
        request, is_slow = self._host.request, self._view.now - self._view.landed_at > 1
        if not (request and is_slow and side is self._match.side_to_act):
            return names_text.seat_name(self._match.seats[side], self._match.variant)
        if request.control.depth:
            return say.DEPTH(depth=request.control.depth)
        return (
            say.WARMING_UP()
            if loading.is_compiling() and not request.control.nodes
            else say.SOLVING()
        )

    def _remark(self, side: Side) -> str:
        if self._match.seats[side] is HUMAN or not self._app.settings.remarks:
            return ""
        has_begun = len(self._match.moves) > len(self._series.given) + 1
        return characters_text.remark(self._match, side, has_begun=has_begun)
