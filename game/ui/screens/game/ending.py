"""The end of a game, as an event. Everything follows from the time since the last disc landed."""

import math
from collections.abc import Callable
from functools import partial

from pygame import Rect, Vector2

from ....coach.threats import danger_cells
from ....engine.control import Control
from ....players.ladder import ladder, opponent_of
from ....rules.position import Side
from ....session.host import Host
from ....session.match import Match
from ....session.progress import Reward
from ....session.records import Star, score_to_match
from ....session.series import Series
from ....text import game as say
from ....text import names as names_text
from ....text import setup as setup_text
from ....text.characters import CHARACTERS
from ... import routes
from ...app import App
from ...boards.view import LONG_AGO, BoardView
from ...platform.inputs import Action, Click, Input, Key
from ...toolkit import shapes, theme
from ...toolkit.canvas import Canvas
from ...toolkit.confetti import Confetti
from ...toolkit.pictures import star
from ...toolkit.theme import Palette
from ...toolkit.widgets import Button

_FANFARE = theme.LIGHTING_SECONDS + 0.1
_FIRST_STAR, _BETWEEN_STARS = _FANFARE + 0.55, 0.35
_FLIGHT_BEGINS, _FLIGHT_SECONDS = 2.9, 0.6
_STEP_UP_SECONDS = 0.35
_BRIEF = _FANFARE + 0.3
_HAMMERING_SECONDS = 0.6
_TUNES = {1: "win", 0: "draw", -1: "loss"}


class Ending:
    def __init__(self, app: App, series: Series, reward: Reward | None, landed_at: float) -> None:
        match, self._app, self.reward = series.match, app, reward
        assert match.outcome
        human, winner = series.you, match.outcome.winner
        self.score = int(winner is not None) if human is None else match.outcome.score_for(human)
        """For whoever is watching: between friends at one board, every win is cheered."""
        self.is_cheered = self.score > 0 or bool(reward and reward.earned)
        is_grand = bool(reward and Star.WIN in reward.earned and not reward.harder)
        self.headline = names_text.result(match, app.names(series))
        if is_grand and self.score > 0:
            self.headline = say.BEAT_THE_BEST()
        opponent = match.seats[(human or Side.FIRST).other]
        to_match = score_to_match(match.variant, opponent, Control()) if reward else None
        self.goals = setup_text.goals(match.variant, to_match)
        self._since, self._pressed_at = landed_at, app.now
        self._length = _FLIGHT_BEGINS + _FLIGHT_SECONDS if reward else _FIRST_STAR + 1
        self._confetti = _confetti(app.canvas.palette, match, is_grand) if self.is_cheered else None
        self._cues = [
            (
                _FANFARE,
                "grand-win" if is_grand else "win" if self.is_cheered else _TUNES[self.score],
            )
        ]
        if not self.is_cheered:
            self._length = _BRIEF
        elif reward:
            self._cues += [
                (self._pops_at(each), f"star {n}") for n, each in enumerate(reward.earned)
            ]
            self._cues += [(self._length, "step-up")] * bool(reward.harder)
        self._is_still = app.settings.reduced_motion
        if self._is_still:
            self._confetti = None

    @property
    def _elapsed(self) -> float:
        return self._app.now - self._since

    @property
    def is_settled(self) -> bool:
        """Whether the next step is on offer."""
        return self._elapsed >= self._length

    @property
    def has_banner(self) -> bool:
        return self.is_cheered and not self.is_settled

    @property
    def step_up(self) -> float:
        """How far the next opponent has come in, from 0 to 1."""
        return (
            1 if self._is_still else theme.progress(self._elapsed - self._length, _STEP_UP_SECONDS)
        )

    @property
    def stars_arrived(self) -> int:
        return self.reward.new.bit_count() if self.reward and self.is_settled else 0

    def take(self, given: Input, view: BoardView) -> bool:
        """A press skips. One hard upon the last is a child's hammering, and must not end a win."""
        is_key = given in (Action.CONFIRM, Key(" "))
        if is_key and self._app.now < self._pressed_at + _HAMMERING_SECONDS:
            return True
        if self.is_settled or not (is_key or isinstance(given, Click)):
            return False
        if not (isinstance(given, Click) and given.repeated):
            view.skip()
            self.skip()
        return True

    def skip(self, *, silently: bool = False) -> None:
        """The tune still plays, if it has not begun."""
        self._cues = [cue for cue in self._cues if cue[0] == _FANFARE and not silently]
        self._since, self._confetti = LONG_AGO, None
        self._pressed_at = LONG_AGO if silently else self._app.now

    def update(self) -> bool:
        """Gives whether anything is moving."""
        while self._cues and self._cues[0][0] <= self._elapsed:
            self._app.play_sound(self._cues.pop(0)[1])
        falling = _FANFARE + self._confetti.seconds if self._confetti else 0
        return self._elapsed < max(falling, self._length + _STEP_UP_SECONDS) + 0.1

    def draw(self, canvas: Canvas, room: Rect, total: Rect) -> None:
        """`room` is above the board, for the banner. `total` is where the stars fly to."""
        if self.has_banner and self._elapsed >= _FANFARE:
            self._draw_banner(canvas, room, total)
        if self._confetti:
            self._confetti.draw(canvas, self._elapsed - _FANFARE)

    def _pops_at(self, each: Star) -> float:
        earned = list(self.reward.earned) if self.reward else []
        return _FIRST_STAR + _BETWEEN_STARS * earned.index(each) if each in earned else math.inf

    def _draw_banner(self, canvas: Canvas, room: Rect, total: Rect) -> None:
        palette, reward, elapsed = canvas.palette, self.reward, self._elapsed
        rest = canvas.middle(room, 680, 124).clip(room)
        hidden = 1 - theme.progress(elapsed - _FANFARE, 0.35)
        hidden += max(0, elapsed - self._length + 0.25) / 0.25
        box = rest.move(0, 0 if self._is_still else -round(hidden * rest.bottom))
        canvas.fill(box, palette.panel, 28)
        canvas.outline(box, palette.gold, 4, 28)
        words = canvas.inset(box, 24, 4)
        size = min(canvas.px(80), words.height - canvas.px(8))
        stars = canvas.cut(words, "right", 3.3 * size / canvas.unit) if reward else Rect()
        canvas.paragraph(self.headline, words, theme.HUGE, palette.gold, "centre", "Black")
        if not reward:
            return
        for place, each in enumerate(Star, -1):
            home = Vector2(stars.centerx + place * size * 1.1, stars.centery)
            grown = round(theme.overshoot(elapsed - self._pops_at(each), 0.3) * 12) / 12
            grown = grown > 0 if self._is_still else grown
            canvas.picture(star(size, False), home)
            if grown > 0:
                canvas.picture(shapes.glow(min(size * 2, box.height), palette.gold), home, 0.6)
                canvas.picture(star(round(size * grown), True), home)
            flown = 0 if self._is_still else (elapsed - _FLIGHT_BEGINS) / _FLIGHT_SECONDS
            if each in reward.new and flown > 0:
                home.y += rest.top - box.top
                small = round(size * (1 - round(flown * 6) / 9))
                canvas.picture(star(small, True), home.lerp(total.center, min(1, flown) ** 2))


def _confetti(palette: Palette, match: Match, is_grand: bool) -> Confetti:
    """A higher rung throws more."""
    if is_grand:
        return Confetti(5, (palette.gold, palette.yellow, theme.WHITE))
    colours = (palette.red, palette.yellow, palette.accent, palette.good, palette.min_node)
    met = [opponent_of(seat, match.variant) for seat in match.seats]
    level = max((n for n, each in enumerate(ladder(match.variant), 1) if each in met), default=0)
    return Confetti(1 + level // 4, colours)


def could_use_a_warning(host: Host) -> bool:
    """Whether a lone human lost by leaving a single threat unblocked."""
    match, human = host.match, host.match.lone_human
    if human is None or not match.outcome or match.outcome.winner is not human.other:
        return False
    is_warned = host.danger_warning[host.series.player(human)]
    if is_warned or match.rules.counts_points or len(match.moves) < 2:
        return False
    return len(danger_cells(match.positions[-3])) == 1


def next_steps(
    app: App, host: Host, ending: Ending, undo: Button, show_why: Callable[[], None] | None
) -> list[Button]:
    """From left to right, without their boxes. `show_why` comes before the review."""
    series, match, reward = host.series, host.match, ending.reward
    is_why = show_why or (ending.score < 0 and not match.is_for_a_child)
    label = say.SEE_THE_MOMENT() if is_why else say.REVIEW()
    review = show_why or partial(app.navigator.open, routes.Review(series))
    is_moving_up = bool(reward and reward.harder)
    steps = [
        Button(
            "why" if show_why else "review",
            Rect(),
            review,
            label,
            icon="eye",
            key="V",
            enabled=bool(match.moves),
        ),
        Button(
            "rematch",
            Rect(),
            lambda: host.begin(series.rematch()),
            say.REMATCH(),
            not is_moving_up,
            icon="restart",
        ),
    ]
    if reward and (other := reward.harder or reward.easier):
        label = (say.NEXT_OPPONENT if is_moving_up else say.TRY_EASIER)(
            name=CHARACTERS[other.character].name()
        )
        steps.append(
            Button(
                "next",
                Rect(),
                lambda: host.begin(series.against(other.seat)),
                label,
                is_moving_up,
                icon="play",
            )
        )
    return steps if is_moving_up else [undo, *steps]
