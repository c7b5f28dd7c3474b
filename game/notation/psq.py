"""Gomocup's records: a header, then `x,y,milliseconds` for each move, counted from 1."""

import re
from collections.abc import Sequence

from ..rules import five
from ..rules.errors import NotationError, UnsupportedError, quoted
from ..rules.position import Move
from ..rules.rules import Rules
from .written import Written

_HEADER = re.compile(r"\W*piskvorky\W+(\d{1,3}) ?x ?(\d{1,3})", re.IGNORECASE)
_MOVE = re.compile(r"(\d{1,3}) (\d{1,3})( -?\d[\d. ]*)?", re.ASCII)


def write_psq(moves: Sequence[Move]) -> str:
    lines = [f"{column + 1},{row + 1},0" for column, row in map(five.cell_of, moves)]
    return "\n".join(["Piskvorky 15x15, 11:11, 0", *lines, "-1"])


def read_psq(text: str) -> Written | None:
    lines = list(enumerate(text.split("\n"), 1))
    at, header = next(((n, h) for n, line in lines if (h := _HEADER.match(line))), (0, None))
    if not header:
        return None
    if (int(header[1]), int(header[2])) != (five.SIZE, five.SIZE):
        raise UnsupportedError(
            "the board is {size}, and five in a row is played on 15x15",
            size=f"{header[1]}x{header[2]}",
        )
    cells = []
    # The players' names and the result come after the moves.
    ending: tuple[int, str] | None = None
    for number, line in lines[at:]:
        plain = re.sub(r"[\s,;|\"]+", " ", line).strip()
        move = _MOVE.fullmatch(plain)
        if move and not ending and five.on_board(cell := (int(move[1]) - 1, int(move[2]) - 1)):
            cells.append(cell)
        elif move or (re.match(r"\d+ \d|\S+ \S+ \d+$", plain) and "," in line):
            number, line = ending or (number, line)
            raise NotationError(
                "line {line}: {text} is not a move; x and y run from 1 to 15",
                line=number,
                text=quoted(line),
            )
        elif plain:
            ending = ending or (number, line)
    return Written(cells=tuple(cells), mode=Rules.FIVE)
