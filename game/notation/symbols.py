"""A board's symbols, and whose turn it is by its counts and its captions."""

import functools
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
_CLAUSE_END = re.compile(r"[,;.]\s(?:and |so )?| and | so | - |(?<=\d): ")
_SIDE = r"(?:the )?((?:player ?)?[^\s']+(?: player)?(?: \(\S+\))?)"
# Each is a whole clause, with a group that names the side.
_TO_MOVE = re.compile(
    rf"(?:now )?(?:it is |it's )?{_SIDE}"
    r"(?:(?: is)? to (?:move|play|go)|'s (?:turn|move|go)|(?: is| moves| plays| goes)? next)"
    r"|(?:turn|next(?: player| turn)?|current player|(?:side |player )?to (?:move|play)|mark)"
    rf" ?[:=] ?{_SIDE}|(\S)"
)
_MOVED_LAST = re.compile(
    rf"{_SIDE} (?:(?:has |just |last )+(?:moved|played|went)|(?:moved|played|went) last(?: turn)?)"
    rf"|last (?:to )?(?:move|play)(?::| by| was by| was)? (?!\d){_SIDE}"
)
_BEGAN = re.compile(
    rf"{_SIDE} (?:(?:went|goes|moved|moves|played|plays|was) first|started|starts|began|begins)"
)
_NOT_THE_TURN = re.compile(
    rf"{_SIDE} (?:wins|(?:has )?won|vs?\.? \S+)|winner:.*|win(?: in)?|game|puzzle|round|move|"
)
_ABOUT_THE_TURN = re.compile(
    r"\b(to (move|play|go|win)|turn|next|current|mark|(s|your) (move|go))\b"
)
_FIELD = re.compile(r"(turn|mark): ([12])")
# As in `Game 2` and `turn 2`.
_COUNTER = re.compile(r"\b(?!player|mark)([a-z]+) ?#? \d+\b")
_LONGEST_CAPTION = 400


@functools.lru_cache(maxsize=64)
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
    lines = _clauses(captions)
    # Several pairs fit a board that lacks a colour, and then the captions may tell which is meant.
    pairs = _pairs(marks)
    pair = next((each for each in pairs if _stated_turns(each, 0, lines)), pairs[0])
    cells = zip(cells_from_top(rules), marks, strict=True)
    pieces = {cell: Side(pair.index(mark)) for cell, mark in cells if mark in pair}
    lead = marks.count(pair[0]) - marks.count(pair[1])
    turn = _turn(pair, lead, lines) if options.turn is None else options.turn
    return Diagram(rules, pieces, turn, pair)


def turn_after_moves(captions: Sequence[str]) -> Side | None:
    """What captions state, where no board shows how the sides are written."""
    lines = _clauses(captions)
    pairs = (X_AND_O, COLOURS[0], _STONES[0])
    stated = {side for pair in pairs for side in _stated_turns(pair, None, lines)}
    return stated.pop() if len(stated) == 1 else None


def _clauses(captions: Sequence[str]) -> list[list[str]]:
    lines = (line[:_LONGEST_CAPTION].lower().replace("\u2019", "'") for line in captions)
    return [
        [_COUNTER.sub(r"\1", clause).strip(" \t#*.!") for clause in _CLAUSE_END.split(line)]
        for line in lines
        if not line.startswith("score")
    ]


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


def has_one_blank(marks: Sequence[str]) -> bool:
    """If not, gaps between the cells have been taken for cells."""
    return "" not in marks or not {*marks} & {*"._-+*·0"}


def _are_blank(symbols: set[str], blanks: frozenset[str]) -> bool:
    """A Go board marks a few of its empty points with a second symbol."""
    return symbols <= blanks and (len(symbols) <= 1 or symbols <= {*".+*·", ""})


def _turn(pair: Symbols, lead: int, lines: list[list[str]]) -> Side:
    """`lead` is how many more pieces the first side has."""
    by_counts = Side(lead > 0) if abs(lead) <= 1 else None
    clauses = [clause for line in lines for clause in line]
    colours = {"r": "🔴", "y": "🟡", "w": "⚪", "b": "⚫" if "w" in pair else "🔵"}
    choices = [Choice("turn", side, colours.get(pair[side], pair[side])) for side in Side]
    for field in filter(None, map(_FIELD.fullmatch, clauses)):
        # Programs may count turns from 0, and Kaggle's mark is only the player who is looking.
        if by_counts not in (None, int(field[2]) - 1) and (lead or field[1] == "mark"):
            raise AmbiguousError(
                "{text} does not fit the number of pieces; give --turn 1 or --turn 2",
                text=quoted(field[0]),
            ).offering(choices)
    stated = _stated_turns(pair, lead, lines)
    if len(stated) == 1:
        return stated.pop()
    if stated or by_counts is None or any(_casts_doubt(each, pair, lead) for each in clauses):
        raise AmbiguousError(
            "it is not certain whose turn it is; give --turn 1 or --turn 2"
        ).offering(choices)
    return by_counts


def _casts_doubt(clause: str, pair: Symbols, lead: int) -> bool:
    """On a level board either side could be to move, so any word of a side or the turn does."""
    sides, is_about_the_turn = _sides(clause, pair), bool(_ABOUT_THE_TURN.search(clause))
    if lead:
        return is_about_the_turn and Side(lead < 0) in sides
    return (is_about_the_turn or bool(sides) or len(clause) == 1) and not _NOT_THE_TURN.fullmatch(
        clause
    )


def _stated_turns(pair: Symbols, lead: int | None, lines: list[list[str]]) -> set[Side]:
    """A line counts only if all of it is understood. Who began matters least."""
    kinds = (_TO_MOVE, _MOVED_LAST, _BEGAN, _NOT_THE_TURN)
    clauses = [
        clause
        for line in lines
        if all(any(kind.fullmatch(each) for kind in kinds) for each in line)
        for clause in line
    ]
    to_move, moved, began = (
        {
            side
            for found in filter(None, map(kind.fullmatch, clauses))
            for side in _sides("".join(found.groups("")), pair)
        }
        for kind in kinds[:3]
    )
    stated = to_move | {side.other for side in moved}
    return stated if stated or lead is None else {Side((side + lead) % 2) for side in began}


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
