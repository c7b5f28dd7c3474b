"""Runs jobs on all cores, and stops them all if one fails or the caller is interrupted."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

from ..engine.control import Control


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_all(jobs: Sequence[Callable[[Control], None]], threads: int | None = None) -> None:
    controls = [Control() for _ in jobs]
    # Threads suffice: the searches release the GIL, and the solver's table is shared.
    pool = ThreadPoolExecutor(threads or cores())
    try:
        for running in list(map(pool.submit, jobs, controls)):
            # On Windows, Ctrl-C cannot interrupt a wait that has no time-out.
            while not wait([running], timeout=0.2).done:
                pass
            running.result()
    finally:
        for control in controls:
            control.cancel()
        pool.shutdown(cancel_futures=True)
