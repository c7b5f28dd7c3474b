"""What Python and the kernels agree on. This module does not import numba."""

from typing import Any

# The slots of the small array through which Python and a running kernel talk.
STOP = 0
NODES = 1
NODE_LIMIT = 2
# Two cache lines, so that threads never slow each other by sharing one.
SIGNAL_WORDS = 16

# How a depth-limited search runs. All three find the same value.
MINIMAX = 0
TEXTBOOK = 1
"""Alpha-beta, with the moves in a fixed order."""
FAST = 2
"""Alpha-beta with a table, move ordering and short cuts."""

INFINITY = 1 << 30


def count_node(signals: Any) -> None:
    signals[NODES] += 1
    if signals[NODES] > signals[NODE_LIMIT]:
        signals[STOP] = 1
