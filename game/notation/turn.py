"""Whose turn a board shows, from the lines around it and from its counts."""

import re
from collections.abc import Sequence

from ..rules.position import Side
from .written import Assumed, Note, Pair

_WORDS = {
    "red": "r🔴🟥",
    "yellow": "y🟡🟨",
    "blue": "b🔵🟦",
    "green": "🟢",
    "black": "b●⚫",
    "white": "w○⚪",
    "x": "❌",
    "o": "⭕",
}
_NUMBERS = {"1": 0, "p1": 0, "player1": 0, "first": 0, "2": 1, "p2": 1, "player2": 1, "second": 1}
_TO_MOVE = re.compile(r"\bto (move|play|go)\b|\b(turn|next|current player|mark|your move)\b")
# Each of these has a group that names the side.
_MOVED_LAST = re.compile(
    r"^(.*?)\b(?:(?:just|has|last) (?:moved|played|went)|(?:moved|played|went) last)\b"
    r"|\blast (?:to )?(?:move|play)(?::| by| was by| was)? (player \S+|[^\d\s]+$)"
)
_WENT_FIRST = re.compile(
    r"^(.*?)\b(?:(?:went|goes|moved|moves|played|plays|was) first|started|starts|began|begins)\b"
)
_BETWEEN_CLAUSES = re.compile(r"[,;.]\s| and | so ")
_LONGEST_CAPTION = 400


def turn_of(
    pair: Pair, lead: int, captions: Sequence[str], *, either_begins: bool = False
) -> tuple[Side, Note | None]:
    """`lead` is how many more pieces the first side has."""
    if len(stated := stated_turns(pair, lead, captions)) == 1:
        turn = stated.pop()
        behind = lead if turn is Side.SECOND else -lead
        return turn, None if behind in (0, 1) else Note(Assumed.STATED_TURN)
    is_unclear = stated or any(map(_says_to_move, captions))
    is_doubtful = is_unclear or abs(lead) > 1 or (either_begins and lead == 0)
    return Side.SECOND if lead > 0 else Side.FIRST, Note(Assumed.TURN) if is_doubtful else None


def stated_turns(pair: Pair, lead: int, captions: Sequence[str]) -> set[Side]:
    """Who is to move outweighs who moved last, and that outweighs who began."""
    to_move: set[Side] = set()
    moved: set[Side] = set()
    began: set[Side] = set()
    for line in filter(is_about_the_turn, captions):
        for clause in _BETWEEN_CLAUSES.split(line[:_LONGEST_CAPTION].lower()):
            if found := _MOVED_LAST.search(clause):
                moved |= _sides_named(found[1] or found[2] or "", pair)
            elif found := _WENT_FIRST.search(clause):
                began |= _sides_named(found[1], pair)
            elif _says_to_move(clause):
                to_move |= _sides_named(clause, pair)
    by_parity = {side.other if lead % 2 else side for side in began}
    return to_move or {side.other for side in moved} or by_parity


def is_about_the_turn(line: str) -> bool:
    line = line[:_LONGEST_CAPTION].lower()
    return _says_to_move(line) or bool(_MOVED_LAST.search(line) or _WENT_FIRST.search(line))


def _says_to_move(line: str) -> bool:
    return bool(_TO_MOVE.search(line.lower())) or len(_words(line)) == 1 == len(line)


def _words(line: str) -> list[str]:
    return re.findall(r"-?\w+|[^\w\s]", line)


def _sides_named(clause: str, pair: Pair) -> set[Side]:
    """A symbol outweighs a player's number."""
    words = _words(clause)
    by_symbol = {
        side
        for side in Side
        for word in words
        if word == pair[side] or pair[side] in _WORDS.get(word, "")
    }
    return by_symbol or {Side(_NUMBERS[word]) for word in words if word in _NUMBERS}
