"""Max-Connect4: play against the computer in the terminal.

After each move the board is saved to computer.txt or human.txt in the working folder.
"""

import argparse
import io
import os
import sys
from pathlib import Path

from game.cli import max_connect, options
from game.rules.drop import DropPosition
from game.rules.errors import FileError, FourfallError, NotationError
from game.rules.notation.moves import read_game
from game.rules.position import Move
from game.storage.boards import save_board


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "input", type=Path, metavar="INPUT", help="the board file to start from, if it exists"
    )
    parser.add_argument("next", type=options.word, choices=("computer-next", "human-next"))
    max_connect.add_search_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    seat = max_connect.seat_of(arguments)
    if os.path.exists(arguments.input):
        position = max_connect.open_board(arguments.input, arguments.mode)
    else:
        print(f"Note: there is no {arguments.input}, so the board starts empty.", file=sys.stderr)
        position = DropPosition(arguments.mode)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    human = position.turn if arguments.next == "human-next" else position.turn.other
    print(f"You are Player {human + 1}.")

    max_connect.print_board(position, numbered=True)
    while not position.outcome():
        is_human = position.turn is human
        move = (
            _ask(position)
            if is_human
            else max_connect.computer_move(seat, position, arguments.seed)
        )
        if move is None:
            print("\nLeaving the game unfinished.")
            return 0
        position = max_connect.play_and_tell(position, move)
        try:
            save_board(Path("human.txt" if is_human else "computer.txt"), position)
        except FileError as error:
            print(f"Note: {error}. The game goes on.", file=sys.stderr)
        max_connect.print_board(position, numbered=True)
    roles = (" (you)", " (the computer)")
    max_connect.print_result(position, (roles[human], roles[human.other]))
    return 0


def _ask(position: DropPosition) -> Move | None:
    """None if the player leaves."""
    while True:
        try:
            text = input("Your column (1-7): ")
            if options.word(text) in ("q", "quit", "exit"):
                return None
            moves, _ = read_game(text, position)
            if len(moves) != 1:
                raise NotationError("type one column, from 1 to 7, or q to leave")
        except EOFError:
            return None
        except FourfallError as error:
            print(f"Try again: {str(error).removeprefix('move 1: ')}.")
        else:
            return moves[0]
