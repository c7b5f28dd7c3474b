"""Say why each position's best move is best, with diagrams."""

import argparse
import json
import textwrap

from ...coach.reasons import Reason, explain
from ...rules.errors import NotationError, quoted
from ...rules.five import LETTERS
from ...rules.position import Move, Position
from ...text.reading import side_names
from ...text.reasons import gist, is_far_off, slides, summary
from ...text.slides import Slide
from ...variants.modes import CLASSIC
from ...variants.reading import Reading
from .. import diagrams, options, positions
from ..batch import answer_each
from ..progress import with_progress

_NAMES = ("Player 1", "Player 2")
_DIAGRAM_NAMES = ("X", "O")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_mode(parser, None)
    parser.add_argument("--json", action="store_true", help="print an object for each position")
    parser.add_argument("--move", metavar="MOVE", help="show what this move leads to instead")
    positions.add_positions(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.variant or not (arguments.file or arguments.positions):
        _one_move((arguments.variant or CLASSIC).start(), arguments.move)

    def answer(reading: Reading) -> str:
        position, move = reading.position, _one_move(reading.start, arguments.move)
        reason = with_progress(lambda control: explain(position, control, move))
        if arguments.json:
            return json.dumps(as_object(reading.name, reason, side_names(reading) or _NAMES))
        return _as_text(reading.name, reason, side_names(reading) or _DIAGRAM_NAMES)

    return answer_each(arguments, answer)


def _one_move(start: Position, text: str | None) -> Move | None:
    if text is None:
        return None
    moves = start.read_moves(text)
    if len(moves) != 1:
        raise NotationError("--move takes one move, not {text}", text=quoted(text))
    return moves[0]


def as_object(written: str, reason: Reason, names: tuple[str, str] = _NAMES) -> dict[str, object]:
    position = reason.position
    return {
        "position": written,
        "score": reason.best_score,
        "moves": [position.move_name(move) for move in reason.best],
        "move": position.move_name(reason.move),
        "move_score": reason.score,
        "reason": reason.kind,
        "proven": reason.proven,
        "cells": [f"{LETTERS[column]}{row + 1}" for column, row in reason.cells],
        "text": summary(slides(reason, names)),
        "line": position.write_moves(reason.line),
    }


def _shortened(reason: Reason, shown: list[Slide]) -> list[Slide]:
    """Of a long proof, the first picture and the last, with the moves between them in words."""
    position, (diagram, text) = reason.position, shown[-1]
    between = reason.line[: len(diagram.position.pieces()) - len(position.pieces())]
    ending = f"After {position.write_moves(between)}: {text}" if between else text
    return [Slide(shown[0].diagram, gist(shown)), Slide(diagram, ending)]


def _as_text(written: str, reason: Reason, names: tuple[str, str]) -> str:
    position = reason.position
    lines = [f"{written} {position.move_name(reason.move)} {reason.kind}"]
    drawn_as = f"{names[0]} is drawn as X, and {names[1]} as O. " * (names != _DIAGRAM_NAMES)
    lines += textwrap.wrap(drawn_as + diagrams.KEY, diagrams.WIDTH)
    shown = slides(reason, names)
    for diagram, text in _shortened(reason, shown) if is_far_off(reason) else shown:
        lines += ["", *textwrap.wrap(text, diagrams.WIDTH), *diagrams.drawn(diagram)]
    if len(reason.line) > 1:
        lines += ["", f"To the end: {position.write_moves(reason.line)}"]
    return "\n".join([*lines, ""])
