"""What the player has chosen, remembered between runs."""

import re
from dataclasses import asdict, dataclass
from typing import Any

from game.players.custom import Custom
from game.players.seats import parse_seat
from game.session.records import CUSTOM
from game.storage.fields import MALFORMED, Fields, checked
from game.storage.migrations import Format
from game.variants.modes import CLASSIC, VARIANTS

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


def _parse_setting(key: str, stored: object, default: Any) -> Any:
    value = checked(stored, type(default), _ALLOWED.get(key))
    if key in ("custom_one", "custom_two"):
        checked(parse_seat(value), Custom)
    return tidy_name(value) if key in ("name_one", "name_two") else value


def parse_settings(stored: Fields) -> tuple[Settings, list[str]]:
    """A setting that is missing or unusable keeps its default. Also gives the unusable keys."""
    values, unusable = Settings().to_fields(), []
    for key, default in values.items():
        try:
            values[key] = _parse_setting(key, stored.get(key, default), default)
        except MALFORMED:
            unusable.append(key)
    return Settings(**values), unusable


FORMAT = Format(parse_settings, steps={})
