"""Print the move that a computer player makes in each position."""

import argparse
import json
import sys

from game.cli import options
from game.cli.batch import answer_each
from game.cli.progress import with_progress
from game.players.computer import choose, seeded
from game.players.seats import Named, check_seat
from game.rules.notation.moves import read_position, tidied


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_mode(parser)
    options.add_player(parser)
    options.add_seed(parser)
    parser.add_argument("--json", action="store_true", help="print an object on each line")
    options.add_positions(parser)


def run(arguments: argparse.Namespace) -> int:
    seat = check_seat(arguments.player, arguments.mode)

    def answer(text: str) -> str:
        position, name = read_position(text, arguments.mode), tidied(text, arguments.mode)
        rng = seeded(arguments.seed, position)
        decision = with_progress(lambda control: choose(seat, position, rng, control))
        move = position.move_name(decision.move)
        if seat is Named.PERFECT and not decision.proven:
            print(f"{name}: not proven in time, so {move} is an estimate", file=sys.stderr)
        if not arguments.json:
            return f"{name} {move}"
        return json.dumps(
            {
                "position": name,
                "move": move,
                "value": decision.value,
                "proven": decision.proven,
                "depth": decision.depth,
                "nodes": decision.nodes,
                "seconds": round(decision.seconds, 6),
                "source": decision.source,
            }
        )

    return answer_each(arguments.positions, answer)
