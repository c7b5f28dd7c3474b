"""Max-Connect4: read a board file, make one move for the player to move, and save the board."""

import argparse
import os
import sys
from functools import partial
from pathlib import Path

from ...players.custom import Custom
from ...players.player import choose, seeded
from ...players.seats import check_player, parse_depth, parse_heuristic, parse_seconds
from ...rules.bits import COLUMNS, ROWS
from ...rules.drop import DropPosition
from ...rules.position import Move, Side
from ...storage.atomic import check_writable
from ...storage.boards import check_board_mode, load_board, save_board
from ...variants.modes import POINTS
from ...variants.variant import Variant
from .. import options
from ..progress import with_progress

_COLOURS = {"0": "\x1b[2m", "1": "\x1b[1;31m", "2": "\x1b[1;33m"}
_PLAIN = "\x1b[0m"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", type=Path, metavar="INPUT", help="the board file to read")
    parser.add_argument("output", type=Path, metavar="OUTPUT", help="where to save; may be INPUT")
    add_search_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    seat = seat_of(arguments)
    position = open_board(arguments.input, arguments.variant)
    check_writable(arguments.output)
    print_board(position)
    if position.outcome():
        save_board(arguments.output, position)
    else:
        move = with_progress(partial(choose, seat, position, seeded(arguments.seed, position))).move
        save_board(arguments.output, position.play(move))
        position = play_and_tell(position, move)
        print_board(position)
    print_result(position)
    return 0


def add_search_arguments(parser: argparse.ArgumentParser) -> None:
    """`interactive` shares this and what follows."""
    parser.add_argument(
        "depth",
        type=options.checked(parse_depth),
        metavar="DEPTH",
        help="how many moves to look ahead",
    )
    options.add_mode(parser, POINTS)
    parser.add_argument("--heuristic", type=options.checked(parse_heuristic), metavar="NAME")
    parser.add_argument("--no-pruning", action="store_true", help="plain minimax")
    parser.add_argument(
        "--time",
        type=options.checked(parse_seconds),
        metavar="SECONDS",
        help="a limit for each move",
    )
    options.add_seed(parser)


def seat_of(arguments: argparse.Namespace) -> Custom:
    check_board_mode(arguments.variant)
    seat = Custom(arguments.depth, arguments.heuristic, not arguments.no_pruning, arguments.time)
    check_player(seat, arguments.variant)
    return seat


def open_board(path: Path, variant: Variant) -> DropPosition:
    position, note = load_board(path, variant)
    if note:
        print(f"Note: in {path}, {note}.", file=sys.stderr)
    return position


def play_and_tell(position: DropPosition, move: Move) -> DropPosition:
    after = position.play(move)
    print(f"\nmove {after.disc_count}: Player {position.turn + 1}, column {move + 1}\n")
    return after


def print_board(position: DropPosition, *, numbered: bool = False) -> None:
    digits = {cell: str(side + 1) for cell, side in position.pieces().items()}
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    edge = " " + "-" * (2 * COLUMNS + 3)
    print(edge)
    for row in reversed(range(ROWS)):
        cells = [digits.get((column, row), "0") for column in range(COLUMNS)]
        print(" |", *(_COLOURS[cell] + cell + _PLAIN if coloured else cell for cell in cells), "|")
    print(edge)
    if numbered:
        print("  ", *range(1, COLUMNS + 1))
    first, second = map(position.score, Side)
    print(f"Score: Player 1 = {first}, Player 2 = {second}", flush=True)


def print_result(position: DropPosition, roles: tuple[str, str] = ("", "")) -> None:
    if outcome := position.outcome():
        winner = outcome.winner
        result = "It is a draw" if winner is None else f"Player {winner + 1}{roles[winner]} wins"
        print(f"{'Game over' if position.empties else 'The board is full'}. {result}.")
