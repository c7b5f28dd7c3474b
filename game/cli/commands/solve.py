"""Print each position's exact score, for the side to move: positive wins, negative loses."""

import argparse
import sys

from ...engine.oracle import MOST_THREADS, Oracle
from ...rules.bits import COLUMNS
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
    parser.add_argument("--columns", action="store_true", help="score each column; x if it is full")
    parser.add_argument("--no-book", action="store_true", help="search, even where a book knows")
    parser.add_argument(
        "--threads", type=options.whole_number(1, MOST_THREADS), default=1, metavar="N"
    )
    options.add_positions(parser)


def run(arguments: argparse.Namespace) -> int:
    solvable((arguments.variant or CLASSIC).start())
    oracle = Oracle(books=not arguments.no_book, threads=arguments.threads)
    in_words = bool(arguments.positions or arguments.file) or sys.stdin.isatty()

    def answer(reading: ParsedGame) -> str:
        position = solvable(reading.position)
        if arguments.columns:
            require_unfinished(position)
            scores = with_progress(lambda control: oracle.column_scores(position, control))
            score = max(scores.values())
            result = " ".join(str(scores.get(column, "x")) for column in range(COLUMNS))
        else:
            score = with_progress(lambda control: oracle.score(position, control))
            result = str(score)
        if in_words:
            names = side_names(reading) or PLAYER_NAMES
            ending = "." if position.outcome() else " with best play."
            print(forecast(position, score, names) + ending, file=sys.stderr)
        return f"{reading.name} {result}"

    return answer_each(arguments, answer)
