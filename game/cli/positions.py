"""The positions that a command is given: as arguments, in a file or on standard input."""

import argparse
import os
import sys
from collections import Counter
from pathlib import Path

from ..notation.board_file import LARGEST_FILE
from ..notation.lines import read_line
from ..notation.table import Header, read_header
from ..notation.written import Assumed
from ..players.command_line import shell_word
from ..rules.errors import FourfallError, NotationError, UnsupportedError
from ..storage.boards import file_text, read_file
from ..text.reading import note_text
from ..variants.modes import CLASSIC, FIVE
from ..variants.reading import Reading, interpreted, read_any
from .options import POSITION_HELP

_NOTES_OF_A_KIND = 3


def add_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--file",
        type=Path,
        metavar="FILE",
        help="one game or board, in any notation; - is all of standard input",
    )
    parser.add_argument(
        "--first-column", type=int, choices=(0, 1), help="what a list of numbers counts from"
    )


def add_position(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument("position", nargs="?", metavar="POSITION", help=POSITION_HELP)
    parser.set_defaults(usage_error=parser.error)


def add_positions(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument(
        "positions",
        nargs="*",
        metavar="POSITION",
        help=f"{POSITION_HELP}. With none, each line of standard input",
    )
    parser.set_defaults(usage_error=parser.error)


class Reader:
    """Reads as the flags say, and tells what it had to assume."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self._variant, self._first = arguments.variant, arguments.first_column
        self._told: Counter[Assumed] = Counter()
        self._header: Header | None = None
        self._has_rows = False

    def text(self, text: str, where: str = "") -> Reading:
        """An argument."""
        try:
            return self._read(text, where)
        except FourfallError:
            if not os.path.isfile(text):
                raise
            raise NotationError(
                "that is a file, not a position; give --file {path}", path=shell_word(text)
            ) from None

    def _read(self, text: str, where: str = "") -> Reading:
        reading = read_any(text, self._variant, first_column=self._first, default=CLASSIC)
        return self._noted(reading, where)

    def line(self, line: str, where: str) -> Reading | None:
        """None for a header row."""
        if not self._has_rows and (header := read_header(line)):
            self._header, self._has_rows = header, True
            print(f"Note: {where}This is taken as a header row.", file=sys.stderr)
            return None
        if self._header and (field := self._header.position_in(line)) != line:
            return self._read(field, where)
        written = read_line(line, is_counted=self._first is not None, is_five=self._variant is FIVE)
        self._has_rows = True
        reading = interpreted(written, self._variant, first_column=self._first, default=CLASSIC)
        return self._noted(reading, where)

    def file(self, path: Path) -> Reading:
        if str(path) != "-":
            reading = read_file(path, self._variant, first_column=self._first, default=CLASSIC)
            return self._noted(reading, "")
        if not hasattr(sys.stdin, "buffer"):
            raise UnsupportedError("standard input is closed")
        return self._read(file_text(sys.stdin.buffer.read(LARGEST_FILE + 1)))

    def _noted(self, reading: Reading, where: str) -> Reading:
        if reading.note:
            self._told[reading.note.assumed] += 1
            times = self._told[reading.note.assumed]
            if times <= _NOTES_OF_A_KIND:
                last = " The same goes for any more like it." * (times == _NOTES_OF_A_KIND)
                print(f"Note: {where}{note_text(reading)}{last}", file=sys.stderr)
        return reading


def one_position(arguments: argparse.Namespace) -> Reading:
    if (arguments.file is None) == (arguments.position is None):
        arguments.usage_error("either POSITION or --file is required, and not both")
    reader = Reader(arguments)
    return reader.file(arguments.file) if arguments.file else reader.text(arguments.position)
