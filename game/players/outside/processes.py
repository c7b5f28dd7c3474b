"""What outside programs and Python files share as processes."""

import atexit
import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import IO

from game.players.forfeit import Forfeit

# Enough to reach back past the 1,024 frames of a stack overflow in Java.
_KEPT_BYTES = 200_000


def keep_tail(
    stream: IO[bytes], tail: bytearray, also: Callable[[bytes], None] = lambda chunk: None
) -> None:
    """Read to the end, so that the writer never blocks."""
    with stream:
        while chunk := os.read(stream.fileno(), 65536):
            tail += chunk
            del tail[:-_KEPT_BYTES]
            also(chunk)


class Child:
    """A process in a group of its own, which does not outlive us."""

    def __init__(
        self, words: list[str], folder: str, variables: dict[str, str], *, stdin: int
    ) -> None:
        """Raises Forfeit if it cannot start."""
        lifeline, self._lifeline = os.pipe()
        self._killing, self._is_killed = threading.Lock(), False
        try:
            self.process = subprocess.Popen(
                words,
                cwd=folder,
                env=variables,
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
                pass_fds=[lifeline] if sys.platform == "linux" else [],
            )
        except OSError as error:
            os.close(self._lifeline)
            raise Forfeit(f"it could not be started: {error.strerror}") from None
        else:
            _kill_when_closed(lifeline, self.process.pid)
        finally:
            os.close(lifeline)
        _running.add(self)

    def kill(self) -> None:
        """With its children."""
        with self._killing:
            if self._is_killed:
                return
            self._is_killed, pid = True, self.process.pid
            if sys.platform == "win32":
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
            else:
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(pid, signal.SIGKILL)
            self.process.wait()
            os.close(self._lifeline)
            _running.discard(self)


def _kill_when_closed(lifeline: int, group: int) -> None:
    """Linux kills the group when our end of the pipe closes, however we come to end."""
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.fcntl(lifeline, fcntl.F_SETOWN, -group)
            fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
            fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


_running: set[Child] = set()


@atexit.register
def _kill_all() -> None:
    for child in list(_running):
        child.kill()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_running.clear)
