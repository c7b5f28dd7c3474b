"""What the player has chosen, remembered between runs."""

import re
from dataclasses import asdict, dataclass, fields

from game.players.custom import Custom
from game.players.seats import parse_seat
from game.session.records import CUSTOM
from game.storage.documents import Fields, checked
from game.variants.modes import CLASSIC, VARIANTS

VERSION = 1
LONGEST_NAME = 40
LEVEL_CHOICES = (
    "easy",
    "medium",
    "hard",
    "perfect",
    CUSTOM,
)
STARTERS = ("one", "two", "alternate")


@dataclass
class Settings:
    """Player one is the human in a game against the computer."""

    volume: int = 70
    muted: bool = False
    fullscreen: bool = False
    reduced_motion: bool = False
    high_contrast: bool = False
    name_one: str = ""
    name_two: str = ""
    width: int = 1280
    height: int = 800
    mode: str = CLASSIC.name
    opponent: str = "easy"
    watched_one: str = "medium"
    watched_two: str = "hard"
    custom_one: str = "depth=4"
    custom_two: str = "depth=6"
    starter: str = "one"
    one_is_red: bool = False
    take_over: bool = False

    def to_fields(self) -> Fields:
        return asdict(self)


_ALLOWED = {
    "volume": range(101),
    "width": range(1, 32768),
    "height": range(1, 32768),
    "mode": tuple(VARIANTS),
    "opponent": LEVEL_CHOICES,
    "watched_one": LEVEL_CHOICES,
    "watched_two": LEVEL_CHOICES,
    "starter": STARTERS,
}


def tidy_name(name: str) -> str:
    return "".join(filter(str.isprintable, re.sub(r"\s", " ", name)))[:LONGEST_NAME]


def parse_settings(stored: Fields) -> Settings:
    """A setting that is not there keeps its default."""
    settings = Settings()
    for each in fields(Settings):
        if each.name in stored:
            value = checked(stored[each.name], type(each.default), _ALLOWED.get(each.name))
            setattr(settings, each.name, value)
    for seat in (settings.custom_one, settings.custom_two):
        checked(parse_seat(seat), Custom)
    settings.name_one, settings.name_two = map(tidy_name, (settings.name_one, settings.name_two))
    return settings
