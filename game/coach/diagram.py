"""What to draw on a board to show a reason."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..rules.bits import Cell
from ..rules.position import Line, Move, Position, Side


@dataclass(frozen=True)
class Diagram:
    position: Position
    """Shown solid."""
    ghosts: tuple[tuple[Cell, Side], ...] = ()
    """Moves to come, numbered from 1 in this order."""
    owned: Mapping[Cell, Side] = field(default_factory=dict)
    """Tinted: who gets which empty cells."""
    lines: tuple[tuple[Line, Side], ...] = ()
    """Fours to come."""
    threats: tuple[tuple[Cell, Side], ...] = ()
    keys: tuple[Cell, ...] = ()
    """Ringed: the cells to look at."""

    def is_blocked(self, line: Line, side: Side) -> bool:
        pieces = {**self.position.pieces(), **dict(self.ghosts)}
        return any(pieces.get(cell) is side.other for cell in line)


def overlaid(diagram: Diagram, marks: Diagram) -> Diagram:
    """With the marks of another drawing of its position, but for any that a ghost would hide."""
    taken = dict(diagram.ghosts)
    threats = dict.fromkeys(diagram.threats + marks.threats)
    return replace(
        diagram,
        owned={
            cell: side
            for cell, side in {**marks.owned, **diagram.owned}.items()
            if cell not in taken
        },
        lines=tuple(dict.fromkeys(diagram.lines + marks.lines)),
        threats=tuple(threat for threat in threats if threat[0] not in taken),
        keys=tuple(dict.fromkeys(diagram.keys + marks.keys)),
    )


def played(position: Position, moves: Sequence[Move]) -> Position:
    for move in moves:
        position = position.play(move)
    return position


def ghosts_of(position: Position, moves: Sequence[Move]) -> tuple[tuple[Cell, Side], ...]:
    ghosts = []
    for move in moves:
        ghosts.append((position.landing(move), position.turn))
        position = position.play(move)
    return tuple(ghosts)
