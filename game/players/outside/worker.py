"""One child process that holds their function, and answers until it is closed."""

import contextlib
import json
import logging
import os
import queue
import subprocess
import threading
import time
from typing import IO, Any

from ...bootstrap import python_command
from ...engine.control import Control, Stopped
from ..forfeit import Forfeit
from . import wire
from .complaints import forfeit_for_exit
from .processes import Child, keep_tail
from .questions import Question, Reply, Role

PRINTS = logging.getLogger(__name__)
"""Gets what their code prints, at the DEBUG level."""
_POLL_SECONDS, _SECONDS_TO_STOP = 0.01, 0.25
_SECONDS_TO_LOCATE = 2
"""The child reads its source files while their loop competes for the GIL."""
_MOST_SHOWN_BYTES = 20_000


def _too_slow(seconds: float, place: str, details: str, is_loading: bool) -> Forfeit:
    if is_loading:
        return Forfeit("it took more than {n:g} s to load{place}", details, n=seconds, place=place)
    return Forfeit("it took more than {n:g} s{place}", details, n=seconds, place=place)


class Worker:
    def __init__(self, file: str, role: Role, name: str) -> None:
        self.is_open = True
        self.last_user = 0
        """The thread that it last answered."""
        self._closing = threading.Lock()
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._printed, self._shown, self._unfinished_line = bytearray(), 0, b""
        self._child = Child(
            python_command("api.child", file, role, name),
            os.path.dirname(file),
            os.environ | {"PYTHONIOENCODING": "utf-8:replace", "PYTHONUNBUFFERED": "1"},
            stdin=subprocess.PIPE,
        )
        self._process = self._child.process
        self._print_reader = threading.Thread(
            target=keep_tail, args=(self._process.stderr, self._printed, self._show), daemon=True
        )
        self._print_reader.start()
        threading.Thread(target=self._read, args=(self._process.stdout,), daemon=True).start()

    def wait_until_loaded(self, seconds: float, control: Control) -> None:
        try:
            self._reply(seconds, control, is_loading=True)
        except BaseException:
            self.close()
            raise

    def ask(self, question: Question, seconds: float, control: Control) -> Reply:
        """After a Forfeit or Stopped, `is_open` says whether it can be asked again."""
        self._shown = 0
        self._printed.clear()
        self._send(wire.write_question(question))
        try:
            return Reply(*self._reply(seconds, control))
        except Stopped:
            self._send(wire.STOP)
            with contextlib.suppress(Forfeit):
                self._reply(_SECONDS_TO_STOP, Control())
            raise

    def close(self) -> None:
        with self._closing:
            if not self.is_open:
                return
            self.is_open = False
            self._child.kill()
            with contextlib.suppress(OSError):
                self._questions.close()
            self._print_reader.join(timeout=1)
            if self._unfinished_line:
                self._show(b"\n")

    @property
    def _questions(self) -> IO[bytes]:
        assert self._process.stdin
        return self._process.stdin

    def _send(self, line: bytes) -> None:
        # If it has died, waiting for the reply finds that out.
        with contextlib.suppress(OSError, ValueError):
            self._questions.write(line)
            self._questions.flush()

    def _reply(self, seconds: float, control: Control, *, is_loading: bool = False) -> list[Any]:
        """A search shows that it is alive, so its time limit is for one call of the heuristic."""
        deadline = time.monotonic() + seconds
        while True:
            control.check()
            try:
                line = self._lines.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                if time.monotonic() > deadline:
                    place, details = self._whereabouts()
                    self.close()
                    raise _too_slow(seconds, place, details, is_loading) from None
                continue
            if not line:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    self._process.wait(1)
                self.close()
                raise forfeit_for_exit(self._process.returncode, bytes(self._printed))
            try:
                kind, *words = json.loads(line)
            except (ValueError, TypeError):
                # Python's own start-up may print, before the child guards its output.
                continue
            if kind == "forfeit":
                raise Forfeit.from_words(*words)
            if kind == "reply":
                return list(words)
            deadline = time.monotonic() + seconds

    def _whereabouts(self) -> tuple[str, str]:
        """A child that is stuck inside C code cannot say."""
        self._send(wire.WHERE)
        with contextlib.suppress(queue.Empty, ValueError, TypeError):
            kind, place, details = json.loads(self._lines.get(timeout=_SECONDS_TO_LOCATE))
            if kind == "where":
                return place, details
        return "", ""

    def _read(self, stream: IO[bytes]) -> None:
        with stream:
            for line in stream:
                self._lines.put(line)
        self._lines.put(b"")

    def _show(self, chunk: bytes) -> None:
        room = _MOST_SHOWN_BYTES - self._shown
        if room < 0 or not PRINTS.isEnabledFor(logging.DEBUG):
            return
        self._shown += len(chunk)
        if len(chunk) > room:
            chunk = chunk[:room] + b"\n(The rest of what it prints for this move is left out.)\n"
        lines, ending, self._unfinished_line = (self._unfinished_line + chunk).rpartition(b"\n")
        if ending:
            PRINTS.debug("%s", "\n".join(lines.decode(errors="replace").splitlines()))
