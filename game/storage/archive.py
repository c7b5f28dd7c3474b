"""Past games, records and puzzle progress, in SQLite so that several windows can share them."""

import contextlib
import hashlib
import json
from collections.abc import Callable
from concurrent.futures import Future
from sqlite3 import Connection
from typing import Any, NamedTuple, TypeVar

from game.coach.puzzles import Puzzle
from game.session.records import counted_result
from game.session.series import Series
from game.storage import puzzle_try, saved_game
from game.storage.archive_thread import ArchiveThread
from game.storage.fields import MALFORMED, Fields, checked
from game.storage.migrations import MigrationError, NewerError
from game.storage.trouble import Notify
from game.storage.waiting import Kind
from game.text import storage as say

Value = TypeVar("Value")
PUZZLES = "puzzles"
"""The `level` under which each mode's puzzle streak is kept."""
NO_TIME = 86_400.0
"""Stands for a time that is no date. Not every system can show one before it, or after 2999."""
_YEAR_3000 = 32_503_680_000
_LARGEST_INTEGER = 2**63 - 1
_COUNTS = "wins, draws, losses, streak, best_streak"


class Record(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0
    streak: int = 0
    best_streak: int = 0

    def after(self, score: int) -> "Record":
        streak = self.streak + 1 if score > 0 else 0
        return Record(
            self.wins + (score > 0),
            self.draws + (score == 0),
            self.losses + (score < 0),
            streak,
            max(self.best_streak, streak),
        )


class PastGame(NamedTuple):
    number: int
    time: float
    series: Series | None
    """None if the row cannot be read."""


class Archive:
    """No method raises, or keeps the window waiting: trouble becomes a notice."""

    def __init__(self, thread: ArchiveThread, notify: Notify) -> None:
        self._thread, self._notify = thread, notify

    def add_game(
        self, series: Series, on_added: Callable[[], None] | None = None
    ) -> Future[bool | None]:
        """A result counts only the first time that a game ends."""
        return self._thread.write(GAME, saved_game.series_fields(series), on_added)

    def add_puzzle_try(self, puzzle: Puzzle, *, solved: bool) -> None:
        """A slip ends the streak, and only a puzzle solved at the first try lengthens it."""
        self._thread.write(PUZZLE_TRY, puzzle_try.try_fields(puzzle, solved=solved))

    def games(self, count: int, before: int | None = None) -> list[PastGame]:
        """The newest games whose number is below `before`."""
        return self._select(
            self._past_game,
            "SELECT number, time, game FROM games WHERE number <= ? ORDER BY number DESC LIMIT ?",
            _LARGEST_INTEGER if before is None else before - 1,
            count,
        )

    def records(self) -> dict[tuple[str, str], Record]:
        """By mode and level."""
        return dict(self._select(_keyed_record, f"SELECT mode, level, {_COUNTS} FROM records"))

    def solved_puzzles(self, mode: str) -> set[str]:
        sql = "SELECT moves FROM puzzles WHERE solved AND mode = ?"
        return set(self._select(lambda moves: checked(moves, str), sql, mode))

    def _select(self, parse: Callable[..., Value], sql: str, *values: object) -> list[Value]:
        """`parse` gets each row's columns. A row that it refuses is left out."""
        found = []
        for row in self._thread.read(sql, *values):
            try:
                found.append(parse(*row))
            except MALFORMED:
                self._notify(say.BAD_ROW(file=self._thread.path.name))
        return found

    def _past_game(self, number: int, time: object, text: Any) -> PastGame:
        """A bad game keeps its place in the list, so that the pages stay whole."""
        series = None
        try:
            series = saved_game.FORMAT.load(json.loads(text))
        except (*MALFORMED, MigrationError, NewerError):
            self._notify(say.BAD_ROW(file=self._thread.path.name))
        if isinstance(time, float) and NO_TIME < time < _YEAR_3000:
            return PastGame(number, time, series)
        return PastGame(number, NO_TIME, series)


def _record(*counts: object) -> Record:
    return Record(*(checked(count, int, range(10**15)) for count in counts))


def _keyed_record(mode: object, level: object, *counts: object) -> tuple[tuple[str, str], Record]:
    return (checked(mode, str), checked(level, str)), _record(*counts)


def _is_uncounted(database: Connection, id: str) -> bool:
    """True only the first time."""
    return database.execute("INSERT OR IGNORE INTO counted (id) VALUES (?)", (id,)).rowcount > 0


def _count(database: Connection, mode: str, level: str, score: int) -> None:
    key, where = (mode, level), "WHERE mode = ? AND level = ?"
    database.execute("INSERT OR IGNORE INTO records (mode, level) VALUES (?, ?)", key)
    record = Record()
    # A record that cannot be read starts again.
    with contextlib.suppress(*MALFORMED):
        record = _record(
            *database.execute(f"SELECT {_COUNTS} FROM records {where}", key).fetchone()
        )
    database.execute(
        f"UPDATE records SET ({_COUNTS}) = (?, ?, ?, ?, ?) {where}", (*record.after(score), *key)
    )


def _add_game(database: Connection, series: Series, time: float) -> None:
    text = json.dumps(saved_game.FORMAT.stamped(saved_game.series_fields(series)))
    database.execute(
        "INSERT OR IGNORE INTO games (id, moves, time, game) VALUES (?, ?, ?, ?)",
        (series.id, series.match.notation, time, text),
    )
    if (result := counted_result(series)) and _is_uncounted(database, series.id):
        _count(database, series.match.variant.name, *result)


def _add_puzzle_try(database: Connection, tried: puzzle_try.PuzzleTry, _time: float) -> None:
    if not _is_uncounted(database, tried.id):
        return
    key = (tried.mode, tried.moves)
    is_new = database.execute(
        "INSERT OR IGNORE INTO puzzles (mode, moves, solved) VALUES (?, ?, 0)", key
    ).rowcount
    if tried.solved:
        database.execute("UPDATE puzzles SET solved = 1 WHERE mode = ? AND moves = ?", key)
    if is_new or not tried.solved:
        _count(database, tried.mode, PUZZLES, 1 if tried.solved else -1)


def _game_name(fields: Fields) -> str:
    """Two windows can take one game different ways, so the id alone is not enough."""
    return f"{fields['id']}-{hashlib.sha256(fields['moves'].encode()).hexdigest()[:12]}"


GAME = Kind("waiting", saved_game.FORMAT, _game_name, _add_game)
PUZZLE_TRY = Kind("puzzle-try", puzzle_try.FORMAT, lambda fields: fields["id"], _add_puzzle_try)
KINDS: tuple[Kind[Any], ...] = (GAME, PUZZLE_TRY)
