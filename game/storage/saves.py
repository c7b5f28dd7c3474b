"""Saves that are tried again, until they work or a newer save takes their place."""

import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from .worker import Worker

Save = Callable[[], bool]
"""Gives whether it worked."""
RETRY_SECONDS = 1.0
_TRIES_AT_EXIT = 8
"""Each waits briefly for a file that is in use. Other failures take no time."""


class Saves:
    """Its state belongs to the worker's thread."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._failed: dict[object, Save] = {}
        self._timer: threading.Timer | None = None

    def submit(self, file: object, save: Save) -> Future[None]:
        return self._worker.submit(partial(self._attempt, file, save))

    def finish(self) -> set[object]:
        """The last tries. Gives the files that stay unsaved."""
        return self._worker.submit(self._finish).result() or set()

    def _attempt(self, file: object, save: Save) -> None:
        self._failed.pop(file, None)
        if save():
            return
        self._failed[file] = save
        if not self._timer:
            self._timer = threading.Timer(RETRY_SECONDS, self._wake)
            self._timer.daemon = True
            self._timer.start()

    def _wake(self) -> None:
        with contextlib.suppress(RuntimeError):  # The worker has closed.
            self._worker.submit(self._retry)

    def _retry(self) -> None:
        self._stop_timer()
        for file, save in list(self._failed.items()):
            self._attempt(file, save)

    def _finish(self) -> set[object]:
        for _ in range(_TRIES_AT_EXIT):
            self._retry()
        self._stop_timer()
        unsaved, self._failed = set(self._failed), {}
        return unsaved

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
