"""Past games, records, puzzles and lessons, as the window reads and adds to them."""

import datetime
import json
import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from ..coach.puzzles import Puzzle, PuzzleKey
from ..players.perfect import PERFECT
from ..rules.position import Outcome, Side, is_opening
from ..rules.rules import Rules
from ..session.progress import Progress, Rating
from ..session.records import Record, Star
from ..session.series import Series
from ..session.training import Try
from ..text import storage as say
from . import changes
from .changes import AGAINST_PEOPLE, COUNTS, PuzzleTry, parse_rating, parse_record, stored_game
from .database import FILE, Database
from .error_log import Notices
from .formats import MALFORMED, checked

Value = TypeVar("Value")
NO_TIME = 86_400.0
"""Stands for a time that is no date. Not every system can show one before it, or after 2999."""
_LARGEST_INTEGER = 2**63 - 1


class PastGame(NamedTuple):
    number: int
    time: float
    series: Series | None
    """None if the row cannot be read."""


class Archive:
    """No method raises or waits for the disk. Trouble becomes a notice."""

    def __init__(self, database: Database, notices: Notices) -> None:
        self._database, self._notices = database, notices
        self.clock: Callable[[], float] = time.time

    def add_game(self, series: Series) -> None:
        """A result counts only the first time that a game ends."""
        self._database.write(changes.past_game(series, self.clock()))

    def add_puzzle_try(
        self,
        person: str,
        puzzle: Puzzle,
        *,
        solved: bool,
        clean: bool = True,
        day: datetime.date | None = None,
    ) -> None:
        """A slip ends the streak, and only a puzzle solved at the first try lengthens it.

        A puzzle stays failed until it is solved in a `clean` attempt. `day` is for the daily one.
        """
        date = day.isoformat() if day else None
        tried = PuzzleTry(changes.new_id(), person, *puzzle.key, solved, solved and clean, date)
        self._database.write(changes.puzzle_try(tried))

    def add_try(self, person: str, tried: Try) -> None:
        self._database.write(changes.logged_try(changes.new_id(), person, tried))

    def tries(self, person: str) -> list[Try]:
        """Oldest first."""
        sql = "SELECT time, kind, moves, grade FROM tries WHERE person = ? ORDER BY time, rowid"
        return self._select(changes.parse_logged, sql, person)

    def ratings(self, person: str, mode: str) -> list[tuple[float, float]]:
        """The time and the rating after each rated game, oldest first."""
        sql = "SELECT time, mean FROM ratings WHERE person = ? AND mode = ? ORDER BY time, rowid"
        return self._select(_rating_row, sql, person, mode)

    def finish_lesson(self, person: str, lesson_id: str) -> None:
        self._database.write(changes.finished_lesson(person, lesson_id))

    def current_game(self, person: str) -> Series | None:
        """The newest of their games in progress that can be read."""
        sql = "SELECT number, time, game FROM current_games WHERE person = ? ORDER BY number DESC"
        games = self._select(self._past_game, sql, person)
        return next((each.series for each in games if each.series), None)

    def games(self, count: int, before: int | None = None) -> list[PastGame]:
        """The newest games whose number is below `before`."""
        return self._select(
            self._past_game,
            "SELECT number, time, game FROM games WHERE number <= ? ORDER BY number DESC LIMIT ?",
            _LARGEST_INTEGER if before is None else before - 1,
            count,
        )

    def recent_games(self, person: str, count: int = 30) -> list[Series]:
        """The newest that this person played in."""
        # Games from before there were profiles name nobody until they are read.
        sql = """SELECT number, time, game FROM games
            WHERE instr(game, ?) OR NOT instr(game, '"people"') ORDER BY number DESC LIMIT ?"""
        games = self._select(self._past_game, sql, json.dumps(person), count)
        return [each.series for each in games if each.series and person in each.series.people]

    def has_beaten_perfect(self, person: str) -> bool:
        """In `classic`, from the empty board and with no help, which takes 41 moves."""
        sql = """SELECT number, time, game FROM games
            WHERE length(moves) = 41 AND instr(game, '"perfect"')"""
        return any(
            each.match.rules == Rules.CLASSIC
            and each.person(Side.FIRST) == person
            and each.match.seats[Side.SECOND] == PERFECT
            and each.match.outcome == Outcome(Side.FIRST)
            and is_opening(each.match.start)
            and not (each.given or each.had_help)
            for _, _, each in self._select(self._past_game, sql)
            if each
        )

    def progress(self, person: str) -> Progress:
        sql = f"SELECT mode, level, stars, {COUNTS} FROM records WHERE person = ?"
        rows = self._select(_record_row, sql, person)
        sql = "SELECT mode, mean, spread, place FROM standings WHERE person = ?"
        standings = self._select(_standing_row, sql, person)
        return Progress(
            {key: record for key, _, record in rows},
            {key: stars for key, stars, _ in rows},
            {mode: rating for mode, rating, _ in standings if rating},
            {mode: place for mode, _, place in standings if place},
        )

    def head_to_head(self, person: str, other: str) -> Record:
        return self.progress(person).records.get((AGAINST_PEOPLE, other), Record())

    def puzzle_history(self, person: str) -> tuple[set[PuzzleKey], set[PuzzleKey]]:
        """The puzzles that were ever solved, and those failed and not since solved cleanly."""
        sql = "SELECT mode, moves FROM puzzles WHERE {} AND person = ?"
        return (
            set(self._select(_puzzle_key, sql.format("solved"), person)),
            set(self._select(_puzzle_key, sql.format("failed"), person)),
        )

    def daily_streak(self, person: str, today: datetime.date) -> tuple[int, bool]:
        """The days in a row, and whether today is one. A streak lasts until a day is missed."""
        sql = "SELECT day FROM daily_puzzles WHERE person = ?"
        days = {day.toordinal() for day in self._select(datetime.date.fromisoformat, sql, person)}
        has_today = today.toordinal() in days
        last, streak = today.toordinal() - (not has_today), 0
        while last - streak in days:
            streak += 1
        return streak, has_today

    def finished_lessons(self, person: str) -> set[str]:
        sql = "SELECT lesson FROM lessons WHERE person = ?"
        return set(self._select(lambda lesson: checked(lesson, str), sql, person))

    def _select(self, parse: Callable[..., Value], sql: str, *values: object) -> list[Value]:
        """`parse` gets each row's columns. A row that it refuses is left out."""
        found = []
        for row in self._database.read(sql, *values):
            try:
                found.append(parse(*row))
            except MALFORMED:
                self._notices.once(say.BAD_ROW(file=FILE))
        return found

    def _past_game(self, number: int, time: object, text: object) -> PastGame:
        """A bad game keeps its place in the list, so that the pages stay whole."""
        if not (series := stored_game(text)):
            self._notices.once(say.BAD_ROW(file=FILE))
        if isinstance(time, float) and NO_TIME < time < changes.YEAR_3000:
            return PastGame(number, time, series)
        return PastGame(number, NO_TIME, series)


def _puzzle_key(mode: object, moves: object) -> PuzzleKey:
    return checked(mode, str), checked(moves, str)


def _rating_row(time: object, mean: object) -> tuple[float, float]:
    return changes.parse_time(time), parse_rating(mean, spread=1.0).mean


def _record_row(
    mode: object, level: object, stars: object, *counts: object
) -> tuple[tuple[str, str], Star, Record]:
    return (
        (checked(mode, str), checked(level, str)),
        Star(checked(stars, int, range(8))),
        parse_record(*counts),
    )


def _standing_row(
    mode: object, mean: object, spread: object, place: object
) -> tuple[str, Rating | None, str]:
    return (
        checked(mode, str),
        None if mean is None else parse_rating(mean, spread),
        checked(place or "", str),
    )
