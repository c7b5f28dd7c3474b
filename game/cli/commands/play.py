"""Open the window, straight into a game."""

import argparse
from pathlib import Path

from game.cli import options
from game.players.seats import Named, check_seat, parse_seat
from game.rules.notation.moves import EMPTY, read_game, start_of, starting_position
from game.rules.position import Mode
from game.session.match import Match
from game.session.series import Series
from game.storage.boards import load_board
from game.ui.main import open_window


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
    parser.add_argument("--moves", default=EMPTY, metavar="POSITION", help=options.POSITION_HELP)
    parser.add_argument(
        "--board", type=Path, metavar="FILE", help="start from a board file, in points by default"
    )
    parser.add_argument("--take-over", action="store_true", help="five: use the take-over rule")


def run(arguments: argparse.Namespace) -> int:
    mode, note = arguments.mode or (Mode.POINTS if arguments.board else Mode.CLASSIC), None
    start = start_of(arguments.moves, mode)
    if arguments.board:
        start, note = load_board(arguments.board, mode)
    elif arguments.take_over:
        start = starting_position(mode, take_over=True)
    moves, _ = read_game(arguments.moves, start)
    first = check_seat(arguments.first or Named.HUMAN, mode, human=True)
    second = arguments.second or (Named.MEDIUM if first is Named.HUMAN else Named.HUMAN)
    check_seat(second, mode, human=True)
    first_player = int(first is not Named.HUMAN and second is Named.HUMAN)
    match = Match(start, (first, second), moves)

    return open_window(Series(match, first_player, given=tuple(moves)), note and f"Note: {note}.")
