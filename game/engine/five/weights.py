"""The network's weights, and the tables that the kernels read them as.

The network turns each line pattern into CHANNELS numbers, once as Black sees it and once as White
does. A point adds up its four lines, and the board adds up its free points. Two small layers then
give the chance of winning, and what to look for in a move. This module does not import numba.
"""

import functools
import io
import zipfile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...bootstrap import asset
from ...rules.errors import FileError
from ...rules.position import Side
from ..control import zeroed_words
from .notes import CHANNELS, HIDDEN, UNIT, WIDTH
from .patterns import BLACK, THREATS, Numbers, halves_within, reach_of, shapes_of

WEIGHTS_FILE = "books/five-network.npz"

_HALVES, _WAYS, _PATTERN_UNITS = halves_within(4), 4, 96
_FEATURE_SIZES = (_HALVES, *[len(THREATS) * _WAYS] * 2, 2 * len(THREATS) + 1)
FEATURES = sum(_FEATURE_SIZES)

Floats = NDArray[np.float32]


class Weights(NamedTuple):
    """The last row of each layer is its bias."""

    features: Floats
    channels: Floats
    first: Floats
    second: Floats
    policy: Floats
    value: Floats


SHAPES = (
    (FEATURES + 1, _PATTERN_UNITS),
    (_PATTERN_UNITS + 1, CHANNELS),
    (WIDTH + 1, HIDDEN),
    (HIDDEN + 1, HIDDEN),
    (HIDDEN + 1, WIDTH),
    (HIDDEN + 1, 1),
)


def encode(weights: Weights) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, **weights._asdict())
    return buffer.getvalue()


def decode(data: bytes) -> Weights:
    with np.load(io.BytesIO(data)) as arrays:
        return Weights(*map(np.reshape, map(arrays.get, Weights._fields), SHAPES))


@functools.cache
def bundled_weights() -> Weights:
    try:
        return decode(asset(WEIGHTS_FILE).read_bytes())
    except (OSError, EOFError, ValueError, zipfile.BadZipFile) as error:
        raise FileError("{path} is missing or damaged", path=asset(WEIGHTS_FILE)) from error


class Kinds(NamedTuple):
    """Patterns that the network cannot tell apart are one kind."""

    of_pattern: Numbers
    """At `2 * pattern + side`."""
    features: Numbers
    """For each kind, the rows of `Weights.features` that it adds up."""


@functools.cache
def kinds_of(rule: str) -> Kinds:
    halves = np.arange(halves_within(reach_of(rule)))
    # A fifth cell shows only in the shapes.
    near = np.where(halves < _HALVES, halves, halves_within(3) + (halves - _HALVES) % 3**4)
    ends = np.minimum.outer(near, near).ravel(), np.maximum.outer(near, near).ravel()
    made = [shapes_of(rule, side) for side in Side]
    shapes = [each.shape * _WAYS + np.minimum(each.ways, _WAYS - 1) for each in made]
    sizes, keys = (_HALVES, *_FEATURE_SIZES), []
    for side in Side:
        black = (1 + side * len(THREATS) + made[BLACK].shape) * (rule == "renju")
        keys.append(np.ravel_multi_index((*ends, shapes[side], shapes[side.other], black), sizes))
    kinds, of_pattern = np.unique(np.stack(keys, axis=1).ravel(), return_inverse=True)
    # Both ends share their rows, so a line reads the same in either direction.
    starts = np.cumsum((0, 0, *_FEATURE_SIZES[:-1]))
    features = np.stack(np.unravel_index(kinds, sizes), axis=1) + starts
    return Kinds(of_pattern.astype(np.int32), features.astype(np.int32))


class Tables(NamedTuple):
    rows: NDArray[np.int16]
    """For each pattern: Black's channels, and then White's."""
    layers: Floats


def tables_of(weights: Weights, rule: str) -> Tables:
    kinds = kinds_of(rule)
    units = sum((weights.features[rows] for rows in kinds.features.T), weights.features[-1])
    # Without BLAS, whose rounding differs between processors, and whose threads would spin.
    channels = np.einsum("ku,uc->kc", np.maximum(units, 0), weights.channels[:-1], dtype=float)
    whole = np.rint((channels + weights.channels[-1]) * UNIT).astype(np.int16)
    rows = zeroed_words(2 * CHANNELS * len(kinds.of_pattern)).view(np.int16)
    np.take(whole, kinds.of_pattern, axis=0, out=rows.reshape(-1, CHANNELS))
    return Tables(rows, np.concatenate([layer.ravel() for layer in weights[2:]]))


@functools.cache
def bundled_tables(rule: str) -> Tables:
    return tables_of(bundled_weights(), rule)
