"""games.sqlite, behind a copy in memory, so that a lock or a slow disk never holds up the window.

A change is made to the copy at once, and to the file by the next `sync`. When another window has
changed the file, `sync` takes a new copy.
"""

import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

from ..notation.moves import with_rows_turned
from ..text import storage as say
from ..text.common import reason
from .error_log import Notices
from .formats import Fields, MigrationError, NewerError, set_aside


def _create_tables(database: Connection) -> None:
    for table in (
        """games (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL, moves TEXT NOT NULL, time REAL NOT NULL,
    game TEXT NOT NULL, UNIQUE (id, moves))""",
        """records (
    mode TEXT, level TEXT, wins INTEGER DEFAULT 0, draws INTEGER DEFAULT 0,
    losses INTEGER DEFAULT 0, streak INTEGER DEFAULT 0, best_streak INTEGER DEFAULT 0,
    PRIMARY KEY (mode, level))""",
        "counted (id TEXT PRIMARY KEY)",
        "puzzles (mode TEXT, moves TEXT, solved INTEGER NOT NULL, PRIMARY KEY (mode, moves))",
    ):
        database.execute(f"CREATE TABLE IF NOT EXISTS {table}")


def _add_people(database: Connection) -> None:
    """All that was there becomes the first profile's, with a star for each level beaten."""
    for statement in (
        "ALTER TABLE records RENAME TO old_records",
        "ALTER TABLE puzzles RENAME TO old_puzzles",
        """CREATE TABLE records (
    person TEXT, mode TEXT, level TEXT, wins INTEGER DEFAULT 0, draws INTEGER DEFAULT 0,
    losses INTEGER DEFAULT 0, streak INTEGER DEFAULT 0, best_streak INTEGER DEFAULT 0,
    stars INTEGER DEFAULT 0, PRIMARY KEY (person, mode, level))""",
        """CREATE TABLE puzzles (
    person TEXT, mode TEXT, moves TEXT, solved INTEGER NOT NULL, failed INTEGER DEFAULT 0,
    PRIMARY KEY (person, mode, moves))""",
        "CREATE TABLE daily_puzzles (person TEXT, day TEXT, PRIMARY KEY (person, day))",
        "CREATE TABLE lessons (person TEXT, lesson TEXT, PRIMARY KEY (person, lesson))",
        """CREATE TABLE standings (
    person TEXT, mode TEXT, mean REAL, spread REAL, place TEXT, PRIMARY KEY (person, mode))""",
        """INSERT INTO records SELECT 'first', mode, level, wins, draws, losses, streak,
    best_streak, ifnull(wins, 0) > 0 AND level IN ('easy', 'medium', 'hard', 'perfect')
    FROM old_records""",
        "INSERT INTO puzzles SELECT 'first', mode, moves, solved, NOT solved FROM old_puzzles",
        "DROP TABLE old_records",
        "DROP TABLE old_puzzles",
    ):
        database.execute(statement)


def _add_current_games(database: Connection) -> None:
    database.execute(
        """CREATE TABLE current_games (
    number INTEGER PRIMARY KEY, person TEXT NOT NULL, id TEXT NOT NULL, moves TEXT NOT NULL,
    time REAL NOT NULL, game TEXT NOT NULL, UNIQUE (person, id, moves))"""
    )
    # The key follows the game's new names. One may be another's old one, so all are freed first.
    rows = database.execute("SELECT moves, number FROM games WHERE moves GLOB '[a-o]*'").fetchall()
    keys = [(with_rows_turned(moves), number) for moves, number in rows if isinstance(moves, str)]
    database.executemany("UPDATE games SET moves = ' ' || ? WHERE number = ?", keys)
    database.executemany("UPDATE games SET moves = ? WHERE number = ?", keys)


def _add_training(database: Connection) -> None:
    """Earlier puzzle results and ratings have no date, so they get the time 0."""
    for statement in (
        """CREATE TABLE tries (
    id TEXT PRIMARY KEY, person TEXT, time REAL, kind TEXT, moves TEXT, grade INTEGER)""",
        "CREATE TABLE ratings (person TEXT, mode TEXT, time REAL, mean REAL)",
        """INSERT INTO tries SELECT 'old' || rowid, person, 0, 'puzzle', moves,
    CASE WHEN failed THEN 1 ELSE 3 END FROM puzzles WHERE mode = 'classic' ORDER BY rowid""",
        "INSERT INTO ratings SELECT person, mode, 0, mean FROM standings WHERE mean IS NOT NULL",
    ):
        database.execute(statement)


STEPS: list[Callable[[Connection], None]] = [
    _create_tables,
    _add_people,
    _add_current_games,
    _add_training,
]
"""`STEPS[n]` turns version n into version n + 1. A released step never changes.

The steps share one transaction, so none may commit, as `executescript` does.
"""


FILE = "games.sqlite"
BUSY_SECONDS = 2.0
"""How long SQLite waits for another program's lock."""
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_UNWRITABLE = (
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
)
_COLUMNS = """
SELECT tables.name, columns.name, columns.type, columns.pk
FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns WHERE tables.type = 'table'
"""


class Change(NamedTuple):
    apply: Callable[[Connection], object]
    name: str = ""
    fields: Fields | None = None
    """With `name`, the JSON file to keep it in if the window closes before it is committed."""
    on_commit: Callable[[], None] | None = None


class _DamageError(Exception):
    pass


class Database:
    """One thread at a time may `sync`. Any thread may `read` and `write`."""

    def __init__(self, folder: Path, notices: Notices, on_write: Callable[[], None]) -> None:
        self._path, self._notices, self._on_write = folder / FILE, notices, on_write
        self._file: Connection | None = None
        self._copied_version: int | None = None
        """The file's `data_version`, which only other connections' commits change."""
        self._is_protected = False
        self._is_blocked = False
        """Whether a lock or an error is keeping changes from the file."""
        self._lock = threading.Condition()
        """Guards the copy and the pending changes. It is never held while the file is used."""
        self._copy = _connect(":memory:")
        self._pending, self._failed = list[Change](), list[Change]()
        _migrate(self._copy)

    def read(self, sql: str, *values: object) -> list[Any]:
        with self._lock:
            return self._copy.execute(sql, values).fetchall()

    def write(self, change: Change) -> None:
        with self._lock:
            self._accept(change)
        self._on_write()

    def is_writing(self, change: Change) -> bool:
        """Whether it is on its way to the file, with nothing but the disk's speed in its way."""
        with self._lock:
            return change in self._pending and not self._is_blocked

    def wait_for(self, change: Change) -> None:
        with self._lock:
            self._lock.wait_for(lambda: not self.is_writing(change))

    def sync(self) -> None:
        """Changes that cannot be committed now stay pending."""
        if self._is_protected:
            return
        try:
            try:
                self._exchange(busy_seconds=0)
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY:
                    raise
                # Only now that nobody is waiting for us do we wait for the lock.
                self._set_blocked(True)
                self._exchange(BUSY_SECONDS)
        except Exception as error:
            self._set_blocked(True)
            # This rolls back what was not committed, and lets the file be moved.
            self._disconnect()
            self._recover(error)
        else:
            self._set_blocked(False)

    def close(self) -> list[Change]:
        """Gives the changes that never reached the file."""
        self._disconnect()
        self._is_protected = True
        self._set_blocked(True)
        return self._failed + self._pending

    def _set_blocked(self, is_blocked: bool) -> None:
        with self._lock:
            self._is_blocked = is_blocked
            self._lock.notify_all()

    def _exchange(self, busy_seconds: float) -> None:
        if not self._file:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._file = _connect(self._path)
        self._file.execute(f"PRAGMA busy_timeout = {round(busy_seconds * 1000)}")
        self._refresh_copy(self._file)
        self._commit_pending(self._file)

    def _accept(self, change: Change) -> None:
        """A change that fails on the copy must not hold up the others."""
        try:
            change.apply(self._copy)
            self._pending.append(change)
        except Exception as error:
            self._failed.append(change)
            self._notices.once(say.FAULT(), error)

    def _refresh_copy(self, file: Connection) -> None:
        with file:
            file.execute("BEGIN")
            (data_version,) = file.execute("PRAGMA data_version").fetchone()
            if data_version == self._copied_version:
                return
            file.backup(copy := _connect(":memory:"))
        _check(copy)
        _migrate(copy)
        with self._lock:
            self._copy.close()
            self._copy, self._copied_version = copy, data_version
            pending, self._pending = self._pending, []
            for change in pending:
                self._accept(change)

    def _commit_pending(self, file: Connection) -> None:
        if not self._pending:
            return
        with file:
            file.execute("BEGIN IMMEDIATE")
            _migrate(file)
            with self._lock:
                batch = list(self._pending)
            for change in batch:
                change.apply(file)
        with self._lock:
            del self._pending[: len(batch)]
        for change in batch:
            if change.on_commit:
                change.on_commit()

    def _disconnect(self) -> None:
        if self._file:
            self._file.close()
        self._file = self._copied_version = None

    def _recover(self, error: Exception) -> None:
        if isinstance(error, NewerError):
            self._is_protected = True
            self._notices.once(say.NEWER(file=FILE))
        elif isinstance(error, MigrationError):
            self._is_protected = True
            self._notices.once(say.NOT_MIGRATED(file=FILE), error)
        elif isinstance(error, _DamageError) or _code(error) in _DAMAGED:
            if set_aside(self._path, error, self._notices):
                self._on_write()
        elif _code(error) == sqlite3.SQLITE_BUSY:
            self._notices.once(say.IN_USE(file=FILE))
        elif isinstance(error, OSError) or _code(error) in _UNWRITABLE:
            self._notices.once(say.NOT_SAVING(reason=reason(error)))
        else:
            self._notices.once(say.FAULT(), error)


def _connect(path: Path | str) -> Connection:
    database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    # Text that is not UTF-8 then spoils its own row, and not the whole query.
    database.text_factory = _text_or_bytes
    return database


def _text_or_bytes(data: bytes) -> str | bytes:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _version(database: Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > len(STEPS):
        raise NewerError
    return version


def _check(copy: Connection) -> None:
    """Its pages must be sound, and it must have the tables of its version."""
    try:
        version, columns = _version(copy), set(copy.execute(_COLUMNS))
        (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
    # SQLite's message quotes a broken schema, which Python may fail to decode.
    except (UnicodeDecodeError, sqlite3.Error) as error:
        raise _DamageError from error
    if verdict != "ok":
        raise _DamageError(verdict)
    with closing(_connect(":memory:")) as model:
        for step in STEPS[:version]:
            step(model)
        if version < 0 or not columns.issuperset(model.execute(_COLUMNS)):
            raise _DamageError(f"the tables are not those of version {version}")


def _migrate(database: Connection) -> None:
    """A step is always tried on the copy first, so one that fails never touches the file."""
    for number in range(_version(database), len(STEPS)):
        try:
            STEPS[number](database)
        except Exception as error:
            if _code(error) in (*_DAMAGED, *_UNWRITABLE, sqlite3.SQLITE_BUSY):
                raise
            raise MigrationError from error
        database.execute(f"PRAGMA user_version = {number + 1}")
