"""Choosing the mode, the opponent, who starts and the colours."""

from functools import partial

from pygame import Rect

from game.players.levels import HARD
from game.players.perfect import PERFECT
from game.players.player import HUMAN, Seat
from game.players.seats import parse_seat
from game.rules.position import Side
from game.session.match import Match
from game.session.records import CUSTOM
from game.session.series import Series
from game.storage.settings import LEVEL_CHOICES, STARTERS
from game.text import common as common_text
from game.text import names as names_text
from game.text import searches as searches_text
from game.text import setup as say
from game.text.common import labels
from game.ui import routes
from game.ui.app import App
from game.ui.routes import Lineup
from game.ui.screens.custom import custom_seat
from game.ui.screens.form import Form, Row
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.widgets import Button, Choice, Widget
from game.variants.modes import VARIANTS, variant_named
from game.variants.variant import Variant

TITLES = {
    Lineup.COMPUTER: say.AGAINST_COMPUTER,
    Lineup.FRIEND: say.TWO_PLAYERS,
    Lineup.WATCH: say.WATCH,
}


class SetupScreen(Form):
    def __init__(self, app: App, route: routes.SetUp) -> None:
        super().__init__(app)
        self._lineup, self._onward = route.lineup, (onward := route.onward)
        self.title = say.PLAY_ON() if onward else TITLES[route.lineup]()
        self.focus = "start"
        if onward:
            was = onward.match.lone_human
            self._my_side = onward.match.position.turn if was is None else was

    @property
    def _variant(self) -> Variant:
        return self._onward.match.variant if self._onward else variant_named(self.app.settings.mode)

    def _computers(self) -> dict[int, tuple[str, str]]:
        """For each computer player, the settings that hold its level and its custom search."""
        if self._lineup is Lineup.WATCH:
            return {0: ("watched_one", "custom_one"), 1: ("watched_two", "custom_two")}
        return {1: ("opponent", "custom_two")} if self._lineup is Lineup.COMPUTER else {}

    def _colour(self, player: int) -> str:
        return names_text.colour_name(self._one_is_red == (player == 0))

    @property
    def _one_is_red(self) -> bool:
        return self._onward.is_red(self._my_side) if self._onward else self.app.settings.one_is_red

    def _levels(self) -> list[str]:
        return [each for each in LEVEL_CHOICES if each != str(PERFECT) or self._variant.has_proofs]

    def _level(self, name: str) -> str:
        level = getattr(self.app.settings, name)
        return str(level if level in self._levels() else HARD)

    def rows(self) -> list[Row]:
        rows = [self._lineup_row() if self._onward else self._mode_row()]
        for player, (level, custom) in self._computers().items():
            rows += self._level_rows(player, level, custom)
        if self._onward:
            return [*rows, self._side_row(self._onward)]
        rows.append(self._starter_row())
        if self._lineup is not Lineup.WATCH:
            alone = self._lineup is Lineup.COMPUTER
            label = say.YOUR_COLOUR() if alone else names_text.PLAYER(n=1)
            colours = {red: names_text.colour_name(red) for red in (False, True)}
            rows.append(Row(label, self.setting("one_is_red", colours), say.ABOUT_COLOURS()))
        if self._variant.take_over_board:
            take_over = self.setting("take_over", labels(common_text.SWITCH))
            rows.append(Row(say.TAKE_OVER(), take_over, say.ABOUT_TAKE_OVER()))
        return rows

    def _mode_row(self) -> Row:
        modes = {name: names_text.variant_name(variant) for name, variant in VARIANTS.items()}
        return Row(say.MODE(), self.setting("mode", modes), names_text.rules(self._variant))

    def _lineup_row(self) -> Row:
        options = {Lineup.COMPUTER: say.THE_COMPUTER(), Lineup.FRIEND: say.A_FRIEND()}
        choice = Choice("against", Rect(), options, self._lineup, self._set_lineup)
        return Row(say.AGAINST(), choice, names_text.rules(self._variant))

    def _side_row(self, onward: Series) -> Row:
        colours = {side: names_text.colour_name(onward.is_red(side)) for side in Side}
        choice = Choice("side", Rect(), colours, self._my_side, self._set_side)
        return Row(
            say.YOU_PLAY(), choice, say.HAS_THE_MOVE(colour=colours[onward.match.position.turn])
        )

    def _set_side(self, side: Side) -> None:
        self._my_side = side

    def _set_lineup(self, lineup: Lineup) -> None:
        self._lineup = lineup

    def _level_rows(self, player: int, name: str, custom: str) -> list[Row]:
        label = self._colour(player) if self._lineup is Lineup.WATCH else say.LEVEL()
        choice = self.setting(name, {each: names_text.level_name(each) for each in self._levels()})
        choice.value = level = self._level(name)
        rows = [Row(label, choice, say.LEVELS[level]())]
        if level == CUSTOM:
            seat = custom_seat(self.app.settings, custom, self._variant)
            change = partial(self.go.open, routes.CustomSearch(custom, self._variant))
            summary = say.CHANGE_SEARCH(depth=seat.deepest, heuristic=seat.heuristic)
            edit = Button(custom, Rect(), change, summary)
            rows.append(Row(say.SEARCH(), edit, searches_text.cost(seat, self._variant)))
        return rows

    def _starter_row(self) -> Row:
        alone = self._lineup is Lineup.COMPUTER
        players = (
            (names_text.YOU(), say.COMPUTER()) if alone else (self._colour(0), self._colour(1))
        )
        options = dict(zip(STARTERS, (*players, say.TAKE_TURNS()), strict=True))
        line = say.ABOUT_STARTING[self.app.settings.starter == STARTERS[2]]()
        return Row(say.WHO_STARTS(), self.setting("starter", options), line)

    def footer(self, canvas: Canvas, box: Rect) -> list[Widget]:
        start = canvas.cut(box, "right", 380)
        return [
            Button("start", start, self.finish, say.START(), primary=True, size=theme.LARGE),
            self.back_button(canvas.cut(box, "left", 210)),
        ]

    def _seat(self, player: int) -> Seat:
        if player not in self._computers():
            return HUMAN
        name, custom = self._computers()[player]
        level = self._level(name)
        return (
            custom_seat(self.app.settings, custom, self._variant)
            if level == CUSTOM
            else parse_seat(level)
        )

    def finish(self) -> None:
        settings, onward = self.app.settings, self._onward.match if self._onward else None
        first = int(self._my_side if onward else settings.starter == STARTERS[1])
        seats = (self._seat(first), self._seat(1 - first))
        if onward:
            match = Match(onward.start, seats, onward.moves)
        else:
            match = Match(self._variant.start(take_over=settings.take_over), seats)
        alternate = not onward and settings.starter == STARTERS[2]
        series = Series(
            match, first, int(not self._one_is_red), alternate, given=tuple(match.moves)
        )
        # Leaving a game that began in a review goes back to that review.
        self.go.from_home(routes.Game(series), keeping=routes.Review)
