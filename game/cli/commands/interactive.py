"""Max-Connect4: play against the computer in the terminal.

After each move the board is saved to computer.txt or human.txt in the working folder.
"""

import argparse
import io
import os
import sys
from functools import partial
from pathlib import Path

from ...notation.moves import read_game
from ...players.player import HUMAN, seeded
from ...rules.errors import FileError, FourfallError, NotationError
from ...rules.position import Move, Position
from ...session.host import Host
from ...session.match import Match
from ...session.series import Series
from ...storage.atomic import refuse_read_only
from ...storage.boards import save_board
from ...variants.analyser import solvable
from .. import options
from ..progress import with_progress
from ..streams import reader_has_left
from . import one_move

_HUMAN_FILE, _COMPUTER_FILE = Path("human.txt"), Path("computer.txt")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "input", type=Path, metavar="INPUT", help="the board file to start from, if it exists"
    )
    parser.add_argument("next", type=options.word, choices=("computer-next", "human-next"))
    one_move.add_search_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    seat = one_move.seat_of(arguments)
    for path in (_HUMAN_FILE, _COMPUTER_FILE):
        refuse_read_only(path)
    if os.path.exists(arguments.input):
        position = one_move.open_board(arguments.input, arguments.variant)
    else:
        print(f"Note: there is no {arguments.input}, so the board starts empty.", file=sys.stderr)
        position = solvable(arguments.variant.start())
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    human = position.turn if arguments.next == "human-next" else position.turn.other
    print(f"You are Player {human + 1}.")

    one_move.print_board(position, numbered=True)
    match = Match(position, (seat, HUMAN) if human else (HUMAN, seat))
    host = Host(Series(match), chance=partial(seeded, arguments.seed))
    while not host.outcome:
        if not host.humans_turn:
            with_progress(host.play_computers)
        elif (move := _ask(match.position)) is not None:
            host.play(move)
        else:
            print("\nLeaving the game unfinished.")
            return 0
        _tell_and_save(match)
    roles = (" (you)", " (the computer)")
    one_move.print_result(solvable(match.position), (roles[human], roles[human.other]))
    return 0


def _tell_and_save(match: Match) -> None:
    before = solvable(match.positions[-2])
    after = one_move.play_and_tell(before, match.moves[-1])
    try:
        save_board(_HUMAN_FILE if match.seats[before.turn] is HUMAN else _COMPUTER_FILE, after)
    except FileError as error:
        print(f"Note: {error}. The game goes on.", file=sys.stderr)
    one_move.print_board(after, numbered=True)


def _ask(position: Position) -> Move | None:
    """None if the player leaves."""
    while not reader_has_left():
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
    return None
