"""Moves as column numbers: `4453`, `4 4 5 3` or `1. 4 4 2. 5 3`."""

import re

from ..rules.errors import NotationError, quoted
from .moves import EMPTY, check_length
from .numbering import between_numbers, without_result
from .written import Assumed, Note, Written

HIGHEST_SCORE = 21
_SCORED = re.compile(r"([0-9]+|-)[\s,;]+([+-]?[0-9]{1,2})[\s,;]*")
_SEPARATORS = re.compile(r"[\s,;|\"']+")


def read_columns(text: str) -> Written:
    """The last form to be tried, so it names the fault in text that is nothing else."""
    check_length(text)
    text, note = without_result(text.strip().strip("\"'`")), None
    if (numbered := between_numbers(text)) is not None:
        return Written(columns=_digits(re.sub(r"[-!?]", "", " ".join(numbered))))
    if re.fullmatch(r"[0-9]( ?(-|->|>|_) ?[0-9]){2,}", text):
        return Written(columns=_digits(re.sub("[>_-]", "", text)))
    if scored := _SCORED.fullmatch(text.replace('"', "")):
        moves, score = scored.groups()
        if score[0] in "+-" or moves == EMPTY or (len(moves) > 1 and re.search("[089]", score)):
            return Written(columns=_digits(moves), note=Note(Assumed.SKIPPED, score))
        if len(moves) > 2 and int(score) <= HIGHEST_SCORE:
            return Written(columns=_digits(text), possible_score=score)
    rows = [row for line in text.split("\n") if (row := _SEPARATORS.sub(" ", line).split())]
    if sum(len(row[0]) > 2 for row in rows) > 1:
        raise NotationError(
            "there are several lines of moves; give one game, or a game a line on standard input"
        )
    if len(rows) > 1 and all(row[0] == str(n) and len(row) > 1 for n, row in enumerate(rows, 1)):
        rows, note = [row[1:] for row in rows], Note(Assumed.MOVE_NUMBERS)
    elif len(rows) > 1 and any(len("".join(row)) > 1 for row in rows):
        note = Note(Assumed.JOINED)
    return Written(columns=_digits("".join(word for row in rows for word in row)), note=note)


def _digits(text: str) -> tuple[int, ...]:
    text = _SEPARATORS.sub("", text)
    if text == EMPTY:
        return ()
    if stray := re.search("[^0-9]", text):
        raise NotationError(
            "{text} is not a column; columns run from 1 to 7, as in 4453, "
            "and cells are written as d1 d2, or h8 i9 in five in a row",
            text=quoted(stray[0]),
        )
    return tuple(map(int, text))
