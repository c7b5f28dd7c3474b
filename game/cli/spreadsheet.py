"""CSV that a spreadsheet opens without running or reshaping anybody's text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ..storage.atomic import write_atomically

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"\s*([=+\-@\uff1d\uff0b\uff0d\uff20].*|[\d.,:/%$(]+[\d.,:/%)e+-]*|true|false"
    r"|(\d+[ -])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*(?(2)|[ -]?\d+))\s*",
    re.IGNORECASE | re.DOTALL,
)


def write_csv(path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    """With a byte-order mark, without which Excel garbles accents."""
    text = io.StringIO()
    # Text is always quoted, for spreadsheets that split at semicolons too.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(columns)
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    write_atomically(path, text.getvalue().encode("utf-8-sig", "replace"))


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 4)
    return f"'{value}" if isinstance(value, str) and _NOT_TEXT.fullmatch(value) else value
