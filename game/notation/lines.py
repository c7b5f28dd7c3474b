"""A line of a table or a pipe, where a score, an answer or a comment may follow the position."""

import re
from dataclasses import replace

from .columns import HIGHEST_SCORE, read_columns
from .diagram import is_row
from .encoding import plain
from .forms import read_written
from .lists import read_flat
from .moves import EMPTY
from .uci import read_uci
from .written import DROP_SIZE, Assumed, Note, Written

_FIELD = re.compile(r"[^\s,;|\"']+")
_MOVES = re.compile("[1-7]+")
_SCORE = re.compile(r"[+-]?[0-9]{1,2}(\.0)?")
_CELL = re.compile(r"[A-Za-z][0-9]")
# After one move, no column scores more than 2.
_COLUMN_SCORES = re.compile(r"(?=.*-)(-[0-9]+|[012])( (-[0-9]+|[012])){6}")


def read_line(line: str, *, is_counted: bool = False, is_five: bool = False) -> Written:
    """`is_counted` says that the user expects lists of numbers, so that `4 3` is two moves."""
    line = plain(line).strip().lstrip(",;")
    fields = _FIELD.findall(line)
    if len(line) >= DROP_SIZE.cells and (board := read_uci(line) or read_flat(line)):
        return board
    if not fields:
        return read_written(line)
    # A first word that is a whole list, as in `4,4,5,3 -2`, ends the position.
    word = line.split()[0]
    in_word = _FIELD.findall(word)
    runs_on = word[-1] in ",;" and all(len(each) == 1 or _CELL.match(each) for each in in_word)
    closed = in_word if len(in_word) > 1 and not runs_on else None
    if _CELL.match(fields[0]):
        is_answer = is_five and len(fields) == 2 and word[-1] not in ",;"
        return _cells(line, fields, closed or (in_word if is_answer else fields))
    if not (fields[0] == EMPTY or fields[0].isdecimal()) or line.startswith(("'[", '"[')):
        return read_written(line)
    if len(fields[0]) == 1 and fields[0] != EMPTY:
        count, note = _single_digits(closed or fields, is_counted, bool(closed))
    else:
        count, note = _move_string(closed or fields[:1])
    if not note and count < len(fields) and _are_moves_and_no_score(fields[count:]):
        note = Note(Assumed.SCORE, " ".join(fields[count:]))
    return replace(read_columns("".join(fields[:count])), note=note)


def is_board_row(line: str, *, is_counted: bool = False) -> bool:
    """Whether a line of plain text is a row of a board, and cannot be a position."""
    first = next(iter(_FIELD.findall(line)), "")
    if _MOVES.fullmatch(first) or re.match(r"\s*- -?[0-9]", line) or (is_counted and "0" in line):
        # The number may be the row's label.
        return len(first) <= 2 and bool(re.search(r"[^\d\s,;|\"'\[\]()-]", line)) and is_row(line)
    return is_row(line)


def _cells(line: str, fields: list[str], candidates: list[str]) -> Written:
    count = next((n for n, each in enumerate(candidates) if not _CELL.match(each)), len(candidates))
    rest = fields[count:]
    if count < len(candidates) and any(map(_CELL.match, rest)):
        return read_written(line)
    note = Note(Assumed.SCORE, " ".join(rest)) if rest and _CELL.match(rest[0]) else None
    return replace(read_written(",".join(fields[:count])), note=note)


def _single_digits(fields: list[str], is_counted: bool, is_joined: bool) -> tuple[int, Note | None]:
    """How many fields are moves, in a line such as `4 3 5 5` or `4 -1`."""
    run = next((n for n, each in enumerate(fields) if not re.fullmatch("[0-9]", each)), len(fields))
    rest = " ".join(fields[1:])
    if is_joined and len(fields) > run and all(map(_MOVES.fullmatch, fields)):
        return len(fields), None
    if run == 1 or _COLUMN_SCORES.fullmatch(rest):
        return 1, None
    if run > 2 or is_counted:
        return run, Note(Assumed.SKIPPED, " ".join(fields[run:])) if fields[run:] else None
    if not _MOVES.fullmatch(fields[1]):
        return 1, None
    return (2, Note(Assumed.MOVES, fields[1])) if is_joined else (1, Note(Assumed.SCORE, rest))


def _move_string(fields: list[str]) -> tuple[int, Note | None]:
    """How many of one word's fields are moves, as in `4453,2` or `44,53,21`."""
    if len(fields) == 1:
        return 1, None
    second, are_moves = fields[1], all(map(_MOVES.fullmatch, fields))
    are_pairs = len(fields) > 2 and {len(each) for each in fields[:-1]} == {2}
    if are_moves and (are_pairs or not _is_score(second)):
        could_be_score = len(fields) == 2 == len(second) < len(fields[0])
        return len(fields), Note(Assumed.MOVES, second) if could_be_score else None
    if _MOVES.fullmatch(second) and fields[0] != EMPTY:
        return 1, Note(Assumed.SCORE, second)
    return 1, Note(Assumed.SKIPPED, second) if second.isdecimal() and len(second) > 2 else None


def _is_score(field: str) -> bool:
    return bool(_SCORE.fullmatch(field)) and abs(float(field)) <= HIGHEST_SCORE


def _are_moves_and_no_score(fields: list[str]) -> bool:
    return all(map(_MOVES.fullmatch, fields)) and (len(fields) > 1 or not _is_score(fields[0]))
