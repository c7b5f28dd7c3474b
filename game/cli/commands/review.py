"""Judge every move of a game against perfect play, and name its lapses."""

import argparse
import json
import textwrap
import time

from ...coach.diagram import played
from ...coach.reasons import Reason
from ...coach.review import Judgement, Label, Review, explain_played
from ...engine.control import Control
from ...engine.solver.oracle import shared_oracle
from ...players.seats import parse_seconds
from ...rules.errors import UnsupportedError
from ...rules.position import Side
from ...session.match import TWO_HUMANS, Match
from ...text import review as review_text
from ...text.coach import forecast
from ...text.reasons import gist, summary
from .. import options, positions
from ..progress import with_progress
from ..tables import print_table

_NAMES = ("Player 1", "Player 2")
_HEADINGS = ("Move", "By", "Column", "Verdict", "Best", "Then, with best play")
_PLAIN_HEADINGS = ("Move", "By", "Cell", "Verdict", "Called for")
_WIDTH = 100
_LEAST_SECONDS_FOR_REASONS = 3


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
    positions.add_position(parser)


def run(arguments: argparse.Namespace) -> int:
    reading = positions.one_position(arguments)
    match = Match(reading.start, TWO_HUMANS, reading.moves)
    review = Review(match.positions, match.moves)
    if not match.moves:
        raise UnsupportedError("there are no moves to review")
    reasons = with_progress(lambda control: judge(review, control, arguments.time, arguments.json))
    judged = [(ply, judgement) for ply, judgement in enumerate(review.judgements) if judgement]
    if arguments.json:
        for ply, judgement in judged:
            print(json.dumps(as_object(review, ply, judgement, reasons.get(ply))))
        return 0

    headings = _HEADINGS if review.variant.has_proofs else _PLAIN_HEADINGS
    print_table(headings, [_row(review, ply, each)[: len(headings)] for ply, each in judged])
    notes = [(ply, why) for ply, _ in judged if (why := _why(review, ply, reasons.get(ply)))]
    for ply, why in notes:
        print(textwrap.fill(f"Move {ply + 1}: {why}", _WIDTH, subsequent_indent="  "))
    if notes:
        print()
    for side in Side:
        if (accuracy := review.accuracy(side)) is not None:
            print(f"{_NAMES[side]}'s accuracy: {accuracy}%")
    if (decider := review.deciding_ply()) is not None:
        print(f"{review_text.turning_point(review, decider)}.")
    return 0


def judge(
    review: Review, control: Control, seconds: float, every_reason: bool
) -> dict[int, Reason]:
    """Judges the moves, and gives the reasons that there is time for."""
    deadline = time.monotonic() + seconds
    review.run(shared_oracle(), control, seconds)
    reasons = {}
    with control.budget(max(deadline - time.monotonic(), _LEAST_SECONDS_FOR_REASONS)):
        for ply, judged in reversed(list(enumerate(review.judgements))):
            is_known = judged and (judged.proven or not review.variant.has_proofs)
            if judged and is_known and (every_reason or _is_remarkable(review, judged)):
                reasons[ply] = explain_played(review, ply, control)
    return reasons


def _is_remarkable(review: Review, judged: Judgement) -> bool:
    falls_short = review.variant.has_proofs and judged.label is not Label.BEST
    return bool(falls_short or judged.lapse or judged.praise)


def as_object(
    review: Review, ply: int, judgement: Judgement, reason: Reason | None
) -> dict[str, object]:
    position = review.positions[ply]
    if reason:
        text = summary(review_text.verdict_slides(review, ply, reason, _NAMES))
    elif judgement.proven or not review.variant.has_proofs:
        text = review_text.why(review, ply, _NAMES[position.turn.other])
    else:
        text = review_text.NOT_PROVEN()
    has_line = reason and played(position, reason.line).outcome()
    return {
        "ply": ply + 1,
        "move": position.move_name(review.moves[ply]),
        "best": [position.move_name(move) for move in judgement.best],
        "label": judgement.label,
        "proven": judgement.proven,
        "score": judgement.scores and judgement.scores[1],
        "lapse": judgement.lapse,
        "praise": judgement.praise,
        "text": text or review_text.heading(review, ply),
        "line": position.write_moves(reason.line[1:]) if reason and has_line else None,
    }


def _why(review: Review, ply: int, reason: Reason | None) -> str:
    if reason:
        return gist(review_text.verdict_slides(review, ply, reason, _NAMES))
    return review_text.why(review, ply, _NAMES[review.positions[ply].turn.other])


def _row(review: Review, ply: int, judgement: Judgement) -> tuple[object, ...]:
    position, scores = review.positions[ply], judgement.scores
    return (
        ply + 1,
        _NAMES[position.turn],
        position.move_name(review.moves[ply]),
        review_text.heading(review, ply),
        " ".join(map(position.move_name, judgement.best)),
        forecast(review.positions[ply + 1], -scores[1], _NAMES) if scores else "(an estimate)",
    )
