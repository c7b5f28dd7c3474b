"""The 7x6 search's transposition table, which holds both bounds on a value.

An entry is two words: `key | depth (6 bits) | column (3)`, and `lower | upper (32)`. A bucket is
two entries: the deeper one, then the newer. A key is the whole position, so keys cannot collide:
the mover's discs, and a bit above each column's top disc.
"""

from typing import NamedTuple

from ...rules.bits import RIGHT
from ..jit.kernels import WORD, WORD_POINTER, Pointer, inlined, prefetch, tuple_of
from ..jit.lanes import reversed_bytes, where
from ..signals import INFINITY

NO_COLUMN = 7
_MIXER = 0x1E3779B97F4A7C15
_ENTRY_WORDS, _BUCKET_SHIFT = 2, 2
_DEPTH_SHIFT, _KEY_SHIFT, _LOWER_SHIFT = 3, 9, 32
_DEPTH_FIELD = (1 << _KEY_SHIFT) - (1 << _DEPTH_SHIFT)
_KEY_FIELD = -1 << _KEY_SHIFT
_UPPER_FIELD = (1 << _LOWER_SHIFT) - 1


class Table(NamedTuple):
    words: Pointer
    word_mask: int
    symmetric: int
    """Whether mirror images have the same value, and so can share an entry."""


TABLE = tuple_of([WORD_POINTER, WORD, WORD], Table)


@inlined
def _locate(table: Table, key: int) -> tuple[int, int, bool]:
    """The bucket, the key as an entry holds it, and whether that is the mirror image's."""
    image = reversed_bytes(key) >> RIGHT
    mirrored = (image < key) & (table.symmetric != 0)
    key = where(mirrored, image, key)
    # The product's best-mixed bytes come lowest, so a table can grow by repeating itself.
    bucket = (reversed_bytes(key * _MIXER) << _BUCKET_SHIFT) & table.word_mask
    return bucket, key << _KEY_SHIFT, mirrored


@inlined
def _seen_in(mirrored: bool, column: int) -> int:
    """NO_COLUMN is its own mirror image."""
    return where(mirrored, (NO_COLUMN - 1 - column) & NO_COLUMN, column)


@inlined
def fetch(table: Table, key: int) -> None:
    prefetch(table.words, _locate(table, key)[0])


@inlined
def recall(table: Table, key: int, depth: int) -> tuple[int, int, int]:
    """A lower and an upper bound, and the column that did best at any depth.

    Only bounds of exactly this depth count, so the table never changes a value.
    """
    bucket, key, mirrored = _locate(table, key)
    entry = bucket + _ENTRY_WORDS * (table.words[bucket + _ENTRY_WORDS] & _KEY_FIELD == key)
    head, bounds = table.words[entry], table.words[entry + 1]
    known = head & ~NO_COLUMN == key | depth << _DEPTH_SHIFT
    return (
        where(known, bounds >> _LOWER_SHIFT, -INFINITY),
        where(known, (bounds & _UPPER_FIELD) - INFINITY, INFINITY),
        where(head & _KEY_FIELD == key, _seen_in(mirrored, head & NO_COLUMN), NO_COLUMN),
    )


@inlined
def remember(table: Table, key: int, depth: int, lower: int, upper: int, column: int) -> None:
    entry, key, mirrored = _locate(table, key)
    words, second = table.words, entry + _ENTRY_WORDS
    if words[entry] & _KEY_FIELD != key:
        if words[second] & _KEY_FIELD == key or words[entry] & _DEPTH_FIELD > depth << _DEPTH_SHIFT:
            entry = second
        else:
            words[second], words[second + 1] = words[entry], words[entry + 1]
    words[entry] = key | depth << _DEPTH_SHIFT | _seen_in(mirrored, column)
    words[entry + 1] = lower << _LOWER_SHIFT | (upper + INFINITY)
