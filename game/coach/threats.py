"""Threats, and the wins that need no solver: traps, and the forcing runs that lead to them.

These hold wherever the first line wins. Each has a proof that a person can see in one picture.
"""

from collections import deque
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from ..rules.bits import Cell
from ..rules.drop import DropPosition
from ..rules.five import FivePosition
from ..rules.position import Line, Move, Position, Side, is_pop, urgent_moves
from .tasks import loses_at_once


def threats_of(position: Position, side: Side) -> dict[Cell, Line]:
    """Each empty cell that would complete a line for `side`, now or later, and one such line."""
    return {gaps[0]: line for line, gaps in position.open_windows(side, 1)}


def danger_cells(position: Position) -> list[Cell]:
    """Where the side that is not to move would complete a line, if it were to move."""
    moves = [] if position.outcome() else position.completing_moves(position.turn.other)
    return list(map(position.landing, moves))


def ready_lines(position: Position, side: Side) -> list[Line]:
    """The lines that `side` could complete now, with the discs where they stand before a pop."""
    return [
        tuple((column, row + (move == position.rules.width + column)) for column, row in line)
        if is_pop(position, move)
        else line
        for move in position.completing_moves(side)
        for line in position.lines_made_by(side, move)
    ]


def defences(position: Position) -> Iterator[Move]:
    """The moves that do not lose at once, but only the winning ones if there are any."""
    # Only a pop can answer a threat from afar.
    is_open = position.rules.pops and not position.completing_moves(position.turn)
    moves = ([] if is_open else urgent_moves(position)) or position.legal_moves()
    return (move for move in moves if not loses_at_once(position, move))


class Pattern(StrEnum):
    FOUR = "four"
    DOUBLE_THREAT = "double-threat"
    STACKED_THREATS = "stacked-threats"
    ZUGZWANG = "zugzwang"
    NO_DEFENCE = "no-defence"
    """With pops: every reply loses at once, in a way that the patterns above do not show."""
    FOLLOW_UP = "follow-up"


@dataclass(frozen=True)
class Proof:
    """Why the side that has just moved wins."""

    pattern: Pattern
    lines: tuple[Line, ...]
    """The winner's lines, made or to come."""
    threats: tuple[Cell, ...] = ()
    """The empty cells that complete them."""
    owned: Mapping[Cell, Side] = field(default_factory=dict)
    """In a follow-up, who gets each cell that can be reached before the game ends."""
    pairs: tuple[tuple[Cell, Cell], ...] = ()
    """In a follow-up, cells where the answer to one is the other, and not the cell on top."""

    @property
    def is_open_line(self) -> bool:
        """Whether the two threats are the two ends of one unbroken line."""
        if self.pattern is not Pattern.DOUBLE_THREAT or len(self.lines) != 2:
            return False
        first, second = (set(line) - set(self.threats) for line in self.lines)
        return first == second


@dataclass(frozen=True)
class Win:
    """A few moves of best play, and then a plain proof. In a draw, `winner` is who holds it."""

    winner: Side
    lead: tuple[Move, ...]
    """It ends with the winner's move that makes the proof hold, which need not be the quickest.

    A pop that completes only the other side's line is a whole lead by itself.
    """
    proof: Proof
    forced: int = 0
    """If it ends in a forcing run, how many moves of `lead`, by both sides, that takes."""
    within: int = 0
    """If the proof gives only a bound: the most moves that the winner needs, in any line."""

    @property
    def winners_moves(self) -> int:
        return self.within or (len(self.lead) + 1) // 2


# A run that takes more looking than this is too tangled to be anyone's reason.
_MOST_POSITIONS = 60


def passed(position: Position) -> Position:
    """The same board with the other side to move."""
    assert isinstance(position, DropPosition | FivePosition)
    return replace(position, turn=position.turn.other)


def trap(position: Position) -> Proof | None:
    """Why the side to move cannot stop a line next turn, if it cannot."""
    if position.outcome() or next(defences(position), None) is not None:
        return None
    winner, replies = position.turn.other, position.legal_moves()
    lines = threats_of(position, winner)
    cells = [position.landing(move) for move in urgent_moves(position)]
    above = [(column, row + 1) for column, row in cells or map(position.landing, replies)]
    if len(cells) > 1:
        pattern = Pattern.DOUBLE_THREAT
    elif lines.keys() >= set(above) and (cells or not is_pop(position, replies[-1])):
        pattern, cells = Pattern.STACKED_THREATS if cells else Pattern.ZUGZWANG, cells + above
    else:
        pattern = Pattern.NO_DEFENCE
    return Proof(pattern, tuple(lines[cell] for cell in cells), tuple(cells))


def quick_win(position: Position, among: Collection[Move] | None = None) -> Win | None:
    """A line now, or else the shortest forcing run, for the side to move.

    `among` limits the first move.
    """
    side = position.turn
    for move in position.completing_moves(side):
        if among is None or move in among:
            lines = tuple(position.lines_made_by(side, move))
            return Win(side, (move,), Proof(Pattern.FOUR, lines))
    waiting: deque[tuple[Position, tuple[Move, ...]]] = deque([(position, ())])
    seen = {position}
    for _ in range(_MOST_POSITIONS):
        if not waiting:
            break
        here, lead = waiting.popleft()
        for move in _threatening_moves(here):
            if not lead and among is not None and move not in among:
                continue
            after = here.play(move)
            blocks = after.completing_moves(side)
            if not blocks or after.outcome() or after.completing_moves(side.other):
                continue
            if proof := trap(after):
                return Win(side, (*lead, move), proof, forced=len(lead) + 1 if lead else 0)
            block, *others = defences(after)
            if others or block not in blocks:
                continue
            blocked = after.play(block)
            if blocked not in seen and not blocked.outcome():
                seen.add(blocked)
                waiting.append((blocked, (*lead, move, block)))
    return None


def _threatening_moves(position: Position) -> list[Move]:
    """At least all the moves that threaten a line at once, and do not complete one."""
    now = position.completing_moves(position.turn)
    return [move for move in position.moves_centre_first() if move not in now]


def trap_moves(position: Position) -> list[Move]:
    """The moves that make two threats at once, or otherwise leave no defence."""
    return [move for move in _threatening_moves(position) if trap(position.play(move))]
