"""Which colour each side plays."""

from enum import StrEnum

from ..rules.position import Side
from ..rules.rules import Rules


class PieceColour(StrEnum):
    YELLOW = "yellow"
    RED = "red"
    BLACK = "black"
    WHITE = "white"


def colour_of(side: Side, rules: Rules, red_side: Side = Side.SECOND) -> PieceColour:
    """People choose the colour of their discs. With stones, Black always moves first."""
    if rules.gravity:
        return PieceColour.RED if side == red_side else PieceColour.YELLOW
    return PieceColour.WHITE if side else PieceColour.BLACK
