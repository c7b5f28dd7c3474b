"""What the player has chosen, remembered between runs."""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ..players.custom import Custom
from ..players.seats import parse_seat
from ..rules.errors import UnsupportedError
from ..session.profiles import FIRST_PROFILE, MOST_PROFILES, PICTURES, SECOND_PROFILE, Profile
from ..session.records import CUSTOM
from ..session.series import Options
from ..session.starts import Start
from ..text import languages
from ..variants.modes import CLASSIC, VARIANTS
from ..variants.variant import Variant
from .fields import MALFORMED, Fields, checked, checked_id
from .migrations import Format

FILE = "settings.json"
LONGEST_NAME = 40
STARTERS = ("one", "two", "alternate")


@dataclass
class Settings:
    """Player one is the human in a game against the computer."""

    language: str = languages.AUTOMATIC
    volume: int = 70
    muted: bool = False
    fullscreen: bool = False
    reduced_motion: bool = False
    high_contrast: bool = False
    remarks: bool = True
    width: int = 1280
    height: int = 800
    maximised: bool = False
    mode: str = CLASSIC.name
    watched_one: str = "medium"
    watched_two: str = "hard"
    custom_one: str = "depth=4"
    custom_two: str = "depth=6"
    starter: str = "one"
    one_is_red: bool = False
    take_over: bool = False
    people: list[Profile] = field(default_factory=lambda: [Profile()])
    player: str = FIRST_PROFILE
    """The profile of whoever is playing."""
    friend: str = ""
    """The profile that last sat opposite."""

    @property
    def everybody(self) -> dict[str, Profile]:
        return {each.id: each for each in self.people}

    @property
    def profiles(self) -> list[Profile]:
        """Those that are not removed. There is always one."""
        return [each for each in self.people if not each.removed] or [Profile()]

    @property
    def me(self) -> Profile:
        return next((each for each in self.profiles if each.id == self.player), self.profiles[0])

    def keep(self, profile: Profile) -> Profile:
        """Add it, or replace the one with its id."""
        if profile.id not in self.everybody and len(self.profiles) >= MOST_PROFILES:
            raise UnsupportedError(
                "there is room for {most} players; remove one first", most=MOST_PROFILES
            )
        self.people = list((self.everybody | {profile.id: profile}).values())
        return profile

    def options(self, variant: Variant) -> Options:
        start = Start(self.me.start) if variant.has_proofs else Start.EMPTY
        return Options(start, self.me.danger_warning, self.me.quick_fire)

    def to_fields(self) -> Fields:
        return asdict(self)


_ALLOWED = {
    "language": (languages.AUTOMATIC, *languages.codes()),
    "volume": range(101),
    "width": range(1, 32768),
    "height": range(1, 32768),
    "mode": tuple(VARIANTS),
    "starter": STARTERS,
}


def tidy_name(name: str) -> str:
    return "".join(filter(str.isprintable, re.sub(r"\s", " ", name)))[:LONGEST_NAME]


def _parse_setting(key: str, stored: object, default: Any) -> Any:
    value = checked(stored, type(default), _ALLOWED.get(key))
    if key in ("custom_one", "custom_two"):
        checked(parse_seat(value), Custom)
    if key in ("watched_one", "watched_two") and value != CUSTOM:
        return str(parse_seat(value))
    return value


def _parse_people(stored: Any, unusable: list[str]) -> list[Profile]:
    """One bad profile costs only itself."""
    people = {}
    for number, fields in enumerate(checked(stored, list), 1):
        try:
            picture = fields.get("picture")
            people[fields["id"]] = Profile(
                checked_id(fields["id"]),
                tidy_name(checked(fields.get("name", ""), str)),
                picture if picture in PICTURES else PICTURES[0],
                checked(fields.get("removed", False), bool),
                checked(fields.get("start", Start.EMPTY.value), str, tuple(Start)),
                checked(fields.get("danger_warning", False), bool),
                checked(fields.get("quick_fire", False), bool),
            )
        except MALFORMED:
            unusable.append(f"people {number}")
    return list(people.values()) or [Profile()]


def parse_settings(stored: Fields) -> tuple[Settings, list[str]]:
    """A setting that is missing or unusable keeps its default. Also gives the unusable keys."""
    values, unusable = Settings().to_fields(), list[str]()
    for key, default in values.items():
        try:
            value = stored.get(key, default)
            values[key] = (
                _parse_people(value, unusable)
                if key == "people"
                else _parse_setting(key, value, default)
            )
        except MALFORMED:
            values[key] = getattr(Settings(), key)
            unusable.append(key)
    return Settings(**values), unusable


def stored_language(folder: Path) -> str:
    """A look ahead, so that even the notices about reading the settings are in that language."""
    try:
        stored = json.loads((folder / FILE).read_bytes())["language"]
        return checked(stored, str, _ALLOWED["language"])
    except (OSError, *MALFORMED):
        return languages.AUTOMATIC


def _names_become_profiles(old: Fields) -> Fields:
    people = [{"id": FIRST_PROFILE, "name": old.get("name_one", ""), "picture": PICTURES[0]}]
    if not old.get("name_two"):
        return old | {"people": people}
    people.append({"id": SECOND_PROFILE, "name": old["name_two"], "picture": PICTURES[1]})
    return old | {"people": people, "friend": SECOND_PROFILE}


def with_other_windows_people(ours: Fields, loaded: Settings, on_disk: Settings) -> Fields:
    """Another window's new or changed profiles stay, unless this one has changed them too."""
    before = {each.id: asdict(each) for each in loaded.people}
    changed = {each["id"]: each for each in ours["people"] if each != before.get(each["id"])}
    people = before | {each.id: asdict(each) for each in on_disk.people} | changed
    return ours | {"people": list(people.values())}


FORMAT = Format(parse_settings, steps={1: _names_become_profiles})
