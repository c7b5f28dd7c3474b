"""The stretches of cells in which a line can still be made, on either board."""

from collections.abc import Iterator

from game.rules import bits, five
from game.rules.bits import Cell
from game.rules.drop import DropPosition
from game.rules.five import FivePosition
from game.rules.position import Line, Move, Position, Side
from game.variants.modes import solvable

_FOURS = [(line, sum(bits.cell_bit(*cell) for cell in line)) for line in bits.WINDOWS]
_FIVES = [
    (line, slice(five.move_at(line[0]), five.move_at(line[-1]) + 1, down * five.SIZE + across))
    for across, down in ((1, 0), (0, 1), (1, 1), (-1, 1))
    for column, row in map(five.cell_of, range(five.CELLS))
    if five.on_board((line := tuple((column + n * across, row + n * down) for n in range(5)))[-1])
]


def open_windows(position: Position, side: Side, gaps: int) -> Iterator[tuple[Line, list[Cell]]]:
    """Each window that `side` has filled but for that many empty cells, and those cells."""
    if isinstance(position, FivePosition):
        stones = position.stones
        for line, span in _FIVES:
            held = stones[span]
            if held.count(side + 1) == len(line) - gaps and held.count(0) == gaps:
                yield line, [cell for cell, stone in zip(line, held, strict=True) if not stone]
        return
    board = solvable(position)
    theirs, empty = board.discs[side.other], board.empty
    for line, mask in _FOURS:
        if not mask & theirs and (mask & empty).bit_count() == gaps:
            yield line, list(bits.cells_of(mask & empty))


def threats_of(position: Position, side: Side) -> dict[Cell, Line]:
    """Each empty cell that would complete a line for `side`, now or later, and one such line."""
    return {gaps[0]: line for line, gaps in open_windows(position, side, 1)}


def completing_moves(position: Position, side: Side) -> list[Move]:
    """Where `side` would complete a line now, whoever is to move."""
    if isinstance(position, DropPosition):
        return position.columns_completing(side)
    return sorted(map(five.move_at, threats_of(position, side)))
