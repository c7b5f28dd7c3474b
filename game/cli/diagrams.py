"""A coach's diagram, in plain characters."""

import textwrap

from ..coach.diagram import Diagram
from ..rules import bits, five

KEY = (
    "X and O are played, 1 2 3 come next, and x and o show who gets a cell. "
    "! is a threat, [ ] a line, and ( ) a cell to look at."
)
WIDTH = 78
_TOO_MANY_TO_TELL_APART = 3
_PIECES, _OWNERS = "XO", "xo"


def drawn(diagram: Diagram) -> list[str]:
    """Its rows from the top, with the board's coordinates."""
    marks = {cell: _OWNERS[side] for cell, side in diagram.owned.items()}
    marks |= {cell: "!" for cell, _ in diagram.threats}
    marks |= {cell: _PIECES[side] for cell, side in diagram.position.pieces().items()}
    marks |= {cell: str(number) for number, (cell, _) in enumerate(diagram.ghosts, 1)}
    frames = {cell: "[]" for line, _ in diagram.lines for cell in line}
    frames |= dict.fromkeys(diagram.keys, "()")
    if not diagram.position.rules.gravity:
        labels, rows = five.LETTERS, range(five.SIZE)
    else:
        labels, rows = "1234567", range(bits.ROWS - 1, -1, -1)

    def cell(column: int, row: int) -> str:
        frame = frames.get((column, row), "  ")
        return f"{frame[0]}{marks.get((column, row), '.')}{frame[1]}"

    board = [f"{row + 1:2} " + "".join(cell(n, row) for n in range(len(labels))) for row in rows]
    rows_drawn = [line.rstrip() for line in (*board, "    " + "  ".join(labels))]
    if len(diagram.lines) < _TOO_MANY_TO_TELL_APART:
        return rows_drawn
    ends = (
        "-".join(f"{labels[column]},{row + 1}" for column, row in (line[0], line[-1]))
        for line, _ in diagram.lines
    )
    listing = f"The lines, by their ends as column,row: {'  '.join(ends)}"
    return rows_drawn + textwrap.wrap(listing, WIDTH, break_on_hyphens=False)
