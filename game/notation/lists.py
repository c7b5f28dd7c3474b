"""Lists as Python, JSON, numpy and spreadsheets print them: a whole board, or the moves."""

import re
from collections.abc import Sequence

from ..rules.errors import NotationError, quoted
from .marks import SYMBOLS, board_of, symbol
from .written import DROP_SIZE, SIZES, Assumed, Note, Written

_WRAPPER = re.compile(
    r"\b(?:np\.|numpy\.|torch\.)?(?:array|tensor|u?int\d+|float\d+)(?=\()|,\s*dtype=[\w.<'\"]+"
)
_ITEM = re.compile(r"""'[^']*'|"[^"]*"|[^\s,;\[\]()]+""")
_INNERMOST = re.compile(r"[\[(]([^\[\]()]*)[\])]")
_NUMBER = re.compile(r"(\d{1,3})(?:\.0*)?", re.ASCII)
_LIST = re.compile(r"(?:[\w.]+ ?[=:] ?)?([\[(].*[\])])[,;]?", re.DOTALL)


def read_list(text: str, captions: list[str]) -> Written | None:
    """None unless the text is in brackets."""
    found = _LIST.fullmatch(_WRAPPER.sub("", re.sub(r"np\.int\d+\((-?\d+)\)", r"\1", text)).strip())
    if not found:
        return None
    marks = [symbol(item) for item in _ITEM.findall(found[1])]
    groups = [len(_ITEM.findall(inside)) for inside in _INNERMOST.findall(found[1])]
    if groups == [2] * DROP_SIZE.cells and set(marks) <= {"0", "1"}:
        return _observation(marks)
    if len(groups) == 1 and len(marks) in (size.rows for size in SIZES) and len(marks[0]) > 6:
        groups, marks = [len(row) for row in marks], [symbol(mark) for mark in "".join(marks)]
    for size in SIZES:
        is_flat = groups == [size.cells] and SYMBOLS.issuperset(marks)
        if len(marks) == size.cells and (is_flat or groups == [size.columns] * size.rows):
            return board_of(size, marks, captions)
    if len(groups) > 1:
        raise NotationError(
            "a board is 6 lists of 7 cells or 15 of 15, not {rows} lists with {cells} in all",
            rows=len(groups),
            cells=len(marks),
        )
    if len(marks) > 3 * DROP_SIZE.rows and SYMBOLS.issuperset(marks):
        raise NotationError("the list has {cells} cells, and a board has 42", cells=len(marks))
    numbers = [_NUMBER.fullmatch(mark) for mark in marks]
    if not all(numbers):
        if sum(map(bool, numbers)) * 2 <= len(numbers):
            return None
        raise NotationError(
            "item {number} of the list, {text}, is not a cell or a column",
            number=numbers.index(None) + 1,
            text=quoted(marks[numbers.index(None)]),
        )
    return Written(columns=tuple(int(each[1]) for each in numbers if each), is_list=True)


def read_flat(line: str, captions: Sequence[str] = ()) -> Written | None:
    """A whole board on one line, top row first, with no brackets. One more field is a label."""
    words = re.split(r"[\s,;]+", line.strip(" \t,;"))
    for size in SIZES:
        is_in_rows = [len(word) for word in words[: size.rows]] == [size.columns] * size.rows
        whole = size.rows if is_in_rows else 1 if len(words[0]) == size.cells else 0
        cells = list("".join(words[:whole])) if whole else words[: size.cells]
        marks, rest = [symbol(cell) for cell in cells], words[whole or size.cells :]
        if len(marks) != size.cells or not SYMBOLS.issuperset(marks):
            continue
        if whole or not rest:
            return board_of(size, marks, [" ".join(rest), *captions])
        if len(rest) == 1:
            return Written(
                board_of(size, marks, captions).board, note=Note(Assumed.SKIPPED, rest[0])
            )
    return None


def _observation(planes: list[str]) -> Written:
    """PettingZoo gives each cell as two flags: the mover's disc, and the opponent's."""
    own, other = planes[::2], planes[1::2]
    mover, waiter = "21" if own.count("1") < other.count("1") else "12"
    symbols = {("0", "0"): "0", ("1", "0"): mover, ("0", "1"): waiter}
    if ("1", "1") in zip(own, other, strict=True):
        raise NotationError("the observation has both players' discs in one cell")
    return board_of(DROP_SIZE, [symbols[flags] for flags in zip(own, other, strict=True)], [mover])
