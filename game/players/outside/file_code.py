"""A function in a file. Its child processes are kept between moves, and ended with ours."""

import contextlib
import os
import sys
import threading
from dataclasses import dataclass, field
from pathlib import Path

from ...engine.control import Control
from ...rules.errors import UnsupportedError, quoted
from ..forfeit import Forfeit
from .questions import Question, Reply, Role
from .worker import Worker

LEAST_LOADING_SECONDS = 20.0
_MOST_IDLE = max(8, 2 * (os.cpu_count() or 1))


@dataclass(frozen=True)
class FileCode:
    role: Role
    path: str
    """Absolute."""
    name: str = ""
    """Empty for the role's usual name."""

    def __str__(self) -> str:
        return f"{self.path}:{self.name}" if self.name else self.path

    @property
    def short_name(self) -> str:
        return Path(self.path).name + (self.name and f":{self.name}")

    def check(self) -> None:
        if not os.path.isfile(self.path):
            raise UnsupportedError("the file {file} was not found", file=quoted(self.path, 200))

    def ask(self, question: Question, seconds: float, control: Control) -> Reply:
        """Each caller at once has a process to itself."""
        control.check()
        with _pool.lock:
            reading = _pool.readings.get(self) or _Reading(self._stamp())
            _pool.readings[self] = reading
            worker = _pool.take(reading)
        worker = worker or self._start(reading, max(seconds, LEAST_LOADING_SECONDS), control)
        try:
            return worker.ask(question, seconds, control)
        finally:
            _pool.give_back(worker, reading, self)

    def reload(self, *, only_if_changed: bool = False) -> None:
        """The next question reads the file again."""
        with _pool.lock:
            reading = _pool.readings.get(self)
            if not reading or (
                only_if_changed and reading.stamp == self._stamp() and not reading.failure
            ):
                return
            del _pool.readings[self]
            stale = [worker for worker, its in _pool.idle.items() if its is reading]
            for worker in stale:
                del _pool.idle[worker]
        for worker in stale:
            _pool.end(worker)

    def _start(self, reading: "_Reading", seconds: float, control: Control) -> Worker:
        if reading.failure:
            raise Forfeit.from_words(*reading.failure.words)
        if not os.path.isfile(self.path):
            raise Forfeit("the file {file} was not found", file=quoted(self.path, 200))
        worker = Worker(self.path, self.role, self.name)
        _pool.started.add(worker)
        try:
            worker.wait_until_loaded(seconds, control)
        except Forfeit as forfeit:
            reading.failure = forfeit
            raise
        finally:
            if not worker.is_open:
                _pool.end(worker)
        return worker

    def _stamp(self) -> tuple[int, int] | None:
        with contextlib.suppress(OSError):
            status = os.stat(self.path)
            return status.st_mtime_ns, status.st_size
        return None


@dataclass(eq=False)
class _Reading:
    """A file from one reload to the next."""

    stamp: tuple[int, int] | None
    failure: Forfeit | None = None
    """Kept, so that a file that cannot load costs one try and not one for each move."""


@dataclass
class _Pool:
    lock: threading.Lock = field(default_factory=threading.Lock)
    readings: dict[FileCode, _Reading] = field(default_factory=dict)
    started: set[Worker] = field(default_factory=set)
    idle: dict[Worker, _Reading] = field(default_factory=dict)
    """The longest unused first."""

    def take(self, reading: _Reading) -> Worker | None:
        """The one that this thread last had if it can, so that a game stays with one process."""
        fitting = [worker for worker, its in self.idle.items() if its is reading]
        if not fitting:
            return None
        worker = max(fitting, key=lambda each: each.last_user == threading.get_ident())
        del self.idle[worker]
        return worker

    def give_back(self, worker: Worker, reading: _Reading, code: FileCode) -> None:
        with self.lock:
            spare: Worker | None = worker
            if worker.is_open and self.readings.get(code) is reading:
                worker.last_user, self.idle[worker] = threading.get_ident(), reading
                spare = next(iter(self.idle)) if len(self.idle) > _MOST_IDLE else None
            if spare:
                self.idle.pop(spare, None)
        if spare:
            self.end(spare)

    def end(self, worker: Worker) -> None:
        worker.close()
        self.started.discard(worker)


_pool = _Pool()


def _forget_processes() -> None:
    global _pool
    _pool = _Pool()


def end_processes() -> None:
    with _pool.lock:
        _pool.readings.clear()
        _pool.idle.clear()
    for worker in list(_pool.started):
        _pool.end(worker)


if sys.platform != "win32":
    # A fork has none of the threads that read from these processes.
    os.register_at_fork(after_in_child=_forget_processes)
