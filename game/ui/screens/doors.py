"""Learn and Lab: a few large doors each."""

import itertools
import random
from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect, Vector2

from ...session.match import Match
from ...session.series import Series
from ...session.training import Training
from ...text import coach as coach_text
from ...text import menus as say
from ...text import puzzles as puzzles_text
from ...text import setup as setup_text
from ...text import sharing as sharing_text
from ...text import training as training_text
from ...variants.modes import CLASSIC, variant_named
from .. import routes
from ..app import App
from ..toolkit import shapes, theme
from ..toolkit.canvas import Canvas
from ..toolkit.pictures import icon
from ..toolkit.widgets import Button, Card, IconButton, Widget
from .base import Page

_SAMPLE_FOR_THE_TREE = "4453"
_MOST_POINTS_IN_A_GRAPH, _LEAST_RATING_RANGE = 200, 100


class Door(NamedTuple):
    name: str
    icon: str
    label: str
    about: str
    press: Callable[[], object]


class _Doors(Page):
    widest = 1000

    @abstractmethod
    def doors(self) -> list[Door]: ...

    def contents(self, canvas: Canvas, body: Rect) -> list[Widget]:
        doors = self.doors()
        body = body.inflate(0, min(0, canvas.px(164 * len(doors)) - body.height))
        return [
            Card(door.name, box, door.press, door.label, paint=partial(_paint, door))
            for door, box in zip(doors, canvas.rows(body, len(doors), 18), strict=True)
        ]


def _paint(door: Door, canvas: Canvas, box: Rect) -> None:
    palette, inside = canvas.palette, canvas.inset(box, 28)
    badge = canvas.cut(inside, "left", 88, 26)
    canvas.picture(shapes.circle(badge.width, palette.panel), badge.center)
    canvas.picture(icon(door.icon, canvas.px(54), palette.gold), badge.center)
    canvas.picture(
        icon("next", canvas.px(30), palette.muted), canvas.cut(inside, "right", 30).center
    )
    name, about = canvas.rows(canvas.middle(inside, inside.width / canvas.unit, 80), 2, 0)
    canvas.text(door.label, name, 34, weight="Black", align="left")
    canvas.text(door.about, about, theme.BODY, palette.muted, align="left")


class LearnScreen(_Doors):
    def __init__(self, app: App, route: routes.Learn) -> None:
        super().__init__(app)
        self.title = say.LEARN()

    def resume(self) -> None:
        archive, settings = self.app.store.archive, self.app.settings
        self._training = Training(archive.tries(settings.me.id))
        self._due = len(self._training.due(archive.clock()))
        self._game_ratings = archive.ratings(settings.me.id, variant_named(settings.mode).name)

    def _train(self) -> None:
        archive, settings = self.app.store.archive, self.app.settings
        games = [variant_named(settings.mode), *archive.progress(settings.me.id).variants()]
        mix = self._training.mix(archive.clock(), random.Random(), [it.rules for it in games])
        self.go.open(routes.Practice(training_text.TRAIN(), mix, is_mix=True))

    def contents(self, canvas: Canvas, body: Rect) -> list[Widget]:
        self._panel = canvas.cut(body, "top", 190, 20)
        self._graph = canvas.inset(self._panel, 22, 20)
        self._about = canvas.cut(self._graph, "left", 250 if canvas.upright else 340, 28)
        train = canvas.cut(self._about, "top", 76, 12)
        corner = canvas.cut(self._heading, "right", theme.ICON_BUTTON)
        how_to_play = self.opener(routes.Help(variant_named(self.app.settings.mode)))
        return [
            Button("train", train, self._train, training_text.TRAIN(), True, size=34, icon="play"),
            *super().contents(canvas, body),
            IconButton("help", corner, how_to_play, say.HELP(), icon="help"),
        ]

    def draw_contents(self, canvas: Canvas) -> None:
        palette, box = canvas.palette, self._graph.copy()
        canvas.panel(self._panel)
        if self._due:
            canvas.paragraph(training_text.DUE(self._due), self._about, 23, palette.gold, "centre")
        else:
            about = training_text.ABOUT_TRAINING()
            canvas.paragraph(about, self._about, colour=palette.muted, align="centre")
        curves = [
            (label(rating=round(ratings[-1][1])), colour, ratings[-_MOST_POINTS_IN_A_GRAPH:])
            for label, colour, ratings in (
                (training_text.GAME_RATING, palette.gold, self._game_ratings),
                (training_text.PUZZLE_RATING, palette.accent, self._training.ratings),
            )
            if ratings
        ]
        canvas.fill(box, palette.hole)
        if curves:
            _draw_ratings(canvas, canvas.inset(box, 18, 10), curves)
        else:
            canvas.paragraph(training_text.NO_RATINGS(), box, colour=palette.muted, align="centre")

    def doors(self) -> list[Door]:
        return [
            Door(
                "lessons",
                "learn",
                coach_text.LESSONS(),
                coach_text.ABOUT_LESSONS(),
                self.opener(routes.Lessons()),
            ),
            Door(
                "puzzles",
                "puzzle",
                puzzles_text.TITLE(),
                say.ABOUT_PUZZLES(),
                self.opener(routes.Puzzles()),
            ),
            Door(
                "road",
                "orbit",
                training_text.ROAD(),
                training_text.ABOUT_ROAD(),
                self.opener(routes.Road()),
            ),
            Door(
                "past-games",
                "history",
                say.PAST_GAMES(),
                say.ABOUT_PAST_GAMES(),
                self.opener(routes.PastGames()),
            ),
        ]


def _draw_ratings(
    canvas: Canvas, box: Rect, curves: list[tuple[str, theme.Colour, list[tuple[float, float]]]]
) -> None:
    """Each result is one step along, in order of time, so that a long break leaves no gap."""
    labels = canvas.columns(canvas.cut(box, "top", 26, 0), 2)
    box = canvas.inset(box, 0, 10)
    results = sorted((time, n) for *_, ratings in curves for n, (time, _) in enumerate(ratings))
    steps = {result: step / max(1, len(results) - 1) for step, result in enumerate(results)}
    values = [value for *_, ratings in curves for _, value in ratings]
    middle = (min(values) + max(values)) / 2
    scale = box.height / max(max(values) - min(values), _LEAST_RATING_RANGE)
    for (label, colour, ratings), place in zip(curves, labels, strict=False):
        canvas.text(label, place, theme.SMALL, colour, "Bold", "left")
        points = [
            Vector2(box.left + box.width * steps[time, n], box.centery - (value - middle) * scale)
            for n, (time, value) in enumerate(ratings)
        ]
        points.append(Vector2(box.right, points[-1].y))
        for start, end in itertools.pairwise(points):
            shapes.draw_stroke(canvas.surface, colour, start, end, canvas.px(3))
        canvas.picture(shapes.circle(canvas.px(12), colour), points[-1])


class LabScreen(_Doors):
    def __init__(self, app: App, route: routes.Lab) -> None:
        super().__init__(app)
        self.title = say.LAB()

    def doors(self) -> list[Door]:
        custom = self.opener(routes.MatchUp(against_custom=True))
        sample = Series(Match.written(CLASSIC, _SAMPLE_FOR_THE_TREE))
        tree = self.opener(routes.Tree(sample, is_first_look=True))
        study = self.opener(routes.Study())
        return [
            Door(
                "study",
                "analysis",
                coach_text.ANALYSIS_BOARD(),
                coach_text.ABOUT_ANALYSIS_BOARD(),
                study,
            ),
            Door("watch", "eye", say.WATCH(), say.ABOUT_WATCHING(), self.opener(routes.MatchUp())),
            Door("custom", "sliders", setup_text.CUSTOM_SEARCH(), say.ABOUT_CUSTOM(), custom),
            Door("tree", "tree", say.TREE(), say.ABOUT_TREE(), tree),
            Door(
                "open",
                "folder",
                sharing_text.OPEN(),
                say.ABOUT_OPENING(),
                self.opener(routes.OpenFile()),
            ),
        ]
