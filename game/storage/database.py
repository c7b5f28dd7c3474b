"""Transactions on the archive's file: opening it, migrating it, and telling damage from trouble."""

import functools
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

from ..text import storage as say
from . import schema
from .migrations import MigrationError, NewerError
from .trouble import Notify, report_failed_migration, report_not_saving, set_aside

Result = TypeVar("Result")
_LOCK_WAIT_SECONDS = 0.02
"""Long enough for another window's commit, and about a frame."""
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_LOCKED = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_PROTOCOL)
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


class UnavailableError(Exception):
    """The file cannot be used just now. Nothing in it has changed."""


class LockedError(UnavailableError):
    """Another process is using it. This alone comes without a notice, since it soon passes."""


class _DamageError(Exception):
    pass


class Database:
    """Each transaction opens the file afresh: another window may have replaced or migrated it."""

    def __init__(self, path: Path, notify: Notify) -> None:
        self.path, self._notify = path, notify
        self._migration_failed = False

    def transact(
        self, work: Callable[[sqlite3.Connection], Result], *, writes: bool, waits: bool = True
    ) -> Result:
        """A damaged file is set aside, and the work is done in a fresh one.

        Raises UnavailableError, or whatever a mistake in `work` raises. `waits` allows a moment
        for a lock to be released.
        """
        if self._migration_failed:
            raise UnavailableError
        for _ in range(2):
            try:
                return self._attempt(work, writes, _LOCK_WAIT_SECONDS if waits else 0)
            except NewerError:
                self._notify(say.NEWER(file=self.path.name))
            except MigrationError as error:
                self._migration_failed = True
                report_failed_migration(self.path, error, self._notify)
            except (OSError, sqlite3.Error, _DamageError) as error:
                if _code(error) in _LOCKED:
                    raise LockedError from error
                if isinstance(error, _DamageError) or _code(error) in _DAMAGED:
                    if set_aside(self.path, error, self._notify):
                        continue
                elif isinstance(error, OSError) or _code(error) in _UNWRITABLE:
                    report_not_saving(error, self._notify)
                else:
                    raise
            break
        raise UnavailableError

    def _attempt(
        self, work: Callable[[sqlite3.Connection], Result], writes: bool, timeout: float
    ) -> Result:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # Closing rolls back whatever was not committed.
        with closing(sqlite3.connect(self.path, timeout, isolation_level=None)) as database:
            database.text_factory = _text_or_bytes
            if _begin(database, writes) < len(schema.STEPS):
                database.rollback()
                _migrate(database)
                _begin(database, writes)
            result = work(database)
            database.commit()
            return result


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _text_or_bytes(data: bytes) -> str | bytes:
    """Text that is not UTF-8 then spoils its own row, and not the whole query."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data


def _begin(database: sqlite3.Connection, writes: bool) -> int:
    """Starts a transaction, checks that the tables suit the file's version, and gives that."""
    try:
        database.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
        version: int = database.execute("PRAGMA user_version").fetchone()[0]
        if version > len(schema.STEPS):
            raise NewerError
        columns = set(database.execute(_COLUMNS))
    except (UnicodeDecodeError, sqlite3.Error) as error:
        # These statements suit any sound file. SQLite's complaint quotes the broken schema,
        # which Python then may fail to decode.
        if isinstance(error, UnicodeDecodeError) or _code(error) == sqlite3.SQLITE_ERROR:
            raise _DamageError from error
        raise
    steps = tuple(schema.STEPS[number] for number in range(version))
    if version < 0 or not _columns_after(steps) <= columns:
        raise _DamageError(f"the tables are not those of version {version}")
    return version


@functools.cache
def _columns_after(steps: tuple[schema.Step, ...]) -> frozenset[Any]:
    with closing(sqlite3.connect(":memory:")) as database:
        for step in steps:
            step(database)
        return frozenset(database.execute(_COLUMNS))


def _migrate(database: sqlite3.Connection) -> None:
    # The version is read again under the lock, since another window may have got there first.
    version = _begin(database, writes=True)
    database.set_authorizer(_refuse_commits)
    try:
        for number in range(version, len(schema.STEPS)):
            schema.STEPS[number](database)
    except Exception as error:
        if _code(error) in _DAMAGED + _LOCKED + _UNWRITABLE:
            raise
        raise MigrationError from error
    finally:
        database.set_authorizer(None)
    database.execute(f"PRAGMA user_version = {len(schema.STEPS)}")
    database.commit()


def _refuse_commits(action: int, *_: str | None) -> int:
    return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_TRANSACTION else sqlite3.SQLITE_OK
