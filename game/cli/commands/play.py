"""Open the window, straight into a game."""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...notation.formats import read_record
from ...notation.moves import EMPTY
from ...notation.record import Diagram, exactly
from ...players.levels import MEDIUM
from ...players.player import HUMAN
from ...players.seats import check_seat, parse_seat
from ...players.swap2 import FIRST_STONES
from ...session.match import Match
from ...session.series import Series
from ...storage.boards import check_board_mode, read_file
from ...ui.main import open_window
from ...variants.modes import POINTS, variant_for
from ...variants.reading import ParsedGame, game_of, read_text
from .. import options
from ..their_code import showing_prints


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_mode(parser, None)
    seat = options.checked(parse_seat)
    parser.add_argument(
        "--first", type=seat, metavar="SEAT", help=f"human (the default), {options.SEAT_HELP}"
    )
    parser.add_argument(
        "--second",
        type=seat,
        metavar="SEAT",
        help="the same (default: medium against a human, or else human)",
    )
    parser.add_argument("--moves", metavar="POSITION", help=options.POSITION_HELP)
    options.add_file(parser)
    parser.add_argument(
        "--board", type=Path, metavar="FILE", help="start from a board file, in points by default"
    )
    options.add_opening(parser)


@showing_prints()
def run(arguments: argparse.Namespace) -> int:
    reading = _opening(arguments)
    start, moves, variant = reading.start, reading.moves, reading.variant
    options.check_opening(arguments, variant)
    if arguments.take_over:
        start = variant.position_from(start.pieces(), start.turn, take_over=True)
    first = check_seat(arguments.first or HUMAN, variant)
    second = arguments.second or (MEDIUM if first is HUMAN else HUMAN)
    check_seat(second, variant)
    first_player = int(first is not HUMAN and second is HUMAN)
    if arguments.swap2 and len(moves) > FIRST_STONES:
        arguments.usage_error("with --swap2, give no more than the first three stones")
    match = Match(start, (first, second), moves, swap2=arguments.swap2)

    red_player = 1 if reading.red_side is None else reading.red_side ^ first_player
    series = Series(match, first_player, red_player, given=tuple(moves))
    return open_window(series)


def _opening(arguments: argparse.Namespace) -> ParsedGame:
    flags = options.read_options(arguments)
    if arguments.file:
        if arguments.moves is not None or arguments.board:
            arguments.usage_error("--file takes the place of --moves and --board")
        return options.from_file(arguments.file, flags)
    if not arguments.board:
        return options.from_argument(arguments.moves or EMPTY, flags)
    rules = replace(flags, rules=flags.rules or POINTS.rules).chosen
    check_board_mode(variant_for(rules))
    flags = flags.joined(exactly(rules))
    start = read_file(arguments.board, partial(read_text, options=flags)).position
    moves = read_record(arguments.moves or EMPTY, flags)
    if moves.board:
        arguments.usage_error("--moves holds a board, and so does --board")
    return game_of(replace(moves, board=Diagram(start.rules, start.pieces(), start.turn)), flags)
