"""The positions that a command is given as arguments or in a file, and the flags for them."""

import argparse
import os
import sys
from functools import partial
from pathlib import Path

from ..notation.board_file import LARGEST_FILE
from ..notation.record import ReadOptions
from ..players.command_line import shell_word
from ..rules.errors import FourfallError, NotationError, UnsupportedError
from ..rules.position import Side
from ..storage.boards import file_text, read_file
from ..variants.reading import ParsedGame, read_text
from .options import POSITION_HELP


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
    parser.add_argument("--turn", type=int, choices=(1, 2), help="the player to move on a board")
    parser.add_argument(
        "--column",
        metavar="NAME",
        help="the name or number of the table's column that holds the position",
    )
    parser.set_defaults(usage_error=parser.error)


def add_position(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument("position", nargs="?", metavar="POSITION", help=POSITION_HELP)


def add_positions(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument(
        "positions",
        nargs="*",
        metavar="POSITION",
        help=f"{POSITION_HELP}. With none, each line of standard input",
    )


def read_options(arguments: argparse.Namespace) -> ReadOptions:
    return ReadOptions(
        arguments.variant and arguments.variant.rules,
        arguments.first_column,
        arguments.turn and Side(arguments.turn - 1),
        arguments.column,
    )


def from_argument(text: str, options: ReadOptions) -> ParsedGame:
    try:
        return read_text(text, options)
    except FourfallError:
        if not os.path.isfile(text):
            raise
        raise NotationError(
            "that is a file, not a position; give --file {path}", path=shell_word(text)
        ) from None


def from_file(path: Path, options: ReadOptions) -> ParsedGame:
    if str(path) != "-":
        return read_file(path, partial(read_text, options=options))
    if not hasattr(sys.stdin, "buffer"):
        raise UnsupportedError("standard input is closed")
    return read_text(file_text(sys.stdin.buffer.read(LARGEST_FILE + 1)), options)


def one_position(arguments: argparse.Namespace) -> ParsedGame:
    if (arguments.file is None) == (arguments.position is None):
        arguments.usage_error("either POSITION or --file is required, and not both")
    if arguments.file:
        return from_file(arguments.file, read_options(arguments))
    return from_argument(arguments.position, read_options(arguments))
