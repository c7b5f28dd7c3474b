"""What makes a text name its own game: `points: 4632`, or a board and then `moves: 45`."""

import re
from typing import NamedTuple

from ..rules.position import Position
from ..rules.rules import MODES, Rules

_LABEL = re.compile(r"\s*(classic|points|five)( take-over)?:", re.IGNORECASE | re.ASCII)
_MOVES = re.compile(r"^[ \t]*moves:", re.IGNORECASE | re.MULTILINE)


class Labelled(NamedTuple):
    mode: Rules | None
    take_over: bool
    text: str


def write_label(start: Position) -> str:
    return f"{start.rules}:"


def read_label(text: str) -> Labelled:
    if label := _LABEL.match(text):
        return Labelled(MODES[label[1].lower()], bool(label[2]), text[label.end() :])
    return Labelled(None, False, text)


def board_and_moves(text: str) -> tuple[str, str]:
    """Only a labelled text is split so: under other boards, moves are how they came about."""
    board, *moves = _MOVES.split(text, maxsplit=1)
    return board, "".join(moves)
