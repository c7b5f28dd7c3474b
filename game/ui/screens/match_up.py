"""Any two seats: to watch, to try a custom search, or to play on from a position."""

from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from ...players.custom import Custom
from ...players.ladder import ladder
from ...players.levels import EASY, HARD
from ...players.outside_seats import is_outside, reload, short_name, stored_form
from ...players.player import HUMAN, Seat
from ...players.seats import check_seat, parse_seat
from ...rules.errors import FourfallError
from ...session.colours import PieceColour
from ...session.match import Match
from ...session.records import CUSTOM, level_of
from ...session.series import Series
from ...storage.settings import Settings
from ...text import menus as menus_text
from ...text import names as names_text
from ...text import setup as say
from ...text.characters import CHARACTERS, character_in, character_of
from ...text.common import labels
from ...variants.modes import variant_named
from ...variants.variant import Variant
from .. import routes
from ..app import App
from ..toolkit import theme
from ..toolkit.canvas import Canvas
from ..toolkit.widgets import Button, Choice, Stepper, Widget
from .badges import draw_seated
from .base import Form, Page, Row
from .beginning import begin_game, colour_at_the_start
from .shelf import game_card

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
        self.title, self._setting, self._variant = say.CUSTOM_SEARCH(), route.setting, route.variant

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


_WATCHED, _CUSTOM_SEARCHES = ("watched_one", "watched_two"), ("custom_one", "custom_two")
_PERSON = str(HUMAN)


def _can_play(seat: Seat, variant: Variant) -> bool:
    try:
        check_seat(seat, variant)
    except FourfallError:
        return False
    return True


class MatchUpScreen(Page):
    def __init__(self, app: App, route: routes.MatchUp) -> None:
        super().__init__(app)
        self._onward, self.focus, settings = route.onward, "start", app.settings
        self._is_watch = not (route.onward or route.against_custom)
        if self._onward:
            match = self._onward.match
            self._my_side = match.position.turn if match.lone_human is None else match.lone_human
            theirs = match.seats[self._my_side.other]
            level = stored_form(theirs)
            if level not in app.own_seats:
                level = str(EASY) if theirs is HUMAN else level_of(theirs, match.variant)
            self._levels = [_PERSON, level]
            self.title = say.PLAY_ON()
            self.aside = say.HAS_THE_MOVE(
                colour=names_text.colour_name(self._onward.colour(match.position.turn))
            )
        elif route.against_custom:
            self.title, self._levels = say.CUSTOM_SEARCH(), [_PERSON, CUSTOM]
        else:
            self.title, self._levels = (
                menus_text.WATCH(),
                [getattr(settings, name) for name in _WATCHED],
            )

    @property
    def _variant(self) -> Variant:
        return self._onward.match.variant if self._onward else variant_named(self.app.settings.mode)

    def _offered(self) -> list[str]:
        return [_PERSON] * (not self._is_watch) + [
            *(str(each.seat) for each in ladder(self._variant)),
            CUSTOM,
            *(name for name, seat in self.app.own_seats.items() if _can_play(seat, self._variant)),
        ]

    def _level(self, player: int) -> str:
        return self._levels[player] if self._levels[player] in self._offered() else str(HARD)

    def _step(self, player: int, step: int) -> None:
        offered = self._offered()
        self._levels[player] = offered[(offered.index(self._level(player)) + step) % len(offered)]
        if self._is_watch and self._levels[player] not in self.app.own_seats:
            self.app.change_setting(_WATCHED[player], self._levels[player])

    def _seat(self, player: int) -> Seat:
        if self._level(player) == CUSTOM:
            return custom_seat(self.app.settings, _CUSTOM_SEARCHES[player], self._variant)
        return self.app.own_seats.get(self._level(player)) or parse_seat(self._level(player))

    def _colour(self, player: int) -> PieceColour | None:
        if self._onward:
            return self._onward.colour(self._my_side.other if player else self._my_side)
        return colour_at_the_start(self.app, player, plain=self._is_watch)

    def contents(self, canvas: Canvas, body: Rect) -> list[Widget]:
        widgets = [] if self._onward else [game_card(self.app, canvas, body)]
        footer = canvas.cut(body, "bottom", 68, 20)
        self._panels, self._insides = canvas.columns(body, 2, 20), []
        for player, panel in enumerate(self._panels):
            inside, seat = canvas.inset(panel, 20, 20), self._seat(player)
            name = say.A_PERSON() if seat is HUMAN else names_text.seat_name(seat, self._variant)
            widgets.append(
                Stepper(
                    f"seat-{player}",
                    canvas.cut(inside, "bottom", 58),
                    name,
                    partial(self._step, player),
                )
            )
            about = canvas.cut(inside, "bottom", 56)
            self._insides.append((inside, about))
            if isinstance(seat, Custom):
                change = self.opener(routes.CustomSearch(_CUSTOM_SEARCHES[player], self._variant))
                widgets.append(
                    Button(f"search-{player}", about, change, say.CHANGE_SEARCH(), icon="sliders")
                )
        start = canvas.cut(footer, "right", 340)
        return [
            *widgets,
            Button("start", start, self._start, say.START(), True, size=theme.LARGE, icon="play"),
        ]

    def _start(self) -> None:
        seats, me = (self._seat(0), self._seat(1)), self.app.settings.me.id
        people = (me, None) if seats[0] is HUMAN else (None, me if seats[1] is HUMAN else None)
        for seat in seats:
            reload(seat)
        if not self._onward:
            begin_game(self.app, seats, people, plain=HUMAN not in seats)
            return
        first, before = int(self._my_side), self._onward.match
        match = Match(before.start, (seats[first], seats[1 - first]), before.moves)
        series = Series(
            match, first, self._onward.red_side ^ first, given=tuple(match.moves), people=people
        )
        # Leaving a game that began in a review goes back to that review.
        self.go.from_home(routes.Game(series), keeping=routes.Review)

    def draw_contents(self, canvas: Canvas) -> None:
        for player, (inside, about) in enumerate(self._insides):
            seat, colour, inside = self._seat(player), self._colour(player), inside.copy()
            canvas.panel(self._panels[player])
            name, picture = canvas.cut(inside, "bottom", 44, 4), self.app.settings.me.picture
            if seat is not HUMAN:
                picture = character_of(seat, self._variant)
                label = short_name(seat) if is_outside(seat) else CHARACTERS[picture].name()
                canvas.text(label, name, 36, weight="Black")
                if not (isinstance(seat, Custom) or is_outside(seat)):
                    canvas.paragraph(
                        character_in(picture, self._variant).style(),
                        about,
                        21,
                        canvas.palette.muted,
                        "centre",
                    )
            else:
                label = names_text.colour_name(colour) if colour else say.A_PERSON()
                canvas.text(label, name, 36, weight="Black")
            draw_seated(canvas, inside, picture, colour)
