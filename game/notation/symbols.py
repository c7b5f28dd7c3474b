"""A board's symbols, and whose turn it is by its counts and its captions."""

import re
from collections.abc import Sequence

from ..rules.errors import NotationError, quoted
from ..rules.position import Side
from ..rules.rules import Rules
from .record import AmbiguousError, Choice, Diagram, ReadOptions, Symbols, cells_from_top

DIGITS, X_AND_O = ("1", "2"), ("x", "o")
# Red is always the first side here, and yellow the second.
COLOURS = (
    *(("r", second) for second in "yb"),
    *(("🔴", second) for second in "🟡🔵🟢"),
    *(("🟥", second) for second in "🟨🟦"),
    ("🔵", "🟡"),
)
_STONES = (("b", "w"), ("●", "○"), ("⚫", "⚪"))
# The usual first player comes first, and so does the likelier pair for a board with one colour.
_PAIRS = (DIGITS, ("1", "-1"), X_AND_O, ("❌", "⭕"), *COLOURS, *_STONES)
_BLANKS = frozenset((*"._-+*·•0⚪⚫⬜⬛◯○□◻◼🔘🟦🔳🔲e", "none", "null", ""))
# Blank only beside colours that leave no doubt.
_RARE_BLANKS = frozenset("bo")
SYMBOLS = _BLANKS | {symbol for pair in _PAIRS for symbol in pair}
_FLOAT = re.compile(r"([+-]?[012])(?:\.0*(?:e[+-]0+)?)?")

_NAMES = {
    "red": "r🔴🟥",
    "yellow": "y🟡🟨",
    "blue": "b🔵🟦",
    "green": "🟢",
    "black": "b●⚫",
    "white": "w○⚪",
    "x": "❌",
    "o": "⭕",
}
_PLAYERS = {"1": 0, "p1": 0, "player1": 0, "first": 0, "2": 1, "p2": 1, "player2": 1, "second": 1}
_CLAUSE_END = re.compile(r"[,;.]\s| and | so ")
_TO_MOVE = re.compile(
    r"\bto (move|play|go)\b|\b(turn|next|current player|mark|your move)\b|'s (move|go)\b|^\S$"
)
# Each of these has a group that names the side.
_MOVED_LAST = re.compile(
    r"^(.*?)\b(?:(?:just|has|last) (?:moved|played|went)|(?:moved|played|went) last)\b"
    r"|\blast (?:to )?(?:move|play)(?::| by| was by| was)? (player \S+|[^\d\s]+$)"
)
_BEGAN = re.compile(
    r"^(.*?)\b(?:(?:went|goes|moved|moves|played|plays|was) first|started|starts|began|begins)\b"
)
_RESULT = re.compile(r"\b(wins?|won|winner|score)\b")
_FIELD = re.compile(r"(turn|mark): ([12])")
# As in `Game 2` and `turn 2`.
_COUNTER = re.compile(r"\b(?!player|mark)([a-z]+) ?#? \d+\b")
_LONGEST_CAPTION = 400


def symbol(word: str) -> str:
    """`1.0`, `1.` and `'1'` are all `1`."""
    word = word.strip().strip("\"'").strip().lower()
    if word in SYMBOLS:
        return word
    number = _FLOAT.fullmatch(word)
    return str(int(number[1])) if number else {"red": "r", "yellow": "y"}.get(word, word)


def diagram_of(
    rules: Rules, marks: Sequence[str], captions: Sequence[str], options: ReadOptions
) -> Diagram:
    """`marks` run from the top left."""
    clauses = [
        _COUNTER.sub(r"\1", clause).strip()
        for line in captions
        for clause in _CLAUSE_END.split(line[:_LONGEST_CAPTION].lower())
    ]
    # Several pairs fit a board that lacks a colour, and then the captions may tell which is meant.
    pairs = _pairs(marks)
    pair = next((each for each in pairs if _stated_turns(each, 0, clauses)), pairs[0])
    cells = zip(cells_from_top(rules), marks, strict=True)
    pieces = {cell: Side(pair.index(mark)) for cell, mark in cells if mark in pair}
    lead = marks.count(pair[0]) - marks.count(pair[1])
    turn = _turn(pair, lead, clauses) if options.turn is None else options.turn
    if turn is None:
        raise AmbiguousError(
            "it is not certain whose turn it is; give --turn 1 or --turn 2"
        ).offering(Choice("turn", side, pair[side]) for side in Side)
    return Diagram(rules, pieces, turn, pair)


def _pairs(marks: Sequence[str]) -> list[Symbols]:
    used = set(marks)
    if unknown := used - SYMBOLS:
        raise NotationError(
            "{text} is not a piece or an empty cell; write X, O and a dot",
            text=quoted(next(mark for mark in marks if mark in unknown)),
        )
    for blanks in (_BLANKS, _RARE_BLANKS):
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


def _turn(pair: Symbols, lead: int, clauses: list[str]) -> Side | None:
    """None if it is in doubt. `lead` is how many more pieces the first side has."""
    by_counts = Side(lead > 0) if abs(lead) <= 1 else None
    for field in filter(None, map(_FIELD.fullmatch, clauses)):
        # Programs may count turns from 0, and Kaggle's mark is only the player who is looking.
        if by_counts not in (None, int(field[2]) - 1) and (lead or field[1] == "mark"):
            return None
    if stated := _stated_turns(pair, lead, clauses):
        return stated.pop() if len(stated) == 1 else None
    may_say_otherwise = any(
        _TO_MOVE.search(clause) or (len(_sides(clause, pair)) == 1 and not _RESULT.search(clause))
        for clause in clauses
    )
    return None if lead == 0 and may_say_otherwise else by_counts


def _stated_turns(pair: Symbols, lead: int, clauses: list[str]) -> set[Side]:
    """Who is to move outweighs who moved last, and that outweighs who began."""
    to_move: set[Side] = set()
    after_last: set[Side] = set()
    by_parity: set[Side] = set()
    for clause in clauses:
        if found := _MOVED_LAST.search(clause):
            after_last |= {side.other for side in _sides(found[1] or found[2] or "", pair)}
        elif found := _BEGAN.search(clause):
            by_parity |= {side.other if lead % 2 else side for side in _sides(found[1], pair)}
        elif _TO_MOVE.search(clause):
            to_move |= _sides(clause, pair)
    return to_move or after_last or by_parity


def _sides(clause: str, pair: Symbols) -> set[Side]:
    """Those that it names. A symbol outweighs a player's number."""
    words = re.findall(r"-?\w+|[^\w\s]", clause)
    by_symbol = {
        side
        for side in Side
        for word in words
        if word == pair[side] or pair[side] in _NAMES.get(word, "")
    }
    return by_symbol or {Side(_PLAYERS[word]) for word in words if word in _PLAYERS}
