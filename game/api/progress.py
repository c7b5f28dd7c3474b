"""The progress of counted work, on standard error."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

SECONDS_BETWEEN_LOG_LINES = 5.0


@contextlib.contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[..., None]]:
    """Gives a function to call after each step, or some number of them. A pipe gets nothing."""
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
        yield lambda steps=1: bar.advance(task, steps)


@contextlib.contextmanager
def progress_to(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the number done. A log or a notebook gets a line at times."""
    shown, due = 0, time.monotonic() + SECONDS_BETWEEN_LOG_LINES

    def show(done: int) -> None:
        nonlocal shown, due
        advance(done - shown)
        shown = done
        if time.monotonic() > due and not sys.stderr.isatty():
            due = time.monotonic() + SECONDS_BETWEEN_LOG_LINES
            print(f"{label}: {done:,} of {total:,}", file=sys.stderr)

    with progress_bar(label, total) as advance:
        yield show
