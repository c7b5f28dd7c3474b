"""Arguments that several commands share."""

import argparse
import os
import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from ..notation.record import ReadOptions
from ..players.program import shell_word
from ..players.seats import parse_seat
from ..rules.errors import FourfallError, NotationError, UnsupportedError, quoted
from ..rules.position import Side
from ..rules.rules import FIVE_RULES, MODES, read_rules, read_size
from ..storage.boards import LARGEST_FILE, file_text, read_file
from ..variants.modes import CLASSIC, VARIANTS, variant_for
from ..variants.reading import ParsedGame, read_text
from ..variants.variant import Variant

Value = TypeVar("Value")
SEAT_HELP = (
    "random, beginner, easy, medium, hard, perfect, rung=1 to rung=12, "
    "depth=N,heuristic=NAME,pruning=off,time=S, or your own code: "
    "agent=FILE.py, heuristic=FILE.py, program=COMMAND or pbrain=COMMAND"
)
POSITION_HELP = "the moves so far, such as 4453 or h8,i9, or a board; - is the empty board"


def checked(parse: Callable[[str], Value]) -> Callable[[str], Value]:
    """An argparse type that shows our own message."""

    def convert(text: str) -> Value:
        try:
            return parse(text)
        except FourfallError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,18}", text.strip()) or not least <= int(text) <= most:
            raise NotationError(f"{quoted(text)} is not a whole number from {least} to {most}")
        return int(text)

    return checked(parse)


def word(text: str) -> str:
    return text.strip().lower()


def add_mode(parser: argparse.ArgumentParser, default: Variant | None = CLASSIC) -> None:
    """The four flags give `variant`, which is `default` if none of them is used."""
    parser.add_argument(
        "--mode",
        type=checked(read_rules),
        default=default and default.rules,
        metavar="M",
        help=f"{', '.join(MODES)} (default: {default or CLASSIC})",
    )
    parser.add_argument(
        "--size",
        type=checked(read_size),
        metavar="WxH",
        help="4x4 to 12x10 (default: 7x6); in five, 9x9 to 20x20 (default: 15x15)",
    )
    parser.add_argument(
        "--connect", type=int, metavar="K", help="the discs in a line, 3 to 6 (default: 4)"
    )
    parser.add_argument(
        "--rule",
        type=word,
        metavar="R",
        help=f"in five: {', '.join(FIVE_RULES)} (default: freestyle)",
    )

    def find_variant(arguments: argparse.Namespace) -> None:
        given = ReadOptions(
            arguments.mode, size=arguments.size, connect=arguments.connect, rule=arguments.rule
        )
        try:
            arguments.variant = None if given == ReadOptions() else variant_for(given.chosen)
        except FourfallError as error:
            parser.error(str(error))

    parser.set_defaults(finish=find_variant)


def add_opening(parser: argparse.ArgumentParser) -> None:
    opening = parser.add_mutually_exclusive_group()
    opening.add_argument("--take-over", action="store_true", help="five: use the take-over rule")
    opening.add_argument("--swap2", action="store_true", help="five: open by the Swap2 rule")


def check_opening(arguments: argparse.Namespace, variant: Variant) -> None:
    """Swap2 is checked by the match."""
    if arguments.take_over and variant.rules.gravity:
        raise UnsupportedError("the take-over rule needs --mode five")


def add_player(parser: argparse.ArgumentParser, default: str = "hard") -> None:
    parser.add_argument(
        "--player",
        type=checked(parse_seat),
        default=default,
        metavar="SEAT",
        help=f"{SEAT_HELP} (default: {default})",
    )


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help="make the random choices repeatable")


def add_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--file",
        type=Path,
        metavar="FILE",
        help="one game or board, in any notation; - is all of standard input",
    )
    add_reading(parser)


def add_reading(parser: argparse.ArgumentParser) -> None:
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
        arguments.mode,
        arguments.first_column,
        arguments.turn and Side(arguments.turn - 1),
        arguments.column,
        size=arguments.size,
        connect=arguments.connect,
        rule=arguments.rule,
    )


def _read(text: str, options: ReadOptions) -> ParsedGame:
    reading = read_text(text, options)
    # A board that has lost a row is still a board, so say what it was taken for.
    if reading.symbols and not options.size and reading.variant not in VARIANTS.values():
        print(f"The board is read as {reading.variant}.", file=sys.stderr)
    return reading


def from_argument(text: str, options: ReadOptions) -> ParsedGame:
    try:
        return _read(text, options)
    except FourfallError:
        if not os.path.isfile(text):
            raise
        raise NotationError(
            "that is a file, not a position; give --file {path}", path=shell_word(text)
        ) from None


def from_file(path: Path, options: ReadOptions) -> ParsedGame:
    if str(path) != "-":
        return read_file(path, partial(_read, options=options))
    if not hasattr(sys.stdin, "buffer"):
        raise UnsupportedError("standard input is closed")
    return _read(file_text(sys.stdin.buffer.read(LARGEST_FILE + 1)), options)


def one_position(arguments: argparse.Namespace) -> ParsedGame:
    if (arguments.file is None) == (arguments.position is None):
        arguments.usage_error("either POSITION or --file is required, and not both")
    if arguments.file:
        return from_file(arguments.file, read_options(arguments))
    return from_argument(arguments.position, read_options(arguments))
