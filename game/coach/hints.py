"""The best moves, and what is true of them. Every claim is read from the position."""

import random
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from game.coach.analysis import Analysis
from game.engine.control import Control
from game.players.levels import HARD
from game.players.player import choose
from game.rules import bits
from game.rules.drop import DropPosition
from game.rules.position import Line, Move, Position
from game.variants.modes import variant_of


class Direction(StrEnum):
    DIAGONAL = "diagonal"
    ROW = "row"
    STACK = "stack"


class Others(Enum):
    """What is wrong with every other move."""

    PLAY_UNDER = auto()
    LOSE = auto()
    DO_NOT_WIN = auto()


class Hint(NamedTuple):
    position: Position
    moves: list[Move]
    proven: bool
    score: int | None = None
    """Exact, where the solver has given it."""
    lines_made: int = 0
    blocks: Direction | None = None
    others: Others | None = None


def direction_of(line: Line) -> Direction:
    (first_column, first_row), (second_column, second_row) = line[:2]
    if first_row == second_row:
        return Direction.ROW
    return Direction.STACK if first_column == second_column else Direction.DIAGONAL


def column_hint(analysis: Analysis) -> Hint | None:
    """None until the analysis has something to say."""
    position, proven = analysis.position, analysis.proven
    verdicts = analysis.verdicts
    if not verdicts:
        return None
    hint = _with_tactics(Hint(position, analysis.favourites(), proven))
    if not proven:
        return hint
    score = verdicts[hint.moves[0]].value
    rest = {move: each.value for move, each in verdicts.items() if move not in hint.moves}
    return hint._replace(score=score, others=_others(position, score, rest))


def searched_hint(position: Position, control: Control) -> Hint:
    """For a variant without proofs: only a line made or blocked at once is certain."""
    move = choose(HARD, position, random.Random(0), control).move
    hint = _with_tactics(Hint(position, [move], False))
    return hint._replace(proven=bool(hint.lines_made or hint.blocks))


def _with_tactics(hint: Hint) -> Hint:
    """What every one of the moves does at once."""
    position, turn = hint.position, hint.position.turn
    made = {len(position.lines_made_by(turn, move)) for move in hint.moves}
    blocked = [set(map(direction_of, position.lines_made_by(turn.other, m))) for m in hint.moves]
    if 0 not in made and not variant_of(position).counts_points:
        return hint._replace(lines_made=min(made))
    return hint._replace(
        lines_made=min(made) if len(made) == 1 else 0,
        blocks=min(set.intersection(*blocked), default=None),
    )


def _others(position: DropPosition, score: int, rest: dict[Move, int]) -> Others | None:
    is_race = not variant_of(position).counts_points
    if not rest or (is_race and (score < 0 or position.columns_completing(position.turn))):
        return None
    above = bits.playable(position.empty) << bits.UP & position.threats(position.turn.other)
    if is_race and rest.keys() <= {column for column, _ in bits.cells_of(above)}:
        return Others.PLAY_UNDER
    if max(rest.values()) < 0 <= score:
        return Others.LOSE
    return Others.DO_NOT_WIN if max(rest.values()) <= 0 < score else None
