"""Positions with exactly one winning move."""

import datetime
import functools
import json
from typing import NamedTuple

from game.assets_folder import asset
from game.rules.drop import DropPosition
from game.rules.errors import FileError
from game.variants.modes import CLASSIC, read_solvable
from game.variants.variant import Variant

PUZZLES_FILE = "puzzles.json"
VERSION = 1


class Puzzle(NamedTuple):
    variant: Variant
    moves: str
    score: int

    @property
    def position(self) -> DropPosition:
        return read_solvable(self.moves, self.variant)

    @property
    def score_to_keep(self) -> int:
        """A `classic` win must come on time; in `points` any win will do."""
        return 1 if self.variant.counts_points else self.score


def encode(puzzles: list[Puzzle]) -> bytes:
    rows = ",\n".join(json.dumps(puzzle, default=str) for puzzle in puzzles)
    return f'{{"version": {VERSION}, "puzzles": [\n{rows}\n]}}\n'.encode()


@functools.cache
def bundled_puzzles(variant: Variant) -> list[Puzzle]:
    """From the easiest to the hardest."""
    path = asset(PUZZLES_FILE)
    try:
        rows = json.loads(path.read_bytes())["puzzles"]
        return [
            Puzzle(variant, moves, score) for name, moves, score in rows if name == variant.name
        ]
    except (OSError, ValueError, KeyError, TypeError):
        raise FileError("the puzzles in {path} are missing or damaged", path=path) from None


def puzzle_of_the_day(day: datetime.date) -> Puzzle:
    """The same for everyone. A stride that is prime visits every puzzle before any repeats."""
    puzzles = bundled_puzzles(CLASSIC)
    return puzzles[day.toordinal() * 7919 % len(puzzles)]
