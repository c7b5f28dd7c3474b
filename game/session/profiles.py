"""The people who share this computer."""

import secrets
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from .series import Start

PICTURES = ("cat", "panda", "lion", "koala", "pig", "monkey", "alien", "unicorn")
MOST_PROFILES = 12
FIRST_PROFILE = "first"
"""It is there from the start, so that nobody has to make a profile before playing."""
SECOND_PROFILE = "second"
"""The friend, in data from before there were profiles."""


@dataclass(frozen=True)
class Profile:
    id: str = FIRST_PROFILE
    name: str = ""
    picture: str = PICTURES[0]
    removed: bool = False
    """A removed profile stays, so that its past games keep their name."""
    start: str = Start.EMPTY.value
    danger_warning: bool = False
    quick_fire: bool = False


def new_profile(others: Collection[Profile], name: str = "") -> Profile:
    """With the picture that the others use least."""
    used = Counter(each.picture for each in others)
    return Profile(secrets.token_hex(6), name, min(PICTURES, key=used.__getitem__))


def profile_named(profiles: Iterable[Profile], name: str) -> Profile | None:
    wanted = name.strip().casefold()
    return next(
        (each for each in profiles if wanted and each.name.strip().casefold() == wanted), None
    )
