"""A table's header row, which says where each row keeps its position."""

import csv
import re
from typing import NamedTuple

from ..rules.bits import CELLS
from ..rules.errors import NotationError
from .uci import HEADER

_NAMES = ("position", "positions", "pos", "board", "moves", "sequence", "game")
_NAME = re.compile(r"([a-z][\w. -]*)?")


class Header(NamedTuple):
    between: str
    width: int
    places: list[int]
    """Of the fields that hold the position, in the order that its reader takes them."""

    def position_in(self, row: str) -> str:
        if self.width == 1:
            return row
        fields = _fields(row, self.between)
        if len(fields) > self.width and self.places == [0]:
            # The position has the table's separator inside it, with no quotes.
            return row
        if not max(self.places) < len(fields) <= self.width:
            raise NotationError(
                "the row has {fields} fields, and the header has {named}",
                fields=len(fields),
                named=self.width,
            )
        if not all(fields[place] for place in self.places):
            raise NotationError("the position's field is empty; the empty board is written -")
        # A spreadsheet takes a move string for a number.
        return ",".join(fields[place].removesuffix(".0") for place in self.places)


def read_header(line: str) -> Header | None:
    between = next((mark for mark in ",;\t|" if mark in line), " ")
    names = _fields(line.lower(), between)
    if not all(map(_NAME.fullmatch, names)):
        return None
    numbered = sorted(
        (int(found[1]), place)
        for place, name in enumerate(names)
        if (found := re.fullmatch(r"[a-z_]{2,}([0-9]{1,2})", name))
    )
    if set(HEADER) <= set(names):
        places = [names.index(cell) for cell in HEADER]
    elif len(numbered) == CELLS:
        places = [place for _, place in numbered]
    elif between != " " or names == names[:1] or "score" in names:
        places = [names.index(name) for name in _NAMES if name in names][:1]
    else:
        places = []
    return Header(between, len(names), places) if places else None


def _fields(line: str, between: str) -> list[str]:
    line = line.strip(" \r\n")
    try:
        fields = next(csv.reader([line], delimiter=between, skipinitialspace=True), [])
    except csv.Error:
        return [line]
    return [field.strip(" '") for field in fields]
