"""One try at a puzzle, as JSON fields."""

import itertools
import secrets
from typing import NamedTuple

from game.coach.puzzles import Puzzle
from game.storage.fields import Fields, checked, checked_id
from game.storage.migrations import Format
from game.variants.modes import variant_named

_tries = itertools.count()


class PuzzleTry(NamedTuple):
    id: str
    person: str
    mode: str
    moves: str
    solved: bool


def try_fields(person: str, puzzle: Puzzle, *, solved: bool) -> Fields:
    # The count orders files whose times are too coarse to.
    name = f"{next(_tries):06}{secrets.token_hex(8)}"
    return PuzzleTry(name, person, puzzle.variant.name, puzzle.moves, solved)._asdict()


def parse_try(stored: Fields) -> PuzzleTry:
    return PuzzleTry(
        checked(stored["id"], str),
        checked_id(stored["person"]),
        variant_named(stored["mode"]).name,
        checked(stored["moves"], str),
        checked(stored["solved"], bool),
    )


FORMAT = Format(parse_try, steps={})
