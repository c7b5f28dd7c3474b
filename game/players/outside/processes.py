"""What outside programs and Python files share as processes."""

import atexit
import contextlib
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import IO

from ..forfeit import Forfeit

if sys.platform == "win32":
    from .windows_group import Group
else:
    from .posix_group import Group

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
        self._killing, self._is_killed = threading.Lock(), False
        try:
            with contextlib.ExitStack() as on_failure:
                self._group = Group()
                on_failure.callback(self._group.kill)
                self.process: subprocess.Popen[bytes] = subprocess.Popen(
                    words,
                    cwd=folder,
                    env=variables,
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
        _running.add(self)

    def kill(self) -> None:
        """With its children."""
        with self._killing:
            if self._is_killed:
                return
            self._is_killed = True
            self._group.kill()
            self.process.wait()
            _running.discard(self)


_running: set[Child] = set()


@atexit.register
def _kill_all() -> None:
    for child in list(_running):
        child.kill()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_running.clear)
