"""Stopping a search from outside, limiting it and watching it, and the memory that it works in."""

import contextlib
import mmap
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from .signals import NODE_LIMIT, NODES, SIGNAL_WORDS, STOP
from .usage import note_use

Words = NDArray[np.int64]
Result = TypeVar("Result")
_NO_LIMIT = 1 << 62


class Stopped(Exception):
    """The search was cancelled, or ran out of time or nodes."""


class Control:
    """Shared by a search and whoever waits for it. Any thread may cancel."""

    def __init__(self) -> None:
        self.depth = 0
        """The depth being searched, or 0 while solving exactly."""
        self._lock = threading.Lock()
        self._cancelled = False
        self._expired: set[object] = set()
        """The timers of the budgets that have run out."""
        self._node_limit = _NO_LIMIT
        self._finished_nodes = 0
        self._running: dict[int, Words] = {}

    @property
    def cancelled(self) -> bool:
        return self._cancelled

    @property
    def nodes(self) -> int:
        with self._lock:
            return self._finished_nodes + sum(int(each[NODES]) for each in self._running.values())

    def count_node(self, count: int = 1) -> None:
        """For a node that Python visits; kernels count their own."""
        with self._lock:
            self._finished_nodes += count

    def cancel(self) -> None:
        with self._lock:
            self._cancelled = True
            self._stop_kernels()

    def check(self) -> None:
        """Raise Stopped if the search should end."""
        if self._cancelled or self._expired or self._finished_nodes >= self._node_limit:
            raise Stopped

    @contextlib.contextmanager
    def budget(self, seconds: float | None = None, nodes: int | None = None) -> Iterator[None]:
        """Leave the block early, without an error, when either runs out. Budgets may nest."""
        if seconds is None and nodes is None:
            yield
            return
        outer_limit, timer = self._node_limit, None
        if seconds is not None:
            timer = threading.Timer(max(seconds, 0), lambda: self._expire(timer))
            timer.daemon = True
            timer.start()
        if nodes is not None:
            self._node_limit = min(self.nodes + nodes, outer_limit)
        was_stopped = False
        try:
            yield
        except Stopped:
            was_stopped = True
        finally:
            if timer:
                timer.cancel()
                timer.join()
            self._expired.discard(timer)
            self._node_limit = outer_limit
        if was_stopped:
            self.check()

    @contextlib.contextmanager
    def signals(self) -> Iterator[Words]:
        """The array for one kernel call."""
        note_use()
        signals = np.zeros(SIGNAL_WORDS, np.int64)
        with self._lock:
            self.check()
            signals[NODE_LIMIT] = self._node_limit - self._finished_nodes
            self._running[id(signals)] = signals
        try:
            yield signals
        finally:
            with self._lock:
                del self._running[id(signals)]
                self._finished_nodes += int(signals[NODES])

    def run(self, call: Callable[[Words], Result]) -> Result:
        """Call a kernel with its signals, and raise Stopped if it did not finish."""
        with self.signals() as signals:
            result = call(signals)
            if signals[STOP]:
                raise Stopped
        return result

    def _expire(self, timer: object) -> None:
        with self._lock:
            self._expired.add(timer)
            self._stop_kernels()

    def _stop_kernels(self) -> None:
        for signals in self._running.values():
            signals[STOP] = 1


def interruptibly(
    work: Callable[[Control], Result], watch: Callable[[Control], None] | None = None
) -> Result:
    """Run `work` in a thread, because Ctrl-C cannot reach a thread that is inside a kernel.

    `watch` is called about ten times a second until it ends.
    """
    control = Control()
    future: Future[Result] = Future()
    finished = threading.Event()

    def run() -> None:
        try:
            future.set_result(work(control))
        except BaseException as error:
            future.set_exception(error)
        finished.set()

    threading.Thread(target=run, daemon=True).start()
    try:
        while not finished.wait(0.1):
            if watch:
                watch(control)
    except BaseException:
        control.cancel()
        finished.wait(0.5)
        raise
    return future.result()


MEGABYTE = 1 << 20


def zeroed_words(size_in_bytes: int) -> Words:
    """Aligned to a page, and in huge pages where the system has them: look-ups are scattered."""
    if sys.platform == "linux" and hasattr(mmap, "MADV_HUGEPAGE"):
        memory = mmap.mmap(-1, size_in_bytes, flags=mmap.MAP_PRIVATE)
        with contextlib.suppress(OSError):
            memory.madvise(mmap.MADV_HUGEPAGE)
    else:
        memory = mmap.mmap(-1, size_in_bytes)
    return np.frombuffer(memory, np.int64)
