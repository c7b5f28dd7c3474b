"""A board as programs print it and people type it, with any frame, labels and captions."""

import re
from typing import NamedTuple

from ..rules import five
from ..rules.errors import NotationError, quoted
from ..rules.position import Position, Side
from .marks import SYMBOLS, board_of, symbol
from .written import DROP_SIZE, FIVE_SIZE, SIZES, Size, Written, size_of

_BAR = re.compile("[|│┃║¦]")
_SEPARATORS = re.compile(r"[\s,;]+")
_BOXED = re.compile(r"[\[(]([^\[\]()]{0,3})[\])]")
_RULE = re.compile(r"[-+=_~*#:|/\\^v`'\s,;\"\u2500-\u259f‾¯—]*")
_LABEL = re.compile(r"\d{1,2}[:.)]?")
_RULERS = {
    ruler
    for width, _ in SIZES
    for ruler in (
        five.LETTERS[:width],
        "abcdefghjklmnop"[:width],
        "".join(map(str, range(width))),
        "".join(map(str, range(1, width + 1))),
    )
}
_LONGEST_ROW = 400
_MOST_LINES = 200


class _Row(NamedTuple):
    line: int
    marks: list[str]
    label: str = ""


def write_diagram(position: Position) -> str:
    size, pieces = size_of(position.rules), position.pieces()
    marks = {cell: "XO"[side] for cell, side in pieces.items()}
    rows = [
        " ".join(marks.get((column, row), ".") for column in range(size.columns))
        for row in size.rows_from_top()
    ]
    return "\n".join([*rows, f"{'O' if position.turn is Side.SECOND else 'X'} to move"])


def read_diagram(text: str) -> Written | None:
    """None unless some lines are rows of a board."""
    lines = text.split("\n")
    if len(text.strip().split("\n")) == 1 and text.count("/") in (5, 14):
        *upper, last = text.strip().split("/")
        lines = [*upper, *last.split(maxsplit=1)]
    if sum(bool(line.strip()) for line in lines) > _MOST_LINES:
        return None
    found = {size: _rows(lines, size) for size in SIZES}
    size = max(SIZES, key=lambda each: len(found[each]))
    rows = found[size]
    if len(rows) != size.rows and (spaced := _rows_with_spaces(lines)):
        size, rows = DROP_SIZE, spaced
    elif len(rows) < 2 and sum(map(_is_like_a_row, lines)) < DROP_SIZE.rows - 1:
        return None
    captions = _captions(lines, rows, size)
    if len(rows) != size.rows:
        raise NotationError(
            "the board has {rows} rows, and needs {needed}", rows=len(rows), needed=size.rows
        )
    if size == FIVE_SIZE and rows[0].label == "15":
        # Answers name cells, so each must keep the name that its board gives it.
        rows.reverse()
    return board_of(size, [mark for row in rows for mark in row.marks], captions)


def is_row(line: str) -> bool:
    return any(len(_rows([line], size)) for size in SIZES)


def _rows(lines: list[str], size: Size) -> list[_Row]:
    rows = [
        _Row(number, *found)
        for number, line in enumerate(lines)
        if line.strip() and len(line) <= _LONGEST_ROW and (found := _row(line, size.columns))
    ]
    # A line of dashes is an empty row on one board and the frame of another.
    plain = [row for row in rows if not _RULE.fullmatch(lines[row.line])]
    used = {mark for row in plain for mark in row.marks}
    widths = {len(lines[row.line].strip()) for row in plain}
    if plain:
        rows = [row for row in rows if row in plain or set(row.marks) <= used or len(rows) == 6]
    if plain and len(rows) > size.rows:
        rows = [row for row in rows if len(lines[row.line].strip()) in widths]
    if len(rows) > size.rows and rows[-1] not in plain:
        rows.pop()
    if len(rows) > size.rows and rows[0] not in plain:
        rows.pop(0)
    return rows


def _row(line: str, width: int) -> tuple[list[str], str] | None:
    """Its marks, and the number written beside them."""
    parts = _BAR.split(line)
    label = parts[0].strip() if len(parts) > 1 else ""
    ways = [parts, parts[1:-1], _BOXED.findall(line)]
    if len(parts) in (2, 3):
        line = parts[1]
        ways += [_at_pitch(line, width)] if len(parts) == 3 else []
    line = line.strip(" ").removeprefix("> ")
    words = [word for word in _SEPARATORS.split(re.sub(r"[\[\]()\"']", " ", line)) if word]
    ways += [words, list("".join(words)), *(line.split(between) for between in ",;\t")]
    for way in ways:
        if marks := _marks(way, width):
            return marks, label
    # A label that could be a cell is told from one only where the cells are not numbers.
    for start, end in ((1, 0), (0, 1), (1, 1)):
        inner = words[start : len(words) - end]
        labels = words[:start] + words[len(words) - end :]
        if labels and all(map(_LABEL.fullmatch, labels)) and len(set(labels)) == 1:
            marks = _marks(inner, width) or _marks(list("".join(inner)), width)
            if marks:
                return marks, labels[0].strip(":.)")
    return None


def _marks(words: list[str], width: int) -> list[str] | None:
    if len(words) != width:
        return None
    marks = [symbol(word) for word in words]
    return marks if SYMBOLS.issuperset(marks) else None


def _at_pitch(inside: str, width: int) -> list[str]:
    """The cells between two bars, where a space may be an empty cell."""
    for pitch in (1, 2, 3, 4):
        spare = len(inside) - (width - 1) * pitch - 1
        for margin in {spare // 2, (spare + 1) // 2} if 0 <= spare <= 4 else ():
            cells = list(inside[margin::pitch][:width])
            if "".join(cells).replace(" ", "") == inside.replace(" ", ""):
                return cells
    return []


def is_ruler(line: str) -> bool:
    return re.sub(r"[\W_]", "", line.lower()) in _RULERS


def is_frame(line: str) -> bool:
    return len(line.strip()) >= DROP_SIZE.columns and bool(_RULE.fullmatch(line))


def _rows_with_spaces(lines: list[str]) -> list[_Row]:
    """With spaces for empty cells and no frame, only a ruler or the widths place the columns."""
    drawn = [n for n, line in enumerate(lines) if line.strip() and set(line.lower()) <= {*" xory"}]
    if not drawn or drawn[-1] - drawn[0] >= DROP_SIZE.rows:
        return []
    longest = max(len(lines[number]) for number in drawn)
    if ruler := next(filter(is_ruler, lines), None):
        layouts = [[at for at, character in enumerate(ruler) if character.isalnum()]]
    elif longest == 7 or (longest < 7 and any(re.search(r"\S\S", lines[n]) for n in drawn)):
        layouts = [list(range(7))] if longest == 7 or drawn[-1] >= DROP_SIZE.rows - 1 else []
    else:
        layouts = [list(range(at, 14, 2)) for at in (0, 1)] if longest in (13, 14, 15) else []
    for places in layouts:
        rows = [
            _Row(n, [symbol(lines[n][at : at + 1]) if n in drawn else "" for at in places])
            for n in range(drawn[-1] - DROP_SIZE.rows + 1, drawn[-1] + 1)
        ]
        placed = sum(bool(mark) for row in rows for mark in row.marks)
        if len(places) == 7 and placed == sum(len(lines[n].replace(" ", "")) for n in drawn):
            # The empty rows may have been trimmed away, and a title may be in their place.
            return [row._replace(line=max(row.line, drawn[0])) for row in rows]
    return []


def _is_like_a_row(line: str) -> bool:
    text = re.sub(r"[\s,;|\[\]\"']", "", line.lower())
    known = sum(character in SYMBOLS for character in text)
    is_other = _RULE.fullmatch(line) or is_ruler(line)
    return known >= max(4, len(text) - 1, 0.8 * len(text)) and not is_other


def _captions(lines: list[str], rows: list[_Row], size: Size) -> list[str]:
    """The words around the board. A row with a slip in it must be reported, not skipped."""
    taken, captions = {row.line for row in rows}, []
    for number, line in enumerate(lines):
        if number in taken or _RULE.fullmatch(line) or is_ruler(line):
            continue
        if _is_like_a_row(line) or (rows and rows[0].line < number < rows[-1].line):
            raise NotationError(
                "line {line}: {text} is not a row of {cells} cells",
                line=number + 1,
                text=quoted(line.strip()),
                cells=size.columns,
            )
        captions.append(line.strip(" \t,;\"'|"))
    return captions
