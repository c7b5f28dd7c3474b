"""Links to Pascal Pons' web solver, and to others that take `?pos=`."""

import re

from ..rules.errors import NotationError
from .written import Written

_ADDRESS = re.compile(r"https?://|gamesolver\.org|\?pos=", re.IGNORECASE)
_MOVES = re.compile(r"[?&#;]pos=([0-9]*)(?![\w%+]|[,.-]\d)", re.IGNORECASE)


def read_link(text: str) -> Written | None:
    if not _ADDRESS.search(text):
        return None
    found = set(_MOVES.findall(text))
    if len(found) != 1:
        raise NotationError("a link must hold one game, as in ?pos=4453")
    return Written(columns=tuple(map(int, found.pop())), first_column=1)
