"""Answers positions one by one, so that a bad one spoils nothing but its own line."""

import codecs
import io
import sys
from collections.abc import Callable, Iterator

from game.cli.streams import reader_has_left
from game.rules.errors import FourfallError
from game.rules.notation.moves import LONGEST_TEXT


def _input_lines() -> Iterator[str]:
    """Each line as soon as it arrives, in any encoding that a shell might redirect."""
    stream = sys.stdin
    if isinstance(stream, io.TextIOWrapper) and isinstance(stream.buffer, io.BufferedReader):
        is_wide = stream.buffer.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        stream.reconfigure(
            encoding="utf-16" if is_wide else "utf-8", errors="replace", newline=None
        )
    while line := stream.readline(LONGEST_TEXT + 1):
        yield line.replace("\ufeff", "").replace("\x1a", "")
        while line and not line.endswith("\n"):
            line = stream.readline(LONGEST_TEXT)


def _first_word(line: str) -> str | None:
    words = line.split()
    if len(words) > 2 and all(len(word.strip(",")) == 1 and word[0].isdigit() for word in words):
        print(f"Note: only a line's first word is read, here {words[0]}", file=sys.stderr)
    return words[0] if words else None


def answer_each(positions: list[str], answer: Callable[[str], str]) -> int:
    """Print an answer for each argument, or each input line. Gives the exit status."""
    source = "position" if positions else "line"
    if not positions and sys.stdin.isatty():
        print("Type one position on each line, such as 4453. Ctrl-C ends.", file=sys.stderr)
    texts = positions or map(_first_word, _input_lines())
    status = 0
    for number, text in enumerate(texts, 1):
        if text is None:
            continue
        try:
            print(answer(text), flush=True)
        except FourfallError as error:
            where = "" if len(positions) == 1 else f"{source} {number}: "
            print(f"fourfall: {where}{error}", file=sys.stderr)
            status = 1
        if reader_has_left():
            break
    return status
