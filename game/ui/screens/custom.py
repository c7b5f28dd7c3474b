"""Builds a custom opponent."""

from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from ...players.custom import Custom
from ...players.seats import parse_seat
from ...storage.settings import Settings
from ...text import searches as say
from ...text.common import labels
from ...variants.variant import Variant
from .. import routes
from ..app import App
from ..toolkit.widgets import Choice, Stepper
from .form import Form, Row

_TIME_LIMITS = (None, 1.0, 3.0, 10.0, 60.0)


def custom_seat(settings: Settings, name: str, variant: Variant) -> Custom:
    """The stored custom search, brought within what `variant` offers."""
    seat = parse_seat(getattr(settings, name))
    assert isinstance(seat, Custom)
    known = seat.heuristic if seat.heuristic in variant.heuristics else None
    return Custom(
        min(seat.deepest, variant.growth[seat.pruning].deepest),
        variant.heuristic(known).name,
        seat.pruning,
        seat.seconds if seat.seconds in _TIME_LIMITS else None,
    )


class CustomScreen(Form):
    def __init__(self, app: App, route: routes.CustomSearch) -> None:
        super().__init__(app)
        self.title, self._setting, self._variant = say.TITLE(), route.setting, route.variant

    def rows(self) -> list[Row]:
        seat = custom_seat(self.app.settings, self._setting, self._variant)

        def keep(name: str, value: Any) -> None:
            self.app.change_setting(self._setting, str(replace(seat, **{name: value})))

        def choice(name: str, options: dict[Any, str]) -> Choice[Any]:
            return Choice(name, Rect(), options, getattr(seat, name), partial(keep, name))

        depth = Stepper(
            "depth",
            Rect(),
            say.AHEAD(seat.deepest),
            lambda step: keep("depth", max(1, seat.deepest + step)),
        )
        heuristics = {name: name.capitalize() for name in self._variant.heuristics}
        limits = {
            each: say.SECONDS(seconds=each) if each else say.NO_LIMIT() for each in _TIME_LIMITS
        }
        return [
            Row(say.DEPTH(), depth, say.cost(seat, self._variant)),
            Row(say.PRUNING(), choice("pruning", labels(say.METHODS)), say.ABOUT_PRUNING()),
            Row(say.HEURISTIC(), choice("heuristic", heuristics), say.summary(str(seat.heuristic))),
            Row(say.TIME_LIMIT(), choice("seconds", limits), say.ABOUT_TIME()),
        ]
