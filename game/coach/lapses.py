"""Slips that a person could have seen, whether or not they changed the outcome, and finds."""

from enum import StrEnum

from ..engine.scores import moves_to_win
from ..rules.position import Move, Position, is_pop, urgent_moves
from ..variants.analyser import Value
from .tasks import loses_at_once
from .threats import defences, passed, trap, trap_moves

TRAP_LENGTHS = (2, 3)
_HELD_LONGER = 5
_OPENING_DISCS = 8
_STILL_WINNING = 90
"""With this chance left, a move may well keep a win that is just harder to prove."""


class Lapse(StrEnum):
    """The first of these that applies. A best move is never one."""

    MISSED_WIN = "missed-win"
    MISSED_BLOCK = "missed-block"
    PLAYED_UNDER = "played-under"
    BAD_POP = "bad-pop"
    """A pop that gives the other side a line, at once or on its next move."""
    ALLOWED_TRAP = "allowed-trap"
    MISSED_FORCED_WIN = "missed-forced-win"
    """In five in a row: a win was proven before the move, and none is found after it."""


class Praise(StrEnum):
    FOUND_TRAP = "found-trap"
    FOUND_WIN = "found-win"
    """In five in a row, the first move of a proven win."""
    ONLY_MOVE = "only-move"
    """No other move keeps the win, or the draw."""


def proven_lapse(
    position: Position, move: Move, best: list[Move], score: int, after: int
) -> Lapse | None:
    """`score` is the position's, and `after` is the move's."""
    if after == score:
        return None
    if position.rules.counts_points:
        return _lapse_in_points(position, move, best)
    if (lapse := _lapse_at_once(position, move)) or after >= 0:
        return lapse
    held_longer = score >= 0 or score - after >= _HELD_LONGER
    is_trap = moves_to_win(position, after) in TRAP_LENGTHS
    return Lapse.ALLOWED_TRAP if is_trap and held_longer else None


def weighed_lapse(position: Position, before: Value, after: Value) -> Lapse | None:
    """Where estimates are chances. `before` is the position's value, and `after` the move's."""
    if after.rank >= before.rank or after.line[0] == before.line[0]:
        return None
    if position.completing_moves(position.turn):
        return Lapse.MISSED_WIN
    lasts = 0 if after.chance else moves_to_win(position, after.score)
    if lasts == 1 and (before.chance or before.line[2:]):
        return Lapse.MISSED_BLOCK
    if before.chance == 100 > after.chance:
        is_short = moves_to_win(position, before.score) in TRAP_LENGTHS
        return Lapse.MISSED_FORCED_WIN if is_short or after.chance < _STILL_WINNING else None
    held_longer = before.chance or len(before.line) // 2 - lasts >= _HELD_LONGER
    return Lapse.ALLOWED_TRAP if lasts in TRAP_LENGTHS and held_longer else None


def _lapse_in_points(position: Position, move: Move, best: list[Move]) -> Lapse | None:
    """A line can be worth leaving, so it is a lapse only if a best move does otherwise."""
    side = position.turn
    mine, theirs = position.completing_moves(side), position.completing_moves(side.other)
    if move not in mine and set(mine) & set(best):
        return Lapse.MISSED_WIN
    if move not in theirs and set(theirs) & set(best):
        return Lapse.MISSED_BLOCK
    if _is_under_threat(position, move) and not all(_is_under_threat(position, m) for m in best):
        return Lapse.PLAYED_UNDER
    return None


def _lapse_at_once(position: Position, move: Move) -> Lapse | None:
    """Where the first line wins: a win left out, or a loss next move that another move avoids."""
    if wins := position.completing_moves(position.turn):
        return None if move in wins else Lapse.MISSED_WIN
    if not loses_at_once(position, move) or trap(position):
        return None
    after = position.play(move)
    threats = set(position.completing_moves(after.turn)) - {move}
    if not after.outcome() and threats & set(after.completing_moves(after.turn)):
        return Lapse.MISSED_BLOCK
    return Lapse.BAD_POP if is_pop(position, move) else Lapse.PLAYED_UNDER


def _is_under_threat(position: Position, move: Move) -> bool:
    return move in position.play(move).completing_moves(position.turn.other)


def is_a_choice(position: Position, move: Move) -> bool:
    """Whether the move took finding. A line, a block or an early move in the middle does not."""
    moves = position.moves_centre_first()
    is_usual = move == moves[0] and len(position.pieces()) < _OPENING_DISCS
    return move not in urgent_moves(position) and len(moves) > 2 and not is_usual


def sets_trap(position: Position, move: Move) -> bool:
    after = position.play(move)
    return not (after.rules.counts_points or after.outcome()) and trap(after) is not None


def plain_lapse(position: Position, move: Move) -> tuple[Lapse | None, list[Move]]:
    """With no proof: the lapse that the board shows, and the moves that it calls for, if any."""
    side = position.turn
    if position.rules.counts_points:
        return None, []
    lapse, after = _lapse_at_once(position, move), position.play(move)
    if position.completing_moves(side) or position.completing_moves(side.other):
        return lapse, list(defences(position)) or urgent_moves(position)
    traps = trap_moves(position)
    if lapse or move in traps or not (trap_moves(passed(position)) or trap_moves(after)):
        return lapse, traps
    # A trap must be stopped, unless a threat of one's own comes first.
    called_for = traps or [
        each for each in defences(position) if not trap_moves(position.play(each))
    ]
    is_lapse = called_for and not after.completing_moves(side) and trap_moves(after)
    return Lapse.ALLOWED_TRAP if is_lapse else None, called_for
