"""Print each position's exact score, for the side to move: positive wins, negative loses."""

import argparse
import sys
from functools import partial

from ...api.moves import proven_moves, proven_score, scored_moves, shown
from ...engine.oracle import MOST_THREADS, Oracle
from ...players.seats import parse_seconds
from ...rules.position import require_unfinished
from ...text.coach import forecast
from ...text.sharing import side_names
from ...variants.analyser import solvable
from ...variants.modes import CLASSIC
from ...variants.reading import ParsedGame
from .. import options
from ..batch import answer_each
from ..progress import with_progress

PLAYER_NAMES = ("The first player", "The second player")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_mode(parser, None)
    parser.add_argument(
        "--columns",
        action="store_true",
        help="score each move; x if it is illegal",
    )
    parser.add_argument("--no-book", action="store_true", help="search, even where a book knows")
    parser.add_argument(
        "--threads", type=options.whole_number(1, MOST_THREADS), default=1, metavar="N"
    )
    parser.add_argument(
        "--time",
        type=options.checked(parse_seconds),
        metavar="S",
        help="give up on a position after this many seconds, and print ?",
    )
    options.add_positions(parser)


def run(arguments: argparse.Namespace) -> int:
    if not arguments.time:
        solvable((arguments.variant or CLASSIC).start())
    oracle = Oracle(books=not arguments.no_book, threads=arguments.threads)
    in_words = bool(arguments.positions or arguments.file) or sys.stdin.isatty()

    def answer(reading: ParsedGame) -> str:
        position = reading.position
        if arguments.columns:
            require_unfinished(position)
            scores = with_progress(partial(proven_moves, oracle, position, arguments.time))
            known = [each for each in scores.values() if each is not None]
            score = max(known) if len(known) == len(scores) else None
            results = [
                shown(position, scores[move]) if move in scores else "x"
                for move in scored_moves(position)
            ]
        else:
            score = with_progress(partial(proven_score, oracle, position, arguments.time))
            results = [shown(position, score)]
        if in_words and score is not None:
            names = side_names(reading) or PLAYER_NAMES
            ending = "." if position.outcome() else " with best play."
            print(forecast(position, score, names) + ending, file=sys.stderr)
        return " ".join([reading.name, *("?" if each is None else str(each) for each in results)])

    return answer_each(arguments, answer)
