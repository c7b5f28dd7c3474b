"""Exact `classic` scores up to 12 discs, from the bitbully-databases package.

Its file has every 12-disc position of legal play in which the mover cannot win at once, under
one of its two mirror images. Earlier positions are scored by playing every line out to 12
discs, a whole layer of positions at a time.
"""

import functools
import importlib.util
import logging
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from ...rules import bits
from ...rules.bits import BOARD, BOTTOM_ROW, CELLS, COLUMNS, FIRST_COLUMN, RIGHT, ROWS

DISCS = 12
BOOK_FILE = "assets/book_12ply_distances.dat"
_CRC = 0xC477AA77
_RECORD = np.dtype([("code", ">i4"), ("value", "i1")])
# A value is 100 minus the plies to the end, and negative for a loss.
_VALUE_OF_SCORE_ZERO = 68
_UNKNOWN = -128
_SEVEN_BYTES = (1 << RIGHT * COLUMNS) - 1
_log = logging.getLogger(__name__)

Array = Any
"""A numpy array of int64. The bitboard helpers take one as they take a number."""


def keys_of(own: Array, empty: Array) -> Array:
    """`book_key` for many positions."""
    keys = own + (BOARD ^ empty) + BOTTOM_ROW
    return np.minimum(keys, (keys.byteswap() >> RIGHT) & _SEVEN_BYTES)


def _column_codes() -> tuple[Array, Array, Array]:
    """For each byte of a key: the package's code, its length, and the column's filled cells."""
    codes, lengths, filled = np.zeros((3, 2 << ROWS), np.int64)
    for byte in range(1, 2 << ROWS):
        height = byte.bit_length() - 1
        digits = "".join("10" if byte >> row & 1 else "11" for row in range(height)) + "0"
        codes[byte], lengths[byte], filled[byte] = int(digits, 2), len(digits), (1 << height) - 1
    return codes, lengths, filled


_CODES, _LENGTHS, _FILLED = _column_codes()


def _bytes_of(keys: Array) -> list[Array]:
    return [(keys >> (RIGHT * column)) & 0xFF for column in range(COLUMNS)]


class TwelveDiscBook:
    def __init__(self, path: Path) -> None:
        """Raises ValueError unless `path` is exactly the file that we know."""
        self._records = np.memmap(path, _RECORD, "r").view(np.ndarray)
        if zlib.crc32(self._records.view(np.uint8).data) != _CRC:
            raise ValueError("it is damaged")

    def layers(
        self, keys: Array, discs: int, solve: Callable[[int], int]
    ) -> list[tuple[Array, Array]]:
        """Keys and scores for `keys` and for every later layer up to 12 discs.

        `solve` scores a key that the file lacks. The disc counts must alternate.
        """
        filled = sum(_FILLED[byte] << (RIGHT * n) for n, byte in enumerate(_bytes_of(keys)))
        own, other = keys & filled, ~keys & filled
        empty: Array = BOARD ^ filled
        wins: Array = (bits.threats(own, empty) & bits.playable(empty)) != 0
        scores = np.where(wins, (CELLS + 1 - discs) // 2, _UNKNOWN)
        if discs == DISCS:
            scores[~wins] = self._stored(keys[~wins])
            for index in np.flatnonzero(scores == _UNKNOWN):
                scores[index] = solve(int(keys[index]))
            return [(keys, scores)]

        columns = FIRST_COLUMN << (RIGHT * np.arange(COLUMNS))
        moves: Array = np.where(wins, 0, bits.playable(empty))[:, None] & columns
        legal = moves != 0
        children = keys_of(other[:, None], empty[:, None] ^ moves)[legal]
        distinct, which = np.unique(children, return_inverse=True)
        later = self.layers(distinct, discs + 1, solve)
        by_column = np.full(moves.shape, _UNKNOWN, np.int8)
        by_column[legal] = -later[0][1][which]
        return [(keys, np.maximum(scores, by_column.max(axis=1))), *later]

    def _stored(self, keys: Array) -> Array:
        scores = np.full(len(keys), _UNKNOWN)
        columns = _bytes_of(keys)
        for order in (columns, columns[::-1]):
            codes = np.zeros_like(keys)
            for byte in order:
                codes = codes << _LENGTHS[byte] | _CODES[byte]
            codes = (codes << 1).astype(np.int32)
            found = self._records[self._bisect(codes)]
            value = found["value"].astype(np.int64)
            score = np.sign(value) * ((np.abs(value) - _VALUE_OF_SCORE_ZERO) // 2)
            scores = np.where(found["code"] == codes, score, scores)
        return scores

    def _bisect(self, codes: Array) -> Array:
        # numpy's own searchsorted would first copy the whole file to swap its byte order.
        stored = self._records["code"]
        low, width = np.zeros(len(codes), np.int64), len(stored)
        while width > 1:
            half = width // 2
            low += np.where(stored[low + half] <= codes, half, 0)
            width -= half
        return low


@functools.cache
def installed_book() -> TwelveDiscBook | None:
    """The package's book, or None and a warning."""
    package = importlib.util.find_spec("bitbully_databases")
    try:
        if not package or not package.origin:
            raise ValueError("the package is not installed")
        return TwelveDiscBook(Path(package.origin).parent / BOOK_FILE)
    except (OSError, ValueError) as error:
        _log.warning("Cannot use the bitbully-databases book (%s), so play will be slower", error)
        return None
