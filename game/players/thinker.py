"""Runs searches in the background, one at a time."""

import queue
import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from ..engine.control import Control, Stopped

Result = TypeVar("Result")


class Request(Generic[Result]):
    """One piece of work. A result stays with its request, so an old one can never land."""

    def __init__(self, work: Callable[[Control], Result]) -> None:
        self.control = Control()
        """Shows progress while the work runs."""
        self.result: Result | None = None
        self.error: Exception | None = None
        self.finished = threading.Event()
        self._work = work

    def run(self) -> None:
        try:
            self.control.check()
            self.result = self._work(self.control)
        except Stopped:
            pass
        except Exception as error:
            self.error = error
        finally:
            self.finished.set()

    def take(self) -> Result | None:
        """The result once there is one. Raises what the work raised, in the caller's thread."""
        if self.error:
            raise self.error
        return None if self.control.cancelled else self.result


class Thinker:
    """One thread for one purpose. A new request cancels the one before it."""

    def __init__(self, purpose: str) -> None:
        self._queue: queue.SimpleQueue[Request[Any] | None] = queue.SimpleQueue()
        self._latest: Request[Any] | None = None
        self.thread = threading.Thread(target=self._serve, name=purpose, daemon=True)
        self.thread.start()

    @property
    def busy(self) -> bool:
        return self._latest is not None and not self._latest.finished.is_set()

    def ask(self, work: Callable[[Control], Result]) -> Request[Result]:
        self.cancel()
        self._latest = request = Request(work)
        self._queue.put(request)
        return request

    def cancel(self) -> None:
        if self._latest:
            self._latest.control.cancel()

    def close(self, patience: float = 2) -> None:
        """The thread may outlive this: compiling cannot be cancelled, and must not delay exit."""
        self.cancel()
        self._queue.put(None)
        self.thread.join(timeout=patience)

    def _serve(self) -> None:
        while request := self._queue.get():
            request.run()
