"""Checks the API's arguments, and says what to write instead."""

import reprlib
from numbers import Integral

from ..players.seats import parse_seconds
from ..rules.errors import ArgumentError
from ..variants.reading import ParsedGame
from .board import Board, reading_of, variant_for


def read(position: Board | str, mode: str | None, first_column: int | None = None) -> ParsedGame:
    if not isinstance(position, Board):
        return reading_of(Board(position, mode, first_column=first_column))
    if mode is not None and variant_for(mode).name != position.mode:
        raise ArgumentError(
            f"the board is in {position.mode}, not {mode}; give the mode where you make it, "
            f'as in Board("4453", mode="{mode}")'
        )
    return reading_of(position)


def whole_number(name: str, given: object, least: int, most: int) -> int:
    if isinstance(given, Integral) and not isinstance(given, bool) and least <= int(given) <= most:
        return int(given)
    raise ArgumentError(
        f"{name} is a whole number from {least} to {most:,}, not {reprlib.repr(given)}"
    )


def seconds_in(given: object) -> float:
    return parse_seconds(str(given))
