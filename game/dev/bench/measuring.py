"""What the benchmarks share."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from ...bootstrap import python_command
from ...engine.control import Control
from ...engine.jit import loading

Result = TypeVar("Result")


@dataclass
class Report:
    headings: Sequence[str]
    rows: list[Sequence[object]] = field(default_factory=list)
    faults: int = 0
    """Wrong answers or crashes, as opposed to slowness."""

    def add(self, *row: object) -> None:
        self.rows.append(row)


def timed(work: Callable[..., Result], *arguments: Any) -> tuple[Result, float]:
    started = time.perf_counter()
    return work(*arguments), time.perf_counter() - started


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def load_engine() -> None:
    for name in loading.KERNELS:
        loading.load(name, Control())


def megabytes_in_use() -> float:
    import psutil

    return float(psutil.Process().memory_info().rss / 2**20)


def most_megabytes_used() -> float:
    """The system's own high-water mark, which misses no peak between two readings."""
    if sys.platform == "win32":
        import psutil

        return float(psutil.Process().memory_info().peak_wset / 2**20)
    import resource

    most = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return most / (2**20 if sys.platform == "darwin" else 2**10)


@contextlib.contextmanager
def scratch_home() -> Iterator[Path]:
    """Keeps a benchmark away from the player's own games and the network, and in English."""
    with tempfile.TemporaryDirectory(prefix="fourfall-", ignore_cleanup_errors=True) as folder:
        changes = {"FOURFALL_HOME": folder, "LANGUAGE": "en", "FOURFALL_BIND": "127.0.0.1"}
        before = {name: os.environ[name] for name in changes if name in os.environ}
        os.environ.update(changes)
        try:
            yield Path(folder)
        finally:
            for name in changes:
                del os.environ[name]
            os.environ.update(before)


def start_python(module: str, *words: str, **environment: str) -> "subprocess.Popen[str]":
    """Runs one of our modules in a child process, with its output piped."""
    command = python_command(module, *words)
    return subprocess.Popen(
        command, env=os.environ | environment, stdout=subprocess.PIPE, text=True
    )
