"""Print the move that a computer player makes in each position."""

import argparse
import json
import sys

from ...api.moves import answer_of
from ...api.records import fields_of
from ...players.perfect import PERFECT
from ...players.player import choose, seeded
from ...players.seats import check_player
from ...variants.modes import CLASSIC
from ...variants.reading import ParsedGame
from .. import options
from ..batch import answer_each
from ..progress import with_progress
from ..their_code import naming_failures_of, showing_prints, unwinding_on_termination


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_mode(parser, None)
    options.add_player(parser)
    options.add_seed(parser)
    parser.add_argument("--json", action="store_true", help="print an object on each line")
    options.add_positions(parser)


@showing_prints()
@unwinding_on_termination()
def run(arguments: argparse.Namespace) -> int:
    # A seat that cannot play is refused once, and not for each line.
    if arguments.variant or not (arguments.file or arguments.positions):
        check_player(arguments.player, arguments.variant or CLASSIC)

    def answer(reading: ParsedGame) -> str:
        position, name = reading.position, reading.name
        seat = check_player(arguments.player, reading.variant)
        rng = seeded(arguments.seed, position)
        with naming_failures_of(seat):
            decision = with_progress(
                lambda control: choose(seat, position, rng, control, history=reading.history)
            )
        move = position.move_name(decision.move)
        if seat == PERFECT and not decision.proven:
            print(f"{name}: not proven in time, so {move} is an estimate", file=sys.stderr)
        if not arguments.json:
            return f"{name} {move}"
        made = fields_of(answer_of(position, decision))
        ending = {"seconds": round(decision.seconds, 6), "source": decision.source}
        return json.dumps({"position": name} | made | ending)

    return answer_each(arguments, answer)
