"""Moves as cells: `1. d1 c1`, `h8,i9` or `h8_i9`. The mode decides where row 1 is."""

import re
from collections.abc import Sequence

from ..rules import five
from ..rules.errors import NotationError, quoted
from ..rules.position import Move, Position, cell_name
from .numbering import without_numbers
from .written import Written

_GAP = r"""[\s,;_/|>"'\[\]()!?+#.–-]*+"""
_CELL = re.compile(rf"([a-z]) ?(\d{{1,2}})(?!\d){_GAP}", re.ASCII)
_COUNT = re.compile(rf"(\d{{1,3}}){_GAP}", re.ASCII)
_BEGINS = re.compile(rf"{_GAP}(?=(?:1{_GAP})?[a-z] ?\d)", re.ASCII)


def write_cells(start: Position, moves: Sequence[Move]) -> str:
    """A numbered line for each pair of moves."""
    names, position = [], start
    for move in moves:
        names.append(cell_name(position.landing(move)))
        position = position.play(move)
    pairs = (" ".join(names[at : at + 2]) for at in range(0, len(names), 2))
    return "\n".join(f"{number}. {pair}" for number, pair in enumerate(pairs, 1))


def read_cells(text: str) -> Written | None:
    """None unless the text begins with a cell."""
    text = without_numbers(text.lower())
    if not (begins := _BEGINS.match(text)):
        return None
    cells, at, counted = [], begins.end(), 0
    while at < len(text):
        # A table numbers its rows without a dot.
        if (count := _COUNT.match(text, at)) and int(count[1]) == counted + 1:
            at, counted = count.end(), counted + 1
            continue
        name = _CELL.match(text, at)
        if not name or name[1] not in five.LETTERS or not 1 <= int(name[2]) <= five.SIZE:
            raise NotationError(
                "{text} is not a cell; cells run from a1 to g6, or to o15 in five in a row",
                text=quoted(re.split(r"[\s,;]", text[at:])[0]),
            )
        cells.append((five.LETTERS.index(name[1]), int(name[2]) - 1))
        at = name.end()
    return Written(cells=tuple(cells))
