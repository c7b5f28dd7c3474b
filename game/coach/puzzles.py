"""Positions to win or to save, and the set of them that comes with the game."""

import datetime
import functools
import json
from collections.abc import Collection
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from ..bootstrap import asset
from ..engine.control import Control
from ..engine.scores import moves_to_win
from ..rules.drop import DropPosition
from ..rules.errors import FileError
from ..rules.position import Move, Position, urgent_moves
from ..rules.rules import Rules
from ..variants.modes import CLASSIC, read_solvable, variant_named
from ..variants.variant import Variant
from .tasks import Task, loses_at_once, moves_keeping, score_to_survive

# With more, waiting moves are too many to try, and for a person to count.
_MOST_EMPTIES_FOR_ZUGZWANG = 18


class Theme(StrEnum):
    """In the order to learn them."""

    FOUR = "four"
    """A four can be made now."""
    BLOCK = "block"
    """The other side's four must be blocked now."""
    DOUBLE = "double"
    """The answer threatens fours in two columns."""
    STACKED = "stacked"
    """The answer threatens a four, and another in the cell above."""
    UNDER = "under"
    """A save, where at least half of the wrong moves land under the other side's threat."""
    FORCING = "forcing"
    """A win in three or more, in which every move threatens a four."""
    SAVE = "save"
    """Any other save."""
    ZUGZWANG = "zugzwang"
    """A win that never threatens a four: the other side has to play under it."""
    QUIET = "quiet"
    """Any other win: it takes a move that threatens nothing."""
    POINTS = "points"
    FOUR_THREE = "four-three"
    """In five in a row, as are the rest: a win in three, which begins with a four-three."""
    FOURS = "fours"
    """A longer win by fours."""
    THREATS = "threats"
    """A win that takes threes as well."""
    RENJU = "renju"
    """Any win under Renju's rule."""


STONE_THEMES = (Theme.FOUR_THREE, Theme.FOURS, Theme.THREATS, Theme.RENJU)


def theme_of(position: DropPosition, score: int, right: Collection[Move]) -> Theme:
    """`right` holds the moves that keep `score`. A win's score must be exact."""
    if position.rules.counts_points:
        return Theme.POINTS
    if score <= 0:
        if position.completing_moves(position.turn.other):
            return Theme.BLOCK
        wrong = [move for move in position.legal_moves() if move not in right]
        under = sum(loses_at_once(position, move) for move in wrong)
        return Theme.UNDER if 2 * under >= len(wrong) else Theme.SAVE
    length = moves_to_win(position, score)
    if length == 1:
        return Theme.FOUR
    afters = [position.play(move) for move in right]
    if forced := [after for after in afters if _is_forced_to_lose(after, length - 1)]:
        if length > 2:
            return Theme.FORCING
        is_double = any(len(after.completing_moves(position.turn)) > 1 for after in forced)
        return Theme.DOUBLE if is_double else Theme.STACKED
    if position.empties <= _MOST_EMPTIES_FOR_ZUGZWANG and any(
        _runs_out_of_moves(after, length - 1) for after in afters
    ):
        return Theme.ZUGZWANG
    return Theme.QUIET


def _is_forced_to_lose(position: DropPosition, moves: int) -> bool:
    """Whether the mover must block now and after each of the other's moves, and loses in time."""
    blocks = position.completing_moves(position.turn.other)
    if not blocks or position.completing_moves(position.turn):
        return False
    after = position.play(blocks[0])
    return bool(after.completing_moves(after.turn)) or (
        moves > 1
        and any(_is_forced_to_lose(after.play(move), moves - 1) for move in after.legal_moves())
    )


@functools.lru_cache(maxsize=20_000)
def _runs_out_of_moves(position: DropPosition, moves: int) -> bool:
    """Whether the mover, though never threatened, must play under a four in time."""
    if not position.empty or urgent_moves(position):
        return False
    for after in map(position.play, position.legal_moves()):
        if after.completing_moves(after.turn):
            continue
        replies = urgent_moves(after) or after.legal_moves()
        if moves == 1 or not any(_runs_out_of_moves(after.play(m), moves - 1) for m in replies):
            return False
    return True


PUZZLES_FILE = "puzzles.json"
VERSION = 2
EASY, MIDDLING, HARD = 1, 2, 3
# A `points` game is decided long before the board is full.
_MOVES_FOR_POINTS = 3
LONGEST_WIN_TO_PLAY_OUT = 9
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
    """A win's score, a bound in five. For a save 0, or less if stopping a quick loss will do."""
    theme: Theme
    difficulty: int
    has_one_answer: bool = True

    @property
    def key(self) -> PuzzleKey:
        return self.variant.name, self.moves

    @property
    def position(self) -> Position:
        return self.variant.read_position(self.moves)

    @property
    def goal(self) -> Goal:
        return Goal.WIN if self.score > 0 else Goal.SAVE

    @property
    def is_far_off(self) -> bool:
        """Whether its win is too long to play out, so that any move that keeps it will do."""
        is_race = self.goal is Goal.WIN and not self.variant.rules.counts_points
        return is_race and moves_to_win(self.position, self.score) > LONGEST_WIN_TO_PLAY_OUT

    @property
    def task(self) -> Task:
        """A `classic` win must come on time; in `points` and `five` any win will do."""
        if not self.variant.rules.gravity:
            return Task(1)
        if self.goal is Goal.SAVE:
            return Task(self.score, moves=1)
        if self.variant.rules.counts_points:
            return Task(1, moves=_MOVES_FOR_POINTS)
        return Task(1, moves=1) if self.is_far_off else Task(self.score)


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
    """Theme by theme. Where discs fall, each has exactly one right first move."""
    path = asset(PUZZLES_FILE)
    try:
        return [
            Puzzle(
                variant_named(mode),
                moves,
                score,
                Theme(theme),
                difficulty,
                theme not in STONE_THEMES,
            )
            for mode, moves, score, theme, difficulty in json.loads(path.read_bytes())["puzzles"]
        ]
    except (OSError, ValueError, KeyError, TypeError):
        raise FileError("the puzzles in {path} are missing or damaged", path=path) from None


def bundled_puzzles(variant: Variant) -> list[Puzzle]:
    return [each for each in all_puzzles() if each.variant is variant]


def themes_of(rules: Rules) -> list[Theme]:
    """Those with discs or those with stones, whichever the game has."""
    return [each for each in Theme if (each in STONE_THEMES) != rules.gravity]


def puzzles_in(theme: Theme) -> list[Puzzle]:
    """From the easiest to the hardest."""
    return [each for each in all_puzzles() if each.theme is theme]


def puzzle_of_the_day(day: datetime.date) -> Puzzle:
    """The same for everyone. A stride that is prime visits every puzzle before any repeats."""
    puzzles = [each for each in bundled_puzzles(CLASSIC) if each.difficulty == MIDDLING]
    return puzzles[day.toordinal() * 7919 % len(puzzles)]
