"""Say why each position's best move is best, with _"""

import argparse
import textwrap
from itertools import accumulate

from ...api.coaching import NAMES, explanation_of
from ...api.records import as_json
from ...coach.diagram import Diagram
from ...coach.reasons import Reason, explain
from ...rules.errors import NotationError, quoted
from ...rules.five import LETTERS
from ...rules.position import Move, Position
from ...text.reasons import gist, is_far_off, slides
from ...text.sharing import side_names
from ...text.slides import Slide
from ...variants.modes import CLASSIC
from ...variants.reading import ParsedGame
from .. import options
from ..batch import answer_each
from ..progress import with_progress

_DIAGRAM_NAMES = ("X", "O")
_KEY = (
    "X and O are played, 1 2 3 come next, and x and o show who gets a cell. "
    "! is a threat, [ ] a line, and ( ) a cell to look at."
)
_WIDTH = 78
_TOO_MANY_TO_TELL_APART = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_mode(parser, None)
    parser.add_argument("--json", action="store_true", help="print an object for each position")
    parser.add_argument("--move", metavar="MOVE", help="show what this move leads to instead")
    options.add_positions(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.variant or not (arguments.file or arguments.positions):
        _one_move((arguments.variant or CLASSIC).start(), arguments.move)

    def answer(reading: ParsedGame) -> str:
        position, move = reading.position, _one_move(reading.start, arguments.move)
        reason = with_progress(lambda control: explain(position, control, move))
        if arguments.json:
            return as_json(explanation_of(reading.name, reason, side_names(reading) or NAMES))
        return _as_text(reading.name, reason, side_names(reading) or _DIAGRAM_NAMES)

    return answer_each(arguments, answer)


def _one_move(start: Position, text: str | None) -> Move | None:
    if text is None:
        return None
    moves = start.read_moves(text)
    if len(moves) != 1:
        raise NotationError("--move takes one move, not {text}", text=quoted(text))
    return moves[0]


def _shortened(reason: Reason, shown: list[Slide]) -> list[Slide]:
    """Of a long proof, the first picture and the last, with the moves between them in words."""
    position, (diagram, text) = reason.position, shown[-1]
    along = list(accumulate(reason.line, lambda each, move: each.play(move), initial=position))
    between = reason.line[: along.index(diagram.position) if diagram.position in along else 0]
    ending = f"After {position.write_moves(between)}: {text}" if between else text
    return [Slide(shown[0].diagram, gist(shown)), Slide(diagram, ending)]


def _as_text(written: str, reason: Reason, names: tuple[str, str]) -> str:
    position = reason.position
    lines = [f"{written} {position.move_name(reason.move)} {reason.kind}"]
    drawn_as = f"{names[0]} is drawn as X, and {names[1]} as O. " * (names != _DIAGRAM_NAMES)
    lines += textwrap.wrap(drawn_as + _KEY, _WIDTH)
    shown = slides(reason, names)
    for diagram, text in _shortened(reason, shown) if is_far_off(reason) else shown:
        lines += ["", *textwrap.wrap(text, _WIDTH), *_drawn(diagram)]
    if len(reason.line) > 1:
        lines += ["", f"To the end: {position.write_moves(reason.line)}"]
    return "\n".join([*lines, ""])


def _drawn(diagram: Diagram) -> list[str]:
    """Its rows from the top, with the board's coordinates."""
    marks = {cell: "xo"[side] for cell, side in diagram.owned.items()}
    marks |= {cell: "!" for cell, _ in diagram.threats}
    marks |= {cell: "XO"[side] for cell, side in diagram.position.pieces().items()}
    marks |= {cell: str(number) for number, (cell, _) in enumerate(diagram.ghosts, 1)}
    frames = {cell: "[]" for line, _ in diagram.lines for cell in line}
    frames |= dict.fromkeys(diagram.keys, "()")
    rules = diagram.position.rules
    rows = rules.rows_from_top()
    labels = [str(n + 1) if rules.gravity else LETTERS[n] for n in range(rules.width)]

    width = max(map(len, marks.values()), default=1)

    def cell(column: int, row: int) -> str:
        frame = frames.get((column, row), "  ")
        return f"{frame[0]}{marks.get((column, row), '.'):>{width}}{frame[1]}"

    board = [f"{row + 1:2} " + "".join(cell(n, row) for n in range(len(labels))) for row in rows]
    rows_drawn = [
        line.rstrip() for line in (*board, "  " + "".join(each.rjust(width + 2) for each in labels))
    ]
    if len(diagram.lines) < _TOO_MANY_TO_TELL_APART:
        return rows_drawn
    ends = (
        "-".join(f"{labels[column]},{row + 1}" for column, row in (line[0], line[-1]))
        for line, _ in diagram.lines
    )
    listing = f"The lines, by their ends as column,row: {'  '.join(ends)}"
    return rows_drawn + textwrap.wrap(listing, _WIDTH, break_on_hyphens=False)
