"""Who is playing: choosing, naming and picturing the people who share this computer."""

import math
from functools import partial

from pygame import Rect

from ...session.moods import Mood
from ...session.profiles import MOST_PROFILES, PICTURES, Profile, new_profile
from ...storage.settings import tidy_name
from ...text import common as common_text
from ...text import menus as say
from ...text import names as names_text
from ...text import setup as setup_text
from .. import routes
from ..app import App
from ..platform.inputs import Action, Input
from ..toolkit import theme
from ..toolkit.canvas import Canvas
from ..toolkit.pictures import icon
from ..toolkit.widgets import Button, Card, TextField, Widget
from .badges import draw_portrait, draw_star_total
from .base import Page


class PlayersScreen(Page):
    widest = 1000

    def __init__(self, app: App, route: routes.Players) -> None:
        super().__init__(app)
        self.title, self.focus = say.WHO_PLAYS(), f"player-{app.settings.me.id}"

    def resume(self) -> None:
        progress = self.app.store.archive.progress
        self._stars = {
            each.id: progress(each.id).total_stars for each in self.app.settings.profiles
        }

    def contents(self, canvas: Canvas, body: Rect) -> list[Widget]:
        me, profiles = self.app.settings.me, self.app.settings.profiles
        remove, records, done = canvas.columns(canvas.cut(body, "bottom", 58, 22), 3)
        strip = canvas.cut(body, "bottom", 216 if canvas.upright else 104, 16)
        name = canvas.cut(body, "bottom", 58, 22)
        self._name_label = canvas.cut(name, "left", 110)
        count = min(len(profiles) + 1, MOST_PROFILES)
        across = (2 if count <= 4 else 3) if canvas.upright else (4 if count <= 8 else 6)
        boxes = canvas.grid(body, across, math.ceil(count / across), 14)
        boxes = [box.inflate(0, min(0, canvas.px(290) - box.height)) for box in boxes]
        cards: list[Widget] = [
            Card(
                f"player-{each.id}",
                box,
                partial(self.app.change_setting, "player", each.id),
                names_text.person_name(each),
                on=each == me,
                paint=partial(self._paint_player, each),
            )
            for each, box in zip(profiles, boxes, strict=False)
        ]
        if len(profiles) < MOST_PROFILES:
            cards.append(
                Card(
                    "new",
                    boxes[len(profiles)],
                    self._add,
                    say.NEW_PLAYER(),
                    on=False,
                    paint=_paint_new,
                )
            )
        pictures = [
            Card(
                each,
                box,
                partial(self.app.change_profile, "picture", each),
                say.PICTURE(),
                on=each == me.picture,
                paint=partial(_paint_picture, each),
            )
            for each, box in zip(
                PICTURES, canvas.grid(strip, *((4, 2) if canvas.upright else (8, 1))), strict=True
            )
        ]
        return [
            *cards,
            TextField(
                "name",
                name,
                me.name,
                lambda text: self.app.change_profile("name", tidy_name(text)),
                setup_text.TYPE_A_NAME(),
            ),
            *pictures,
            Button(
                "records",
                records,
                self.opener(routes.Records()),
                say.RECORDS(),
                icon="trophy",
            ),
            Button("done", done, self.go.back, common_text.DONE(), True),
            Button("remove", remove, self._ask_remove, say.REMOVE(), enabled=len(profiles) > 1),
        ]

    def _add(self) -> None:
        settings = self.app.settings
        self.app.change_setting("player", settings.keep(new_profile(settings.profiles)).id)
        self._stars[settings.me.id], self.focus = 0, "name"

    def _ask_remove(self) -> None:
        def remove() -> None:
            self.app.change_profile("removed", True)
            self.focus = ""

        answers = [routes.Answer("keep", say.KEEP()), routes.Answer("remove", say.REMOVE(), remove)]
        title = say.ASK_REMOVE(name=names_text.person_name(self.app.settings.me))
        self.go.open(routes.Question(title, say.ABOUT_REMOVING(), answers))

    def respond(self, given: Input) -> bool:
        if given is Action.CONFIRM:
            self.focus = self.app.settings.me.picture
        return given is Action.CONFIRM or super().respond(given)

    def _paint_player(self, profile: Profile, canvas: Canvas, box: Rect) -> None:
        inside = canvas.inset(box, 10, 10)
        draw_star_total(
            canvas, canvas.cut(inside, "bottom", 28, 0), self._stars.get(profile.id, 0), theme.SMALL
        )
        canvas.text(
            names_text.person_name(profile), canvas.cut(inside, "bottom", 34, 2), 26, weight="Black"
        )
        mood = Mood.PLEASED if profile == self.app.settings.me else Mood.WAITING
        draw_portrait(canvas, inside, profile.picture, mood)

    def draw_contents(self, canvas: Canvas) -> None:
        canvas.text(say.NAME(), self._name_label, 26, weight="Bold", align="left")


def _paint_new(canvas: Canvas, box: Rect) -> None:
    inside = canvas.middle(box, box.width / canvas.unit - 12, 100)
    canvas.text(say.NEW_PLAYER(), canvas.cut(inside, "bottom", 30), weight="Bold")
    canvas.picture(icon("plus", canvas.px(52), canvas.palette.accent), inside.center)


def _paint_picture(name: str, canvas: Canvas, box: Rect) -> None:
    draw_portrait(canvas, canvas.inset(box, 7, 7), name)
