"""Max-Connect4: read a board file, make one move for the player to move, and save the board."""

import argparse
from pathlib import Path

from ...storage.atomic import check_writable
from ...storage.boards import save_board
from .. import max_connect


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", type=Path, metavar="INPUT", help="the board file to read")
    parser.add_argument("output", type=Path, metavar="OUTPUT", help="where to save; may be INPUT")
    max_connect.add_search_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    seat = max_connect.seat_of(arguments)
    position = max_connect.open_board(arguments.input, arguments.variant)
    check_writable(arguments.output)
    max_connect.print_board(position)
    if position.outcome():
        save_board(arguments.output, position)
    else:
        move = max_connect.computer_move(seat, position, arguments.seed)
        save_board(arguments.output, position.play(move))
        position = max_connect.play_and_tell(position, move)
        max_connect.print_board(position)
    max_connect.print_result(position)
    return 0
