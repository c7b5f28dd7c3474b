"""Learn and Lab: a few large doors each."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from ...session.match import Match
from ...session.series import Series
from ...text import coach as coach_text
from ...text import menus as say
from ...text import puzzles as puzzles_text
from ...text import setup as setup_text
from ...text import sharing as sharing_text
from ...variants.modes import CLASSIC, variant_named
from .. import routes
from ..app import App
from ..toolkit import shapes, theme
from ..toolkit.canvas import Canvas
from ..toolkit.pictures import icon
from ..toolkit.widgets import Card, Widget
from .base import Page

_SAMPLE_FOR_THE_TREE = "4453"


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
    badge = canvas.cut(inside, "left", 92, 26)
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

    def doors(self) -> list[Door]:
        how_to_play = self.opener(routes.Help(variant_named(self.app.settings.mode)))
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
                "past-games",
                "history",
                say.PAST_GAMES(),
                say.ABOUT_PAST_GAMES(),
                self.opener(routes.PastGames()),
            ),
            Door("help", "help", say.HELP(), say.ABOUT_HELP(), how_to_play),
        ]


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
