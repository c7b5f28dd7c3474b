"""Progress, on standard error."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from game.engine.control import Control, interruptibly

Result = TypeVar("Result")
_QUIET_SECONDS = 1.0
# With fewer, the wait is for the compiler, which has its own note.
_FEWEST_NODES = 1000
_SECONDS_BETWEEN_LOG_LINES = 5.0


def with_progress(work: Callable[[Control], Result]) -> Result:
    """Run a search. If it is long, show its depth, nodes and time."""
    started = time.monotonic()
    on_terminal = sys.stderr.isatty()
    due, width = _QUIET_SECONDS, 0

    def show(control: Control) -> None:
        nonlocal due, width
        elapsed = time.monotonic() - started
        if elapsed < due or control.nodes < _FEWEST_NODES:
            return
        doing = f"Searching depth {control.depth}" if control.depth else "Solving"
        line = f"{doing}: {control.nodes:,} nodes, {elapsed:.0f} s"
        if on_terminal:
            width = max(width, len(line))
            print(line.ljust(width), end="\r", file=sys.stderr, flush=True)
        else:
            due = elapsed + _SECONDS_BETWEEN_LOG_LINES
            print(line, file=sys.stderr)

    try:
        return interruptibly(work, show)
    finally:
        if width:
            print(" " * width, end="\r", file=sys.stderr, flush=True)


@contextlib.contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each step. Nothing is drawn in a pipe."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not sys.stderr.isatty(),
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda: bar.advance(task)
