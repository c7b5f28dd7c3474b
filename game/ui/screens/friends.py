"""Two people at one board. Each seat takes any player, or a new one."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from ...rules.errors import UnsupportedError
from ...session.match import TWO_HUMANS
from ...session.profiles import MOST_PROFILES, PICTURES, Profile, new_profile, profile_named
from ...storage.settings import tidy_name
from ...text import common as common_text
from ...text import menus as menus_text
from ...text import names as names_text
from ...text import remote as remote_text
from ...text import setup as say
from .. import routes
from ..app import App
from ..platform.inputs import Action, Input
from ..toolkit import theme
from ..toolkit.canvas import Canvas
from ..toolkit.widgets import Button, Card, IconButton, TextField, Widget
from .badges import draw_portrait, draw_seated
from .base import Page
from .beginning import begin_game, colour_at_the_start
from .new_game import options_button, starter_choice
from .shelf import game_card


class FriendsScreen(Page):
    def __init__(self, app: App, route: routes.Friends) -> None:
        super().__init__(app)
        self.title, self.focus, settings = say.TWO_PLAYERS(), "start", app.settings
        me, others = settings.me, [each for each in settings.profiles if each != settings.me]
        friend = min(others, key=lambda each: each.id != settings.friend, default=None)
        # Nothing about them is kept until the game begins.
        self._seated = app.seated = [me, friend or new_profile([me])]
        # A name typed here must not rename anybody, or take over their stars.
        self._settled = {
            each.id
            for each in settings.profiles
            if each.name.strip() or app.store.archive.progress(each.id).total_stars
        }
        self._read_tally()

    def resume(self) -> None:
        """The options screen changes the profile of whoever is playing."""
        me = self.app.settings.me
        for player in (n for n, each in enumerate(self._seated) if each.id == me.id):
            self._change(player, start=me.start, quick_fire=me.quick_fire)

    @property
    def _everybody(self) -> list[Profile]:
        everybody = (*self.app.settings.profiles, *self._seated)
        return list({each.id: each for each in everybody}.values())

    def _read_tally(self) -> None:
        self._tally = self.app.store.archive.head_to_head(*(each.id for each in self._seated))

    def _sit(self, player: int, profile: Profile) -> None:
        """Somebody from the other seat changes places."""
        if profile == self._seated[1 - player]:
            self._seated.reverse()
        self._seated[player] = profile
        self._read_tally()

    def _change(self, player: int, **changes: Any) -> None:
        self._seated[player] = replace(self._seated[player], **changes)

    def _next_picture(self, player: int) -> None:
        at = PICTURES.index(self._seated[player].picture)
        self._change(player, picture=PICTURES[(at + 1) % len(PICTURES)])

    def _keep(self, seated: list[Profile]) -> list[str]:
        """Gives their ids."""
        for sitter in (each for each in seated if each.id not in self._settled):
            if profile_named((each for each in self._everybody if each != sitter), sitter.name):
                raise UnsupportedError(say.SAME_NAME(name=sitter.name.strip()))
        return [self.app.settings.keep(each).id for each in seated]

    def _invite(self) -> None:
        """The first seat stays here, and the second is the guest's."""
        (here,) = self._keep(self._seated[:1])
        self.app.store.save_settings()
        begin_game(self.app, TWO_HUMANS, (here, None), invite=True)

    def _start(self) -> None:
        settings, (first, second) = self.app.settings, self._keep(self._seated)
        self.app.change_setting("friend", first if second == settings.me.id else second)
        begin_game(self.app, TWO_HUMANS, (first, second))

    def contents(self, canvas: Canvas, body: Rect) -> list[Widget]:
        app = self.app
        widgets = [game_card(app, canvas, body)]
        row = canvas.cut(body, "bottom", 68, 14)
        start = canvas.cut(row, "right", 340 if canvas.upright else 220, 20)
        if canvas.upright:
            options, starter = row, canvas.cut(body, "bottom", 54, 14)
        else:
            starter = row.inflate(0, -canvas.px(12))
            options = canvas.cut(starter, "left", 240)
        self._tally_box, self._panels = canvas.cut(body, "bottom", 44), canvas.columns(body, 2, 20)
        invite = canvas.cut(self._heading, "right", 260)
        self._portraits: dict[int, tuple[Rect, Rect]] = {}
        for player, panel in enumerate(self._panels):
            widgets += self._seat(canvas, canvas.inset(panel, 16, 16), player)
        first, second = (
            say.NAME_STARTS(name=names_text.person_name(each).split(" ")[0])
            for each in self._seated
        )
        return [
            *widgets,
            options_button(app, options, between_friends=True),
            starter_choice(app, starter, first, second),
            Button("start", start, self._start, say.START(), True, size=theme.LARGE, icon="play"),
            Button("invite", invite, self._invite, remote_text.INVITE_A_PHONE(), icon="share"),
        ]

    def _seat(self, canvas: Canvas, box: Rect, player: int) -> list[Widget]:
        sitter = self._seated[player]
        warning = Button(
            f"danger-{player}",
            canvas.cut(box, "bottom", 48, 14),
            partial(self._change, player, danger_warning=not sitter.danger_warning),
            f"{say.DANGER()}: {common_text.SWITCH[sitter.danger_warning]()}",
            on=sitter.danger_warning,
            icon="warning",
        )
        choices = [*self._choices(canvas, box, player), warning]
        name = canvas.cut(box, "bottom", 52, 8)
        if sitter.id in self._settled:
            self._portraits[player] = box, name
            return choices
        return [
            Card(
                f"picture-{player}",
                box,
                partial(self._next_picture, player),
                menus_text.PICTURE(),
                on=False,
                paint=partial(self._paint_sitter, player),
            ),
            TextField(
                f"name-{player}",
                name,
                sitter.name,
                lambda text: self._change(player, name=tidy_name(text)),
                say.TYPE_A_NAME(),
            ),
            *choices,
        ]

    def _choices(self, canvas: Canvas, box: Rect, player: int) -> list[Widget]:
        """Everybody's picture, and a new player, cut from the bottom of `box`."""
        everybody, across = self._everybody, 4 if canvas.upright else 6
        count = min(len(everybody) + 1, MOST_PROFILES)
        down = math.ceil(count / across)
        strip = canvas.cut(box, "bottom", 66 * down - 8, 14)
        strip = strip.scale_by(min(1, count / across), 1)
        boxes = canvas.grid(strip, min(count, across), down, 8)
        cards: list[Widget] = [
            Card(
                f"seat-{player}-{each.id}",
                place,
                partial(self._sit, player, each),
                names_text.person_name(each),
                on=each == self._seated[player],
                paint=partial(_paint_picture, each.picture),
            )
            for each, place in zip(everybody, boxes, strict=False)
        ]
        if len(everybody) < MOST_PROFILES:
            add, label = lambda: self._sit(player, new_profile(everybody)), menus_text.NEW_PLAYER()
            cards.append(IconButton(f"new-{player}", boxes[count - 1], add, label, icon="plus"))
        return cards

    def respond(self, given: Input) -> bool:
        if given is Action.CONFIRM:
            has_next = self.focus == "name-0" and self._seated[1].id not in self._settled
            self.focus = "name-1" if has_next else "start"
            return True
        return super().respond(given)

    def _paint_sitter(self, player: int, canvas: Canvas, box: Rect) -> None:
        draw_seated(
            canvas,
            canvas.inset(box, 10, 10),
            self._seated[player].picture,
            colour_at_the_start(self.app, player),
        )

    def draw_contents(self, canvas: Canvas) -> None:
        names, tally = [names_text.person_name(each) for each in self._seated], self._tally
        for panel in self._panels:
            canvas.panel(panel)
        for player, (portrait, name) in self._portraits.items():
            self._paint_sitter(player, canvas, portrait)
            canvas.text(names[player], name, 36, weight="Black")
        if tally.wins or tally.draws or tally.losses:
            score = say.HEAD_TO_HEAD(
                first=names[0], second=names[1], wins=tally.wins, losses=tally.losses
            )
            draws = f", {say.DRAWS(tally.draws)}" * bool(tally.draws)
            canvas.text(score + draws, self._tally_box, theme.LARGE, weight="Black")


def _paint_picture(name: str, canvas: Canvas, box: Rect) -> None:
    draw_portrait(canvas, canvas.inset(box, 4, 4), name)
