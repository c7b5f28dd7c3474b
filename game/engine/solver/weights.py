"""The weights of the move-ordering networks: the trained ones, or a rule of thumb without them."""

import logging
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game.engine.jit.network import HIDDEN
from game.engine.solver.features import FEATURES
from game.engine.solver.move_order import NETWORK_COUNT

Weights = NDArray[np.float32]

_SHAPE = (NETWORK_COUNT, FEATURES + 2, HIDDEN)
_BIASES, _OUTPUT = FEATURES, FEATURES + 1
_WILD = 100
_log = logging.getLogger(__name__)

# Points for each feature, by its place in what `features` returns.
_RULE_OF_THUMB = {
    2: 2,  # my open windows with two or more discs
    8: 4,  # my windows that lack one disc
    16: -2,  # their open windows
    18: -2,  # their open windows with two or more discs
    38: -1,  # the column's distance from the centre
    40: -4,  # how far the move's lower bound falls short of the target
}
# Keeps the sum positive, so that the hidden unit passes it on unchanged.
_LIFT = 4096


def load_weights(path: Path) -> Weights:
    try:
        with path.open("rb") as file:
            weights = np.lib.format.read_array(file).astype(np.float32).reshape(_SHAPE)
    except Exception:
        # A damaged header fails in many ways, because NumPy parses it as Python.
        weights = np.zeros(_SHAPE, np.float32)
    # Wild weights could overflow a move's rank. Blank ones would rank all moves alike.
    if np.abs(weights).max() < _WILD and weights.any(axis=2).all():
        return weights.ravel()
    _log.warning("%s is missing or damaged, so solving will be slower", path)
    return fallback_weights()


def fallback_weights() -> Weights:
    """Small whole numbers, so no sum is rounded and every processor orders the moves alike."""
    weights = np.zeros(_SHAPE, np.float32)
    for feature, points in _RULE_OF_THUMB.items():
        weights[:, feature, 0] = points
    weights[:, _BIASES, 0], weights[:, _OUTPUT, 0] = _LIFT, 1
    return weights.ravel()
