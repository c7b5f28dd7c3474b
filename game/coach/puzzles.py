"""Positions with exactly one winning move."""

import functools
import json
from typing import NamedTuple

from game.assets_folder import asset
from game.rules.drop import DropPosition
from game.rules.errors import FileError
from game.rules.notation.moves import read_drop_position
from game.rules.position import Mode

PUZZLES_FILE = "puzzles.json"
VERSION = 1


class Puzzle(NamedTuple):
    mode: Mode
    moves: str
    score: int

    @property
    def position(self) -> DropPosition:
        return read_drop_position(self.moves, self.mode)

    @property
    def score_to_keep(self) -> int:
        """A `classic` win must come on time; in `points` any win will do."""
        return self.score if self.mode is Mode.CLASSIC else 1


def encode(puzzles: list[Puzzle]) -> bytes:
    rows = ",\n".join(json.dumps(puzzle) for puzzle in puzzles)
    return f'{{"version": {VERSION}, "puzzles": [\n{rows}\n]}}\n'.encode()


@functools.cache
def bundled_puzzles(mode: Mode) -> list[Puzzle]:
    """From the easiest to the hardest."""
    path = asset(PUZZLES_FILE)
    try:
        rows = json.loads(path.read_bytes())["puzzles"]
        return [Puzzle(mode, moves, score) for name, moves, score in rows if name == mode]
    except (OSError, ValueError, KeyError, TypeError):
        raise FileError(f"the puzzles in {path} are missing or damaged") from None
