"""A class list of names and seats, as a spreadsheet or a text editor saves it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..notation.encoding import decoded
from ..players.seats import parse_seat
from ..rules.errors import FourfallError, NotationError

LARGEST_ROSTER = 1024 * 1024
_SEPARATORS = "\t;,|"
_SEAT_HEADING = re.compile(
    r"((seat|player|program|agent|command|submission|file|script|path|code|bot|ai|python)s?[ _-]?)"
    r"{1,3}((?<=file)name|(?<=file[ _-])name)?",
    re.I,
)
_NAME_HEADING = re.compile(r"((first|last|given|family|full|student|team|sur)[ _-]?)?names?", re.I)
_OTHER_NAME_HEADING = re.compile(r"students?|teams?|players?", re.I)
_SETTING = re.compile(r"(agent|program|folder|depth|heuristic|pruning|time)\s*=", re.I)
# With a separator in it, it is more likely a whole line that has been split at the wrong one.
_FILE = re.compile(rf"""[^={_SEPARATORS}]*\.py["']?(:\w+)?(\s*,\s*time\s*=.*)?""", re.I)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Invisible marks that pasting leaves, and the quotes that word processors curl.
_TIDY = str.maketrans("\u2018\u2019\u201c\u201d\xa0", "''\"\" ", "\ufeff\u200b\u200e\u200f\x1a\0")


class Line(NamedTuple):
    number: int
    name: str
    seat: str
    """As written: it may be empty or wrong."""
    others: dict[str, str]
    """The rest of its cells, by their headings."""


class Roster(NamedTuple):
    lines: list[Line]
    notes: list[str]
    """What was passed over without being plainly a heading."""


_Rows = dict[int, list[str]]


def read_roster(data: bytes) -> Roster:
    if data.startswith(_WORKBOOKS):
        raise NotationError("it is a workbook or an archive; save the sheet as CSV")
    if len(data) > LARGEST_ROSTER:
        raise NotationError("it is larger than 1 MB")
    text = re.sub(r"\r*\n|\r", "\n", decoded(data))
    # The right separator is the one that sets the most seats apart from their names.
    rows = max(_readings(text), key=_fit, default={})
    seats = Counter(at for cells in rows.values() for at, c in enumerate(cells) if _is_seat(c))
    if not seats:
        raise NotationError("it has no seats; write a name and a seat a line: Ada,ada.py")
    seat_at = max(seats, key=lambda at: (_is_headed(rows, at), seats[at], -at))
    first = next(number for number, cells in rows.items() if _is_seat(_cell(cells, seat_at)))
    above = [number for number in rows if number < first]
    heading = next((n for n in above if _SEAT_HEADING.fullmatch(_cell(rows[n], seat_at))), 0)
    notes = []
    if not heading and above:
        # A lone cell is a title. A fuller row is a heading, or a student with a mistyped seat.
        heading = next(
            (n for n in above if _cell(rows[n], seat_at) and any(rows[n][1:])), above[-1]
        )
        notes = [
            f"line {n} is taken as a heading: {_joined(rows[n])}" for n in above if n <= heading
        ]
    headings = rows.get(heading, [])
    body = {n: _rejoined(c, seat_at) for n, c in rows.items() if n > heading and c != headings}
    names_at = _name_columns(headings, body, seat_at)
    others = _other_columns(headings, body, names_at, seat_at)
    lines = [
        Line(
            number,
            _joined([_cell(cells, at) for at in names_at]),
            _cell(cells, seat_at).translate(_TIDY).strip(),
            {title: _joined([_cell(cells, at)]) for title, at in others.items()},
        )
        for number, cells in body.items()
    ]
    return Roster(lines, notes)


def _readings(text: str) -> Iterator[_Rows]:
    for separator in _SEPARATORS:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            yield _filled(dict(enumerate(reader, 1)))
        except csv.Error:
            continue
    yield _filled({n: _split_at_space(line) for n, line in enumerate(text.split("\n"), 1)})


def _split_at_space(line: str) -> list[str]:
    parts = re.fullmatch(r"([^=]*?):?\s+(\w+=.*|[^\s=]+)", line.strip())
    return [parts[1], parts[2]] if parts else [line]


def _filled(rows: _Rows) -> _Rows:
    tidied = {number: [cell.strip() for cell in cells] for number, cells in rows.items()}
    return {
        number: cells
        for number, cells in tidied.items()
        if _joined(cells) and not re.match(r"#(\s|$)|sep=", cells[0], re.I)
    }


def _fit(rows: _Rows) -> tuple[int, int]:
    """How many rows have a seat, and how many of those also have a name."""
    seated = [cells for cells in rows.values() if any(map(_is_seat, cells))]
    return len(seated), sum(any(c and not _is_seat(c) for c in cells) for cells in seated)


def _is_seat(cell: str) -> bool:
    """Or plainly meant as one."""
    cell = cell.translate(_TIDY).strip()
    if re.match(r"(agent|program|folder|rung|depth|heuristic|pruning|time)\s*=", cell, re.I):
        return True
    if ".py" in cell.lower():
        return bool(_FILE.fullmatch(cell))
    try:
        return "=" not in cell and bool(parse_seat(cell))
    except FourfallError:
        return False


def _is_headed(rows: _Rows, at: int) -> bool:
    return any(_SEAT_HEADING.fullmatch(_cell(cells, at)) for cells in rows.values())


def _cell(cells: list[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""


def _joined(cells: list[str]) -> str:
    """On one line, and safe to print."""
    return " ".join("".join(filter(str.isprintable, " ".join(" ".join(cells).split()))).split())


def _name_columns(heading: list[str], body: _Rows, seat_at: int) -> list[int]:
    for pattern in (_NAME_HEADING, _OTHER_NAME_HEADING):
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
        title = _joined([_cell(heading, at)])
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
    return [*cells[:seat_at], ",".join(cells[seat_at:end]), *cells[end:]]
