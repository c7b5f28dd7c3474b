"""The idea that a puzzle turns on. Each is decided by playing it out, with no solver."""

import functools
from collections.abc import Collection
from enum import StrEnum

from ..engine.scores import moves_to_win
from ..rules.drop import DropPosition
from ..rules.position import Move, urgent_moves
from .tasks import loses_at_once

# With more, waiting moves are too many to try, and for a person to count.
_MOST_EMPTIES_FOR_ZUGZWANG = 18


class Theme(StrEnum):
    """In the order to learn them."""

    FOUR = "four"
    """A four can be made now."""
    BLOCK = "block"
    """The other side's four must be blocked now."""
    DOUBLE = "double"
    """The answer threatens fours in two columns."""
    STACKED = "stacked"
    """The answer threatens a four, and another in the cell above."""
    UNDER = "under"
    """A save, where at least half of the wrong moves land under the other side's threat."""
    FORCING = "forcing"
    """A win in three or more, in which every move threatens a four."""
    SAVE = "save"
    """Any other save."""
    ZUGZWANG = "zugzwang"
    """A win that never threatens a four: the other side has to play under it."""
    QUIET = "quiet"
    """Any other win: it takes a move that threatens nothing."""
    POINTS = "points"


def theme_of(position: DropPosition, score: int, right: Collection[Move]) -> Theme:
    """`right` holds the moves that keep `score`. A win's score must be exact."""
    if position.rules.counts_points:
        return Theme.POINTS
    if score <= 0:
        if position.completing_moves(position.turn.other):
            return Theme.BLOCK
        wrong = [move for move in position.legal_moves() if move not in right]
        under = sum(loses_at_once(position, move) for move in wrong)
        return Theme.UNDER if 2 * under >= len(wrong) else Theme.SAVE
    length = moves_to_win(position, score)
    if length == 1:
        return Theme.FOUR
    afters = [position.play(move) for move in right]
    if forced := [after for after in afters if _is_forced_to_lose(after, length - 1)]:
        if length > 2:
            return Theme.FORCING
        is_double = any(len(after.completing_moves(position.turn)) > 1 for after in forced)
        return Theme.DOUBLE if is_double else Theme.STACKED
    if position.empties <= _MOST_EMPTIES_FOR_ZUGZWANG and any(
        _runs_out_of_moves(after, length - 1) for after in afters
    ):
        return Theme.ZUGZWANG
    return Theme.QUIET


def _is_forced_to_lose(position: DropPosition, moves: int) -> bool:
    """Whether the mover must block now and after each of the other's moves, and loses in time."""
    blocks = position.completing_moves(position.turn.other)
    if not blocks or position.completing_moves(position.turn):
        return False
    after = position.play(blocks[0])
    return bool(after.completing_moves(after.turn)) or (
        moves > 1
        and any(_is_forced_to_lose(after.play(move), moves - 1) for move in after.legal_moves())
    )


@functools.lru_cache(maxsize=20_000)
def _runs_out_of_moves(position: DropPosition, moves: int) -> bool:
    """Whether the mover, though never threatened, must play under a four in time."""
    if not position.empty or urgent_moves(position):
        return False
    for after in map(position.play, position.legal_moves()):
        if after.completing_moves(after.turn):
            continue
        replies = urgent_moves(after) or after.legal_moves()
        if moves == 1 or not any(_runs_out_of_moves(after.play(m), moves - 1) for m in replies):
            return False
    return True
