"""The road to Orbit: its stages, and a map of the opening that lights up as it is learnt."""

import functools
import itertools
import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from ....coach.course import LAST_MOVE, bundled_course, following
from ....players.ladder import ladder
from ....players.player import HUMAN
from ....session.match import Match
from ....session.moods import Mood
from ....session.series import Series
from ....session.training import Training
from ....text import coach as coach_text
from ....text import training as say
from ....variants.modes import CLASSIC
from ... import routes
from ...app import App
from ...toolkit import shapes, theme
from ...toolkit.canvas import Canvas
from ...toolkit.pictures import icon, star
from ...toolkit.theme import Colour, Palette
from ...toolkit.widgets import Card, Widget
from ..badges import draw_portrait
from ..base import Page

_ORBIT = ladder(CLASSIC)[-1]
_RINGS = LAST_MOVE // 2
_FAN = math.radians(156)
_CURVE_STEPS = 8


class _Stage(NamedTuple):
    name: str
    label: str
    about: str
    share: float
    """How much of it is done, from 0 to 1."""
    press: Callable[[], object]


class RoadScreen(Page):
    def __init__(self, app: App, route: routes.Road) -> None:
        super().__init__(app)
        self.title = say.ROAD()

    def resume(self) -> None:
        archive, me, course = self.app.store.archive, self.app.settings.me.id, bundled_course()
        self._training = training = Training(archive.tries(me))
        now = archive.clock()
        self._due = set(training.due(now))
        self.aside = say.DUE(len(self._due)) if self._due else ""

        def stage(name: str, label: str, positions: list[str], number: int | None) -> _Stage:
            done = training.count_learnt(positions)
            route = routes.Practice(label, [] if number is None else training.drills(number, now))
            about = coach_text.OF(n=done, total=len(positions))
            return _Stage(name, label, about, done / len(positions), self.opener(route))

        is_won = archive.has_beaten_perfect(me)
        about = say.FINAL_WON() if is_won else say.ABOUT_FINAL()
        labels = [*map(say.STAGE, range(1, len(course.stages))), say.LAST_STAGE()]
        self.stages = [
            stage("opening", say.OPENING(), course.openings, None),
            *(stage(f"stage-{n + 1}", labels[n], each, n) for n, each in enumerate(course.stages)),
            _Stage("final", say.FINAL(), about, is_won, self._play_orbit),
        ]
        self.focus = self.focus or next((it.name for it in self.stages if it.share < 1), "final")

    def _play_orbit(self) -> None:
        match = Match(CLASSIC.empty_board, (HUMAN, _ORBIT.seat))
        series = Series(match, people=(self.app.settings.me.id, None))
        self.go.open(routes.Game(series, is_last_stage=True))

    def contents(self, canvas: Canvas, body: Rect) -> list[Widget]:
        side = (
            canvas.cut(body, "bottom", 520, 18)
            if canvas.upright
            else canvas.cut(body, "right", 400, 20)
        )
        self._map = body
        return [
            Card(each.name, box, each.press, each.label, paint=partial(self._paint, each))
            for each, box in zip(self.stages, canvas.rows(side, len(self.stages), 14), strict=True)
        ]

    def _paint(self, stage: _Stage, canvas: Canvas, box: Rect) -> None:
        palette, is_final = canvas.palette, stage is self.stages[-1]
        inside = canvas.middle(box, box.width / canvas.unit - 32, 62)
        badge = canvas.cut(inside, "left", 56, 14)
        if is_final:
            draw_portrait(
                canvas, badge, _ORBIT.character, Mood.BEATEN if stage.share else Mood.WAITING
            )
            badge = canvas.cut(inside, "right", 56)
        if is_final or stage.share == 1:
            canvas.picture(star(badge.width, stage.share == 1), badge.center)
        else:
            canvas.picture(shapes.circle(canvas.px(48), palette.panel), badge.center)
            name = "tree" if stage is self.stages[0] else "play"
            canvas.picture(icon(name, canvas.px(28), palette.gold), badge.center)
        canvas.text(stage.label, canvas.cut(inside, "top", 34, 2), 25, weight="Black", align="left")
        count = inside if is_final else canvas.cut(inside, "left", 124, 4)
        canvas.text(stage.about, count, theme.SMALL, palette.muted, align="left")
        if not is_final:
            bar = canvas.middle(inside, inside.width / canvas.unit, 10)
            canvas.fill(bar, palette.panel)
            if stage.share:
                done = max(bar.height, round(bar.width * stage.share))
                canvas.fill(Rect(bar.topleft, (done, bar.height)), palette.gold)

    def draw_contents(self, canvas: Canvas) -> None:
        palette, learnt = canvas.palette, self._training.learnt
        canvas.panel(self._map)
        inside = canvas.inset(self._map, 14, 12)
        key = {
            palette.gold: say.LEARNT(),
            palette.accent: say.TO_PRACTISE(),
            palette.edge: say.NOT_MET(),
        }
        cells = canvas.columns(canvas.inset(canvas.cut(inside, "bottom", 30, 0), 16), len(key))
        for (colour, label), cell in zip(key.items(), cells, strict=True):
            canvas.picture(
                shapes.circle(canvas.px(14), colour), canvas.cut(cell, "left", 16, 8).center
            )
            canvas.text(label, cell, theme.SMALL, palette.muted, align="left")
        lit = tuple(
            (each, palette.gold if learnt[each] and each not in self._due else palette.accent)
            for each in bundled_course().openings
            if each in learnt
        )
        canvas.surface.blit(_tree(inside.size, lit, palette), inside)


class _Node(NamedTuple):
    parent: str
    ring: int
    across: float
    """From 0 at the left of the crown to 1 at the right."""


@functools.cache
def _nodes() -> dict[str, _Node]:
    """Where two lines meet, the position hangs from the first. Each twig gets the same room."""
    root = bundled_course().openings[0]
    found, twigs = dict[str, _Node](), itertools.count()

    def place(moves: str, parent: str, ring: int) -> float:
        onward = [
            place(each, moves, ring + 1) for each in following()[moves] if each not in found
        ] or [next(twigs)]
        found[moves] = _Node(parent, ring, (onward[0] + onward[-1]) / 2)
        return found[moves].across

    place(root, root, 0)
    last = next(twigs) - 1
    return {moves: each._replace(across=each.across / last) for moves, each in found.items()}


@shapes.sprite
def _tree(size: tuple[int, int], lit: tuple[tuple[str, Colour], ...], palette: Palette) -> Surface:
    """It grows from the empty board, a ring for each move. It is drawn at twice the size."""
    surface, colours, nodes = Surface(Vector2(size) * 2), dict(lit), _nodes()
    surface.fill(palette.panel)
    width, height = surface.size
    unit = math.sqrt(width * height) / 600

    def at(ring: float, across: float) -> Vector2:
        reach = ring / _RINGS
        angle = (across - 0.5) * _FAN * min(1, reach * 3)
        up = 0.17 * reach**0.6 + 0.76 * reach * math.cos(angle)
        return Vector2(width * (0.5 + 0.475 * reach * math.sin(angle)), height * (0.96 - up))

    for ring in range(4, _RINGS + 1):
        arc = [at(ring, n / 60) for n in range(61)]
        pygame.draw.aalines(surface, theme.mix(palette.panel, palette.edge, 0.35), False, arc)
    for moves, colour in colours.items():
        glow = shapes.glow(round(46 * unit), colour)
        shapes.blit_centred(surface, glow, at(*nodes[moves][1:]), 0.3)
    # What is lit goes on top.
    order = sorted(nodes, key=colours.__contains__)
    for moves in order:
        node, parent = nodes[moves], nodes[nodes[moves].parent]
        colour = theme.mix(colours.get(moves, palette.edge), palette.panel, 0.25)
        curve = [
            at(
                parent.ring + (node.ring - parent.ring) * t,
                pygame.math.smoothstep(parent.across, node.across, t),
            )
            for t in (n / _CURVE_STEPS for n in range(_CURVE_STEPS + 1))
        ]
        radius = unit * (0.9 + 6 * 0.72**node.ring)
        for start, end in itertools.pairwise(curve):
            aside = Vector2(0, radius).rotate(Vector2().angle_to(end - start))
            corners = start + aside, end + aside, end - aside, start - aside
            shapes.draw_polygon(surface, colour, corners)
    for moves in order:
        dot = round(unit * (17 - nodes[moves].ring) * (1.15 if moves in colours else 0.85))
        picture = shapes.circle(dot, colours.get(moves, palette.edge))
        shapes.blit_centred(surface, picture, at(*nodes[moves][1:]))
    return pygame.transform.smoothscale(surface, size)
