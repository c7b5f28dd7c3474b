"""The types from which a kernel's signature is written: `WORD(WORD_ARRAY, WORD)` gives a word."""

from typing import Any

from numba import types

NOTHING = types.void
WORD = types.int64
WORD_ARRAY = types.int64[::1]
WORD_MATRIX = types.int64[:, ::1]
WORD_POINTER = types.CPointer(types.int64)
SHORT_ARRAY = types.int16[::1]
SHORT_POINTER = types.CPointer(types.int16)


def tuple_of(fields: list[Any], named: type | None = None) -> Any:
    """The type of a tuple with these fields, or of the NamedTuple class `named`."""
    return types.BaseTuple.from_types(fields, named)
