"""Answers positions one by one, so that a bad one spoils nothing but its own line."""

import argparse
import codecs
import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ..notation.formats import LONGEST_RECORD
from ..notation.record import ReadOptions
from ..notation.stream import Stream, StreamError
from ..rules.errors import FourfallError
from ..variants.reading import ParsedGame, game_of
from .options import from_argument, from_file, read_options
from .progress import input_progress
from .streams import reader_has_left

_ONE_MOVE = re.compile(r"([1-9]|[a-pA-P][0-9]{1,2}),?")
Answer = Callable[[ParsedGame], str]


def answer_each(arguments: argparse.Namespace, answer: Answer) -> int:
    """Print an answer for the file, each argument or each input line. Gives the exit status."""
    options, texts = read_options(arguments), arguments.positions
    if arguments.file:
        if texts:
            arguments.usage_error("give POSITION or --file, and not both")
        print(answer(from_file(arguments.file, options)))
        return 0
    if not texts:
        return _answer_input(options, answer)
    if len(texts) > 1 and all(map(_ONE_MOVE.fullmatch, texts)):
        game = ",".join(text.rstrip(",") for text in texts)
        print(f"Each argument is a position of its own. One game is {game}.", file=sys.stderr)
    place = "position {}: " if len(texts) > 1 else ""
    return _answer_all(texts, place, partial(from_argument, options=options), answer)


def _answer_input(options: ReadOptions, answer: Answer) -> int:
    if sys.stdin.isatty():
        print("Type one position on each line, such as 4453. Ctrl-C ends.", file=sys.stderr)
    stream = Stream(options)
    stream.check_start(_open_input())

    def read(line: str) -> ParsedGame | None:
        advance()
        record = stream.read(line)
        return game_of(record, options) if record else None

    with input_progress() as advance:
        return _answer_all(_input_lines(), "line {}: ", read, answer)


def _open_input() -> str:
    """Gives the text that has arrived so far, and leaves it unread.

    A stream cannot be judged whole, so it is UTF-8 unless a byte-order mark declares UTF-16.
    """
    stream = sys.stdin
    if not (isinstance(stream, io.TextIOWrapper) and isinstance(stream.buffer, io.BufferedReader)):
        return ""
    start = stream.buffer.peek()
    is_wide = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    stream.reconfigure(encoding="utf-16" if is_wide else "utf-8", errors="replace", newline=None)
    return start.decode(stream.encoding, "replace")


def _input_lines() -> Iterator[str]:
    """Each as soon as it arrives. One that is too long is cut, just past the limit."""
    while line := sys.stdin.readline(LONGEST_RECORD + 1):
        yield line
        while line and not line.endswith("\n"):
            line = sys.stdin.readline(LONGEST_RECORD)


def _answer_all(
    texts: Iterable[str], place: str, read: Callable[[str], ParsedGame | None], answer: Answer
) -> int:
    """`place` says where an error is, with braces for the text's number."""
    status = 0
    for number, text in enumerate(texts, 1):
        try:
            if reading := read(text):
                print(answer(reading), flush=True)
        except FourfallError as error:
            print(f"fourfall: {place.format(number)}{error}", file=sys.stderr)
            status = 1
            if isinstance(error, StreamError):
                break
        if reader_has_left():
            break
    return status
