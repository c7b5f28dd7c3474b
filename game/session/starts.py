"""Games that begin with a few discs down. The solver has proved what each start is worth."""

import functools
import json
import random
from enum import StrEnum

from ..assets_folder import asset
from ..notation.moves import read_game
from ..rules.errors import FileError
from ..rules.position import Move
from ..variants.variant import Variant

STARTS_FILE = "starts.json"
VERSION = 1


class Start(StrEnum):
    EMPTY = "empty"
    MIXED = "mixed"
    """A draw with best play."""
    HEAD = "head"
    """A win for the first player, who is also the one to move."""


Starts = dict[str, dict[str, list[str]]]
"""Move strings, by variant and kind."""


def encode_starts(starts: Starts) -> bytes:
    return json.dumps({"version": VERSION, "starts": starts}, indent=1).encode() + b"\n"


@functools.cache
def bundled_starts(variant: Variant, kind: Start) -> list[tuple[Move, ...]]:
    path = asset(STARTS_FILE)
    try:
        texts = json.loads(path.read_bytes())["starts"][variant.name][kind]
        starts = [tuple(read_game(text, variant.start())[0]) for text in texts]
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        starts = []
    if not starts:
        raise FileError("the starting positions in {path} are missing or damaged", path=path)
    return starts


def deal(variant: Variant, kind: Start, rng: random.Random) -> tuple[Move, ...]:
    return () if kind is Start.EMPTY else rng.choice(bundled_starts(variant, kind))
