"""A board as programs print it and people type it, with any frame, labels and captions."""

import re
from string import ascii_lowercase
from typing import NamedTuple

from ..rules.errors import NotationError, quoted
from ..rules.position import Position
from ..rules.rules import HEIGHTS, WIDTHS, Rules
from .record import Page, ReadOptions, Record, rules_of_size
from .symbols import SYMBOLS, diagram_of, has_one_blank, symbol

_BAR = re.compile("[|│┃║¦]")
_SEPARATORS = re.compile(r"[\s,;]+")
_BOXED = re.compile(r"[\[(]([^\[\]()]{0,3})[\])]")
_RULE = re.compile(r"[-+=_~*#:|/\\^v`'\s,;\"\u2500-\u259f‾¯—]*")
_LABEL = re.compile(r"\d{1,2}[:.)]?")
_RULERS = (ascii_lowercase, ascii_lowercase.replace("i", ""), "".join(map(str, range(21))))
_SHORTEST_ROW, _WIDEST = 4, 20
_WIDTH_IN_DOUBT = "the drawing does not show how wide the board is; give --size WxH"
_LONGEST_ROW = 400
_MOST_LINES = 200


class _Row(NamedTuple):
    line: int
    marks: list[str]
    label: str = ""


def write_diagram(position: Position) -> str:
    marks = {cell: "XO"[side] for cell, side in position.pieces().items()}
    rows = [
        " ".join(marks.get((column, row), ".") for column in range(position.rules.width))
        for row in position.rules.rows_from_top()
    ]
    return "\n".join([*rows, f"{'XO'[position.turn]} to move"])


def read_diagram(page: Page, options: ReadOptions) -> Record | None:
    """None unless some lines are rows of a board."""
    lines, boards = page.text.split("\n"), options.boards()[: 1 if options.size else None]
    written = [line for line in lines if line.strip()]
    # A separator would make it a row of a table.
    data = page.body if not re.search("[,;|\t]", "".join(page.body)) and written[1:] else written
    if len(data) == 1 and data[0].count("/") + 1 >= HEIGHTS[0]:
        *upper, last = data[0].strip().split("/")
        lines = [*upper, *last.split(maxsplit=0 if " " in upper[0] else 1), *page.captions]
    elif not 1 < len(written) <= _MOST_LINES:
        return None
    elif all(line.startswith("#") for line in written):
        # As OpenSpiel prints it.
        lines = [line.removeprefix("#") for line in lines]
    found = ((each, _rows(lines, *each.size)) for each in boards)
    rules, rows = max(found, key=lambda each: len(each[1]))
    fits = len(rows) == rules.height
    if not fits and (spaced := _rows_with_spaces(lines, rules)):
        if not options.size and _other_size(lines, sum(any(row.marks) for row in spaced)):
            raise NotationError(_WIDTH_IN_DOUBT)
        rows = spaced
    elif not (fits and options.size) and (other := _other_size(lines, len(rows) + fits)):
        rules, rows = rules_of_size(len(other[0].marks), len(other)), other
    elif len(rows) < 2 and sum(map(_is_like_a_row, lines)) < rules.height - 1:
        return None
    captions = _captions(lines, rows, rules)
    if len(rows) != rules.height:
        raise NotationError(
            "the board has {rows} rows, and needs {needed}", rows=len(rows), needed=rules.height
        )
    if not (rules.gravity and options.usual.gravity) and rows[0].label == "1":
        # Answers name cells, so each must keep the name that its board gives it.
        rows.reverse()
    marks = [mark for row in rows for mark in row.marks]
    return Record(diagram_of(rules, marks, captions, options))


def is_row(line: str, options: ReadOptions) -> bool:
    return any(_rows([line], *rules.size) for rules in options.boards())


def _other_size(lines: list[str], fewest: int) -> list[_Row]:
    """The rows at the width that gives the most of them, if those are enough."""
    found = [_rows(lines, width, None) for width in range(WIDTHS[0], _WIDEST + 1)]
    found = [rows for rows in found if has_one_blank([m for row in rows for m in row.marks])]
    most = max(fewest, HEIGHTS[0], *map(len, found))
    best = [rows for rows in found if len(rows) == most]
    # A space next to a bar could be a margin, or an empty cell.
    is_packed = any(
        "" in row.marks and list(map(len, _BAR.split(lines[row.line])[1:-1])) == [len(row.marks)]
        for rows in best
        for row in rows
    )
    if best[1:] or is_packed:
        raise NotationError(_WIDTH_IN_DOUBT)
    return best[0] if best else []


def _rows(lines: list[str], width: int, height: int | None) -> list[_Row]:
    """With no height, there are none if the frame looks like an empty row."""
    rows = [
        _Row(number, *found)
        for number, line in enumerate(lines)
        if line.strip() and len(line) <= _LONGEST_ROW and (found := _row(line, width))
    ]
    labels = [row.label for row in rows if row.label in SYMBOLS - {""}]
    if len(set(labels)) < len(labels):
        # They are the first column of a wider board.
        rows = [row for row in rows if row.label not in labels]
    # A line of dashes is an empty row on one board and the frame of another.
    plain = [row for row in rows if not _RULE.fullmatch(lines[row.line])]
    used = {mark for row in plain for mark in row.marks}
    widths = {len(lines[row.line].strip()) for row in plain}
    if len(rows) > (height or 0) and "0" in used:
        # A spreadsheet pads a board file's turn line with empty fields.
        rows = [row for row in rows if any(row.marks[1:])]
    if plain and len(rows) != height:
        rows = [row for row in rows if row in plain or set(row.marks) <= used]
    if not height:
        return [] if plain and rows[-1:] and rows[-1] not in plain else rows
    if plain and len(rows) > height:
        rows = [row for row in rows if len(lines[row.line].strip()) in widths]
    for end in (-1, 0):
        if len(rows) > height and rows[end] not in plain:
            rows.pop(end)
    return rows


def _row(line: str, width: int) -> tuple[list[str], str] | None:
    """Its marks, and the number written beside them."""
    parts = _BAR.split(line)
    label = parts[0].strip() if len(parts) > 1 else ""
    # What stands outside the bars must not be the outer cells of a wider board.
    is_framed = symbol(parts[-1]) in ("", label) or symbol(parts[-1]) not in SYMBOLS
    ways = [parts * bool(parts[0]), parts[1:-1] * is_framed, _BOXED.findall(line)]
    if len(parts) in (2, 3):
        line = parts[1]
        ways += [_at_pitch(line, width)] if len(parts) == 3 else []
    line = line.strip(" ").removeprefix("> ")
    words = [word for word in _SEPARATORS.split(re.sub(r"[\[\]()\"']", " ", line)) if word]
    # `-1` and `0.0` are one cell each.
    packed = [] if SYMBOLS.issuperset(map(symbol, words)) else list("".join(words))
    ways += [words, packed, *(line.split(between) for between in ",;\t")]
    for way in ways:
        if marks := _marks(way, width):
            return marks, label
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
        for margin in {spare // 2, (spare + 1) // 2} if 0 <= spare <= min(2 * pitch - 2, 4) else ():
            cells = list(inside[margin::pitch][:width])
            if "".join(cells).replace(" ", "") == inside.replace(" ", "") and "." not in cells:
                return cells
    return []


def is_ruler(line: str) -> bool:
    """Whether it names the columns in order."""
    names = re.sub(r"[\W_]", "", line.lower())
    return len(names) >= _SHORTEST_ROW and any(
        ruler.startswith(names) or ruler.removeprefix("0").startswith(names) for ruler in _RULERS
    )


def _rows_with_spaces(lines: list[str], rules: Rules) -> list[_Row]:
    """With spaces for empty cells and no frame, only a ruler or the widths place the columns."""
    width, height = rules.size
    drawn = [n for n, line in enumerate(lines) if line.strip() and set(line.lower()) <= {*" xory"}]
    if not drawn or drawn[-1] - drawn[0] >= height or not rules.gravity:
        return []
    longest = max(len(lines[number]) for number in drawn)
    is_packed = drawn[-1] >= height - 1 and any(re.search(r"\S\S", lines[n]) for n in drawn)
    if ruler := next(filter(is_ruler, lines), None):
        layouts = [[at for at, character in enumerate(ruler) if character.isalnum()]]
    elif longest == width or (longest < width and is_packed):
        layouts = [list(range(width))]
    else:
        layouts = [list(range(at, 2 * width, 2)) for at in (0, 1) if abs(longest - 2 * width) <= 1]
    for places in layouts:
        rows = [
            _Row(n, [symbol(lines[n][at : at + 1]) if n in drawn else "" for at in places])
            for n in range(drawn[-1] - height + 1, drawn[-1] + 1)
        ]
        placed = sum(bool(mark) for row in rows for mark in row.marks)
        if len(places) == width and placed == sum(len(lines[n].replace(" ", "")) for n in drawn):
            # The empty rows may have been trimmed away, and a title may be in their place.
            return [row._replace(line=max(row.line, drawn[0])) for row in rows]
    return []


def _is_like_a_row(line: str) -> bool:
    text = re.sub(r"[\s,;|\[\]\"']", "", line.lower())
    known = sum(character in SYMBOLS for character in text)
    is_other = _RULE.fullmatch(line) or is_ruler(line)
    return known >= max(_SHORTEST_ROW, len(text) - 1, 0.8 * len(text)) and not is_other


def _captions(lines: list[str], rows: list[_Row], rules: Rules) -> list[str]:
    """The words around the board. A row with a slip in it must be reported, not skipped."""
    taken, captions = {row.line for row in rows}, []
    used = {mark for row in rows for mark in row.marks}
    lengths = {len(lines[row.line]) for row in rows}
    for number, line in enumerate(lines):
        if number in taken or _RULE.fullmatch(line) or is_ruler(line):
            continue
        is_alike = len(line) in lengths and 2 * sum(c in used for c in line.lower()) > len(line)
        if is_alike or _is_like_a_row(line) or (rows and rows[0].line < number < rows[-1].line):
            raise NotationError(
                "line {line}: {text} is not a row of {cells} cells",
                line=number + 1,
                text=quoted(line.strip()),
                cells=rules.width,
            )
        captions.append(line.strip(" \t,;\"'|"))
    return captions
