"""Answers positions one by one, so that a bad one spoils nothing but its own line."""

import argparse
import codecs
import io
import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator

from ..notation.forms import LONGEST_RECORD
from ..notation.spread import single_lines
from ..rules.errors import FourfallError, NotationError
from ..variants.reading import Reading
from .positions import Reader
from .progress import input_progress
from .streams import reader_has_left

# An empty row, a comment, a Markdown fence, or the hint that Excel reads.
_NO_POSITION = re.compile(r"[\s,;]*|#(\s.*)?|```\w*|sep=.?")
_ONE_MOVE = re.compile(r"([1-7]|[a-oA-O][0-9]{1,2}),?")
Answer = Callable[[Reading], str]


def _input_lines() -> Iterator[str]:
    """Each line as soon as it arrives, in any encoding that a shell might redirect."""
    stream = sys.stdin
    if isinstance(stream, io.TextIOWrapper) and isinstance(stream.buffer, io.BufferedReader):
        is_wide = stream.buffer.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        stream.reconfigure(
            encoding="utf-16" if is_wide else "utf-8", errors="replace", newline=None
        )
    while line := stream.readline(LONGEST_RECORD + 1):
        yield line.replace("\ufeff", "").replace("\x1a", "")
        while line and not line.endswith("\n"):
            line = stream.readline(LONGEST_RECORD)


def _lines_in_hand() -> float:
    """How many lines can be read without waiting for whoever writes them."""
    stream = sys.stdin
    if stream.seekable():
        return math.inf
    buffer = getattr(stream, "buffer", None)
    return buffer.peek().count(b"\n") if isinstance(buffer, io.BufferedReader) else 0


def _rows(advance: Callable[[], None], *, is_counted: bool) -> Iterator[tuple[str | None, str]]:
    """Each line that is not blank or a comment, and where it is. None is a board or a record."""

    def numbered() -> Iterator[tuple[int, str]]:
        for number, line in enumerate(_input_lines(), 1):
            advance()
            if not _NO_POSITION.fullmatch(line.strip()):
                yield number, line

    in_hand = _lines_in_hand()
    for number, line in single_lines(numbered(), lambda n: n < in_hand, is_counted=is_counted):
        yield line, f"line {number}: "


def answer_each(arguments: argparse.Namespace, answer: Answer) -> int:
    """Print an answer for the file, each argument or each input line. Gives the exit status."""
    reader, texts = Reader(arguments), arguments.positions
    if arguments.file:
        if texts:
            arguments.usage_error("give POSITION or --file, and not both")
        print(answer(reader.file(arguments.file)))
        return 0
    if texts:
        if len(texts) > 1 and all(map(_ONE_MOVE.fullmatch, texts)):
            print(
                "Note: Each argument is a position of its own. "
                f'For one game, put it in quotes: "{" ".join(texts)}".',
                file=sys.stderr,
            )
        places = [f"position {number}: " * (len(texts) > 1) for number in range(1, len(texts) + 1)]
        return _answer_all(zip(texts, places, strict=True), reader.text, answer)
    if sys.stdin.isatty():
        print("Type one position on each line, such as 4453. Ctrl-C ends.", file=sys.stderr)
    with input_progress() as advance:
        return _answer_all(
            _rows(advance, is_counted=arguments.first_column is not None), reader.line, answer
        )


def _answer_all(
    texts: Iterable[tuple[str | None, str]],
    read: Callable[[str, str], Reading | None],
    answer: Answer,
) -> int:
    status = 0
    for text, where in texts:
        try:
            if text is None:
                raise NotationError(
                    "each line is read as one position; a whole board or record needs --file -"
                )
            if reading := read(text, where):
                print(answer(reading), flush=True)
        except FourfallError as error:
            print(f"fourfall: {where}{error}", file=sys.stderr)
            status = 1
        if reader_has_left():
            break
    return status
