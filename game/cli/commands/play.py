"""Open the window, straight into a game."""

import argparse
from dataclasses import replace
from pathlib import Path

from ...notation.forms import read_written
from ...notation.moves import EMPTY, replayed
from ...notation.written import DROP_SIZE, Assumed, Diagram, Note
from ...players.levels import MEDIUM
from ...players.player import HUMAN
from ...players.seats import check_seat, parse_seat
from ...session.match import Match
from ...session.series import Series
from ...storage.boards import load_board
from ...text.reading import note_text
from ...ui.main import open_window
from ...variants.modes import POINTS, variant_of
from ...variants.reading import Reading, interpreted
from .. import options, positions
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
    positions.add_file(parser)
    parser.set_defaults(usage_error=parser.error)
    parser.add_argument(
        "--board", type=Path, metavar="FILE", help="start from a board file, in points by default"
    )
    parser.add_argument("--take-over", action="store_true", help="five: use the take-over rule")


@showing_prints()
def run(arguments: argparse.Namespace) -> int:
    reading = _opening(arguments)
    start, moves, variant = reading.start, reading.moves, reading.variant
    first = check_seat(arguments.first or HUMAN, variant)
    second = arguments.second or (MEDIUM if first is HUMAN else HUMAN)
    check_seat(second, variant)
    first_player = int(first is not HUMAN and second is HUMAN)
    match = Match(start, (first, second), moves)

    red_player = 1 if reading.red_side is None else reading.red_side ^ first_player
    series = Series(match, first_player, red_player, given=tuple(moves))
    return open_window(series, lambda: note_text(reading))


def _opening(arguments: argparse.Namespace) -> Reading:
    if arguments.file and (arguments.moves is not None or arguments.board):
        arguments.usage_error("--file takes the place of --moves and --board")
    if arguments.board:
        return _from_board_file(arguments)
    reader = positions.Reader(arguments)
    reading = (
        reader.file(arguments.file) if arguments.file else reader.text(arguments.moves or EMPTY)
    )
    if not arguments.take_over:
        return reading
    start = reading.variant.position_from(
        reading.start.pieces(), reading.start.turn, take_over=True
    )
    return replace(reading, start=start, position=replayed(start, reading.moves))


def _from_board_file(arguments: argparse.Namespace) -> Reading:
    start, assumed = load_board(arguments.board, arguments.variant or POINTS)
    note = Note(Assumed.TURN) if assumed else None
    if not arguments.moves:
        return Reading(start, [], start, note)
    written = read_written(arguments.moves)
    if written.board:
        arguments.usage_error("--moves holds a board, and so does --board")
    board = Diagram(DROP_SIZE, start.pieces(), start.turn)
    written = replace(written, board=board, note=note or written.note)
    return interpreted(written, variant_of(start), first_column=arguments.first_column)
