"""Choosing the mode, the opponent, who starts and the colours."""

from enum import Enum

from pygame import Rect

from game.players.seats import Named, Seat
from game.rules.notation.moves import starting_position
from game.rules.position import Mode, Side
from game.session.match import Match
from game.session.series import Series
from game.storage.settings import CUSTOM, LEVEL_CHOICES, STARTERS
from game.text import names as words
from game.ui.app import App
from game.ui.screens.custom import CustomScreen, cost_line, custom_seat
from game.ui.screens.form import Form, Row
from game.ui.screens.game import GameScreen
from game.ui.screens.review import ReviewScreen
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.widgets import Button, Choice, Widget

_LEVEL_LINES = {
    "easy": "Takes a win and blocks yours, but walks into traps.",
    "medium": "Looks four moves ahead. A fair fight.",
    "hard": "Looks far ahead, and punishes slips.",
    "perfect": "Never makes a mistake.",
}


class Lineup(Enum):
    COMPUTER = "Play the computer"
    FRIEND = "Two players"
    WATCH = "Watch the computer"


class SetupScreen(Form):
    def __init__(self, app: App, lineup: Lineup, onward: Series | None = None) -> None:
        """`onward` is a game to play on from. Its discs keep their colours."""
        super().__init__(app)
        self._lineup, self._onward = lineup, onward
        self.title = "Play on from here" if onward else lineup.value
        self.focus = "Start"
        if onward:
            was = onward.match.lone_human
            self._my_side = onward.match.position.turn if was is None else was

    @property
    def _mode(self) -> Mode:
        return self._onward.match.start.mode if self._onward else Mode(self.app.settings.mode)

    def _computers(self) -> dict[int, tuple[str, str]]:
        """For each computer player, the settings that hold its level and its custom search."""
        if self._lineup is Lineup.WATCH:
            return {0: ("watched_one", "custom_one"), 1: ("watched_two", "custom_two")}
        return {1: ("opponent", "custom_two")} if self._lineup is Lineup.COMPUTER else {}

    def _colour(self, player: int) -> str:
        return words.colour_name(self._one_is_red == (player == 0))

    @property
    def _one_is_red(self) -> bool:
        return self._onward.is_red(self._my_side) if self._onward else self.app.settings.one_is_red

    def _levels(self) -> list[str]:
        return [
            each for each in LEVEL_CHOICES if each != Named.PERFECT or self._mode is not Mode.FIVE
        ]

    def _level(self, name: str) -> str:
        level = getattr(self.app.settings, name)
        return str(level if level in self._levels() else Named.HARD)

    def rows(self) -> list[Row]:
        rows = [self._lineup_row() if self._onward else self._mode_row()]
        for player, (level, custom) in self._computers().items():
            rows += self._level_rows(player, level, custom)
        if self._onward:
            return [*rows, self._side_row(self._onward)]
        rows.append(self._starter_row())
        if self._lineup is not Lineup.WATCH:
            label = "Your colour" if self._lineup is Lineup.COMPUTER else "Player 1"
            colours = self.setting(label, "one_is_red", {False: "Yellow", True: "Red"})
            rows.append(Row(colours, "Yellow discs carry a star, and red ones a diamond."))
        if self._mode is Mode.FIVE:
            take_over = self.setting("Take-over", "take_over", {False: "Off", True: "On"})
            rows.append(
                Row(take_over, "When it is on, the second move may replace the first stone.")
            )
        return rows

    def _mode_row(self) -> Row:
        modes = {mode.value: name for mode, name in words.MODE_NAMES.items()}
        return Row(self.setting("Mode", "mode", modes), words.MODE_RULES[self._mode])

    def _lineup_row(self) -> Row:
        options = {Lineup.COMPUTER: "The computer", Lineup.FRIEND: "A friend"}
        choice = Choice("Against", Rect(), options, self._lineup, self._set_lineup)
        return Row(choice, words.MODE_RULES[self._mode])

    def _side_row(self, onward: Series) -> Row:
        colours = {side: words.colour_name(onward.is_red(side)) for side in Side}
        choice = Choice("You play", Rect(), colours, self._my_side, self._set_side)
        return Row(choice, f"{colours[onward.match.position.turn]} has the next move.")

    def _set_side(self, side: Side) -> None:
        self._my_side = side

    def _set_lineup(self, lineup: Lineup) -> None:
        self._lineup = lineup

    def _level_rows(self, player: int, name: str, custom: str) -> list[Row]:
        label = self._colour(player) if self._lineup is Lineup.WATCH else "Level"
        choice = self.setting(label, name, {each: each.capitalize() for each in self._levels()})
        choice.value = level = self._level(name)
        if level != CUSTOM:
            return [Row(choice, _LEVEL_LINES[level])]
        seat = custom_seat(self.app.settings, custom, self._mode)
        limit = f", {seat.seconds:g} s" if seat.seconds else ""
        pruning = "on" if seat.pruning else "off"
        edit = Button(
            f"{self._colour(player)}'s search",
            Rect(),
            lambda: self.app.push(CustomScreen(self.app, custom, self._mode)),
            f"Depth {seat.deepest}, {seat.heuristic}, pruning {pruning}{limit}: change…",
        )
        return [Row(choice, "A search of your own design."), Row(edit, cost_line(seat, self._mode))]

    def _starter_row(self) -> Row:
        alone = self._lineup is Lineup.COMPUTER
        players = ("You", "Computer") if alone else (self._colour(0), self._colour(1))
        options = dict(zip(STARTERS, (*players, "Take turns"), strict=True))
        taking_turns = self.app.settings.starter == STARTERS[2]
        line = (
            "The first move changes hands at each rematch."
            if taking_turns
            else "The same side starts every game."
        )
        return Row(self.setting("Who starts", "starter", options), line)

    def footer(self, canvas: Canvas, box: Rect) -> list[Widget]:
        start = canvas.cut(box, "right", 380)
        return [
            Button("Start", start, self.finish, primary=True, size=theme.LARGE),
            Button("Back", canvas.cut(box, "left", 210), self.app.pop),
        ]

    def _seat(self, player: int) -> Seat:
        if player not in self._computers():
            return Named.HUMAN
        name, custom = self._computers()[player]
        level = self._level(name)
        return (
            custom_seat(self.app.settings, custom, self._mode) if level == CUSTOM else Named(level)
        )

    def finish(self) -> None:
        settings, onward = self.app.settings, self._onward.match if self._onward else None
        first = int(self._my_side if onward else settings.starter == STARTERS[1])
        seats = (self._seat(first), self._seat(1 - first))
        if onward:
            match = Match(onward.start, seats, onward.moves)
        else:
            match = Match(starting_position(self._mode, take_over=settings.take_over), seats)
        alternate = not onward and settings.starter == STARTERS[2]
        series = Series(
            match, first, int(not self._one_is_red), alternate, given=tuple(match.moves)
        )
        # Leaving a game that began in a review goes back to that review.
        review = [screen for screen in self.app.screens[-2:] if isinstance(screen, ReviewScreen)]
        self.app.start_from_home(*review, GameScreen(self.app, series))
