"""What one person knows and should practise next, all worked out from the log of their tries."""

import datetime
import functools
import itertools
import random
from collections.abc import Collection, Iterable, Sequence
from enum import IntEnum, StrEnum
from typing import NamedTuple

import fsrs

from ..coach.course import Drill, Line, bundled_course, following
from ..coach.puzzles import EASY, HARD, MIDDLING, Puzzle, Theme, all_puzzles
from ..rules.drop import DropPosition
from ..rules.position import Move
from ..rules.rules import Rules
from .progress import Rating

Practice = Puzzle | Line | Drill
NEW_IN_A_LINE = 4
# A puzzle takes about half a minute, and a line or a drill twice that.
_PUZZLES_IN_A_MIX, _MOST_DUE_IN_A_MIX, _MOST_MISTAKES_IN_A_MIX = 10, 3, 3
_STEPS = (datetime.timedelta(minutes=5),)
"""When a missed position comes back. After a success, FSRS counts in days."""
_SCHEDULER = fsrs.Scheduler(learning_steps=_STEPS, relearning_steps=_STEPS, enable_fuzzing=False)
_PUZZLE_RATINGS = {EASY: 750, MIDDLING: 1150, HARD: 1550}
_ONE_MOVE_RATINGS = {Theme.FOUR: 400, Theme.BLOCK: 500}
_RATING_SPREAD_IN_A_MIX = 150


class Kind(StrEnum):
    OPENING = "opening"
    DRILL = "drill"
    PUZZLE = "puzzle"


class Grade(IntEnum):
    """The numbers are those of FSRS."""

    MISSED = 1
    """A slip, or the move was shown."""
    OTHER_WIN = 2
    """A winning move that is not the repertoire's."""
    RIGHT = 3


class Try(NamedTuple):
    time: float
    kind: Kind
    moves: str
    """To a position of `classic`, or to a puzzle of five in a row."""
    grade: Grade


def puzzle_rating(puzzle: Puzzle) -> int:
    return _ONE_MOVE_RATINGS.get(puzzle.theme, _PUZZLE_RATINGS[puzzle.difficulty])


@functools.cache
def _rated_puzzles() -> dict[str, Puzzle]:
    return {each.moves: each for each in all_puzzles() if not each.variant.rules.counts_points}


class Training:
    """An opening or a drill goes by its `moves`. No two have the same."""

    def __init__(self, tries: Iterable[Try]) -> None:
        self.rating = Rating()
        self.ratings: list[tuple[float, float]] = []
        """The time and the puzzle rating, after each first try at a bundled puzzle."""
        self.learnt: dict[str, bool] = {}
        """For each opening and drill that has been met, whether its last try went well."""
        self._cards: dict[str, fsrs.Card] = {}
        self._rated: set[str] = set()
        for each in tries:
            self.add(each)

    def add(self, tried: Try) -> bool:
        """Gives whether it counts. A puzzle's second try does not, nor does an early success."""
        moves, is_passed = tried.moves, tried.grade is not Grade.MISSED
        if tried.kind is Kind.PUZZLE:
            if moves in self._rated or moves not in _rated_puzzles():
                return False
            self._rated.add(moves)
            opponent = puzzle_rating(_rated_puzzles()[moves])
            self.rating = self.rating.after(opponent, 1 if is_passed else -1)
            self.ratings.append((tried.time, self.rating.mean))
        elif is_passed and self.learnt.get(moves) and not self.is_due(moves, tried.time):
            return False
        else:
            card = self._cards.get(moves) or fsrs.Card(card_id=0)
            when = datetime.datetime.fromtimestamp(tried.time, datetime.UTC)
            self._cards[moves], _ = _SCHEDULER.review_card(card, fsrs.Rating(tried.grade), when)
            self.learnt[moves] = is_passed
        return True

    def is_due(self, moves: str, now: float) -> bool:
        return moves in self._cards and self._cards[moves].due.timestamp() <= now

    def due(self, now: float) -> list[str]:
        course = bundled_course()
        return [
            each
            for stage in (course.openings, *course.stages)
            for each in stage
            if self.is_due(each, now)
        ]

    def count_learnt(self, stage: Iterable[str]) -> int:
        return sum(self.learnt.get(each, False) for each in stage)

    def line(self, now: float, rng: random.Random, covered: Collection[str] = ()) -> Line:
        """Through the most that is due or was missed, and then the earliest that is new.

        It stops short of one new position too many. `covered` is being practised already.
        """
        course, worth = bundled_course(), dict[str, float]()

        def own_worth(moves: str) -> float:
            if moves not in self.learnt:
                return 0.5 ** len(moves)
            is_wanted = self.is_due(moves, now) or not self.learnt[moves]
            return (is_wanted and moves not in covered) + rng.random() * 1e-9

        for moves in reversed(course.openings):
            onward = (worth[each] for each in following()[moves])
            worth[moves] = own_worth(moves) + max(onward, default=0)
        # A line is learnt one way round, and only then met in the mirror.
        step = rng.choice((1, -1)) if self.learnt and all(self.learnt.values()) else 1
        position, line, new = DropPosition(), list[Move](), 0
        while opening := course.opening_at(position):
            new += opening.moves not in self.learnt
            after = position.play(opening.move)
            options = {
                reply: worth[each.moves]
                for reply in opening.replies[::step]
                if (each := course.opening_at(after.play(reply)))
            }
            line.append(opening.move)
            if new == NEW_IN_A_LINE or not options:
                break
            line.append(max(options, key=options.__getitem__))
            position = after.play(line[-1])
        return Line(tuple(line))

    def drills(self, stage: int, now: float) -> list[Practice]:
        """Those that are still to do come first."""
        todo = sorted(
            bundled_course().stages[stage],
            key=lambda each: self.learnt.get(each, False) and not self.is_due(each, now),
        )
        return list(map(Drill, todo))

    def mix(
        self, now: float, rng: random.Random, games: Sequence[Rules] = (Rules.CLASSIC,)
    ) -> list[Practice]:
        """About five minutes: what is due, and then fresh puzzles near the puzzle rating.

        Puzzles have discs or stones as `games` do, in turn. Renju comes only if it is among them.
        """
        due, covered = self.due(now), set[str]()
        drills = [Drill(each) for each in due if each not in following()]
        reviews: list[Practice] = [*drills[:1]]
        while len(reviews) < _MOST_DUE_IN_A_MIX:
            line = self.line(now, rng, covered)
            met = {each.moves for each in line.openings}
            if not met.intersection(due) - covered:
                break
            reviews.append(line)
            covered |= met
        reviews += drills[1:][: _MOST_DUE_IN_A_MIX - len(reviews)]
        rules = {"freestyle", *(each.rule for each in games)}
        pool = [each for each in _rated_puzzles().values() if each.variant.rules.rule in rules]
        gravity = itertools.cycle(dict.fromkeys(each.gravity for each in games))
        rng.shuffle(pool)
        puzzles: list[Puzzle] = []
        for _ in range(_PUZZLES_IN_A_MIX - 2 * len(reviews)):
            aim = rng.gauss(self.rating.mean, _RATING_SPREAD_IN_A_MIX)
            pool.sort(key=lambda each: (each.moves in self._rated, abs(puzzle_rating(each) - aim)))
            # Of the nearest, one of another theme than the last, so that it cannot be guessed.
            last = puzzles[-1].theme if puzzles else None
            falls = next(gravity)
            fitting = (each for each in pool if each.variant.rules.gravity == falls)
            puzzles.append(next(each for each in fitting if each.theme is not last))
            pool.remove(puzzles[-1])
            rng.shuffle(pool)
        return [*reviews, *puzzles]


def with_mistakes(mix: list[Practice], begun: int, mistakes: list[Puzzle]) -> list[Practice]:
    """One's own mistakes take the place of the last puzzles, of those after the first `begun`."""
    free = [n for n in range(begun, len(mix)) if isinstance(mix[n], Puzzle)]
    fresh = [each for each in mistakes if each not in mix]
    placed = dict(zip(free[-_MOST_MISTAKES_IN_A_MIX:], fresh, strict=False))
    return [placed.get(n, each) for n, each in enumerate(mix)]
