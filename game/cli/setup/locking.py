"""One set-up at a time."""

import contextlib
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from .display import say

_SECONDS_BETWEEN_TRIES = 0.2


@contextlib.contextmanager
def only_one_at_a_time(lock: Path) -> Iterator[None]:
    """The system drops the lock when a process dies, so a kill leaves nothing to clear up."""
    with lock.open("ab") as file:
        file.seek(0)
        if not _take(file.fileno()):
            say("  Waiting for another Fourfall that is setting up")
            # Windows has no lock that waits for as long as it takes.
            while not _take(file.fileno()):
                time.sleep(_SECONDS_BETWEEN_TRIES)
        yield


def _take(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
