"""Checks the API's arguments, and says what to write instead."""

import os
import re
import reprlib
from collections.abc import Callable, Sequence
from functools import partial
from numbers import Integral
from typing import Any, TypeAlias

from ..engine.control import Control
from ..lab.workers import run_all
from ..notation.record import exactly
from ..players.custom import DEEPEST, Custom
from ..players.forfeit import Forfeit
from ..players.outside.answering import Answerer
from ..players.outside.finding import Found
from ..players.outside.function_code import FunctionCode
from ..players.outside.kaggle import is_its_agent
from ..players.outside_seats import Agent, Code, HeuristicSearch, code_of, reload, seat_for_file
from ..players.player import Player, Seat
from ..players.seats import check_player, parse_seat, parse_seconds
from ..rules.errors import ArgumentError, NotationError
from ..variants.modes import variant_for
from ..variants.reading import ParsedGame
from ..variants.variant import Variant
from .board import Board, options_for, reading_of


def read(
    position: Board | str,
    mode: str | None,
    size: str | None,
    connect: int | None,
    rule: str | None,
    first_column: int | None = None,
) -> ParsedGame:
    if not isinstance(position, Board):
        position = Board(
            position, mode, size=size, connect=connect, rule=rule, first_column=first_column
        )
    reading, options = reading_of(position), options_for(mode, size, connect, rule)
    try:
        options.joined(exactly(reading.start.rules))
    except NotationError:
        raise ArgumentError(
            f"the board is in {reading.variant}, not {options.chosen}; give the rules where you "
            f'make it, as in Board("4453", mode="{options.chosen}")'
        ) from None
    return reading


def variant_with(mode: str, size: str | None, connect: int | None, rule: str | None) -> Variant:
    return variant_for(options_for(mode, size, connect, rule).chosen)


def whole_number(name: str, given: object, least: int, most: int) -> int:
    if isinstance(given, Integral) and not isinstance(given, bool) and least <= int(given) <= most:
        return int(given)
    raise ArgumentError(
        f"{name} is a whole number from {least} to {most:,}, not {reprlib.repr(given)}"
    )


def seconds_in(given: object) -> float:
    return parse_seconds(str(given))


AnySeat: TypeAlias = str | os.PathLike[str] | Callable[..., Any] | Player
"""A seat as the commands write it, a Python file's path, an agent, or what `search` gives."""


def search(
    evaluate: Callable[[Board, int], float],
    *,
    depth: int | None = None,
    pruning: bool = True,
    time: float | None = None,
) -> Player:
    """A seat: our search, with `evaluate(board, me)` as its heuristic.

    >>> from fourfall import best_move
    >>> best_move("-", player=search(lambda board, me: board.grid()[5, 0] == me, depth=1)).move
    '1'
    """

    if not callable(evaluate):
        raise ArgumentError('search takes a function; for a file, write "heuristic=FILE.py"')
    deepest = None if depth is None else whole_number("depth", depth, 1, DEEPEST)
    seconds = None if time is None else seconds_in(time)
    return HeuristicSearch(_code_of(evaluate), Custom(deepest, None, bool(pruning), seconds))


def _code_of(function: Callable[..., Any]) -> FunctionCode:
    name = str(getattr(function, "__name__", type(function).__name__))
    found = Found(function, re.sub(r"\W", "", name) or "function", is_its_agent(function))
    return FunctionCode(found.name, Answerer(found, Board))


def seat_of(given: AnySeat) -> Seat:
    seat: Seat
    if isinstance(given, str):
        seat = parse_seat(given)
    elif isinstance(given, os.PathLike):
        seat = seat_for_file(os.fspath(given))
    elif isinstance(given, HeuristicSearch):
        seat = given
    elif callable(given):
        seat = Agent(_code_of(given))
    else:
        raise ArgumentError(
            f'a seat is text such as "medium" or "depth=4", or a function, not '
            f"{reprlib.repr(given)}; pass each seat by itself, and write agent, not agent(board)"
        )
    # In a notebook, the file may have been edited since the last call.
    reload(seat, only_if_changed=True)
    return seat


def player_of(given: AnySeat, variant: Variant) -> Player:
    return check_player(seat_of(given), variant)


def load_failures(players: Sequence[Player | None]) -> list[Forfeit | None]:
    """Why each one's Python file cannot load, if so. This runs the files, each in a process."""
    failures: list[Forfeit | None] = [None] * len(players)

    def load(at: int, code: Code, control: Control) -> None:
        player = players[at]
        try:
            code.load((isinstance(player, Agent) and player.seconds) or 0, control)
        except Forfeit as forfeit:
            failures[at] = forfeit

    run_all([partial(load, at, code) for at, code in enumerate(map(code_of, players)) if code])
    return failures
