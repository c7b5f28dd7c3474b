"""Positions to win or to save, and the set of them that comes with the game."""

import datetime
import functools
import json
from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

from ..assets_folder import asset
from ..engine.control import Control
from ..engine.scores import moves_to_win
from ..rules.drop import DropPosition
from ..rules.errors import FileError
from ..rules.position import Move
from ..variants.modes import CLASSIC, VARIANTS, read_solvable
from ..variants.variant import Variant
from .tasks import Task, moves_keeping, score_to_survive
from .themes import Theme, theme_of

PUZZLES_FILE = "puzzles.json"
VERSION = 2
EASY, MIDDLING, HARD = 1, 2, 3
# A `points` game is decided long before the board is full.
_MOVES_FOR_POINTS = 3
_MOST_DISCS_ON_A_CLEAR_BOARD = 16

PuzzleKey = tuple[str, str]
"""The mode and the moves, under which progress is stored."""


class Goal(Enum):
    WIN = auto()
    SAVE = auto()


class Puzzle(NamedTuple):
    variant: Variant
    moves: str
    score: int
    """A win's exact score. For a save 0, or less if it is enough to stop a quick loss."""
    theme: Theme
    difficulty: int
    has_one_answer: bool = True

    @property
    def key(self) -> PuzzleKey:
        return self.variant.name, self.moves

    @property
    def position(self) -> DropPosition:
        return read_solvable(self.moves, self.variant)

    @property
    def goal(self) -> Goal:
        return Goal.WIN if self.score > 0 else Goal.SAVE

    @property
    def task(self) -> Task:
        """A `classic` win must come on time; in `points` any win will do."""
        if self.goal is Goal.SAVE:
            return Task(self.score, moves=1)
        if self.variant.rules.counts_points:
            return Task(1, moves=_MOVES_FOR_POINTS)
        return Task(self.score)


def labelled(
    variant: Variant, moves: str, score: int, right: Collection[Move], control: Control
) -> Puzzle:
    """The puzzle whose first move must be one of `right`, with its theme and difficulty."""
    position = read_solvable(moves, variant)
    theme = theme_of(position, score, right)
    difficulty = _difficulty(position, score, theme, len(right), control)
    return Puzzle(variant, moves, score, theme, difficulty, len(right) == 1)


def _difficulty(
    position: DropPosition, score: int, theme: Theme, answers: int, control: Control
) -> int:
    """By how far one must look ahead, and how much there is on the board to look at."""
    if theme in (Theme.FOUR, Theme.BLOCK):
        return EASY
    if theme in (Theme.DOUBLE, Theme.STACKED):
        return EASY if position.disc_count <= _MOST_DISCS_ON_A_CLEAR_BOARD else MIDDLING
    if theme is Theme.POINTS:
        return EASY + (position.empties > 6) + (position.empties > 10)
    if score > 0:
        length = moves_to_win(position, score)
        # Waiting moves are easier to count than threats.
        return EASY + (length > 2) + (length > (5 if theme is Theme.ZUGZWANG else 4))
    for difficulty, moves in ((EASY, 2), (MIDDLING, 4)):
        if len(moves_keeping(position, score_to_survive(position, moves), control)) <= answers:
            return difficulty
    return HARD


def effort(puzzle: Puzzle) -> tuple[int, int, int]:
    """Sorts the easiest first. A fuller board is harder to read, but in `points` nearer the end."""
    discs = len(puzzle.moves)
    if puzzle.variant.rules.counts_points:
        return puzzle.difficulty, 0, -discs
    length = moves_to_win(puzzle.position, puzzle.score) if puzzle.goal is Goal.WIN else 1
    return puzzle.difficulty, length, discs


def encode(puzzles: list[Puzzle]) -> bytes:
    rows = ",\n".join(
        json.dumps([*each.key, each.score, each.theme, each.difficulty]) for each in puzzles
    )
    return f'{{"version": {VERSION}, "puzzles": [\n{rows}\n]}}\n'.encode()


@functools.cache
def all_puzzles() -> list[Puzzle]:
    """Theme by theme. Each has exactly one right first move."""
    path = asset(PUZZLES_FILE)
    try:
        return [
            Puzzle(VARIANTS[mode], moves, score, Theme(theme), difficulty)
            for mode, moves, score, theme, difficulty in json.loads(path.read_bytes())["puzzles"]
        ]
    except (OSError, ValueError, KeyError, TypeError):
        raise FileError("the puzzles in {path} are missing or damaged", path=path) from None


def bundled_puzzles(variant: Variant) -> list[Puzzle]:
    return [each for each in all_puzzles() if each.variant is variant]


def puzzles_in(theme: Theme) -> list[Puzzle]:
    """From the easiest to the hardest."""
    return [each for each in all_puzzles() if each.theme is theme]


def puzzle_of_the_day(day: datetime.date) -> Puzzle:
    """The same for everyone. A stride that is prime visits every puzzle before any repeats."""
    puzzles = [each for each in bundled_puzzles(CLASSIC) if each.difficulty == MIDDLING]
    return puzzles[day.toordinal() * 7919 % len(puzzles)]
