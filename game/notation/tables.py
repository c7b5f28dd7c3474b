"""Rows of data, where a score, an id or a comment may stand beside the position."""

import csv
import re
from enum import Enum, auto
from typing import NamedTuple

from ..rules.errors import NotationError, quoted
from .arrays import UCI_HEADER, captions_of
from .move_lists import COLUMN, is_numbered
from .record import AmbiguousError, Choice, ReadOptions

_POSITION_NAME = re.compile(
    r"pos|positions?|board|sequence|history|moves( played)?|move (sequence|list|string|history)"
)
_MOVE_NAME = re.compile(r"column|col|cell|action|red|yellow|black|white|first|second|player ?[12]")
_COUNT_NAME = re.compile(r"#|move( no| number)?|turn|ply|step")
_PLAYER_NAME = re.compile(r"player|side|colou?r|mark|agent")
_GAME_NAME = re.compile(r"(game|match|episode)( ?id)?")
_NUMBERED_MOVE = re.compile(r"(move|ply) ?\d+")
_TOTAL = re.compile(r"(grand |sub)?(totals?|sum|average|mean|count):?", re.IGNORECASE)
_WORDY_NAME = re.compile(r".*[^\W\d]{3}.*")
_NUMBERED_CELL = re.compile(r"[a-z ]{2,}([0-9]{1,2})")
_CELL = r"[a-z] ?\d\d?"
_FIRST_FIELD = rf"""(?ixa) (?: "[^"]*"
    | %s{COLUMN} (?P<gap>,[ ]?|;[ ]?|[ ]+|\t|[ ]?\|[ ]?) (?:{COLUMN}(?P=gap))* (?:{COLUMN}%s)
    | [a-z][ ]?\d\d? (?:[\s,;_|!?]*+[a-z][ ]?\d\d?)* [!?]* | (?:p?\d)+ | - ) (?=[\s,;|]|$)"""
"""Its blanks are for five, where `p4` is a cell, and for Pop Out, where `draw` is a move."""
_WORD = re.compile(r"[^\s,;|\"'()]+")
# A number above 0, the empty board, a cell, moves with a slip in them, a board, a list or a link.
_LIKE_A_POSITION = re.compile(
    r"(?!0+(\.0)?$)\d+(\.0)?|-|.*(\d[a-z]|[a-z]\d|pos=).*|\S{42,}|[\[{].*", re.IGNORECASE | re.ASCII
)
_PAIRS = re.compile(r"\d\d([\s,;|]+\d\d)+([\s,;|]+\d)?", re.ASCII)
_LIST_THEN_WORDS = re.compile(rf"(({COLUMN}|{_CELL}),)+({COLUMN}|{_CELL}) [^,]+", re.IGNORECASE)
# `4,4,5 3`, and the best moves may follow.
_LIST_AND_SCORE = re.compile(rf"(?:{COLUMN},)+{COLUMN}[ \t]+-?(\d+)([ \t]+({COLUMN},)*{COLUMN})?")
# `4 3`, and `h8,i9 j10` as `move` answers.
_MOVES_OR_ANSWER = re.compile(
    rf"{COLUMN}[\s;|]+{COLUMN}|([a-z]\d\d?,)+[a-z]\d\d? [a-z]\d\d?", re.IGNORECASE
)
_JOINED = re.compile(r"(\d|[a-z]\d\d?) (-|-?>|/) \w", re.IGNORECASE)
_DATE = re.compile(r"\d+([-./])\d\d\1\d{2,}\S*")


class Header(NamedTuple):
    separator: str
    names: list[str]
    places: list[int]
    """Of the fields that hold the position, in the order that its reader takes them."""

    @property
    def is_move_log(self) -> bool:
        """Whether the rows are the moves of one game, and not a position each."""
        name = self.names[self.places[0]]
        return bool(_MOVE_NAME.fullmatch(name)) or (name == "move" and _counts_moves(self.names))

    def is_total(self, row: str) -> bool:
        return any(map(_TOTAL.fullmatch, _fields(row, self.separator)[: self.places[0] + 1]))

    def position_in(self, row: str) -> str:
        """With a caption for any column that says whose turn it is."""
        fields = self._fields_in(row)
        parts = [fields[at] for at in self.places]
        while parts[1:] and not parts[-1] and _NUMBERED_MOVE.fullmatch(self.names[self.places[0]]):
            parts.pop()
        position = ",".join(map(_filled, parts))
        return "\n".join([position, *captions_of(dict(zip(self.names, fields, strict=True)))])

    def moves_in(self, rows: list[str]) -> str:
        """The other columns must show that the rows are one whole game."""
        table = [self._fields_in(row) for row in rows]
        counts = [[str(first + n) for n in range(len(rows))] for first in (0, 1)]
        for at, name in enumerate(self.names):
            values = [fields[at].lower() for fields in table]
            if _COUNT_NAME.fullmatch(name) and at not in self.places and values not in counts:
                raise NotationError("the move numbers do not run 1, 2, 3, so moves may be missing")
            if name == "move" and at in self.places and values in counts:
                raise NotationError("the table has no position")
            if _GAME_NAME.fullmatch(name) and len(set(values)) > 1:
                raise NotationError("the table holds several games; give one")
            for number, value in enumerate(values[1:] if _PLAYER_NAME.fullmatch(name) else [], 2):
                if (value == values[0]) != number % 2:
                    raise NotationError("move {number}: one side moves twice", number=number)
        moves = ",".join(fields[at] for fields in table for at in self.places)
        for move in moves.removesuffix(",").split(","):
            if not re.fullmatch(rf"\d\d?|draw|{_CELL}", move, re.IGNORECASE):
                raise NotationError("{text} is not one move", text=quoted(move))
        return moves

    def _fields_in(self, row: str) -> list[str]:
        width = len(self.names)
        fields = _fields(row, self.separator if width > 1 else "\t")
        # In a short row, the missing field could be one before the position.
        is_short = len(fields) < width and not (self.is_move_log or self.places == [0])
        if is_short or any(fields[width:]):
            raise NotationError(
                "the row has {fields} fields, and the header has {named}",
                fields=len(fields),
                named=width,
            )
        return (fields + [""] * width)[:width]


def read_header(line: str, options: ReadOptions) -> Header | None:
    """None unless the line is all names, and they show where the position is."""
    separator, wanted = _separator(line), _name(options.column or "")
    names = [_name(field) for field in _fields(line, separator)]
    is_log = _counts_moves(names) and any(map(_MOVE_NAME.fullmatch, names)) and len(names) <= 3
    if separator == " " and "score" not in names and wanted not in names and not is_log:
        names = [_name(line)]
    if not all(re.fullmatch(r"#?|[^\W\d][^=\[{]*", name) for name in names):
        return None

    def places_of(pattern: re.Pattern[str]) -> list[int]:
        return [at for at, name in enumerate(names) if pattern.fullmatch(name)]

    if wanted.isdecimal():
        places = [at for at in places_of(_WORDY_NAME) if str(at + 1) == wanted]
    else:
        places = places_of(re.compile(re.escape(wanted)) if wanted else _POSITION_NAME)
    if len(places) > 1:
        raise AmbiguousError(
            "more than one column could hold the position; give --column with its name or number"
        ).offering(Choice("column", str(at + 1), names[at]) for at in places)
    if not places and not wanted:
        in_a_log = places_of(_MOVE_NAME) or places_of(re.compile("move"))
        places = _board_cells(names) or places_of(_NUMBERED_MOVE) or in_a_log * _counts_moves(names)
    return Header(separator, names, places) if places else None


def _counts_moves(names: list[str]) -> bool:
    """Whether a column counts moves or says whose they are. `move` may be the move itself."""
    others = set(names) - (set() if any(map(_MOVE_NAME.fullmatch, names)) else {"move"})
    return any(_COUNT_NAME.fullmatch(name) or _PLAYER_NAME.fullmatch(name) for name in others)


def _board_cells(names: list[str]) -> list[int]:
    """Where a table has a column for each cell: `a1` to `g6`, or `pos_01` to `pos_42`."""
    if set(UCI_HEADER) <= set(names):
        return [names.index(cell) for cell in UCI_HEADER]
    found = enumerate(map(_NUMBERED_CELL.fullmatch, names))
    numbered = sorted((int(name[1]), at) for at, name in found if name)
    return [at for _, at in numbered] if len(numbered) == len(UCI_HEADER) else []


def _name(field: str) -> str:
    return field.strip().lower().replace("_", " ")


def _separator(line: str) -> str:
    return next((mark for mark in "\t;|," if mark in line), " ")


def _fields(line: str, separator: str) -> list[str]:
    try:
        fields = next(csv.reader([line.strip(" \n")], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return [line]
    # A spreadsheet takes a move string for a number.
    return [field.strip(" '").removesuffix(".0") for field in fields] or [""]


def field_in(row: str, column: str) -> str:
    """For a table with no header, whose columns have only numbers."""
    fields = _fields(row, " " if _LIST_THEN_WORDS.fullmatch(row.strip()) else _separator(row))
    if column not in map(str, range(1, len(fields) + 1)):
        raise NotationError("there is no column {name}", name=quoted(column))
    return _filled(fields[int(column) - 1])


def _filled(field: str) -> str:
    if not field:
        raise NotationError("the position's field is empty; the empty board is written -")
    return field


class _Form(Enum):
    MOVES = auto()
    """As in `4 4 5 3`."""
    FIRST_FIELD = auto()
    """As in `4453 -2`."""
    SOME_FIELD = auto()
    """As in `1,4453,-2`."""


class Rows:
    """Finds the position in rows that have no header. All must have one form.

    >>> rows = Rows(ReadOptions())
    >>> rows.position_in("4453 -2"), rows.position_in("7 2")
    ('4453', '7')
    """

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._form: _Form | None = None
        self._width = 0
        blanks = "(?!p)" * (not options.usual.gravity), "|draw" * options.usual.pops
        self._first_field = re.compile(_FIRST_FIELD % blanks)
        self.headers: list[str] = []
        """Lines that may name the fields, though in words that we do not know."""

    def position_in(self, row: str) -> str:
        row = row.partition(" #")[0].strip(" \t\n,;|")
        words, first = _WORD.findall(row), self._first_field.match(row) or _DATE.match(row)
        if len(words) < 2 or not first or is_numbered(row) or _JOINED.match(row):
            return row
        forms = self._forms(row, first[0], words)
        if any(_separator(each) != " " and names_fields(each, row) for each in self.headers):
            forms = [_Form.FIRST_FIELD if _Form.FIRST_FIELD in forms else _Form.SOME_FIELD]
        elif self._options.all_moves and forms == [_Form.SOME_FIELD] and "".join(words).isdecimal():
            return row
        if self._form in forms:
            forms = [self._form]
        elif self._form and len(words) == self._width and forms != [_Form.SOME_FIELD]:
            raise NotationError(
                "this line has another form than those before it; "
                "give --column with the number of the position's column"
            )
        if len(forms) > 1:
            raise AmbiguousError(
                "{text} could be a score or a move; join it to the moves, or give --column 1",
                text=quoted(words[-1]),
            ).offering([Choice("all_moves", True), Choice("column", "1", field_in(row, "1"))])
        if not self._form:
            self._form, self._width = forms[0], len(words)
        if forms == [_Form.SOME_FIELD]:
            fields = _fields(row, _separator(row))
            raise AmbiguousError(
                "more than one field could be the position; "
                "give --column with its number, as in --column 2"
            ).offering(Choice("column", str(n), field) for n, field in enumerate(fields, 1))
        if forms == [_Form.MOVES]:
            return row
        return field_in(row, "1") if first[0] == row else first[0]

    def _forms(self, row: str, first: str, words: list[str]) -> list[_Form]:
        """Every form that the row fits."""
        options, rest = self._options, _WORD.findall(row[len(first) :])
        if _DATE.fullmatch(first):
            return [_Form.SOME_FIELD]
        is_pairs = not options.is_wide and _PAIRS.fullmatch(row)
        if _MOVES_OR_ANSWER.fullmatch(row) or (is_pairs and self._is_score(row[2:], 2)):
            if options.all_moves or options.first_column is not None:
                return [_Form.MOVES]
            return [_Form.FIRST_FIELD] if words[-1] == "0" else [_Form.MOVES, _Form.FIRST_FIELD]
        if not rest or is_pairs:
            return [_Form.MOVES]
        listed = not options.all_moves and _LIST_AND_SCORE.fullmatch(row)
        if listed and self._is_score(listed[1], first.count(",") + 1):
            return [_Form.FIRST_FIELD]
        others = [word for word in rest if _LIKE_A_POSITION.fullmatch(word)]
        # An id is often short, so after a short field even a small number could be the moves.
        digits = len(re.findall(COLUMN if options.is_wide else r"\d", first))
        could_be_id = first[0].isdigit() and (digits == 1 or (digits == 2 and len(words) > 2))
        # In `4453 then 6`, the number belongs to the words before it.
        fields = rest[:1] if _separator(row[len(first) :]) == " " else _fields(row, _separator(row))
        has_score = len(others) == 1 and (others[0] in fields or "score" in row.lower())
        is_plain = not others or (
            has_score and self._is_score(others[0], digits) and not could_be_id
        )
        # `1,4,-1` may be an id, a move and a score.
        runs_on = could_be_id and len(first) > 2 and _separator(first) == _separator(row[2:])
        runs_on = runs_on or _separator(first) not in ", "
        return [_Form.FIRST_FIELD if is_plain and not runs_on else _Form.SOME_FIELD]

    def _is_score(self, text: str, played: int) -> bool:
        """Or one move, as `move` answers. The later a win comes, the less it scores."""
        rules = self._options.chosen
        highest = (rules.cells + 1 - played * (not rules.counts_points)) // 2
        number = re.fullmatch(r"[\s,;|]*([0-9]{1,2})(\.0)?", text)
        return bool(number and (rules.pops or int(number[1]) <= max(highest, 9, rules.width)))


def names_fields(header: str, row: str) -> bool:
    mark = _separator(header)
    return len(_fields(header.strip(mark), mark)) == len(_fields(row, mark)) > 1
