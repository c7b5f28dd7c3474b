"""What to draw on a board to show a reason."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile

from ..rules.bits import Cell
from ..rules.position import Line, Move, Position, Side, is_pop


@dataclass(frozen=True)
class Diagram:
    position: Position
    """Shown solid."""
    ghosts: tuple[tuple[Cell, Side], ...] = ()
    """Moves to come, numbered from 1 in this order."""
    owned: Mapping[Cell, Side] = field(default_factory=dict)
    """Tinted: who gets which empty cells."""
    lines: tuple[tuple[Line, Side], ...] = ()
    """Lines to come."""
    threats: tuple[tuple[Cell, Side], ...] = ()
    keys: tuple[Cell, ...] = ()
    """Ringed: the cells to look at."""
    pairs: tuple[tuple[Cell, Cell], ...] = ()
    """Each has a letter of its own."""
    is_about_rows: bool = False
    """Rows are numbered for this, and wherever there are tints, lines or threats."""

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


def adds_piece(position: Position, move: Move) -> bool:
    """A pop does not, and nor does taking the draw."""
    return not position.rules.pops or move < position.rules.width


def ghosts_of(position: Position, moves: Sequence[Move]) -> tuple[tuple[Cell, Side], ...]:
    """Up to the first move that adds no piece, which a ghost cannot show."""
    ghosts = []
    for move in takewhile(partial(adds_piece, position), moves):
        ghosts.append((position.landing(move), position.turn))
        position = position.play(move)
    return tuple(ghosts)


def one_move(position: Position, move: Move) -> Diagram:
    """Its ghost, or a ring on the disc that it pops."""
    keys = (position.landing(move),) * is_pop(position, move)
    return Diagram(position, ghosts_of(position, [move]), keys=keys)


def ringed(position: Position, lines: Iterable[Line]) -> Diagram:
    """The pieces that those lines already have."""
    pieces = position.pieces()
    return Diagram(
        position, keys=tuple({cell: 0 for line in lines for cell in line if cell in pieces})
    )


def after_moves(
    position: Position,
    moves: Sequence[Move],
    lines: tuple[tuple[Line, Side], ...] = (),
    threats: tuple[tuple[Cell, Side], ...] = (),
) -> Diagram:
    """Their ghosts. If one is a pop, the position that results, with a ring where each pop was."""
    if keys := tuple(position.landing(move) for move in moves if is_pop(position, move)):
        return Diagram(played(position, moves), lines=lines, threats=threats, keys=keys)
    return Diagram(position, ghosts_of(position, moves), lines=lines, threats=threats)
