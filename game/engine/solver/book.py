"""Our own opening books: exact scores, in a checked, versioned file.

After the header comes one zlib stream: the steps from each sorted key to the next (8 bytes,
little-endian), then the scores (1 byte, signed).
"""

import contextlib
import functools
import logging
import struct
import zlib
from collections.abc import Mapping

import numpy as np

from ...bootstrap import asset
from ...rules.bits import BOARD, BOTTOM_ROW, COLUMNS, mirrored
from ...rules.drop import DropPosition
from ...rules.rules import Rules

VERSION = 2
_HEADER = struct.Struct("<8sI8sII")
"""Magic, version, mode, number of entries, and the CRC-32 of all that follows."""
_MAGIC = b"FOURFALL"
_KEY_BYTES = 8
_log = logging.getLogger(__name__)


def plain_key(position: DropPosition) -> int:
    """The mover's discs, and a bit above each column to mark its height."""
    return position.own + (BOARD ^ position.empty) + BOTTOM_ROW


def book_key(position: DropPosition) -> int:
    """The same for a position and its mirror image."""
    key = plain_key(position)
    return min(key, mirrored(key))


def book_path(rules: Rules) -> str:
    return f"books/{rules}.book"


def encode(rules: Rules, scores: Mapping[int, int]) -> bytes:
    """`scores` go by `book_key`."""
    keys = sorted(scores)
    steps = np.diff(np.array(keys, "<i8"), prepend=0).astype("<i8")
    values = np.array([scores[key] for key in keys], np.int8)
    body = zlib.compress(steps.tobytes() + values.tobytes(), 9)
    return _HEADER.pack(_MAGIC, VERSION, rules.mode.encode(), len(keys), zlib.crc32(body)) + body


class Book:
    def __init__(self, rules: Rules, data: bytes) -> None:
        """Raises ValueError unless `data` is a sound book for `rules`."""
        header, body = data[: _HEADER.size], data[_HEADER.size :]
        _, _, _, count, _ = _HEADER.unpack(header.ljust(_HEADER.size))
        expected = _HEADER.pack(_MAGIC, VERSION, rules.mode.encode(), count, zlib.crc32(body))
        if header == expected:
            with contextlib.suppress(zlib.error):
                body = zlib.decompress(body)
        if header != expected or len(body) != count * (_KEY_BYTES + 1):
            raise ValueError("it is damaged, or from another version")
        self.rules = rules
        self._keys = np.frombuffer(body, "<i8", count).cumsum()
        self._scores = np.frombuffer(body, np.int8, count, _KEY_BYTES * count).copy()

    def __len__(self) -> int:
        return len(self._keys)

    def score(self, position: DropPosition) -> int | None:
        key = book_key(position)
        index = int(np.searchsorted(self._keys, key))
        return int(self._scores[index]) if index < len(self) and self._keys[index] == key else None

    def position_at(self, index: int) -> DropPosition:
        return position_of(self.rules, int(self._keys[index]))


def position_of(rules: Rules, key: int) -> DropPosition:
    """The position with this plain key, drawn with the first player to move."""
    heights = [byte.bit_length() - 1 for byte in key.to_bytes(COLUMNS, "little")]
    filled = int.from_bytes(bytes((1 << height) - 1 for height in heights), "little")
    return DropPosition(rules, (key & filled, ~key & filled))


@functools.cache
def bundled_book(rules: Rules) -> Book:
    """The book in assets/, or an empty one and a warning."""
    path = asset(book_path(rules))
    try:
        return Book(rules, path.read_bytes())
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        _log.warning("Cannot use the opening book %s (%s), so play will be slower", path, reason)
        return Book(rules, encode(rules, {}))
