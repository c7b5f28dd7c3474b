"""What is about to happen on the board, found without a search."""

from ..rules.bits import Cell
from ..rules.position import Line, Position, Side


def threats_of(position: Position, side: Side) -> dict[Cell, Line]:
    """Each empty cell that would complete a line for `side`, now or later, and one such line."""
    return {gaps[0]: line for line, gaps in position.open_windows(side, 1)}


def danger_cells(position: Position) -> list[Cell]:
    """Where the side that is not to move would complete a line, if it were to move."""
    moves = [] if position.outcome() else position.completing_moves(position.turn.other)
    return list(map(position.landing, moves))
