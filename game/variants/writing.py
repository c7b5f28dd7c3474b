"""Games and boards as text that `read_text` reads back."""

from collections.abc import Sequence
from enum import Enum, auto

from ..notation.diagram import write_diagram
from ..notation.gomoku import write_psq, write_sgf
from ..notation.move_lists import write_cells
from ..notation.moves import write_game
from ..rules.position import Move, Position, is_opening
from .modes import CLASSIC


class Export(Enum):
    MOVES = auto()
    """`shared_text`, which fits every game."""
    CELLS = auto()
    PSQ = auto()
    SGF = auto()

    @property
    def suffix(self) -> str:
        return {Export.PSQ: ".psq", Export.SGF: ".sgf"}.get(self, ".txt")


def shared_text(start: Position, moves: Sequence[Move]) -> str:
    """It reads back as the same game. A whole `classic` game is what other solvers read.

    >>> shared_text(CLASSIC.start(), [3, 3, 4, 2])
    '4453'
    """
    written = write_game(list(moves), start)
    if start == CLASSIC.start():
        return written
    if is_opening(start):
        return f"{start.rules}: {written}"
    return board_text(start) + (f"\nmoves: {written}" if moves else "")


def board_text(position: Position) -> str:
    """It reads back as the same position, in the same mode."""
    return f"{position.rules}:\n{write_diagram(position)}"


def exports(start: Position, moves: Sequence[Move]) -> dict[Export, str]:
    """The text of a file in each form that can hold this game."""
    texts = {Export.MOVES: shared_text(start, moves)}
    if is_opening(start) and moves:
        texts[Export.CELLS] = write_cells(start, moves)
    if not start.rules.gravity:
        if is_opening(start):
            texts[Export.PSQ] = write_psq(start, moves)
        texts[Export.SGF] = write_sgf(start, moves)
    return {export: f"{text}\n" for export, text in texts.items()}
