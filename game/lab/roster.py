"""A class list of names and seats, in CSV. One that could be read in two ways is refused."""

import csv
import itertools
import re
from typing import NamedTuple

from ..notation.encoding import decoded
from ..players.seats import parse_seat
from ..rules.errors import FourfallError, NotationError

LARGEST_ROSTER = 1024 * 1024
_SEPARATORS = "\t;|,"
"""The comma is last, so that it loses a tie: seats and names often hold one."""
_SEAT_HEADING = re.compile(
    r"((seat|player|program|agent|command|submission|file|script|path|code|bot|ai|python)s?[ _-]?)"
    r"{1,3}((?<=file)name|(?<=file[ _-])name)?",
    re.I,
)
_NAME_HEADINGS = (
    re.compile(r"((first|last|given|family|full|student|team|sur)[ _-]?)?names?", re.I),
    re.compile(r"students?|teams?|players?", re.I),
)
_SETTING = re.compile(r"(agent|program|folder|base|rung|depth|heuristic|pruning|time)\s*=", re.I)
_SKIPPED = re.compile(r'#$|"?# |"?sep=|```')
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Invisible marks that pasting leaves, and the quotes that word processors curl.
_TIDY = str.maketrans("\u2018\u2019\u201c\u201d\xa0", "''\"\" ", "\ufeff\u200b\u200e\u200f\x1a\0")
_Rows = dict[int, list[str]]
"""Those with something in them, by the line on which each begins."""


class Line(NamedTuple):
    number: int
    name: str
    seat: str
    """As written: it may be empty or wrong."""
    others: dict[str, str]
    """The rest of its cells, by their headings."""


class Roster(NamedTuple):
    lines: list[Line]
    separator: str


def read_roster(data: bytes) -> Roster:
    if data.startswith(_WORKBOOKS):
        raise NotationError("it is a workbook or an archive; save the sheet as CSV")
    if len(data) > LARGEST_ROSTER:
        raise NotationError("it is larger than 1 MB")
    lines = [line.rstrip(" ") for line in re.split(r"\r*\n|\r", decoded(data))]
    lines = ["\n" if _SKIPPED.match(line) else f"{line}\n" for line in lines]
    separator = max(_SEPARATORS, key=lambda each: _fit(_rows(lines, each, strict=False)))
    rows = _rows(lines, separator, strict=True)
    heading_at, seats_at = _seat_columns(rows)
    if len(seats_at) != 1:
        raise NotationError(
            f"it has {'several columns that could be the' if seats_at else 'no column of'} seats; "
            "begin with the heading Name,Seat and then write a line for each, such as Ada,ada.py"
        )
    (seat_at,) = seats_at
    heading = rows.get(heading_at, [])
    body = {n: _rejoined(c, seat_at) for n, c in rows.items() if n > heading_at and c != heading}
    for number, cells in body.items():
        if heading and any(cells[len(heading) :]):
            raise NotationError(
                f"line {number} has more cells than the heading; "
                f"put quotes round a cell that holds {separator!r}"
            )
    names_at = _name_columns(heading, body, seat_at)
    others = _other_columns(heading, body, names_at, seat_at)
    found = [
        Line(
            number,
            printable(" ".join(_cell(cells, at) for at in names_at)),
            cells[seat_at].translate(_TIDY).strip(),
            {title: printable(_cell(cells, at)) for title, at in others.items()},
        )
        for number, cells in body.items()
    ]
    return Roster(found, separator)


def _rows(lines: list[str], separator: str, *, strict: bool) -> _Rows:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    rows, number = {}, 1
    try:
        for cells in reader:
            if strict and any(_hides_a_row(cell, separator, len(cells)) for cell in cells):
                raise csv.Error
            if printable("".join(cells)):
                rows[number] = [cell.strip() for cell in cells]
            number = reader.line_num + 1
    except csv.Error:
        raise NotationError(
            f"line {number} has a quote that is not closed; end its cell with a quote on that line"
        ) from None
    return rows


def _hides_a_row(cell: str, separator: str, width: int) -> bool:
    """A later quote can close a stray one, which makes one cell of the rows between."""
    parts = re.split(f"[\n{separator}]", cell)
    return "\n" in cell and (cell.count(separator) >= width - 1 or any(map(_is_seat, parts)))


def _fit(rows: _Rows) -> tuple[int, bool, int]:
    """The right separator shows a heading, or else a seat, and splits the most rows."""
    line, seats_at = _seat_columns(rows)
    headings = sum(map(_is_heading, rows.get(line, [])))
    return headings, bool(seats_at), sum(len(cells) > 1 for cells in rows.values())


def _seat_columns(rows: _Rows) -> tuple[int, list[int]]:
    """The heading's line, or 0 if there is none, and the columns that could hold the seats."""
    top = list(itertools.takewhile(lambda number: not any(map(_is_seat, rows[number])), rows))
    if not top:
        return 0, [at for at, cell in enumerate(next(iter(rows.values()), [])) if _is_seat(cell)]
    # A title may have a heading's word too, but it has fewer of them.
    line = max(top, key=lambda n: (sum(map(_is_heading, rows[n])), sum(map(bool, rows[n]))))
    headed = [at for at, cell in enumerate(rows[line]) if _SEAT_HEADING.fullmatch(cell)]
    exact = [at for at in headed if rows[line][at].lower() == "seat"]
    return line, exact or [
        at for at in headed if any(_is_seat(_cell(r, at)) for r in rows.values())
    ]


def _is_heading(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in (_SEAT_HEADING, *_NAME_HEADINGS))


def _is_seat(cell: str) -> bool:
    """Or plainly meant as one."""
    cell = cell.translate(_TIDY).strip()
    if _SETTING.match(cell):
        return True
    try:
        # With a separator in it, it is a line that has been split at the wrong one.
        return not re.search(f"[{_SEPARATORS}]", cell) and bool(parse_seat(cell))
    except FourfallError:
        return False


def _cell(cells: list[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""


def printable(text: str) -> str:
    """And on one line."""
    return " ".join("".join(c for c in text if c.isprintable() or c.isspace()).split())


def _name_columns(heading: list[str], body: _Rows, seat_at: int) -> list[int]:
    for pattern in _NAME_HEADINGS:
        if found := [at for at, c in enumerate(heading) if at != seat_at and pattern.fullmatch(c)]:
            return found
    return list(range(seat_at)) if any(any(c[:seat_at]) for c in body.values()) else [seat_at + 1]


def _other_columns(
    heading: list[str], body: _Rows, names_at: list[int], seat_at: int
) -> dict[str, int]:
    """By title. The parts of a name are among them, since a gradebook keeps those apart."""
    used = {seat_at, *names_at} if len(names_at) == 1 else {seat_at}
    filled = {at for cells in (heading, *body.values()) for at, cell in enumerate(cells) if cell}
    columns: dict[str, int] = {}
    for at in sorted(filled - used):
        title = printable(_cell(heading, at))
        # A spreadsheet could take a title that starts with a sign for a formula.
        if not title[:1].isalnum() or title in columns:
            title = f"column {at + 1} {title}".strip()
        columns[title] = at
    return columns


def _rejoined(cells: list[str], seat_at: int) -> list[str]:
    """A custom search that was typed without quotes has been split at its commas."""
    end = seat_at + 1
    while _SETTING.match(_cell(cells, end)):
        end += 1
    padded = cells + [""] * (seat_at - len(cells))
    return [*padded[:seat_at], ",".join(cells[seat_at:end]), *cells[end:]]
