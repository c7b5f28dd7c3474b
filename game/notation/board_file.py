"""Max-Connect4 board files: six rows of seven digits, top row first, then the player to move."""

import re
from typing import NamedTuple

from ..rules.bits import COLUMNS, ROWS, cell_bit
from ..rules.drop import DropPosition
from ..rules.errors import NotationError, quoted
from ..rules.position import Side
from ..rules.rules import Rules
from .encoding import decoded

LARGEST_FILE = 64 * 1024
# CR CR LF is what Windows makes of a CR LF written in text mode: one line end, not two.
_LINE_END = re.compile(r"\r*\n|\r")
# Spreadsheets add the quotes, and old editors the end-of-file mark.
_FILLER = re.compile(r"""[\s,;"'\ufeff\u200b\x1a]""")


class BoardFile(NamedTuple):
    position: DropPosition
    note: str | None
    """Why the counts chose who moves. The exercise's commands must play on, and say so."""


class _Row(NamedTuple):
    line: int
    marks: list[tuple[int, str]]
    """Each character that is not a separator, with its column in the file."""

    @property
    def text(self) -> str:
        return "".join(mark for _, mark in self.marks)


def write_board(position: DropPosition) -> bytes:
    """With CR LF line ends, as the course's starter code writes them."""
    digits = {cell: str(side + 1) for cell, side in position.pieces().items()}
    rows = [
        "".join(digits.get((column, row), "0") for column in range(COLUMNS))
        for row in reversed(range(ROWS))
    ]
    return "".join(f"{line}\r\n" for line in [*rows, position.turn + 1]).encode()


def read_board(data: bytes, mode: Rules = Rules.POINTS) -> BoardFile:
    """Raises NotationError, naming the line and column where there is one."""
    if len(data) > LARGEST_FILE:
        raise NotationError("the file is larger than 64 KB, and a board file is about 60 bytes")
    rows = _rows(decoded(data))
    if not rows:
        raise NotationError("the file is empty")
    if _is_title(rows):
        rows = rows[1:]
    turn_line = rows.pop() if len(rows) > 1 and _is_turn_line(rows) else None
    for row in rows:
        _check_row(row)
    if len(rows) != ROWS:
        line = rows[min(ROWS, len(rows) - 1)].line
        raise NotationError(
            "line {line}: the board has {rows} rows, and needs 6", line=line, rows=len(rows)
        )
    discs = _discs(rows)
    turn, note = _turn(turn_line, discs)
    position = DropPosition(mode, discs, turn)
    if mode == Rules.CLASSIC and all(position.score(side) for side in Side):
        raise NotationError("both players have a four, so this is not a classic game")
    return BoardFile(position, note)


def _rows(text: str) -> list[_Row]:
    rows = (
        _Row(number, [(at, mark) for at, mark in enumerate(line, 1) if not _FILLER.match(mark)])
        for number, line in enumerate(_LINE_END.split(text), 1)
    )
    return [row for row in rows if row.marks]


def _is_title(rows: list[_Row]) -> bool:
    """A first line of words. A row with a slip in it must be reported, not skipped."""
    text = rows[0].text
    digits = sum(mark in "012" for mark in text)
    is_slip = len(text) <= COLUMNS + 1 and digits >= COLUMNS - 2
    return len(rows) > 1 and digits < len(text) and not is_slip


def _is_turn_line(rows: list[_Row]) -> bool:
    last = rows[-1].text
    return len(last) == 1 or (len(rows) > ROWS and not (last.isdigit() and len(last) > 2))


def _check_row(row: _Row) -> None:
    for column, mark in row.marks:
        if mark not in "012":
            raise NotationError(
                "line {line}, column {column}: stray character {text}; a cell is 0, 1 or 2",
                line=row.line,
                column=column,
                text=quoted(mark),
            )
    if len(row.marks) != COLUMNS:
        column = row.marks[min(COLUMNS, len(row.marks) - 1)][0]
        raise NotationError(
            "line {line}, column {column}: the row has {cells} columns, and needs 7",
            line=row.line,
            column=column,
            cells=len(row.marks),
        )


def _discs(rows: list[_Row]) -> tuple[int, int]:
    discs = [0, 0]
    for height, row in enumerate(reversed(rows)):
        for column, (at, mark) in enumerate(row.marks):
            if mark == "0":
                continue
            if height and rows[ROWS - height].marks[column][1] == "0":
                raise NotationError(
                    "line {line}, column {column}: floating disc, with an empty cell below it",
                    line=row.line,
                    column=at,
                )
            discs[int(mark) - 1] |= cell_bit(column, height)
    return discs[0], discs[1]


def _turn(line: _Row | None, discs: tuple[int, int]) -> tuple[Side, str | None]:
    if line and line.text in ("1", "2"):
        return Side(int(line.text) - 1), None
    if line and line.text != "0":
        column, mark = next((each for each in line.marks if each[1] not in "12"), line.marks[-1])
        if not line.text.isdigit():
            raise NotationError(
                "line {line}, column {column}: stray character {text}; "
                "the player to move is 1 or 2",
                line=line.line,
                column=column,
                text=quoted(mark),
            )
    turn = Side.SECOND if discs[1].bit_count() < discs[0].bit_count() else Side.FIRST
    why = f"the turn line says {quoted(line.text)}" if line else "there is no turn line"
    return turn, f"{why}, so player {turn + 1} is assumed to move"
