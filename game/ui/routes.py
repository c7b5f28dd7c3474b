"""The places that a screen can lead to. A screen names a route, and never another screen."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..coach import puzzles
from ..rules.position import Position, Side
from ..session.match import Match
from ..session.series import Series
from ..variants.variant import Variant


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
