"""What is about to happen on the board, found without a search."""

from ..rules.bits import Cell
from ..rules.position import Position


def danger_cells(position: Position) -> list[Cell]:
    """Where the side that is not to move would complete a line, if it were to move."""
    other = position.turn.other
    return [
        position.landing(move)
        for move in position.legal_moves()
        if position.lines_made_by(other, move)
    ]
