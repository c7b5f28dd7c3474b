"""The symbols that boards are drawn with."""

import re
from collections.abc import Sequence

from ..rules.errors import NotationError, quoted
from ..rules.position import Side
from .turn import stated_turns, turn_of
from .written import Diagram, Pair, Size, Written

DIGITS, X_AND_O = ("1", "2"), ("x", "o")
_NUMBERS, _LETTERS = (DIGITS, ("1", "-1")), (X_AND_O, ("❌", "⭕"))
# Red is always the first side here, and yellow the second.
COLOURS = (
    *(("r", second) for second in "yb"),
    *(("🔴", second) for second in "🟡🔵🟢"),
    *(("🟥", second) for second in "🟨🟦"),
    ("🔵", "🟡"),
)
_STONES = (("b", "w"), ("●", "○"), ("⚫", "⚪"))
# The usual first player comes first, and so does the likelier pair for a board with one colour.
_PAIRS = (*_NUMBERS, *_LETTERS, *COLOURS, *_STONES)
_BLANKS = frozenset((*"._-+*·•0⚪⚫⬜⬛◯○□◻◼🔘🟦🔳🔲e", "none", "null"))
# Blank only beside colours that leave no doubt.
_RARE_BLANKS = frozenset("bo")
SYMBOLS = _BLANKS | {symbol for pair in _PAIRS for symbol in pair} | {""}
_FLOAT = re.compile(r"([+-]?[012])(?:\.0*(?:e[+-]0+)?)?")


def symbol(word: str) -> str:
    """`1.0`, `1.` and `'1'` are all `1`."""
    word = word.strip().strip("\"'").strip().lower()
    if word in SYMBOLS:
        return word
    number = _FLOAT.fullmatch(word)
    return str(int(number[1])) if number else {"red": "r", "yellow": "y"}.get(word, word)


def board_of(size: Size, marks: Sequence[str], captions: Sequence[str] = ()) -> Written:
    """`marks` run from the top left. `captions` are the lines around them."""
    # Several pairs fit a board that lacks a colour, and then the captions may tell which is meant.
    pairs = _pairs(marks)
    pair = next((each for each in pairs if stated_turns(each, 0, captions)), pairs[0])
    cells = ((column, row) for row in size.rows_from_top() for column in range(size.columns))
    pieces = {
        cell: Side(pair.index(mark))
        for cell, mark in zip(cells, marks, strict=True)
        if mark in pair
    }
    lead = marks.count(pair[0]) - marks.count(pair[1])
    turn, note = turn_of(pair, lead, captions, either_begins=pair in COLOURS)
    return Written(Diagram(size, pieces, turn, pair), note=note)


def _pairs(marks: Sequence[str]) -> list[Pair]:
    used = set(marks)
    if unknown := used - SYMBOLS:
        raise NotationError(
            "{text} is not a piece or an empty cell; write X, O and a dot",
            text=quoted(next(mark for mark in marks if mark in unknown)),
        )
    for blanks in (_BLANKS | {""}, _RARE_BLANKS):
        if pairs := [pair for pair in _PAIRS if _are_blank(used.difference(pair), blanks)]:
            # A symbol that can be blank is a piece only where nothing else fits.
            return [pair for pair in pairs if used.difference(pair) == used.difference(pairs[0])]
    raise NotationError(
        "the board mixes {text}, so its sides cannot be told apart; write X, O and a dot",
        text=quoted(" ".join(sorted(used)).strip(), 60),
    )


def _are_blank(symbols: set[str], blanks: frozenset[str]) -> bool:
    """A Go board marks a few of its empty points with a second symbol."""
    return symbols <= blanks and (len(symbols) <= 1 or symbols <= {*".+*·", ""})
