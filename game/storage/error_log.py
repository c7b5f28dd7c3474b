"""Reporting trouble: a notice for the player, and the details in errors.log."""

import contextlib
import queue
import threading
import time
import traceback
from pathlib import Path

from ..version import __version__

_LARGEST_LOG = 1 << 20


def log_error(folder: Path, error: BaseException) -> Path | None:
    """Gives the log's path, or None if it cannot be written."""
    path = folder / "errors.log"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LARGEST_LOG:
            # A log that is open elsewhere cannot be moved on Windows, but can still grow.
            with contextlib.suppress(OSError):
                path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"\n{time.strftime('%Y-%m-%d %H:%M:%S')} Fourfall {__version__}\n")
            traceback.print_exception(error, file=log)
    except OSError:
        return None
    return path


class Notices(queue.SimpleQueue[str]):
    """Sentences for the window to show. Any thread may add one."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._given, self._lock = folder, set[str](), threading.Lock()

    def once(self, notice: str, cause: BaseException | None = None) -> None:
        """Ignores a notice that was given before. Otherwise its `cause` is logged."""
        with self._lock:
            if notice in self._given:
                return
            self._given.add(notice)
        if cause:
            log_error(self._folder, cause)
        self.put(notice)
