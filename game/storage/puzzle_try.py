"""One try at a puzzle, as JSON fields."""

import datetime
import itertools
import secrets
from typing import NamedTuple

from ..coach.puzzles import Puzzle
from ..variants.modes import variant_named
from .fields import Fields, checked, checked_id
from .migrations import Format

_tries = itertools.count()


class PuzzleTry(NamedTuple):
    id: str
    person: str
    mode: str
    moves: str
    solved: bool
    clean: bool
    """Whether it was solved with no slip and no look at the answer."""
    day: str | None
    """The date, if it was that day's puzzle."""


def try_fields(
    person: str, puzzle: Puzzle, *, solved: bool, clean: bool, day: datetime.date | None
) -> Fields:
    # The count orders files whose times are too coarse to.
    name = f"{next(_tries):06}{secrets.token_hex(8)}"
    return PuzzleTry(
        name, person, *puzzle.key, solved, solved and clean, day.isoformat() if day else None
    )._asdict()


def parse_try(stored: Fields) -> PuzzleTry:
    return PuzzleTry(
        checked(stored["id"], str),
        checked_id(stored["person"]),
        variant_named(stored["mode"]).name,
        checked(stored["moves"], str),
        checked(stored["solved"], bool),
        checked(stored["clean"], bool),
        None if stored["day"] is None else datetime.date.fromisoformat(stored["day"]).isoformat(),
    )


FORMAT = Format(parse_try, steps={})
