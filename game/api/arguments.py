"""Checks the API's arguments, and says what to write instead."""

import os
import re
import reprlib
from collections.abc import Callable
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypeAlias

from ..rules.errors import ArgumentError
from ..variants.reading import Reading
from ..variants.variant import Variant
from .board import Board, reading_of, variant_for

if TYPE_CHECKING:
    from ..players.outside.function_code import FunctionCode
    from ..players.player import Player, Seat

AnySeat: TypeAlias = "str | os.PathLike[str] | Callable[..., Any] | Player"
"""A seat as the commands write it, a Python file's path, an agent, or what `search` gives."""


def read(position: Board | str, mode: str | None, first_column: int | None = None) -> Reading:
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
    from ..players.seats import parse_seconds

    return parse_seconds(str(given))


def code_of(function: Callable[..., Any]) -> "FunctionCode":
    from ..players.outside.function_code import FunctionCode

    name = str(getattr(function, "__name__", type(function).__name__))
    return FunctionCode(re.sub(r"\W", "", name) or "function", function)


def seat_of(given: AnySeat) -> "Seat":
    from ..players.outside_seats import reload, seat_for_file
    from ..players.python_seats import Agent, HeuristicSearch
    from ..players.seats import parse_seat

    seat: Seat
    if isinstance(given, str):
        seat = parse_seat(given)
    elif isinstance(given, os.PathLike):
        seat = seat_for_file(os.fspath(given))
    elif isinstance(given, HeuristicSearch):
        seat = given
    elif callable(given):
        seat = Agent(code_of(given))
    else:
        raise ArgumentError(
            f'a seat is text such as "medium" or "depth=4", or a function, not '
            f"{reprlib.repr(given)}; pass each seat by itself, and write agent, not agent(board)"
        )
    # In a notebook, the file may have been edited since the last call.
    reload(seat, only_if_changed=True)
    return seat


def player_of(given: AnySeat, variant: Variant) -> "Player":
    from ..players.seats import check_player

    return check_player(seat_of(given), variant)
