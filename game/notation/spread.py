"""Finds the boards and records that are spread over lines, in a stream of one-line positions."""

import re
from collections.abc import Callable, Iterable, Iterator

from .diagram import is_frame, is_row, is_ruler
from .encoding import plain
from .label import read_label
from .lines import is_board_row
from .turn import is_about_the_turn
from .written import DROP_SIZE

# The first line of a .psq record, or of SGF or JSON that goes on below.
_RECORD = re.compile(r"\W*piskvorky\W+\d|\(\s*;[^)]*$|\{$", re.IGNORECASE)
# What Python prints before an array's first row, and after its last.
_ROUND_AN_ARRAY = re.compile(r"^(\w+ ?= ?)?[\w.]*\(?(?=\[\[)|(?<=\]\]), dtype=.*")
_LONGEST_ROW = 80
Line = tuple[int, str]


def single_lines(
    lines: Iterable[Line], has_next: Callable[[int], bool], *, is_counted: bool = False
) -> Iterator[tuple[int, str | None]]:
    """The numbered lines, with one None in place of each board or record.

    `1234567` may be moves or a board's column numbers, and the line after it tells which. It is
    held back only if `has_next` says that reading on will not keep a caller waiting.
    """
    held: list[Line] = []
    rows, lines = 0, iter(lines)
    for number, line in lines:
        text = _ROUND_AN_ARRAY.sub("", plain(line).strip())
        if _RECORD.match(text):
            yield from held
            yield number, None
            # Nothing marks the end of a record's trailer.
            for _ in lines:
                pass
            return
        is_short = 0 < len(text) <= _LONGEST_ROW
        if is_short and is_board_row(text, is_counted=is_counted):
            if not rows:
                yield held[0][0] if held else number, None
            held, rows = [], rows + 1
        elif rows and is_short and _goes_on(text, rows):
            rows += is_row(text)
        elif is_short and _may_head_a_board(text) and has_next(number):
            yield from held[:-2]
            held, rows = [*held[-2:], (number, line)], 0
        else:
            yield from held
            yield number, line
            held, rows = [], 0
    yield from held


def _may_head_a_board(text: str) -> bool:
    return is_ruler(text) or is_frame(text) or not read_label(text).text


def _goes_on(text: str, rows: int) -> bool:
    if rows < DROP_SIZE.rows:
        return is_row(text) or is_frame(text)
    is_caption = text in ("1", "2") or (not text[0].isdigit() and is_about_the_turn(text))
    return is_caption or is_ruler(text) or is_frame(text) or text.lower().startswith("moves:")
