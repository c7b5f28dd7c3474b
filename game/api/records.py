"""How result records are shown: as JSON, as a table in text, or in a notebook."""

import dataclasses
import html
import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

Row = TypeVar("Row")
PYTHON_ONLY = {"python_only": True}
"""The metadata of a field that JSON and CSV leave out."""


def fields_of(record: Any) -> dict[str, Any]:
    shown = (each for each in dataclasses.fields(record) if each.metadata != PYTHON_ONLY)
    return {each.name: getattr(record, each.name) for each in shown}


def as_json(record: object) -> str:
    return json.dumps(record, default=fields_of)


class Table(list[Row]):
    """A list of rows."""

    def __init__(
        self,
        rows: Iterable[Row],
        headings: Sequence[str],
        cells: Callable[[Row], Sequence[object]],
        notes: Sequence[str] = (),
    ) -> None:
        super().__init__(rows)
        self.notes = list(notes)
        """Shown under the table."""
        self._headings, self._cells = headings, cells

    def _lines(self) -> list[list[str]]:
        return [list(map(str, line)) for line in (self._headings, *map(self._cells, self))]

    def __repr__(self) -> str:
        lines = self._lines()
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        text = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        return "\n".join([*text, *self.notes])

    def _repr_html_(self) -> str:
        def row(line: list[str], tag: str) -> str:
            cells = (f'<{tag} style="text-align:left">{html.escape(c)}</{tag}>' for c in line)
            return f"<tr>{''.join(cells)}</tr>"

        headings, *lines = self._lines()
        body = "".join(row(line, "td") for line in lines)
        notes = "".join(f"<pre>{html.escape(note)}</pre>" for note in self.notes)
        return f"<table><thead>{row(headings, 'th')}</thead><tbody>{body}</tbody></table>{notes}"
