"""Winning and losing at once in `classic`, for the minimax kernel and the solver alike."""

from ..rules.bits import UP, playable
from .jit.decorators import inlined
from .jit.lanes import Lanes, where


@inlined
def win_score(empties: int) -> int:
    """The `classic` score for making a four when `empties` cells are left to choose from."""
    return max(empties + 1, 0) >> 1


@inlined
def safe_moves(their_threats: Lanes, empty: Lanes) -> Lanes:
    """The moves after which the opponent cannot win at once."""
    moves = playable(empty)
    forced = moves & their_threats
    moves = where(forced, where(forced & (forced - 1), 0, forced), moves)
    return moves & ~(their_threats >> UP)
