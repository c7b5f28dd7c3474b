"""Judge every move of a game against perfect play."""

import argparse
import json

from game.cli import options
from game.cli.progress import with_progress
from game.cli.tables import print_table
from game.coach.review import Judgement, Review
from game.engine.solver.oracle import shared_oracle
from game.players.seats import parse_seconds
from game.rules.errors import UnsupportedError
from game.rules.position import Side
from game.session.match import Match
from game.text import review as review_text
from game.text.coach import forecast

_NAMES = ("Player 1", "Player 2")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_mode(parser)
    parser.add_argument("--json", action="store_true", help="print an object for each move")
    parser.add_argument(
        "--time",
        type=options.checked(parse_seconds),
        default=20.0,
        metavar="SECONDS",
        help="after this long, the moves not yet proven keep an estimate (default: 20)",
    )
    parser.add_argument("position", metavar="POSITION", help=options.POSITION_HELP)


def run(arguments: argparse.Namespace) -> int:
    match = Match.written(arguments.variant, arguments.position)
    start, moves = match.start, match.moves
    review = Review(match.positions, match.moves)
    if not moves:
        raise UnsupportedError("there are no moves to review")
    with_progress(lambda control: review.run(shared_oracle(), control, arguments.time))
    judged = [(ply, judgement) for ply, judgement in enumerate(review.judgements) if judgement]
    if arguments.json:
        for ply, judgement in judged:
            row = {
                "ply": ply + 1,
                "move": start.move_name(moves[ply]),
                "best": [start.move_name(move) for move in judgement.best],
                "label": judgement.label,
                "proven": judgement.proven,
                "score": judgement.scores and judgement.scores[1],
            }
            print(json.dumps(row))
        return 0

    headings = ("Move", "By", "Column", "Label", "Best", "Then, with best play", "Why")
    print_table(headings, [_row(review, ply, judgement) for ply, judgement in judged])
    for side in Side:
        if (accuracy := review.accuracy(side)) is not None:
            print(f"{_NAMES[side]}'s accuracy: {accuracy}%")
    if (decider := review.deciding_ply()) is not None:
        print(f"{review_text.turning_point(review, decider)}.")
    return 0


def _row(review: Review, ply: int, judgement: Judgement) -> tuple[object, ...]:
    position, scores = review.positions[ply], judgement.scores
    return (
        ply + 1,
        _NAMES[position.turn],
        position.move_name(review.moves[ply]),
        judgement.label if scores else f"{judgement.label}?",
        " ".join(map(position.move_name, judgement.best)),
        forecast(review.positions[ply + 1], -scores[1], _NAMES) if scores else "(an estimate)",
        review_text.why(review, ply, _NAMES[position.turn.other]),
    )
