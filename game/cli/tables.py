"""Tables: on standard output, and as CSV in which everybody's text stays text."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from ..storage.atomic import write_atomically

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"\s*([=+\-@\uff1d\uff0b\uff0d\uff20].*|[\d.,:/%$(]+[\d.,:/%)e+-]*|true|false"
    r"|(\d+[ -])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*(?(2)|[ -]?\d+))\s*",
    re.IGNORECASE | re.DOTALL,
)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In a pipe it is Markdown, and never wrapped."""
    on_terminal = sys.stdout.isatty()
    columns = (Column(heading, overflow="fold") for heading in headings)
    table = Table(*columns, box=box.SIMPLE_HEAD if on_terminal else box.MARKDOWN)
    for row in rows:
        # As Text, so that brackets in a user's command are not taken for markup.
        table.add_row(*(Text(str(cell)) for cell in row))
    console = Console(width=None if on_terminal else 1000)
    with console.capture() as captured:
        console.print(table)
    print(*(line for line in captured.get().splitlines() if line.strip()), "", sep="\n")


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
