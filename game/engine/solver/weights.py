"""The weights of the move-ordering networks: the trained ones, or a rule of thumb without them."""

import logging
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..control import zeroed_words
from ..jit.network import HIDDEN
from . import move_order
from .move_order import FEATURES, NETWORK_COUNT, NETWORK_SIZE, VALUES

Weights = NDArray[np.float32]
"""For each network: a row for each feature, then the biases, then the output weights."""

_SHAPE = (NETWORK_COUNT, FEATURES + 2, HIDDEN)
_BIASES, _OUTPUT = FEATURES, FEATURES + 1
_WILD = 100
_log = logging.getLogger(__name__)

# Points for each feature.
_RULE_OF_THUMB = {
    move_order.WITH_TWO: 2,
    move_order.MY_THREES: 4,
    move_order.THEIRS + move_order.OPEN: -2,
    move_order.THEIRS + move_order.WITH_TWO: -2,
    move_order.OFF_CENTRE: -1,
    move_order.SHORTFALL: -4,
}
# A hidden unit is a 16-bit number of 256ths, which holds any sum within 128 of zero.
_SCALE = 256


def load_weights(path: Path) -> Weights:
    try:
        with path.open("rb") as file:
            weights = np.lib.format.read_array(file).astype(np.float32).reshape(_SHAPE)
    except Exception:
        # A damaged header fails in many ways, because NumPy parses it as Python.
        weights = np.zeros(_SHAPE, np.float32)
    # Wild weights could overflow a move's rank. Blank ones would rank all moves alike.
    if np.abs(weights).max() < _WILD and weights.any(axis=2).all():
        return weights
    _log.warning("%s is missing or damaged, so solving will be slower", path)
    return fallback_weights()


def fallback_weights() -> Weights:
    """One hidden unit adds up the points, lifted so that it stays above zero."""
    weights = np.zeros(_SHAPE, np.float32)
    for feature, points in _RULE_OF_THUMB.items():
        weights[:, feature, 0] = points / 16
    weights[:, _BIASES, 0], weights[:, _OUTPUT, 0] = 64, 1
    return weights


def as_tables(weights: Weights) -> NDArray[np.int16]:
    """The networks as the kernel reads them, aligned for its vector loads."""
    rows = weights[:, :FEATURES, None] * np.arange(VALUES)[:, None]
    rows[:, 0] += weights[:, _BIASES, None]
    whole = np.hstack([rows.reshape(NETWORK_COUNT, -1), weights[:, _OUTPUT]])
    tables = zeroed_words(2 * NETWORK_COUNT * NETWORK_SIZE).view(np.int16)
    # A row may wrap round, since only the sum of the rows has to fit.
    tables[:] = np.rint(whole * _SCALE).astype(np.int64).ravel()
    return tables
