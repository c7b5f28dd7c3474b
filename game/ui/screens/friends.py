"""Two people at one board. Names are optional, and a new one makes a new player."""

from dataclasses import replace
from functools import partial

from pygame import Rect

from ...rules.errors import UnsupportedError
from ...session.match import TWO_HUMANS
from ...session.profiles import PICTURES, Profile, new_profile, profile_named
from ...storage.settings import tidy_name
from ...text import menus as menus_text
from ...text import names as names_text
from ...text import setup as say
from .. import routes
from ..app import App
from ..platform.inputs import Action, Input
from ..toolkit import theme
from ..toolkit.canvas import Canvas
from ..toolkit.widgets import Button, Card, IconButton, TextField, Widget
from .badges import draw_seated
from .base import Page
from .beginning import begin_game
from .new_game import options_button, starter_choice
from .shelf import game_card


class FriendsScreen(Page):
    def __init__(self, app: App, route: routes.Friends) -> None:
        super().__init__(app)
        self.title, self.focus, settings = say.TWO_PLAYERS(), "start", app.settings
        friend = next(
            (each for each in settings.profiles if each.id == settings.friend != settings.me.id),
            None,
        )
        self._names = [settings.me.name, friend.name if friend else ""]
        # A name typed here must not take over the stars of whoever played without one.
        self._is_me_spare = not (
            settings.me.name.strip() or app.store.archive.progress(settings.me.id).total_stars
        )
        self._pictures: list[str | None] = [None, None]
        self._read_tally()

    def _known(self, player: int) -> Profile | None:
        return profile_named(self.app.settings.profiles, self._names[player])

    def _rename(self, player: int, name: str) -> None:
        self._names[player] = tidy_name(name)
        self._read_tally()

    def _read_tally(self) -> None:
        first, second = self._known(0), self._known(1)
        is_pair = first and second and first != second
        self._tally = (
            self.app.store.archive.head_to_head(first.id, second.id)
            if first and second and is_pair
            else None
        )

    def _choices(self, player: int) -> list[str]:
        taken = self._known(1 - player)
        return [
            "",
            *(
                each.name
                for each in self.app.settings.profiles
                if each.name.strip() and each != taken
            ),
        ]

    def _next_person(self, player: int) -> None:
        names, known = self._choices(player), self._known(player)
        at = names.index(known.name) if known and known.name in names else 0
        self._pictures[player] = None
        self._rename(player, names[(at + 1) % len(names)])

    def _sitter(self, player: int) -> Profile:
        """Who would sit there. It is not kept until the game begins."""
        settings, name = self.app.settings, self._names[player].strip()
        others = [*settings.profiles, *([self._sitter(0)] if player else [])]
        spare = replace(settings.me, name=name) if player == 0 and self._is_me_spare else None
        sitter = self._known(player) or spare or new_profile(others, name)
        return replace(sitter, picture=self._pictures[player] or sitter.picture)

    def _next_picture(self, player: int) -> None:
        self._pictures[player] = PICTURES[
            (PICTURES.index(self._sitter(player).picture) + 1) % len(PICTURES)
        ]

    def _start(self) -> None:
        settings, sitters = self.app.settings, (self._sitter(0), self._sitter(1))
        if profile_named(sitters[:1], sitters[1].name):
            raise UnsupportedError(say.SAME_NAME())
        first, second = (settings.keep(each).id if each.name.strip() else None for each in sitters)
        self.app.change_setting("friend", second or "")
        begin_game(self.app, TWO_HUMANS, (first, second))

    def contents(self, canvas: Canvas, body: Rect) -> list[Widget]:
        app = self.app
        widgets = [game_card(app, canvas, body)]
        row = canvas.cut(body, "bottom", 68, 14)
        start = canvas.cut(row, "right", 340, 20)
        if canvas.upright:
            options, starter = row, canvas.cut(body, "bottom", 54, 14)
        else:
            starter = row.inflate(0, -canvas.px(12))
            options = canvas.cut(starter, "left", 240)
        self._tally_box, self._panels = canvas.cut(body, "bottom", 76), canvas.columns(body, 2, 20)
        for player, panel in enumerate(self._panels):
            inside = canvas.inset(panel, 24, 20)
            name = canvas.cut(inside, "bottom", 58)
            press, paint = partial(self._next_picture, player), partial(self._paint_sitter, player)
            widgets.append(
                Card(
                    f"picture-{player}",
                    inside,
                    press,
                    menus_text.PICTURE(),
                    on=False,
                    paint=paint,
                )
            )
            swap = canvas.cut(name, "right", 58) if len(self._choices(player)) > 1 else None
            widgets.append(
                TextField(
                    f"name-{player}",
                    name,
                    self._names[player],
                    partial(self._rename, player),
                    say.TYPE_A_NAME(),
                )
            )
            if swap:
                press = partial(self._next_person, player)
                widgets.append(
                    IconButton(f"swap-{player}", swap, press, say.ANOTHER_PLAYER(), icon="friends")
                )
        first, second = (
            say.NAME_STARTS(
                name=self._names[player].strip().split(" ")[0]
                or names_text.colour_name(self._is_red(player))
            )
            for player in (0, 1)
        )
        return [
            *widgets,
            options_button(app, options, between_friends=True),
            starter_choice(app, starter, first, second),
            Button("start", start, self._start, say.START(), True, size=theme.LARGE, icon="play"),
        ]

    def _is_red(self, player: int) -> bool:
        return self.app.settings.one_is_red == (player == 0)

    def respond(self, given: Input) -> bool:
        if given is Action.CONFIRM:
            self.focus = "name-1" if self.focus == "name-0" else "start"
            return True
        return super().respond(given)

    def _paint_sitter(self, player: int, canvas: Canvas, box: Rect) -> None:
        draw_seated(
            canvas, canvas.inset(box, 10, 10), self._sitter(player).picture, self._is_red(player)
        )

    def draw_contents(self, canvas: Canvas) -> None:
        palette = canvas.palette
        for panel in self._panels:
            canvas.panel(panel)
        if not self._tally:
            advice = say.NAMES_KEEP_SCORE() * (not all(map(str.strip, self._names)))
            canvas.text(advice, self._tally_box, theme.SMALL, palette.muted)
            return
        box, (first, second) = self._tally_box.copy(), self._names
        score = say.HEAD_TO_HEAD(
            first=first, second=second, wins=self._tally.wins, losses=self._tally.losses
        )
        canvas.text(score, canvas.cut(box, "top", 48, 0), 36, weight="Black")
        canvas.text(
            say.DRAWS(self._tally.draws) * bool(self._tally.draws), box, theme.SMALL, palette.muted
        )
