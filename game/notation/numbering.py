"""Move numbers and results, which books write among the moves."""

import re

from ..rules.errors import NotationError

_NUMBER = re.compile(r"(?<![\w.])(\d{1,3})(?:\.+|[):])", re.ASCII)
_RESULT = re.compile(r"\s(?:1-0|0-1|1/2-1/2|½-½|\*)\s*$")


def between_numbers(text: str) -> list[str] | None:
    """What follows each move number, or None if there are no numbers."""
    before, *parts = _NUMBER.split(without_result(text))
    if not parts or before.strip(" \n\t,;\"'"):
        return None
    numbers, moves = [int(each) for each in parts[::2]], parts[1::2]
    # `1. d1 1... c1` repeats a number, and some count every move but write only the odd ones.
    distinct = list(dict.fromkeys(numbers))
    counts = [list(range(1, step * len(distinct) + 1, step)) for step in (1, 2)]
    if distinct not in counts or numbers != sorted(numbers) or not all(map(str.strip, moves[:-1])):
        raise NotationError("the move numbers do not run 1, 2, 3, so moves may be missing")
    return moves


def without_result(text: str) -> str:
    return _RESULT.sub("", text)


def without_numbers(text: str) -> str:
    return " ".join(between_numbers(text) or [without_result(text)])
