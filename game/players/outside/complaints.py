"""Finds the useful part of what a failed program said."""

import itertools
import re
import sys
import threading
import traceback
from pathlib import Path

from ..forfeit import Forfeit

_OUR_FOLDER = Path(__file__).resolve().parents[2]
_MOST_LINES, _MOST_FRAMES, _LONGEST_LINE = 24, 6, 200
_PYTHON_FRAME = re.compile(r'\s+File "(.*)", line (\d+)')
_JAVA_HEADLINE = re.compile(r'(?:Exception in thread ".*?"|Caused by:) (.*)')
_JAVA_FRAME = re.compile(r"\s+at (?!(?:java|jdk|sun)\.).*\((\S+:\d+)\)")
_OTHER_HEADLINE = re.compile(r"\w*(?:Error|Exception)\b|panic:|Unhandled exception")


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


def forfeit_for_exit(status: int, output: bytes) -> Forfeit:
    """For a process that ended, given what it wrote to standard error."""
    lines = [line for line in output.decode(errors="replace").splitlines() if line.strip()]
    said, useful = _java(lines) or _python(lines) or _any_language(lines)
    ending = f": {one_line(said)}" if said else ""
    return Forfeit("it crashed with status {status}", _details(useful), status=f"{status}{ending}")


def _java(lines: list[str]) -> tuple[str, list[str]] | None:
    """The exception comes before its frames, and the root cause last."""
    for at in reversed(range(len(lines))):
        if headline := _JAVA_HEADLINE.match(lines[at]):
            frames = [frame for frame in map(_JAVA_FRAME.match, lines[at:]) if frame]
            place = f" ({frames[0][1]})" if frames else ""
            return headline[1] + place, [lines[at], *(each[0] for each in frames[:_MOST_FRAMES])]
    return None


def _python(lines: list[str]) -> tuple[str, list[str]] | None:
    frames = [(at, frame) for at, line in enumerate(lines) if (frame := _PYTHON_FRAME.match(line))]
    if not frames:
        return None
    last, frame = frames[-1]
    said = next((line for line in lines[last:] if not line.startswith(" ")), lines[-1])
    return f"{said} ({Path(frame[1]).name}, line {frame[2]})", lines[frames[-_MOST_FRAMES:][0][0] :]


def _any_language(lines: list[str]) -> tuple[str, list[str]]:
    for at in reversed(range(len(lines))):
        if _OTHER_HEADLINE.match(lines[at]):
            return lines[at], lines[at : at + _MOST_LINES]
    return lines[-1] if lines else "", lines
