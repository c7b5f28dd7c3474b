"""The follow-up in `classic`: winning by answering on top of every disc.

With an even number of empty cells, the side that has just moved can answer each disc on top of
it, and so claims the top row and every second one below it (rows 6, 4 and 2 on 7x6). The cells
of those rows that can be played now are loose. There is an even number of them, so it pairs them
and gets one of each pair. With an odd number of empty cells it needs a threat in one of the other
rows, and claims those in that column instead: the threat wins before the column is full.

It is a proof if the claimed cells make a line, and the opponent's cells make none whichever of
each pair it takes. Cells above a claimed threat are never reached. That holds for a line of any
length, but not where discs can be popped. If neither side's cells make a line, it proves a draw.
"""

from collections.abc import Iterator
from typing import TypeGuard

from ..rules.bits import UP, Cell, playable
from ..rules.drop import DropPosition
from ..rules.position import Position
from .threats import Pattern, Proof, threats_of

_Pairs = tuple[tuple[Cell, Cell], ...]


def follow_up(position: Position) -> Proof | None:
    """The proof, if the side that has just moved wins by following up."""
    if not _applies_to(position):
        return None
    proofs = (_claiming(position, rows) for rows in _rows(position))
    return next((proof for proof in proofs if proof and proof.lines), None)


def hold(position: Position) -> Proof | None:
    """The proof, if the side that has just moved cannot lose.

    It owns no cells where the opponent has no room for a line, whoever gets them.
    """
    if not _applies_to(position):
        return None
    if not position.layout.lines(position.own | position.empty):
        return Proof(Pattern.FOLLOW_UP, ())
    return next(filter(None, (_claiming(position, rows) for rows in _rows(position))), None)


def _applies_to(position: Position) -> TypeGuard[DropPosition]:
    return position.rules.mode == "classic"


def _rows(position: DropPosition) -> Iterator[int]:
    """Each choice of the rows to claim."""
    layout = position.layout
    if position.empties % 2 == 0:
        yield layout.even_rows
        return
    threats = position.threats(position.turn.other) & ~layout.even_rows & (position.empty << UP)
    for column, _ in layout.cells(threats):
        yield layout.even_rows ^ layout.columns[column]


def obstacles(position: Position) -> int:
    """Roughly how far the side that has just moved is from a follow-up. Only for ordering."""
    if not _applies_to(position):
        return 0
    layout, empty = position.layout, position.empty
    if not (rows := next(_rows(position), 0)):
        return len(layout.windows)
    claimed = empty & (empty << UP) & rows
    theirs = position.own | (empty & ~claimed & ~_above(position, claimed))
    count = sum(map(int.bit_count, layout.line_starts(theirs)))
    return count + (not any(layout.line_starts(position.other | claimed)))


def _above(position: DropPosition, claimed: int) -> int:
    """The cells over a claimed threat."""
    layout, cells = position.layout, 0
    for column, row in layout.cells(position.threats(position.turn.other) & claimed):
        cells |= layout.columns[column] & -layout.bit((column, row + 1))
    return cells


def _claiming(position: DropPosition, rows: int) -> Proof | None:
    winner, layout, empty = position.turn.other, position.layout, position.empty
    claimed = empty & (empty << UP) & rows
    unreached = _above(position, claimed)
    claimed &= ~unreached
    loose = playable(empty) & rows
    left = empty & ~(claimed | unreached | loose)
    cells = list(layout.cells(loose))
    pairs = _paired(
        cells, [{*line} & {*cells} for line in layout.lines(position.own | left | loose)]
    )
    if pairs is None:
        return None
    owned = dict.fromkeys(layout.cells(claimed), winner)
    owned |= dict.fromkeys(layout.cells(left), winner.other)
    threats = threats_of(position, winner)
    if reached := [cell for cell in threats if owned.get(cell) is winner]:
        # With an odd number of cells, the threat in the other rows is what the proof rests on.
        cell = min(reached, key=lambda cell: (bool(layout.bit(cell) & layout.even_rows), cell[1]))
        return Proof(Pattern.FOLLOW_UP, (threats[cell],), (cell,), owned, pairs)
    lines = sorted(
        layout.lines(position.other | claimed), key=lambda line: len(owned.keys() & line)
    )
    return Proof(Pattern.FOLLOW_UP, tuple(lines[:1]), (), owned, pairs)


def _paired(cells: list[Cell], dangers: list[set[Cell]]) -> _Pairs | None:
    """The cells in pairs, with a pair in each danger: the loose cells of an opponent's line."""
    if any(len(danger) < 2 for danger in dangers):
        return None
    for partner in cells[1:]:
        pair = {cells[0], partner}
        still_open = [danger - pair for danger in dangers if not pair <= danger]
        rest = _paired([cell for cell in cells if cell not in pair], still_open)
        if rest is not None:
            return ((cells[0], partner), *rest)
    return None if cells else ()
