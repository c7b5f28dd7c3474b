"""Standard streams that no command has to doubt.

A closed stream becomes the null device. So does one whose reader leaves, as `head` does, so that a
print never comes between a command and the file that it was asked to write.
"""

import contextlib
import errno
import io
import os
import sys
from collections.abc import Iterator
from typing import Any, TextIO

# Windows reports a pipe with no reader as an invalid argument.
_NO_READER = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)


class _Output:
    """Falls silent at its first failure, and raises that only if results that matter are lost."""

    def __init__(self, stream: TextIO, *, holds_results: bool) -> None:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
        self._stream, self._holds_results = stream, holds_results
        self.failed = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
        except OSError as error:
            self._fail(error)
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._fail(error)

    def _fail(self, error: OSError) -> None:
        self.failed = True
        # What is still buffered would otherwise fail again when Python exits.
        _point_at_null(self._stream.fileno())
        if self._holds_results and error.errno not in _NO_READER:
            raise error


def _point_at_null(descriptor: int) -> None:
    null = os.open(os.devnull, os.O_RDWR)
    if null == descriptor:
        os.set_inheritable(null, True)
    else:
        os.dup2(null, descriptor)
        os.close(null)


@contextlib.contextmanager
def dependable_streams() -> Iterator[None]:
    for descriptor in (0, 1, 2):
        try:
            os.fstat(descriptor)
        except OSError:
            # The next file opened would take this number, and get what C libraries print.
            _point_at_null(descriptor)
    before = sys.stdin, sys.stdout, sys.stderr
    with open(os.devnull, "w", encoding="utf-8") as null:
        sys.stdin = sys.stdin or io.StringIO()
        sys.stdout = _Output(sys.stdout or null, holds_results=True)
        sys.stderr = _Output(sys.stderr or null, holds_results=False)
        try:
            yield
        finally:
            sys.stdin, sys.stdout, sys.stderr = before


def reader_has_left() -> bool:
    """A command that answers its input for as long as it comes must ask this, and stop."""
    return isinstance(sys.stdout, _Output) and sys.stdout.failed
