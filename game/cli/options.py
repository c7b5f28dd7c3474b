"""Arguments that several commands share."""

import argparse
import re
from collections.abc import Callable
from typing import TypeVar

from ..players.seats import parse_seat
from ..rules.errors import FourfallError, NotationError, quoted
from ..variants.modes import CLASSIC, variant_named
from ..variants.variant import Variant

Value = TypeVar("Value")
SEAT_HELP = (
    "random, beginner, easy, medium, hard, perfect, rung=1 to rung=12, "
    "depth=N,heuristic=NAME,pruning=off,time=S, or your own code: "
    "agent=FILE.py, heuristic=FILE.py or program=COMMAND"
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
    parser.add_argument(
        "--mode",
        dest="variant",
        type=checked(variant_named),
        default=default,
        metavar="M",
        help=f"classic, points or five (default: {default or CLASSIC})",
    )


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
