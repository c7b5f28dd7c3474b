"""The places that a screen can lead to, and the stack of open screens.

A screen names a route, and never another screen.
"""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from ..coach import puzzles
from ..coach.puzzles import puzzle_of_the_day
from ..rules.position import Position, Side
from ..session import training
from ..session.match import Match
from ..session.series import Series
from ..text import menus as menus_text
from ..variants.variant import Variant
from .toolkit.screen import Screen

if TYPE_CHECKING:
    from ..web.gateway import Gateway


@dataclass(frozen=True)
class Route:
    pass


class Home(Route): ...


class Settings(Route): ...


class PastGames(Route): ...


class Records(Route): ...


class Players(Route): ...


class Learn(Route): ...


class Lab(Route): ...


class Ladder(Route): ...


class Friends(Route): ...


class Puzzles(Route): ...


class Lessons(Route): ...


class Road(Route): ...


class OpenFile(Route): ...


@dataclass(frozen=True)
class Lesson(Route):
    number: int


@dataclass(frozen=True)
class Puzzle(Route):
    title: str
    puzzles: Sequence[puzzles.Puzzle]
    number: int = 0
    day: datetime.date | None = None
    """Set for the puzzle of the day."""


@dataclass(frozen=True)
class Practice(Route):
    title: str
    exercises: list[training.Practice]
    """With none, one opening line after another."""
    is_mix: bool = False
    """Whether the person's own mistakes join them."""


@dataclass(frozen=True)
class Shelf(Route):
    current: Variant
    choose: Callable[[Variant], None]
    has_openings: bool = False
    """Whether it also sets the opening that new games of five in a row have."""


@dataclass(frozen=True)
class MoreOptions(Route):
    between_friends: bool


@dataclass(frozen=True)
class MatchUp(Route):
    """Any two seats. With neither field, two computers."""

    against_custom: bool = False
    onward: Series | None = None
    """A game to play on from. Its discs keep their colours."""


@dataclass(frozen=True)
class CustomSearch(Route):
    setting: str
    variant: Variant


@dataclass(frozen=True)
class Game(Route):
    series: Series
    is_last_stage: bool = False
    """Of the road to Orbit, which help would forfeit."""


@dataclass(frozen=True)
class Invite(Route):
    gateway: "Gateway"
    seat: int
    """The guest's."""
    for_onlookers: bool


@dataclass(frozen=True)
class Review(Route):
    series: Series


@dataclass(frozen=True)
class Tree(Route):
    series: Series
    is_first_look: bool = False
    """A small tree, opened at a cut-off."""


@dataclass(frozen=True)
class Help(Route):
    variant: Variant


@dataclass(frozen=True)
class SaveFile(Route):
    title: str
    about: str
    stem: str
    suffix: str
    data: bytes


@dataclass(frozen=True)
class Study(Route):
    match: Match | None = None
    """With none, it is as it was left."""
    red_side: Side = Side.SECOND


@dataclass(frozen=True)
class Editor(Route):
    position: Position
    red_side: Side
    done: Callable[[Match], None]


class Answer(NamedTuple):
    name: str
    label: str
    action: Callable[[], object] | None = None
    icon: str = ""
    is_way_out: bool = False
    """Whether Esc gives this answer."""
    key: str = ""
    """Its shortcut in a menu."""


@dataclass(frozen=True)
class Question(Route):
    """Any answer closes it. The first is the safe one, and has the focus."""

    title: str
    text: str
    answers: Sequence[Answer]
    details: Sequence[str] = ()
    """Lines to show as they are, such as a traceback's."""


@dataclass(frozen=True)
class Menu(Route):
    answers: Sequence[Answer]


_DOORS = (Learn, Lab)


class Navigator:
    def __init__(self, build: Callable[[Route], Screen], on_change: Callable[[], None]) -> None:
        self._build, self._on_change = build, on_change
        self._stack: list[tuple[Route, Screen]] = []

    @property
    def screens(self) -> list[Screen]:
        """From Home up."""
        return [screen for _, screen in self._stack]

    def open(self, route: Route) -> None:
        self._show(self._stack, route)

    def back(self) -> None:
        self._show(self._stack[:-1] or self._stack)

    def from_home(self, route: Route | None = None, *, keeping: type[Route] | None = None) -> None:
        """Close everything above Home, but for the screen just below if it is of a kind to keep.

        What is opened from within Learn or Lab still leads back there.
        """
        home, *above = self._stack
        doors = [each for each in above[:1] if route and isinstance(each[0], _DOORS)]
        kept = [each for each in above[-2:-1] if keeping and isinstance(each[0], keeping)]
        self._show([home, *doors, *kept], route)

    def reset(self) -> None:
        self._show([], Home())

    def _show(self, stack: list[tuple[Route, Screen]], route: Route | None = None) -> None:
        # Built first, so that a route that is refused leaves things as they were.
        opened = [(route, self._build(route))] if route else []
        if self._stack:
            self._stack[-1][1].pause()
            self._stack[-1][1].forget_click()
        for _, screen in self._stack:
            if all(screen is not kept for _, kept in stack):
                screen.close()
        self._stack = [*stack, *opened]
        self._on_change()
        self._stack[-1][1].resume()


def daily_route() -> Puzzle:
    today = datetime.date.today()
    return Puzzle(menus_text.TODAYS_PUZZLE(), [puzzle_of_the_day(today)], day=today)
