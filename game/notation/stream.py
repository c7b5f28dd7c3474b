"""A position on each line, for as long as lines come."""

import re
from dataclasses import replace

from ..rules.errors import NotationError
from .diagram import is_row, is_ruler
from .encoding import plain
from .formats import LABEL, RULE_LINE, check_size, is_caption, read_record
from .gomoku import begins_record
from .move_lists import is_numbered, read_moves, require_no_moves
from .record import AmbiguousError, ReadOptions, Record
from .tables import Header, Rows, field_in, read_header

# An empty row, a comment, a rule under a header, or the hint that Excel reads.
_NO_POSITION = re.compile(r"[\s,;]*|#(\s.*)?|(?=.*--)[-+|: ]+|sep=.?")
# With a digit above 2, no other format could claim it.
_MOVES_AND_SCORE = re.compile(r"[12]*[3-9][1-9]*( -?[0-9][0-9]?)?")
_OPENS_AN_ARRAY = re.compile(r"[\[{]$|(\w+ ?= ?)?[\w.(]*\[\[[^\]]*\],?$")
_LATER_MOVE = re.compile(r"\s*(?!1\b)\d{1,3}[.)] ?[a-z]? ?\d\d?\b(?![.+])", re.IGNORECASE)
_LONGEST_ROW = 80
_NEEDS_FILE = "each line is read as one position; a whole board or record needs --file -"


class StreamError(NotationError):
    """No later line can be trusted to be a position."""


class Stream:
    """It remembers only the header, and the form of the rows."""

    def __init__(self, options: ReadOptions) -> None:
        self._options, self._rows = options, Rows(options)
        self._header: Header | None = None
        self._has_begun = False

    def check_start(self, text: str) -> None:
        """`1234567` is a game, unless the lines after it show that it numbers a board's columns."""
        first, *others = [line for line in plain(text).split("\n")[:3] if line] or [""]
        if (is_ruler(first) or is_numbered(first)) and any(map(self._is_part_of_a_record, others)):
            raise StreamError(_NEEDS_FILE)

    def read(self, line: str) -> Record | None:
        """None for a header, a comment or an empty line."""
        check_size(line)
        line, column = plain(line).strip(" \n"), self._options.column
        if not (self._header or column) and _MOVES_AND_SCORE.fullmatch(line):
            # Most data sets have only such lines, and this way is much the quickest.
            self._has_begun = True
            return read_moves(self._rows.position_in(line), apart=self._options.is_wide)
        if not self._header and self._is_part_of_a_record(line):
            raise StreamError(_NEEDS_FILE)
        if _NO_POSITION.fullmatch(line) or (not self._has_begun and self._takes_as_header(line)):
            return None
        if self._header and self._header.is_total(line):
            return None
        self._has_begun = self._has_begun or not is_caption(line)
        if not (self._header or column):
            return read_record(line, self._options, self._rows)
        field = self._header.position_in(line) if self._header else field_in(line, column or "")
        return read_record(field, replace(self._options, column=None, all_moves=True))

    def _takes_as_header(self, line: str) -> bool:
        try:
            self._header = read_header(line, self._options)
        except AmbiguousError as error:
            raise StreamError("{why}", why=error) from None
        if self._header and self._header.is_move_log:
            raise StreamError(_NEEDS_FILE)
        self._has_begun = bool(self._header)
        # Under names that we do not know, the rows are read as if they had no header.
        is_names = is_caption(line) and re.fullmatch(r"[\w ]*([,;\t][\w ]*)+|(?i:game.*)", line)
        if is_names and not self._header:
            require_no_moves([line])
            self._rows.headers = [line]
        return bool(self._header or is_names)

    def _is_part_of_a_record(self, line: str) -> bool:
        starts = (_OPENS_AN_ARRAY.match, _LATER_MOVE.match, LABEL.fullmatch, RULE_LINE.match)
        if begins_record(line) or any(start(line) for start in starts):
            return True
        lowest = "0" if self._options.first_column == 0 else "1"
        columns = rf"(10|[{lowest}-9\s,;\[\]])*"
        is_moves = re.fullmatch(rf"{columns}|[1-9]{{3}}.*|([1-9]\d?,)+\d\d? -?\d+", line)
        row = line.removeprefix("#")
        return not is_moves and len(line) <= _LONGEST_ROW and is_row(row, self._options)
