"""For commands that may run a user's code."""

import contextlib
import logging
import signal
import textwrap
from collections.abc import Iterator

from ..players.forfeit import Forfeit
from ..players.outside.file_code import PRINTS, end_processes
from ..players.outside_seats import short_name
from ..players.player import Player
from ..rules.errors import FourfallError


@contextlib.contextmanager
def showing_prints() -> Iterator[None]:
    """What their Python code prints goes to standard error."""
    PRINTS.setLevel(logging.DEBUG)
    try:
        yield
    finally:
        end_processes()
        PRINTS.setLevel(logging.NOTSET)


@contextlib.contextmanager
def naming_failures_of(player: Player) -> Iterator[None]:
    """A forfeit becomes an error that says whose it is, with its traceback."""
    try:
        yield
    except Forfeit as forfeit:
        details = textwrap.indent(forfeit.details, "  ")
        raise FourfallError(f"{short_name(player)} failed: {forfeit}\n{details}".rstrip()) from None


_ENDING_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
    if hasattr(signal, name)
]


@contextlib.contextmanager
def unwinding_on_termination() -> Iterator[None]:
    """Not for the window: SDL makes SIGTERM a request to quit only if nothing else handles it."""
    is_ending = False

    def end(number: int, _: object) -> None:
        nonlocal is_ending
        # A closing terminal may send SIGHUP twice, and the second must not stop the clearing up.
        if not is_ending:
            is_ending = True
            raise SystemExit(128 + number)

    # One that is ignored, as under nohup, stays ignored.
    fatal = [number for number in _ENDING_SIGNALS if signal.getsignal(number) is signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, end)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
