"""Migrates five in a row from when row 1 was at the top, and there was a `shapes` search."""

import re

from ..notation.moves import with_rows_turned
from .formats import Fields

_SHAPES = re.compile(r"(^|,)heuristic=shapes(,|$)")


def _names_shapes(seat: object) -> bool:
    return isinstance(seat, str) and bool(_SHAPES.search(seat))


def renewed_game(old: Fields) -> Fields:
    """A set-up board is stored top row first, so it needs no change."""

    def search(stored: Fields | None) -> Fields | None:
        if stored and stored["recipe"] and stored["recipe"]["heuristic"] == "shapes":
            return stored | {"recipe": None}
        return stored

    return old | {
        "moves": with_rows_turned(old["moves"]),
        "given": with_rows_turned(old["given"]),
        "seats": ["hard" if _names_shapes(seat) else seat for seat in old["seats"]],
        "searches": list(map(search, old["searches"])),
    }


def renewed_settings(old: Fields) -> Fields:
    """Where a custom search with `shapes` was chosen, `hard` now is. Its other settings stay."""
    new = dict(old)
    for watched, custom in (("watched_one", "custom_one"), ("watched_two", "custom_two")):
        if _names_shapes(old.get(custom if old.get(watched) == "custom" else watched)):
            new[watched] = "hard"
        if _names_shapes(old.get(custom)):
            new[custom] = old[custom].replace("=shapes", "=chains")
    return new
