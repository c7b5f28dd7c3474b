"""Slips that a person could have seen, whether or not they changed the outcome, and finds."""

from enum import StrEnum

from ..engine.scores import moves_to_win
from ..rules.position import Move, Position, urgent_moves
from .threats import passed, trap, trap_moves

TRAP_LENGTHS = (2, 3)
_HELD_LONGER = 5


class Lapse(StrEnum):
    """The first of these that applies. A best move is never one."""

    MISSED_WIN = "missed-win"
    MISSED_BLOCK = "missed-block"
    PLAYED_UNDER = "played-under"
    ALLOWED_TRAP = "allowed-trap"


class Praise(StrEnum):
    FOUND_TRAP = "found-trap"
    ONLY_MOVE = "only-move"
    """No other move keeps the win, or the draw."""


def proven_lapse(
    position: Position, move: Move, best: list[Move], score: int, after: int
) -> Lapse | None:
    """`score` is the position's, and `after` is the move's.

    In `points` a four can be worth leaving, so it is a lapse only if a best move does otherwise.
    """
    if after == score:
        return None
    side = position.turn
    mine, theirs = position.completing_moves(side), position.completing_moves(side.other)
    if move not in mine and set(mine) & set(best):
        return Lapse.MISSED_WIN
    if move not in theirs and set(theirs) & set(best):
        return Lapse.MISSED_BLOCK
    if _is_under_threat(position, move) and not all(_is_under_threat(position, m) for m in best):
        return Lapse.PLAYED_UNDER
    if position.rules.counts_points or after >= 0:
        return None
    held_longer = score >= 0 or score - after >= _HELD_LONGER
    is_trap = moves_to_win(position, after) in TRAP_LENGTHS
    return Lapse.ALLOWED_TRAP if is_trap and held_longer else None


def _is_under_threat(position: Position, move: Move) -> bool:
    return move in position.play(move).completing_moves(position.turn.other)


def is_a_choice(position: Position, move: Move) -> bool:
    """Whether the move took finding: it is no four or block, and there were two others."""
    return move not in urgent_moves(position) and len(position.legal_moves()) > 2


def sets_trap(position: Position, move: Move) -> bool:
    after = position.play(move)
    return not (after.rules.counts_points or after.outcome()) and trap(after) is not None


def plain_lapse(position: Position, move: Move) -> tuple[Lapse | None, list[Move]]:
    """With no proof: the lapse that the board shows, and the moves that it calls for, if any."""
    side = position.turn
    if position.rules.counts_points:
        return None, []
    if fives := position.completing_moves(side):
        return None if move in fives else Lapse.MISSED_WIN, fives
    if blocks := position.completing_moves(side.other):
        return Lapse.MISSED_BLOCK if len(blocks) == 1 and move not in blocks else None, blocks
    traps = trap_moves(position)
    if move in traps or not trap_moves(passed(position)):
        return None, traps
    # An open three must be stopped, unless a four of one's own comes first.
    gaps = {
        position.move_at(gap) for _, each in position.open_windows(side.other, 2) for gap in each
    }
    called_for = traps or [each for each in sorted(gaps) if not trap_moves(position.play(each))]
    after = position.play(move)
    is_lapse = called_for and not after.completing_moves(side) and trap_moves(after)
    return Lapse.ALLOWED_TRAP if is_lapse else None, called_for
