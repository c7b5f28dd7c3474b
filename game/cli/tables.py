"""Tables, on standard output."""

import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text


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
