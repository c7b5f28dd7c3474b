"""The symbols that boards are drawn with, and whose turn a drawn board shows."""

import re
from collections.abc import Sequence

from game.rules.errors import NotationError, quoted
from game.rules.notation.written import Assumed, Diagram, Note, Size, Written
from game.rules.position import Side

Pair = tuple[str, str]
_DIGITS, _LETTERS = (("1", "2"), ("1", "-1")), (("x", "o"), ("❌", "⭕"))
_COLOURS = (
    *(("r", second) for second in "yb"),
    *(("🔴", second) for second in "🟡🔵🟢"),
    *(("🟥", second) for second in "🟨🟦"),
    ("🔵", "🟡"),
)
_STONES = (("b", "w"), ("●", "○"), ("⚫", "⚪"))
# The usual first player comes first, and so does the likelier pair for a board with one colour.
_PAIRS = (*_DIGITS, *_LETTERS, *_COLOURS, *_STONES)
_BLANKS = frozenset((*"._-+*·•0⚪⚫⬜⬛◯○□◻◼🔘🟦🔳🔲e", "none", "null"))
# Blank only beside colours that leave no doubt.
_RARE_BLANKS = frozenset("bo")
SYMBOLS = _BLANKS | {symbol for pair in _PAIRS for symbol in pair} | {""}
_WORDS = {
    "red": "r🔴🟥",
    "yellow": "y🟡🟨",
    "blue": "b🔵🟦",
    "green": "🟢",
    "black": "b●⚫",
    "white": "w○⚪",
}
_NUMBERS = {"1": 0, "p1": 0, "player1": 0, "first": 0, "2": 1, "p2": 1, "player2": 1, "second": 1}
_FLOAT = re.compile(r"([+-]?[012])(?:\.0*(?:e[+-]0+)?)?")
_ABOUT_THE_TURN = re.compile(r"\bto (move|play|go)\b|\b(turn|next|current player|mark|your move)\b")


def symbol(word: str) -> str:
    """`1.0`, `1.` and `'1'` are all `1`."""
    word = word.strip().strip("\"'").strip().lower()
    if word in SYMBOLS:
        return word
    number = _FLOAT.fullmatch(word)
    return str(int(number[1])) if number else {"red": "r", "yellow": "y"}.get(word, word)


def board_of(size: Size, marks: Sequence[str], captions: Sequence[str] = ()) -> Written:
    """`marks` run from the top left. `captions` are the lines around them."""
    said = [line for line in captions if _is_about_the_turn(line)]
    # Several pairs fit a board that lacks a colour, and then the captions may tell which is meant.
    pairs = _pairs(marks)
    pair = next(
        (each for each in pairs if any(_sides_named(line, each) for line in said)), pairs[0]
    )
    cells = ((column, row) for row in size.rows_from_top() for column in range(size.columns))
    pieces = {
        cell: Side(pair.index(mark))
        for cell, mark in zip(cells, marks, strict=True)
        if mark in pair
    }
    named = {side for line in said for side in _sides_named(line, pair)}
    if len(named) == 1:
        return Written(Diagram(size, pieces, named.pop()))
    lead = marks.count(pair[0]) - marks.count(pair[1])
    is_doubtful = said or abs(lead) > 1 or (pair in _COLOURS and lead == 0)
    turn = Side.SECOND if lead > 0 else Side.FIRST
    return Written(Diagram(size, pieces, turn), note=Note(Assumed.TURN) if is_doubtful else None)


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


def _is_about_the_turn(line: str) -> bool:
    return bool(_ABOUT_THE_TURN.search(line.lower())) or len(_words(line)) == 1 == len(line)


def _words(line: str) -> list[str]:
    return re.findall(r"-?\w+|[^\w\s]", line.lower())


def _sides_named(line: str, pair: Pair) -> set[Side]:
    """Only the clause about the turn counts, and in it a symbol outweighs a player's number."""
    clauses = [each for each in re.split(r"[,;.]\s", line) if _is_about_the_turn(each)] or [line]
    words = _words(" ".join(clauses))
    by_symbol = {
        side
        for side in Side
        for word in words
        if word == pair[side] or pair[side] in _WORDS.get(word, "")
    }
    return by_symbol or {Side(_NUMBERS[word]) for word in words if word in _NUMBERS}
