"""Tables: on standard output, and as CSV in which nobody's text becomes a formula."""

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

# A spreadsheet would run this. Anything else stays as it is, so that a gradebook can match it.
_FORMULA = re.compile(r"(?![+-]\d+([.,]\d+)?\Z)\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")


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


def write_csv(
    path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, object]], separator: str = ","
) -> None:
    """With a byte-order mark, without which Excel garbles accents."""
    text = io.StringIO()
    # Text is always quoted, for spreadsheets that split at both commas and semicolons.
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(columns)
    writer.writerows([_cell(row.get(column), separator) for column in columns] for row in rows)
    write_atomically(path, text.getvalue().encode("utf-8-sig", "replace"))


def _cell(value: object, separator: str) -> object:
    if isinstance(value, float):
        # A spreadsheet that writes semicolons has a decimal comma, and reads 0.857 as 857.
        return str(round(value, 4)).replace(".", ",") if separator == ";" else round(value, 4)
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
