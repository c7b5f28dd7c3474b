"""The step that the searches of `five` share."""

from ..jit.decorators import inlined
from ..signals import MINIMAX


@inlined
def after_trying(
    method: int, move: int, value: int, best: int, best_move: int, alpha: int
) -> tuple[int, int, int]:
    """The best value, its move, and alpha. Plain minimax never raises alpha, so never cuts off."""
    if value <= best:
        return best, best_move, alpha
    return value, move, alpha if method == MINIMAX else max(alpha, value)
