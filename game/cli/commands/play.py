"""Open the window, straight into a game."""

import argparse
from pathlib import Path

from game.cli import options
from game.players.levels import MEDIUM
from game.players.player import HUMAN
from game.players.seats import check_seat, parse_seat
from game.rules.notation.moves import EMPTY, read_game
from game.session.match import Match
from game.session.series import Series
from game.storage.boards import load_board
from game.text import sharing as sharing_text
from game.ui.main import open_window
from game.variants.modes import CLASSIC, POINTS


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
    variant, note = arguments.variant or (POINTS if arguments.board else CLASSIC), None
    start = variant.start_of(arguments.moves)
    if arguments.board:
        start, note = load_board(arguments.board, variant)
    elif arguments.take_over:
        start = variant.start(take_over=True)
    moves, _ = read_game(arguments.moves, start)
    first = check_seat(arguments.first or HUMAN, variant)
    second = arguments.second or (MEDIUM if first is HUMAN else HUMAN)
    check_seat(second, variant)
    first_player = int(first is not HUMAN and second is HUMAN)
    match = Match(start, (first, second), moves)

    return open_window(
        Series(match, first_player, given=tuple(moves)),
        note and sharing_text.TURN_ASSUMED(n=start.turn + 1),
    )
