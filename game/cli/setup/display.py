"""Runs a step of the set-up behind a short progress display, on standard error."""

import os
import re
import subprocess
import sys
import threading
import time
from typing import NamedTuple

_FETCHING = re.compile(
    r"\s*(?:Collecting|Downloading|Using cached) ([A-Za-z][\w-]*?)(?:-\d|[^\w-])"
)
_SECONDS_A_FRAME, _WIDTH = 0.25, 60


class Outcome(NamedTuple):
    failed: bool
    output: str


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def activity(line: str) -> str | None:
    """What a line of pip's output says that it is doing."""
    if fetching := _FETCHING.match(line):
        return f"fetching {fetching[1].replace('_', '-').lower()}"
    return "unpacking" if line.startswith("Installing collected") else None


def run_step(title: str, command: list[str]) -> Outcome:
    """A terminal gets one line that changes, and a log just the title."""
    lines: list[str] = []
    # Standard input and output belong to the command that the user asked for.
    with subprocess.Popen(
        command,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as child:
        reader = threading.Thread(target=lines.extend, args=(child.stdout,), daemon=True)
        reader.start()
        is_live, started = bool(sys.stderr and sys.stderr.isatty()), time.monotonic()
        if not is_live:
            say(f"  {title}")
        while reader.is_alive():
            if is_live:
                doing = next(filter(None, map(activity, reversed(lines))), None)
                _redraw(
                    f"{title}{f': {doing}' if doing else ''}, {time.monotonic() - started:.0f} s"
                )
            reader.join(_SECONDS_A_FRAME)
    if is_live:
        _redraw(title)
        say("")
    return Outcome(bool(child.returncode), "".join(lines).strip())


def _redraw(text: str) -> None:
    print(f"\r  {text[:_WIDTH]:{_WIDTH}}", end="", file=sys.stderr, flush=True)
