"""Rows of the UCI connect-4 data: a1 to a6, then b1 to g6. x began, and b is blank."""

import re
from collections.abc import Sequence

from ..rules.bits import CELLS, COLUMNS, ROWS
from ..rules.errors import NotationError, quoted
from ..rules.position import Position, Side, cell_name
from .marks import X_AND_O
from .turn import turn_of
from .written import DROP_SIZE, Assumed, Diagram, Note, Written

_FIELD = re.compile(r"[^\s,;|\"']+")
_SIDES = {"x": Side.FIRST, "o": Side.SECOND}
_CELLS = [(column, row) for column in range(COLUMNS) for row in range(ROWS)]
HEADER = [cell_name(cell) for cell in _CELLS]


def write_uci(position: Position) -> str:
    marks = {cell: "xo"[side] for cell, side in position.pieces().items()}
    return ",".join(marks.get(cell, "b") for cell in _CELLS)


def read_uci(line: str, captions: Sequence[str] = ()) -> Written | None:
    """None unless most fields are x, o or b. A result may follow them."""
    fields = _FIELD.findall(line.lower())
    if "b" not in fields or sum(map(fields.count, "xob")) < CELLS * 3 // 4:
        return None
    if fields[0].isdecimal():
        del fields[0]
    if len(fields[-1]) > 1 or not fields[-1].isalpha():
        del fields[-1]
    if stray := [field for field in fields if field not in ("x", "o", "b")]:
        raise NotationError("{text} is not a UCI cell: x, o or b", text=quoted(stray[0]))
    if len(fields) != CELLS:
        raise NotationError("the UCI row has {cells} cells, and needs 42", cells=len(fields))
    pieces = {cell: _SIDES[mark] for cell, mark in zip(_CELLS, fields, strict=True) if mark != "b"}
    lead = fields.count("x") - fields.count("o")
    turn, note = turn_of(X_AND_O, lead, captions)
    if lead < 0 and not captions:
        # In this data x begins, so it is never behind.
        note = Note(Assumed.TURN)
    return Written(Diagram(DROP_SIZE, pieces, turn, X_AND_O), note=note)
