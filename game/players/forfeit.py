"""How a player fails, and what its author is told about where."""

import itertools
import sys
import threading
import traceback
from pathlib import Path
from typing import Self

from ..rules.errors import FourfallError

_OUR_FOLDER = Path(__file__).resolve().parents[1]
_MOST_LINES, _MOST_FRAMES, _LONGEST_LINE = 24, 6, 200


class Forfeit(FourfallError):
    """The player failed to make a legal move. The message says how, in one line."""

    def __init__(self, message: str, details: str = "", **values: object) -> None:
        super().__init__(message, **values)
        self.details = details
        """The useful part of its traceback, or the last that it printed. May be empty."""
        if details:
            self.add_note(details)

    @property
    def words(self) -> tuple[str, str, dict[str, object]]:
        """What `from_words` needs to make it again, in another process too."""
        return self.template if self.values else str(self), self.details, self.values

    @classmethod
    def from_words(cls, message: str, details: str, values: dict[str, object]) -> Self:
        return cls(message, details, **values)


def one_line(text: str) -> str:
    """Short, and safe to print."""
    return _printable(" ".join(text.split()))


def _printable(line: str) -> str:
    line = "".join(filter(str.isprintable, line[: 2 * _LONGEST_LINE].expandtabs(4))).rstrip()
    return line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}..."


def _details(lines: list[str]) -> str:
    return "\n".join(map(_printable, lines[-_MOST_LINES:]))


def _is_ours(frame: traceback.FrameSummary) -> bool:
    return Path(frame.filename).resolve().is_relative_to(_OUR_FOLDER)


def _theirs(stack: traceback.StackSummary) -> tuple[str, list[str]]:
    """The place to name, and the frames to show. Our own, and what started us, are left out."""
    frames = [
        frame
        for frame in itertools.dropwhile(lambda frame: not _is_ours(frame), stack)
        if not frame.filename.startswith("<frozen")
        and not _is_ours(frame)
        and frame.filename != threading.__file__
    ]
    # The innermost line that they wrote says more than one inside a library.
    home = frames and Path(frames[0].filename).parent
    own = [frame for frame in frames if Path(frame.filename).parent == home]
    place = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return place, traceback.format_list(frames[-_MOST_FRAMES:])


def whereabouts(thread: threading.Thread) -> tuple[str, str]:
    """The place and the details, for their code that is still running."""
    frame = sys._current_frames().get(thread.ident or 0)
    place, frames = _theirs(traceback.extract_stack(frame)) if frame else ("", [])
    return place, _details("".join(frames).splitlines())


def forfeit_for(error: BaseException) -> Forfeit:
    """For an exception in their code."""
    place, frames = _theirs(traceback.extract_tb(error.__traceback__))
    ending = traceback.format_exception_only(error)
    said = next(line for line in ending if not line.startswith(" "))
    if isinstance(error, SyntaxError) and error.filename:
        place = f" ({Path(error.filename).name}, line {error.lineno})"
    said = said.removeprefix(f"{type(error).__module__}.")
    lines = "".join([*frames, *ending]).splitlines()
    return Forfeit("it raised {error}", _details(lines), error=one_line(said) + place)


def forfeit_for_exit(status: int, errors: bytes) -> Forfeit:
    """For a process that ended, given what it wrote to standard error."""
    lines = [line for line in errors.decode(errors="replace").splitlines() if line.strip()]
    # A stack trace indents its frames, and not the error.
    cause = next((f": {one_line(line)}" for line in reversed(lines) if not line[0].isspace()), "")
    return Forfeit("it crashed with status {status}", _details(lines), status=f"{status}{cause}")
