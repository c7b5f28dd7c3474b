"""Progress, on standard error."""

import contextlib
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

from ..api.progress import SECONDS_BETWEEN_LOG_LINES
from ..engine.control import Control, interruptibly

Result = TypeVar("Result")
_QUIET_SECONDS = 1.0
# With fewer, the wait is for the compiler, which has its own note.
_FEWEST_NODES = 1000
_SECONDS_A_FRAME = 0.25
_FEWEST_LINES = 100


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
            due = elapsed + SECONDS_BETWEEN_LOG_LINES
            print(line, file=sys.stderr)

    try:
        return interruptibly(work, show)
    finally:
        if width:
            print(" " * width, end="\r", file=sys.stderr, flush=True)


@contextlib.contextmanager
def input_progress() -> Iterator[Callable[[], None]]:
    """Gives a function to call for each line of standard input.

    A terminal gets a bar, unless the lines or the answers show there. A log gets a line at times.
    """
    on_terminal, size = sys.stderr.isatty(), _input_size()
    is_silent = sys.stdin.isatty() or (on_terminal and sys.stdout.isatty())
    lines, due = (
        0,
        time.monotonic() + (_QUIET_SECONDS if on_terminal else SECONDS_BETWEEN_LOG_LINES),
    )
    draw: Callable[[int, int], None] | None = None

    def advance() -> None:
        nonlocal lines, due, draw
        lines += 1
        if is_silent or lines < _FEWEST_LINES or time.monotonic() < due:
            return
        done = os.lseek(sys.stdin.fileno(), 0, os.SEEK_CUR) if size else 0
        if on_terminal:
            draw = draw or drawing.enter_context(_input_bar(size))
            draw(lines, done)
        else:
            print(f"Line {lines:,}" + (f", {done / size:.0%}" if size else ""), file=sys.stderr)
        due = time.monotonic() + (_SECONDS_A_FRAME if on_terminal else SECONDS_BETWEEN_LOG_LINES)

    with contextlib.ExitStack() as drawing:
        yield advance


def _input_size() -> int | None:
    """In bytes, if standard input is a file."""
    try:
        status = os.fstat(sys.stdin.fileno())
    except (OSError, ValueError):
        return None
    return status.st_size if stat.S_ISREG(status.st_mode) else None


@contextlib.contextmanager
def _input_bar(size: int | None) -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(file=sys.stderr)
    with Progress(
        console=console, transient=True, redirect_stdout=False, auto_refresh=False
    ) as bar:
        task = bar.add_task("", total=size)
        yield lambda lines, done: bar.update(
            task, description=f"Line {lines:,}", completed=done, refresh=True
        )
