"""A thread that does jobs in order, away from the window's frames."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from .trouble import Notify, report_fault

Result = TypeVar("Result")


class Worker:
    def __init__(self, name: str, folder: Path, notify: Notify) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._folder, self._notify = folder, notify

    def submit(self, job: Callable[[], Result]) -> Future[Result | None]:
        """A job that raises is logged, with a notice, and gives None."""

        def guarded() -> Result | None:
            try:
                return job()
            except Exception as error:
                report_fault(self._folder, error, self._notify)
                return None

        return self._thread.submit(guarded)

    def flush(self) -> None:
        self._thread.submit(lambda: None).result()

    def close(self) -> None:
        self._thread.shutdown()
