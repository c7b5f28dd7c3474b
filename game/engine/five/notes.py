"""What Python and the five-in-a-row kernels agree on. This module does not import numba."""

from .patterns import SPOTS

NAT = 200
"""Values and ranks are logarithms of odds, in 200ths."""
WIN = 30_000
"""Less the plies to five."""
WON = WIN - 1000
PLY = 16
"""Depths are in sixteenths of a ply."""
LONGEST_LINE = 96
SPOT_BITS = 10
SPOT_MASK = (1 << SPOT_BITS) - 1
TURN_KEY = 0x2545F4914F6CDD1D

# The network's sizes: see `weights.py`.
CHANNELS, HIDDEN = 16, 32
WIDTH = 2 * CHANNELS
CEILING = 6
"""The most that a point adds to a channel."""
UNIT = 128
"""The tables count in 128ths, so that all that one stone changes fits in 16 bits."""
POOL_SCALE = 1 / 8
PLY_ROOM = WIDTH + HIDDEN
"""What a kernel keeps for each ply: the board's sums, and then the first layer's units."""

# Where things are in a search's `notes`.
NOISE = 0
"""Each estimate is off by up to this much, which makes a weaker player."""
ROOT_VALUE = 1
FOURS_ONLY, MOST_PLIES = 2, 3
"""What kind of proof is wanted."""
EXCLUDED = 4
"""For each spot, whether the root leaves it out."""
HISTORY = EXCLUDED + SPOTS
"""For each side and spot, how well a move there has done."""
LINES = HISTORY + 2 * SPOTS
"""For each ply, the main line from it, which ends at a 0."""
NOTE_WORDS = LINES + (LONGEST_LINE + 1) * LONGEST_LINE
