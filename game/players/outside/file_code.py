"""A function in a file. Its child processes are kept between moves, and ended with ours.

A question goes to the child pickled, on a line. Its replies are lines of JSON, because unpickling
one could run the child's code in our process.
"""

import ast
import base64
import contextlib
import json
import logging
import os
import pickle
import subprocess
import sys
import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...bootstrap import python_command
from ...engine.control import Control, Stopped
from ...rules.errors import FileError, UnsupportedError, quoted
from ..forfeit import Forfeit, one_line
from .answering import Loaded, Question, Reply, Stopwatch
from .finding import Role, has_kaggle_function, read_module
from .footprint import Footprint
from .kaggle import BANK_SECONDS, MOVE_SECONDS
from .processes import Child, kill_children

PRINTS = logging.getLogger(__name__)
"""Gets what their code prints, at the DEBUG level."""
_log = logging.getLogger(__package__)
STOP = b"stop\n"
"""Asks a search to end early. The child answers the question all the same."""
WHERE = b"where\n"
"""Asks a child that is out of time which line it is on."""
_LOADING_SECONDS, _SECONDS_TO_STOP = 20.0, 0.25
_SECONDS_TO_LOCATE = 2
"""The child reads its source files while their loop competes for the GIL."""
_MOST_SHOWN_BYTES = 20_000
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

    @property
    def footprint(self) -> Footprint:
        """Since it was last reloaded."""
        return self._version().footprint

    def load(self, seconds: float, control: Control) -> Loaded:
        """Raises Forfeit if the file does not load."""
        version = self._version()
        while not version.loaded:
            _pool.give_back(self._start(version, seconds, control), version)
        return version.loaded

    def ask(self, question: Question, seconds: float, control: Control) -> Reply:
        """Each caller at once has a process to itself."""
        control.check()
        version = self._version()
        with _pool.lock:
            worker = _pool.take(version)
        worker = worker or self._start(version, seconds, control)
        try:
            return worker.ask(question, seconds, control)
        finally:
            _pool.give_back(worker, version)

    def reload(self, *, only_if_changed: bool = False) -> None:
        """The next question reads the file again."""
        with _pool.lock:
            version = _pool.versions.get(self)
            if version and (not only_if_changed or version.failure or version.footprint.changed()):
                del _pool.versions[self]
        _pool.prune()

    def _version(self) -> "_Version":
        with _pool.lock:
            if self not in _pool.versions:
                _pool.versions[self] = _Version()
                _pool.versions[self].footprint.add([self.path])
            return _pool.versions[self]

    def _start(self, version: "_Version", seconds: float, control: Control) -> "_Worker":
        if version.failure:
            raise Forfeit.from_words(*version.failure.words)
        if not os.path.isfile(self.path):
            raise Forfeit("the file {file} was not found", file=quoted(self.path, 200))
        source = ast.Module([], [])
        with contextlib.suppress(FileError):
            source = read_module(self.path)
        least = MOVE_SECONDS + BANK_SECONDS if has_kaggle_function(source) else _LOADING_SECONDS
        try:
            worker = _Worker(self, version.footprint, max(seconds, least), control)
        except Forfeit as forfeit:
            version.failure = forfeit
            raise
        with _pool.lock:
            is_first, version.loaded = not version.loaded, worker.loaded
        if is_first and worker.loaded.is_kaggles and not self.name:
            self._announce(one_line(worker.loaded.name), source)
        return worker

    def _announce(self, name: str, source: ast.Module) -> None:
        _log.warning("%s: %s plays, because Kaggle plays a file's last callable.", self.path, name)
        if any(isinstance(node, ast.Name) and node.id == "__file__" for node in ast.walk(source)):
            _log.warning("%s uses __file__, which Kaggle does not define.", self.path)


class _Worker(Child):
    """A child that has loaded their function, and answers until it is killed."""

    def __init__(
        self, code: FileCode, footprint: Footprint, seconds: float, control: Control
    ) -> None:
        self.last_user = 0
        """The thread that it last answered."""
        self._shown, self._unfinished_line = 0, b""
        self._watch = Stopwatch()
        super().__init__(
            python_command("api.child", code.path, code.role, code.name),
            os.path.dirname(code.path),
            os.environ | {"PYTHONIOENCODING": "utf-8:replace", "PYTHONUNBUFFERED": "1"},
            stdin=subprocess.PIPE,
            on_errors=self._show,
            footprint=footprint,
        )
        try:
            self.loaded = Loaded(*self._reply(seconds, control, is_loading=True))
        except BaseException:
            self.kill()
            raise

    def ask(self, question: Question, seconds: float, control: Control) -> Reply:
        """After a Forfeit or Stopped, it can be asked again unless it `is_killed`."""
        self._shown, self.last_user = 0, threading.get_ident()
        self.errors.clear()
        self.send(base64.b64encode(pickle.dumps(question)) + b"\n")
        try:
            return Reply(*self._reply(seconds, control))._replace(seconds=self._watch.seconds)
        except Stopped:
            self.send(STOP)
            with contextlib.suppress(Forfeit):
                self._reply(_SECONDS_TO_STOP, Control())
            raise

    def _message(self, seconds: float, control: Control) -> list[Any] | None:
        """None if the time runs out. Raises Forfeit if the child has ended."""
        self._watch.restart()
        while (left := seconds - self._watch.seconds) > 0:
            line = self.read_line(left, control) or b""
            # Python's own start-up may print, before the child guards its output.
            with contextlib.suppress(ValueError, TypeError):
                kind, *words = json.loads(line)
                if kind == "wait":
                    self._watch.wait(*words)
                elif kind == "read":
                    self.footprint.add(words)
                elif kind == "wrote":
                    self.footprint.written.update(words)
                else:
                    self.collect_mark()
                    return [kind, *words]
        return None

    def _reply(self, seconds: float, control: Control, *, is_loading: bool = False) -> list[Any]:
        """A search shows that it is alive, so its time limit is for one call of the heuristic."""
        while message := self._message(seconds, control):
            if message[0] == "forfeit":
                raise Forfeit.from_words(*message[1:])
            if message[0] == "reply":
                return message[1:]
        place, details = self._whereabouts()
        self.kill()
        if is_loading:
            raise Forfeit(
                "it took more than {n:g} s to load{place}", details, n=seconds, place=place
            )
        raise Forfeit("it took more than {n:g} s{place}", details, n=seconds, place=place)

    def _whereabouts(self) -> tuple[str, str]:
        """A child that is stuck inside C code cannot say."""
        self.send(WHERE)
        message = self._message(_SECONDS_TO_LOCATE, Control())
        return (message[1], message[2]) if message and message[0] == "where" else ("", "")

    def _show(self, chunk: bytes) -> None:
        room = _MOST_SHOWN_BYTES - self._shown
        if room < 0 or not PRINTS.isEnabledFor(logging.DEBUG):
            return
        self._shown += len(chunk)
        if not chunk and self._unfinished_line:
            chunk = b"\n"
        if len(chunk) > room:
            chunk = chunk[:room] + b"\n(The rest of what it prints for this move is left out.)\n"
        lines, ending, self._unfinished_line = (self._unfinished_line + chunk).rpartition(b"\n")
        if ending:
            PRINTS.debug("%s", "\n".join(lines.decode(errors="replace").splitlines()))


@dataclass(eq=False)
class _Version:
    """A file from one reload to the next."""

    footprint: Footprint = field(default_factory=Footprint)
    loaded: Loaded | None = None
    failure: Forfeit | None = None
    """Kept, so that a file that cannot load costs one try and not one for each move."""


@dataclass
class _Pool:
    lock: threading.Lock = field(default_factory=threading.Lock)
    versions: dict[FileCode, _Version] = field(default_factory=dict)
    idle: dict[_Worker, _Version] = field(default_factory=dict)
    """The longest unused first."""

    def take(self, version: _Version) -> _Worker | None:
        """The one that this thread last had if it can, so that a game stays with one process."""
        fitting = [worker for worker, its in self.idle.items() if its is version]
        if not fitting:
            return None
        worker = max(fitting, key=lambda each: each.last_user == threading.get_ident())
        del self.idle[worker]
        return worker

    def give_back(self, worker: _Worker, version: _Version) -> None:
        if not worker.is_killed:
            with self.lock:
                self.idle[worker] = version
            self.prune()

    def prune(self) -> None:
        """Ends the idle workers whose file has been reloaded, and any that are too many."""
        with self.lock:
            current = [worker for worker, its in self.idle.items() if its in self.versions.values()]
            spare = self.idle.keys() - current[-_MOST_IDLE:]
            for worker in spare:
                del self.idle[worker]
        for worker in spare:
            worker.kill()


_pool = _Pool()


def _forget_processes() -> None:
    global _pool
    _pool = _Pool()


def end_processes() -> None:
    _forget_processes()
    kill_children()


if sys.platform != "win32":
    # A fork has none of the threads that read from these processes.
    os.register_at_fork(after_in_child=_forget_processes)
