"""Judge every move of a game against perfect play, and name its lapses."""

import argparse
import textwrap

from ...api.coaching import NAMES, Verdict, judge, verdicts_of
from ...api.records import as_json
from ...coach.reasons import Reason
from ...coach.review import Review
from ...players.seats import parse_seconds
from ...rules.position import History, Side
from ...text import review as review_text
from ...text.coach import forecast, proven_win
from ...text.reasons import gist
from .. import options
from ..progress import with_progress
from ..tables import print_table

_WIDTH = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_mode(parser, None)
    parser.add_argument("--json", action="store_true", help="print an object for each move")
    parser.add_argument(
        "--time",
        type=options.checked(parse_seconds),
        default=20.0,
        metavar="SECONDS",
        help="after this long, the moves not yet proven keep an estimate (default: 20)",
    )
    options.add_position(parser)


def run(arguments: argparse.Namespace) -> int:
    reading = options.one_position(arguments)
    game = History(reading.start, tuple(reading.moves))
    review, reasons = with_progress(
        lambda control: judge(game, control, arguments.time, every_reason=arguments.json)
    )
    verdicts = verdicts_of(review, reasons)
    if arguments.json:
        print(*map(as_json, verdicts), sep="\n")
        return 0

    place = "Column" if review.rules.gravity else "Cell"
    headings = ("Move", "By", place, "Verdict", "Best", "Then, with best play")
    print_table(headings, [_row(review, each) for each in verdicts])
    plies = (each.ply - 1 for each in verdicts)
    notes = [(ply, why) for ply in plies if (why := _why(review, ply, reasons.get(ply)))]
    for ply, why in notes:
        print(textwrap.fill(f"Move {ply + 1}: {why}", _WIDTH, subsequent_indent="  "))
    if notes:
        print()
    for side in Side:
        if (accuracy := review.accuracy(side)) is not None:
            print(f"{NAMES[side]}'s accuracy: {'about ' * review.is_weighed}{accuracy}%")
    if (decider := review.deciding_ply()) is not None:
        print(f"{review_text.turning_point(review, decider)}.")
    return 0


def _why(review: Review, ply: int, reason: Reason | None) -> str:
    if reason:
        return gist(review_text.verdict_slides(review, ply, reason, NAMES))
    return review_text.why(review, ply, NAMES[review.positions[ply].turn.other])


def _row(review: Review, verdict: Verdict) -> tuple[object, ...]:
    before, after = review.positions[verdict.ply - 1 : verdict.ply + 1]
    judged = review.judgements[verdict.ply - 1]
    outlook = "(an estimate)"
    if judged and judged.scores:
        outlook = forecast(after, -judged.scores[1], NAMES)
    elif judged and judged.values:
        value = judged.values[1]
        outlook = f"about {value.chance}% for {NAMES[before.turn]}"
        if value.proven:
            words = forecast if after.outcome() else proven_win
            outlook = words(after, -value.score, NAMES)
    return (
        verdict.ply,
        NAMES[before.turn],
        verdict.move,
        review_text.heading(review, verdict.ply - 1),
        " ".join(verdict.best),
        outlook,
    )
