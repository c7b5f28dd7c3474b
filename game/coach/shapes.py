"""What a stone does in five in a row, in the shapes that players know. It takes no search."""

from collections.abc import Iterator, Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from ..rules.bits import Cell
from ..rules.five import FivePosition
from ..rules.position import Line, Move, Position, Side
from ..rules.shapes import Shape, foul_at, has_fouls
from ..variants.analyser import with_stones


class Name(StrEnum):
    """The strongest first."""

    FIVE = "five"
    OPEN_FOUR = "open-four"
    DOUBLE_FOUR = "double-four"
    FOUR_THREE = "four-three"
    DOUBLE_THREE = "double-three"
    FOUR = "four"
    OPEN_THREE = "open-three"
    OPEN_TWO = "open-two"
    DOUBLE_TWO = "double-two"
    OVERLINE = "overline"


FORKS = (Name.DOUBLE_FOUR, Name.FOUR_THREE, Name.DOUBLE_THREE)


class Role(Enum):
    MAKES = auto()
    BLOCKS = auto()
    """The opponent has the shape."""
    DENIES = auto()
    """The opponent would have made the shape here."""
    PREPARES = auto()
    """The mover could now make the shape with one more stone."""


class Tactic(NamedTuple):
    role: Role
    name: Name
    lines: tuple[Line, ...]
    """Each runs from one end of a part of the shape to the other."""
    points: tuple[Cell, ...] = ()
    """Where a four becomes five, or where a prepared shape is made."""
    foul: Name | None = None
    """What Black would make by blocking the four, if Renju forbids that."""


def tactics(position: Position, move: Move) -> list[Tactic]:
    """The most telling first. Twos are given only where there is nothing else."""
    board, side = with_stones(position), position.turn
    after, cell = board.play(move), board.landing(move)
    own = made_at(board, side, move)
    if own and own.name is Name.FIVE:
        return [own]
    if own and len(own.points) == 1 and (foul := after.forbidden().get(board.move_at(*own.points))):
        own = own._replace(foul=Name(foul))
    found = [own] if own else []
    if fives := board.lines_made_by(side.other, move):
        return [Tactic(Role.BLOCKS, Name.FOUR, tuple(fives)), *found]
    threes = open_threes(board, side.other)
    left, theirs = (
        open_threes(after, side.other) if threes else [],
        made_at(board, side.other, move),
    )
    if stopped := [it for it in threes if it not in left]:
        block = Tactic(Role.BLOCKS, Name.OPEN_THREE, tuple(stopped[:1]))
        found.insert(1 if own and own.name is not Name.OPEN_THREE else 0, block)
    elif theirs and theirs.name in FORKS:
        found.append(Tactic(Role.DENIES, theirs.name, theirs.lines))
    if own:
        return found
    nearby = {each: made for each in _near(board, cell) if (made := made_at(after, side, each))}
    new = {each: it for each, it in nearby.items() if any(cell in line for line in it.lines)}
    for each, it in sorted(new.items(), key=lambda item: list(Name).index(item[1].name)):
        if it.name in FORKS and not _is_fork(made_at(board, side, each)):
            return [*found, Tactic(Role.PREPARES, it.name, it.lines, (board.landing(each),))]
    if found:
        return found
    if theirs and theirs.name is Name.OPEN_THREE:
        found.append(Tactic(Role.BLOCKS, Name.OPEN_TWO, theirs.lines))
    threes_to_come = (it for each in new for it in after.shapes_made_by(side, each))
    twos = {
        span([at for at in it.cells if after.stones[after.move_at(at)]])
        for it in threes_to_come
        if it.kind == "open-three" and cell in it.cells
    }
    name = Name.DOUBLE_TWO if len(twos) > 1 else Name.OPEN_TWO
    return found + [Tactic(Role.MAKES, name, tuple(sorted(twos)[:2]))] * bool(twos)


def made_at(board: FivePosition, side: Side, move: Move) -> Tactic | None:
    """The three, four, five or fork that `side` would make, if it may play there."""
    shapes = [each for each in board.shapes_made_by(side, move) if each.kind != "overline"]
    if not shapes or (has_fouls(board.rules, side) and foul_at(board.rules, board.stones, move)):
        return None
    fours = [each for each in shapes if each.kind == "four"]
    threes = [each for each in shapes if each.kind == "open-three"]
    parts: list[Shape]
    if parts := [each for each in shapes if each.kind == "five"]:
        name = Name.FIVE
    elif parts := [each for each in shapes if each.kind == "open-four"][:1]:
        name = Name.OPEN_FOUR
    elif fours[1:]:
        name, parts = Name.DOUBLE_FOUR, fours
    elif fours:
        name, parts = Name.FOUR_THREE if threes else Name.FOUR, fours + threes
    else:
        name, parts = Name.DOUBLE_THREE if threes[1:] else Name.OPEN_THREE, threes
    points = (gap for each in parts if each.kind != "open-three" for gap in each.gaps)
    return Tactic(Role.MAKES, name, tuple(span(each.cells) for each in parts), tuple(points))


def open_threes(board: FivePosition, side: Side) -> list[Line]:
    gaps = {board.move_at(gap) for _, each in board.open_windows(side, 2) for gap in each}
    fours = {move: made_at(board, side, move) for move in gaps}
    return sorted(
        {
            span([cell for cell in four.lines[0] if cell != board.landing(move)])
            for move, four in fours.items()
            if four and four.name is Name.OPEN_FOUR
        }
    )


def is_by_fours(position: Position, line: Sequence[Move], winner: Side) -> bool:
    """Whether each of the winner's moves in the line makes a four, or five."""
    for move in line:
        position = position.play(move)
        if position.turn is not winner and not (
            position.outcome() or position.completing_moves(winner)
        ):
            return False
    return True


def finish(position: Position, line: Sequence[Move], winner: Side) -> tuple[int, Tactic] | None:
    """After the line's first move: the winner's last fork, or else its open four, and its index.

    A four that Renju does not let Black block counts as a fork.
    """
    found = []
    for number, move in enumerate(line):
        if position.turn is winner and number:
            found += [
                (number, each)
                for each in tactics(position, move)
                if each.role is Role.MAKES and (each.foul or _is_fork(each))
            ]
        position = position.play(move)
    forks = [each for each in found if each[1].name is not Name.OPEN_FOUR]
    return next(reversed(forks or found), None)


def _is_fork(tactic: Tactic | None) -> bool:
    return tactic is not None and tactic.name in (*FORKS, Name.OPEN_FOUR)


def _near(board: FivePosition, cell: Cell) -> Iterator[Move]:
    """The empty cells that share a window with it."""
    for across, up in ((1, 0), (0, 1), (1, 1), (-1, 1)):
        for n in (-4, -3, -2, -1, 1, 2, 3, 4):
            at = cell[0] + n * across, cell[1] + n * up
            if board.rules.has_cell(at) and not board.stones[board.move_at(at)]:
                yield board.move_at(at)


def span(cells: Sequence[Cell]) -> Line:
    """Every cell from the first of these to the last."""
    (left, low), (right, high) = cells[0], cells[-1]
    steps = max(abs(right - left), abs(high - low))
    across, up = (right - left) // steps, (high - low) // steps
    return tuple((left + n * across, low + n * up) for n in range(steps + 1))
