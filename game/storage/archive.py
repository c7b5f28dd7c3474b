"""Past games, records and puzzle progress, in SQLite so that several windows can share them."""

import contextlib
import json
import sqlite3
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from game.coach.puzzles import Puzzle
from game.session.records import counted_result
from game.session.series import Series
from game.storage import saved_game
from game.storage.documents import MALFORMED, Notify, newer_notice, not_saving_notice, set_aside

Result = TypeVar("Result")
VERSION = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL, moves TEXT NOT NULL, time REAL NOT NULL,
    game TEXT NOT NULL, UNIQUE (id, moves));
CREATE TABLE IF NOT EXISTS records (
    mode TEXT, level TEXT, wins INTEGER DEFAULT 0, draws INTEGER DEFAULT 0,
    losses INTEGER DEFAULT 0, streak INTEGER DEFAULT 0, best_streak INTEGER DEFAULT 0,
    PRIMARY KEY (mode, level));
CREATE TABLE IF NOT EXISTS counted (id TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS puzzles (
    mode TEXT, moves TEXT, solved INTEGER NOT NULL, PRIMARY KEY (mode, moves));
PRAGMA user_version = {VERSION};
COMMIT;
"""
_COUNT_RESULT = """
UPDATE records SET wins = wins + :won, draws = draws + :drew, losses = losses + :lost,
    streak = (streak + 1) * :won, best_streak = max(best_streak, (streak + 1) * :won)
WHERE mode = :mode AND level = :level
"""
PUZZLES = "puzzles"
"""The `level` under which each mode's puzzle streak is kept."""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Record(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0
    streak: int = 0
    best_streak: int = 0


class PastGame(NamedTuple):
    number: int
    time: float
    series: Series | None
    """None if the row cannot be read."""


class _Newer(Exception):
    pass


class Archive:
    """No method raises: after a failure it gives a notice, and tries again next time."""

    def __init__(self, path: Path, notify: Notify) -> None:
        self._path, self._notify = path, notify
        self._database: sqlite3.Connection | None = None
        self._query("SELECT 1")

    def close(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    def add_game(self, series: Series) -> bool:
        """Gives whether it is kept. A result counts only the first time that a game ends."""
        fields = {"version": saved_game.VERSION} | saved_game.series_fields(series)
        row = (series.id, series.match.notation, time.time(), json.dumps(fields))

        def add(database: sqlite3.Connection) -> bool:
            database.execute("INSERT OR IGNORE INTO games VALUES (NULL, ?, ?, ?, ?)", row)
            result = counted_result(series)
            if (
                result
                and database.execute("INSERT OR IGNORE INTO counted VALUES (?)", row[:1]).rowcount
            ):
                _count(database, series.match.variant.name, *result)
            return True

        return bool(self._transact(add))

    def add_puzzle_try(self, puzzle: Puzzle, *, solved: bool) -> None:
        """A slip ends the streak, and only a puzzle solved at the first try lengthens it."""

        def add(database: sqlite3.Connection) -> None:
            key = (puzzle.variant.name, puzzle.moves)
            is_new = database.execute(
                "INSERT OR IGNORE INTO puzzles VALUES (?, ?, 0)", key
            ).rowcount
            if solved:
                database.execute("UPDATE puzzles SET solved = 1 WHERE mode = ? AND moves = ?", key)
            if is_new or not solved:
                _count(database, puzzle.variant.name, PUZZLES, 1 if solved else -1)

        self._transact(add)

    def games(self, count: int, before: int | None = None) -> list[PastGame]:
        """The newest games whose number is below `before`."""
        rows = self._query(
            "SELECT number, time, game FROM games WHERE number < ? ORDER BY number DESC LIMIT ?",
            before or 1 << 62,
            count,
        )
        return [PastGame(number, when, _series_in(text)) for number, when, text in rows]

    def records(self) -> dict[tuple[str, str], Record]:
        """By mode and level."""
        rows = self._query("SELECT * FROM records")
        return {(mode, level): Record(*counts) for mode, level, *counts in rows}

    def solved_puzzles(self, mode: str) -> set[str]:
        rows = self._query("SELECT moves FROM puzzles WHERE solved AND mode = ?", mode)
        return {moves for (moves,) in rows}

    def _query(self, sql: str, *values: object) -> list[Any]:
        return self._transact(lambda database: database.execute(sql, values).fetchall()) or []

    def _transact(self, work: Callable[[sqlite3.Connection], Result]) -> Result | None:
        """A damaged file is set aside, and the work is done in a fresh one."""
        for _ in range(2):
            try:
                if not self._database:
                    self._path.parent.mkdir(parents=True, exist_ok=True)
                    self._database = _opened(self._path)
                with self._database:
                    return work(self._database)
            except _Newer:
                self._notify(newer_notice(self._path))
                break
            except (OSError, sqlite3.Error) as error:
                self.close()
                if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE:
                    self._notify(not_saving_notice(getattr(error, "strerror", error)))
                    break
                if not set_aside(self._path, error, self._notify):
                    break
        return None


def _opened(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=5, isolation_level="IMMEDIATE")
    try:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise _Newer
        if version < VERSION:
            database.executescript(_SCHEMA)
    except BaseException:
        database.close()
        raise
    return database


def _count(database: sqlite3.Connection, mode: str, level: str, result: int) -> None:
    row = {"mode": mode, "level": level}
    database.execute("INSERT OR IGNORE INTO records (mode, level) VALUES (:mode, :level)", row)
    database.execute(
        _COUNT_RESULT, row | {"won": result > 0, "drew": result == 0, "lost": result < 0}
    )


def _series_in(text: str) -> Series | None:
    with contextlib.suppress(*MALFORMED):
        return saved_game.parse_series(json.loads(text))
    return None
