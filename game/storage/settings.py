"""What the player has chosen, remembered between runs."""

import contextlib
import json
import re
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from ..players.custom import Custom
from ..players.seats import parse_seat
from ..rules.errors import UnsupportedError
from ..session.match import Opening
from ..session.profiles import FIRST_PROFILE, MOST_PROFILES, PICTURES, SECOND_PROFILE, Profile
from ..session.records import CUSTOM
from ..session.series import Options, Start
from ..text import languages
from ..text import storage as say
from ..variants.modes import CLASSIC, variant_named
from ..variants.variant import Variant
from .error_log import Notices
from .formats import MALFORMED, Fields, Format, JsonFile, checked, checked_id, write_json
from .old_five import renewed_settings

FILE = "settings.json"
_LOCK_FILE, _LOCK_SECONDS = ".saving.lock", 1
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
    move_numbers: bool = False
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
    opening: str = Opening.FREE.value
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

    def opening_in(self, variant: Variant) -> Opening:
        return Opening.FREE if variant.rules.gravity else Opening(self.opening)

    def options(self, variant: Variant, people: tuple[str | None, str | None]) -> Options:
        start = Start(self.me.start) if variant.is_standard else Start.EMPTY
        first, second = (self.everybody.get(each or "", Profile()) for each in people)
        return Options(start, (first.danger_warning, second.danger_warning), self.me.quick_fire)

    def to_fields(self) -> Fields:
        return asdict(self)


_ALLOWED = {
    "language": (languages.AUTOMATIC, *languages.codes()),
    "volume": range(101),
    "width": range(1, 32768),
    "height": range(1, 32768),
    "starter": STARTERS,
    "opening": tuple(Opening),
}


def tidy_name(name: str) -> str:
    return "".join(filter(str.isprintable, re.sub(r"\s", " ", name)))[:LONGEST_NAME]


def _parse_setting(key: str, stored: object, default: Any) -> Any:
    value = checked(stored, type(default), _ALLOWED.get(key))
    if key == "mode":
        return variant_named(value).name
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


def _renew_five(old: Fields) -> Fields:
    opening = Opening.TAKE_OVER if old.get("take_over") is True else Opening.FREE
    return renewed_settings(old) | {"opening": opening.value}


FORMAT = Format(parse_settings, steps={1: _names_become_profiles, 2: _renew_five})


class SettingsFile:
    """The last window to save wins, but keeps the profiles that the others added or changed."""

    def __init__(self, folder: Path, notices: Notices) -> None:
        self._file, self._notices = JsonFile(folder / FILE, FORMAT, notices), notices
        self.loaded, unusable = self._file.read() or (Settings(), [])
        if unusable:
            notices.once(say.SETTINGS_RESET(len(unusable), file=FILE, keys=", ".join(unusable)))
        self._wanted = self._written = replace(self.loaded)

    def save(self, settings: Settings) -> None:
        """Only takes a copy, for `sync` to write."""
        self._wanted = replace(settings)

    def sync(self) -> None:
        if (wanted := self._wanted) is self._written:
            return
        # Slow to import, and not needed before the menu shows.
        from filelock import FileLock

        with contextlib.ExitStack() as stack:
            # A lock that cannot be had does not stop the save, which would lose more.
            with contextlib.suppress(OSError, NotImplementedError):
                self._file.path.parent.mkdir(parents=True, exist_ok=True)
                stack.enter_context(FileLock(self._file.path.with_name(_LOCK_FILE), _LOCK_SECONDS))
            on_disk, _ = self._file.read() or (self._written, [])
            before = self._written.everybody
            changed = {each.id: each for each in wanted.people if each != before.get(each.id)}
            merged = replace(wanted, people=list((before | on_disk.everybody | changed).values()))
            fields = FORMAT.stamped(merged.to_fields())
            if not self._file.is_protected and write_json(self._file.path, fields, self._notices):
                self._written = wanted
