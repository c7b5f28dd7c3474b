"""The one way to run, watch, time and kill a child process."""

import atexit
import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections.abc import Callable
from typing import IO, Any

from ...engine.control import Control
from ...engine.usage import MARK_VARIABLE
from ..forfeit import Forfeit, forfeit_for_exit
from .footprint import Footprint

_KEPT_BYTES = 200_000
_POLL_SECONDS = 0.005

if sys.platform == "win32":
    from .windows_group import Group
else:

    class Group:
        """Linux kills the group when our end of a pipe closes, however we come to end."""

        def __init__(self) -> None:
            self._their_end, self._our_end = os.pipe()
            self._leader: int | None = None
            self.start_options: dict[str, Any] = {
                "start_new_session": True,
                "pass_fds": [self._their_end] if sys.platform == "linux" else [],
            }

        def adopt(self, pid: int) -> None:
            """Takes in a process that was started with `start_options`."""
            self._leader = pid
            if sys.platform == "linux":
                import fcntl

                with contextlib.suppress(OSError):
                    fcntl.fcntl(self._their_end, fcntl.F_SETOWN, -pid)
                    fcntl.fcntl(self._their_end, fcntl.F_SETSIG, signal.SIGKILL)
                    fcntl.fcntl(self._their_end, fcntl.F_SETFL, os.O_ASYNC)
            os.close(self._their_end)

        def kill(self) -> None:
            if self._leader is None:
                os.close(self._their_end)
            else:
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._leader, signal.SIGKILL)
            os.close(self._our_end)


class Child:
    """A process in a group of its own, which does not outlive us."""

    def __init__(
        self,
        words: list[str],
        folder: str,
        variables: dict[str, str],
        *,
        stdin: int = subprocess.DEVNULL,
        on_errors: Callable[[bytes], None] = lambda chunk: None,
        footprint: Footprint | None = None,
    ) -> None:
        """Raises Forfeit if it cannot start. `on_errors` gets an empty chunk at the end."""
        self.output, self.errors = bytearray(), bytearray()
        """The last of what it has written to each stream."""
        self.footprint = footprint or Footprint()
        self._mark = os.path.join(tempfile.gettempdir(), f"fourfall-{uuid.uuid4().hex}")
        self._killing, self._has_written = threading.Lock(), threading.Event()
        try:
            with contextlib.ExitStack() as on_failure:
                self._group = Group()
                on_failure.callback(self._group.kill)
                self.process: subprocess.Popen[bytes] = subprocess.Popen(
                    words,
                    cwd=folder,
                    env=variables | {MARK_VARIABLE: self._mark},
                    stdin=stdin,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    **self._group.start_options,
                )
                on_failure.callback(self.process.kill)
                self._group.adopt(self.process.pid)
                on_failure.pop_all()
        except OSError as error:
            raise Forfeit("it could not be started: {why}", why=error.strerror) from None
        self._readers = [
            threading.Thread(target=self._read, args=each, daemon=True)
            for each in (
                (self.process.stdout, self.output, lambda chunk: None),
                (self.process.stderr, self.errors, on_errors),
            )
        ]
        for reader in self._readers:
            reader.start()
        _running.add(self)

    @property
    def is_killed(self) -> bool:
        return self not in _running

    def wait(
        self, seconds: float, control: Control, until: Callable[[], bool] = lambda: False
    ) -> bool:
        """Until the condition holds or the process ends. False if the time runs out first."""
        deadline = time.monotonic() + seconds
        while True:
            control.check()
            if until() or self.process.poll() is not None:
                return True
            if time.monotonic() > deadline:
                return False
            self._has_written.wait(_POLL_SECONDS)
            self._has_written.clear()

    def send(self, data: bytes) -> None:
        assert self.process.stdin
        # If it has died, waiting for the reply finds that out.
        with contextlib.suppress(OSError, ValueError):
            self.process.stdin.write(data)
            self.process.stdin.flush()

    def read_line(self, seconds: float, control: Control) -> bytes | None:
        """None if the time runs out. Raises Forfeit if the process has ended."""
        if not self.wait(seconds, control, until=lambda: b"\n" in self.output):
            return None
        if b"\n" not in self.output:
            self.kill()
        line, end, _ = self.output.partition(b"\n")
        if not end:
            raise self.crash()
        del self.output[: len(line) + 1]
        return bytes(line)

    def kill(self) -> None:
        """With its children. Afterwards, all that it wrote has been read."""
        with self._killing:
            if self.is_killed:
                return
            self._group.kill()
            _running.discard(self)
            self.process.wait()
            self.collect_mark()
            if self.process.stdin:
                with contextlib.suppress(OSError):
                    self.process.stdin.close()
            for reader in self._readers:
                reader.join(timeout=1)

    def collect_mark(self) -> None:
        """Notes whether it, or a child of its own, has used our engine."""
        with contextlib.suppress(OSError):
            os.remove(self._mark)
            self.footprint.used_solver = True

    def crash(self) -> Forfeit:
        return forfeit_for_exit(self.process.returncode, bytes(self.errors))

    def _read(self, stream: IO[bytes], tail: bytearray, on_chunk: Callable[[bytes], None]) -> None:
        """To the end, so that the writer never blocks."""
        with stream:
            while chunk := os.read(stream.fileno(), 65536):
                tail += chunk
                del tail[:-_KEPT_BYTES]
                self._has_written.set()
                on_chunk(chunk)
        on_chunk(b"")


_running: set[Child] = set()


@atexit.register
def kill_children() -> None:
    for child in list(_running):
        child.kill()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_running.clear)
