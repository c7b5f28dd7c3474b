"""The archive's own thread, so that no lock or slow disk holds up the window.

A write goes to a waiting file and joins a backlog, which is tried again before every later
read or write. What is left of it at the end is found by the next start.
"""

import collections
import contextlib
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Any, TypeVar

from ..text import storage as say
from .database import Database, LockedError, UnavailableError
from .fields import Fields
from .trouble import Notify, report_fault
from .waiting import Entry, Kind, Waiting
from .worker import Worker

Result = TypeVar("Result")
Rows = list[tuple[Any, ...]]
PATIENCE_SECONDS = 0.15
"""How long a read waits for a slow disk. A lock ends the wait much sooner."""
_ANSWERS_KEPT = 64


class ArchiveThread:
    def __init__(self, path: Path, files: Worker, waiting: Waiting, notify: Notify) -> None:
        self.path, self._files, self._waiting, self._notify = path, files, waiting, notify
        self._database = Database(path, notify)
        self._worker = Worker("archive", path.parent, notify)
        self._backlog: collections.deque[tuple[Entry, Callable[[], None]]] = collections.deque()
        self._answers: dict[tuple[object, ...], Rows] = {}
        self._last_read: Future[None] | None = None
        self._locked: set[bool] = set()
        """Which of writing (True) and reading (False) met a lock at the last try."""

    def resume(self, left: Future[list[Entry] | None]) -> None:
        """Open the archive, and add what earlier runs left waiting."""

        def job() -> None:
            for entry in left.result() or []:
                self._backlog.append((entry, partial(self._waiting.remove, entry.path)))
            self._catch_up()
            with contextlib.suppress(UnavailableError):
                self._transact(lambda _: None, writes=False)

        self._worker.submit(job)

    def write(
        self, kind: Kind[Any], fields: Fields, on_added: Callable[[], None] | None = None
    ) -> Future[bool | None]:
        """Returns at once. The future says whether the entry got into its waiting file."""
        now, path = time.time(), self._waiting.path(kind, fields)
        filed = self._files.submit(partial(self._waiting.put, kind, fields))

        def added() -> None:
            filed.add_done_callback(lambda _: self._waiting.remove(path))
            if on_added:
                on_added()

        def job() -> None:
            self._backlog.append((Entry(kind, kind.format.parse(fields), now, path), added))
            self._catch_up()

        self._worker.submit(job)
        return filed

    def read(self, sql: str, *values: object) -> Rows:
        """The rows after every earlier write; or if they cannot be had soon, the last ones seen."""
        key = (sql, *values)

        def job() -> None:
            self._catch_up()
            with contextlib.suppress(UnavailableError):
                rows = self._transact(lambda it: it.execute(sql, values).fetchall(), writes=False)
                others = [each for each in self._answers.items() if each[0] != key]
                self._answers = dict([*others[-_ANSWERS_KEPT:], (key, rows)])
            if self._locked:
                self._notify(say.LOCKED(file=self.path.name))

        # If the last read ran out of patience and is still not done, neither will this one be.
        is_stuck = self._last_read is not None and not self._last_read.done()
        self._last_read = self._worker.submit(job)
        wait([self._last_read], 0 if is_stuck else PATIENCE_SECONDS)
        return self._answers.get(key, [])

    def flush(self) -> None:
        self._worker.submit(self._catch_up).result()

    def close(self) -> None:
        with contextlib.suppress(RuntimeError):  # It is closed already.
            self.flush()
        self._worker.close()

    def _catch_up(self) -> None:
        while self._backlog:
            entry, added = self._backlog[0]
            try:
                self._transact(partial(_add, entry), writes=True)
            except UnavailableError:
                return
            except Exception as error:
                # Its file stays for the next start, and it must not hold up the others.
                report_fault(self.path.parent, error, self._notify)
            else:
                added()
            self._backlog.popleft()

    def _transact(self, work: Callable[[Connection], Result], *, writes: bool) -> Result:
        """A lock is waited for once, and not again by every call while it lasts."""
        waits = not self._locked
        self._locked -= {writes, False}
        try:
            return self._database.transact(work, writes=writes, waits=waits)
        except LockedError:
            self._locked.add(writes)
            raise


def _add(entry: Entry, database: Connection) -> None:
    entry.kind.add(database, entry.value, entry.time)
