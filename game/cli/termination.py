"""Lets a command clear up when it is told to end, as it does after Ctrl-C."""

import contextlib
import signal
from collections.abc import Iterator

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
