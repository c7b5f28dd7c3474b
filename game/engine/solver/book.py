"""Our own opening books: exact scores and best moves, in a checked, versioned file.

The file is a header, then three arrays of the same length: sorted keys (8 bytes), scores
(1 byte, signed) and best moves (1 byte, a bit for each column). All are little-endian.
"""

import functools
import logging
import struct
import zlib
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from game.assets_folder import asset
from game.rules.bits import BOARD, BOTTOM_ROW, COLUMNS, mirrored
from game.rules.drop import DropPosition
from game.rules.position import Mode, Move

VERSION = 1
_HEADER = struct.Struct("<8sI8sII")
"""Magic, version, mode, number of entries, and the CRC-32 of all that follows."""
_MAGIC = b"FOURFALL"
_ENTRY_BYTES = 10
_log = logging.getLogger(__name__)


class Entry(NamedTuple):
    score: int
    moves: tuple[Move, ...]
    """Best moves, though perhaps not all of them."""


def plain_key(position: DropPosition) -> int:
    """The mover's discs, and a bit above each column to mark its height."""
    return position.own + (BOARD ^ position.empty) + BOTTOM_ROW


def book_key(position: DropPosition) -> int:
    """The same for a position and its mirror image."""
    key = plain_key(position)
    return min(key, mirrored(key))


def book_path(mode: Mode) -> str:
    return f"books/{mode}.book"


def encode(mode: Mode, entries: Mapping[int, Entry]) -> bytes:
    """`entries` go by `book_key`, with moves for the board whose plain key that is."""
    keys = sorted(entries)
    body = (
        np.array(keys, "<i8").tobytes()
        + np.array([entries[key].score for key in keys], np.int8).tobytes()
        + bytes(sum(1 << move for move in set(entries[key].moves)) for key in keys)
    )
    return _HEADER.pack(_MAGIC, VERSION, mode.encode(), len(keys), zlib.crc32(body)) + body


class Book:
    def __init__(self, mode: Mode, data: bytes) -> None:
        """Raises ValueError unless `data` is a sound book for `mode`."""
        body = data[_HEADER.size :]
        count = len(body) // _ENTRY_BYTES
        header = _HEADER.pack(_MAGIC, VERSION, mode.encode(), count, zlib.crc32(body))
        if not data.startswith(header):
            raise ValueError("it is damaged, or from another version")
        self.mode = mode
        self._keys = np.frombuffer(body, "<i8", count)
        self._scores = np.frombuffer(body, np.int8, count, 8 * count)
        self._moves = np.frombuffer(body, np.uint8, count, 9 * count)

    def __len__(self) -> int:
        return len(self._keys)

    def get(self, position: DropPosition) -> Entry | None:
        key = book_key(position)
        index = int(np.searchsorted(self._keys, key))
        if index == len(self) or self._keys[index] != key:
            return None
        moves = [column for column in range(COLUMNS) if self._moves[index] >> column & 1]
        if key != plain_key(position):
            moves = [COLUMNS - 1 - column for column in reversed(moves)]
        return Entry(int(self._scores[index]), tuple(moves))

    def position_at(self, index: int) -> DropPosition:
        return position_of(self.mode, int(self._keys[index]))


def position_of(mode: Mode, key: int) -> DropPosition:
    """The position with this plain key, drawn with the first player to move."""
    heights = [byte.bit_length() - 1 for byte in key.to_bytes(COLUMNS, "little")]
    filled = int.from_bytes(bytes((1 << height) - 1 for height in heights), "little")
    return DropPosition(mode, (key & filled, ~key & filled))


@functools.cache
def bundled_book(mode: Mode) -> Book:
    """The book in assets/, or an empty one and a warning."""
    path = asset(book_path(mode))
    try:
        return Book(mode, path.read_bytes())
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        _log.warning("Cannot use the opening book %s (%s), so play will be slower", path, reason)
        return Book(mode, encode(mode, {}))
