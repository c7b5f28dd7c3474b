"""The follow-up in `classic`: winning by answering on top of every disc.

With an even number of empty cells, the side that has just moved can answer each disc on top of
it, and so claims every cell in rows 2, 4 and 6 that cannot be played now. Those that can be
played now are loose. There is an even number of them, so it pairs them and gets one of each
pair. With an odd number of empty cells it needs a threat in an odd row, and claims the odd rows
of that column instead: the threat wins before the column is full.

It is a proof if the claimed cells make a four, and the opponent's cells make none whichever of
each pair it takes. Cells above a claimed threat are never reached.
"""

import itertools
from collections.abc import Iterator
from typing import TypeGuard

from ..rules import bits
from ..rules.bits import EVEN_ROWS, ODD_ROWS, UP, Cell
from ..rules.drop import DropPosition
from ..rules.position import Position
from ..rules.rules import Rules
from .threats import Pattern, Proof, threats_of

_NO_ODD_THREAT = len(bits.WINDOWS)
_Pairs = tuple[tuple[Cell, Cell], ...]


def follow_up(position: Position) -> Proof | None:
    """The proof, if the side that has just moved wins by following up."""
    if not _applies_to(position):
        return None
    if position.empties % 2 == 0:
        return _claiming(position, EVEN_ROWS)
    odd_threats = position.threats(position.turn.other) & ODD_ROWS & (position.empty << UP)
    for column, _ in bits.cells_of(odd_threats):
        if proof := _claiming(position, EVEN_ROWS ^ bits.column_bits(column)):
            return proof
    return None


def _applies_to(position: Position) -> TypeGuard[DropPosition]:
    return position.rules == Rules.CLASSIC


def obstacles(position: Position) -> int:
    """Roughly how far the side that has just moved is from a follow-up. Only for ordering."""
    if not _applies_to(position):
        return 0
    empty, rows = position.empty, EVEN_ROWS
    if position.empties % 2:
        odd_threats = position.threats(position.turn.other) & ODD_ROWS & (empty << UP)
        if not odd_threats:
            return _NO_ODD_THREAT
        rows ^= bits.column_bits(next(bits.cells_of(odd_threats))[0])
    claimed = empty & (empty << UP) & rows
    theirs = position.own | (empty & ~claimed & ~_above(position, claimed))
    count = sum(bits.four_starts(theirs, step).bit_count() for step in bits.DIRECTIONS)
    return count + (not bits.any_four(position.other | claimed))


def _above(position: DropPosition, claimed: int) -> int:
    """The cells over a claimed threat."""
    cells = 0
    for column, row in bits.cells_of(position.threats(position.turn.other) & claimed):
        cells |= bits.column_bits(column) & -bits.cell_bit(column, row + 1)
    return cells


def _claiming(position: DropPosition, rows: int) -> Proof | None:
    winner, empty = position.turn.other, position.empty
    claimed = empty & (empty << UP) & rows
    unreached = _above(position, claimed)
    claimed &= ~unreached
    loose = bits.playable(empty) & rows
    left = empty & ~(claimed | unreached | loose)
    if not bits.any_four(position.other | claimed) or bits.any_four(position.own | left):
        return None
    for pairs in _pairings(list(bits.cells_of(loose))):
        takings = (sum(bits.cell_bit(*cell) for cell in each) for each in itertools.product(*pairs))
        if any(bits.any_four(position.own | left | taken) for taken in takings):
            continue
        owned = dict.fromkeys(bits.cells_of(claimed), winner)
        owned |= dict.fromkeys(bits.cells_of(left), winner.other)
        threats = {
            cell: line
            for cell, line in threats_of(position, winner).items()
            if owned.get(cell) is winner
        }
        if threats:
            # With an odd number of cells, the odd threat is the one that the proof rests on.
            cell = min(threats, key=lambda cell: (cell[1] % 2, cell[1]))
            return Proof(Pattern.FOLLOW_UP, (threats[cell],), (cell,), owned, pairs)
        four = min(bits.fours(position.other | claimed), key=lambda line: len(owned.keys() & line))
        return Proof(Pattern.FOLLOW_UP, (four,), (), owned, pairs)
    return None


def _pairings(cells: list[Cell]) -> Iterator[_Pairs]:
    if not cells:
        yield ()
    for partner in cells[1:]:
        for rest in _pairings([cell for cell in cells[1:] if cell != partner]):
            yield ((cells[0], partner), *rest)
