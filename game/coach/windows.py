"""The stretches of cells in which a line can still be made, on either board."""

from ..rules import five
from ..rules.bits import Cell
from ..rules.position import Line, Move, Position, Side
from ..variants.modes import solvable


def threats_of(position: Position, side: Side) -> dict[Cell, Line]:
    """Each empty cell that would complete a line for `side`, now or later, and one such line."""
    return {gaps[0]: line for line, gaps in position.open_windows(side, 1)}


def completing_moves(position: Position, side: Side) -> list[Move]:
    """Where `side` would complete a line now, whoever is to move."""
    if position.rules.gravity:
        return solvable(position).columns_completing(side)
    return sorted(map(five.move_at, threats_of(position, side)))
