"""What the screens that begin a game share."""

from functools import partial
from typing import Any

from pygame import Rect

from ...session.clock import SECONDS_A_MOVE
from ...session.series import Start
from ...storage.settings import STARTERS
from ...text import common as common_text
from ...text import names as names_text
from ...text import setup as say
from ...text.common import labels
from ...variants.modes import variant_named
from .. import routes
from ..app import App
from ..toolkit.widgets import Button, Choice
from .base import Form, Row


def starter_choice(app: App, box: Rect, first: str, second: str) -> Choice[str]:
    options = dict(zip(STARTERS, (first, second, say.TAKE_TURNS()), strict=True))
    return Choice(
        "starter", box, options, app.settings.starter, partial(app.change_setting, "starter")
    )


def options_button(app: App, box: Rect, *, between_friends: bool) -> Button:
    variant = variant_named(app.settings.mode)
    options = app.settings.options(variant, (None if between_friends else app.settings.me.id, None))
    count = (options.start is not Start.EMPTY) + options.danger_warning[0] + options.quick_fire
    label = say.OPTIONS_ON(n=count) if count else say.MORE_OPTIONS()
    press = partial(app.navigator.open, routes.MoreOptions(between_friends))
    return Button("options", box, press, label, icon="sliders")


class OptionsScreen(Form):
    def __init__(self, app: App, route: routes.MoreOptions) -> None:
        super().__init__(app)
        self.title, self._between_friends = say.MORE_OPTIONS(), route.between_friends

    def _own(self, name: str, options: dict[Any, str]) -> Choice[Any]:
        """A choice that each person makes for themselves."""
        current = getattr(self.app.settings.me, name)
        return Choice(name, Rect(), options, current, partial(self.app.change_profile, name))

    def rows(self) -> list[Row]:
        settings, switch = self.app.settings, labels(common_text.SWITCH)
        variant, rows = variant_named(settings.mode), []
        if variant.is_standard:
            about = say.ABOUT_STARTS[settings.me.start]()
            rows.append(Row(say.BOARD(), self._own("start", labels(say.STARTS)), about))
        colours = self.setting(
            "one_is_red",
            dict(zip((False, True), names_text.colour_names(variant.rules), strict=True)),
        )
        whose = say.YOUR_COLOUR()
        if self._between_friends:
            whose = say.COLOUR_OF(name=names_text.person_name(self.app.seated[0]))
        else:
            rows.append(
                Row(
                    say.DANGER(),
                    self._own("danger_warning", switch),
                    say.ABOUT_DANGER(variant.rules),
                )
            )
        return [
            *rows,
            Row(
                say.QUICK_FIRE(),
                self._own("quick_fire", switch),
                say.ABOUT_QUICK_FIRE(variant.rules, seconds=SECONDS_A_MOVE),
            ),
            *[Row(whose, colours, say.ABOUT_COLOURS())] * variant.rules.gravity,
        ]
