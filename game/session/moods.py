"""How a player looks. It follows from the board and the player's own search, and nothing else."""

from enum import StrEnum

from ..engine.scores import moves_to_win
from ..players.player import HUMAN
from ..rules.position import Side
from .match import Match

# A result that is further off than this would be a hint, and not a reaction.
_NEAR_MOVES = 2


class Mood(StrEnum):
    WAITING = "waiting"
    THINKING = "thinking"
    PLEASED = "pleased"
    WORRIED = "worried"
    BEATEN = "beaten"


def mood_of(match: Match, side: Side) -> Mood:
    position, is_computer = match.position, match.seats[side] is not HUMAN
    if match.outcome:
        return (Mood.WAITING, Mood.PLEASED, Mood.BEATEN)[match.outcome.score_for(side)]
    if match.moves and match.rules.counts_points:
        scorer, before = position.turn.other, match.positions[-2]
        if len(position.lines(scorer)) > len(before.lines(scorer)):
            return Mood.PLEASED if side is scorer else Mood.WORRIED
    if not is_computer:
        return Mood.WAITING
    return Mood.THINKING if match.side_to_act is side else _after_its_move(match)


def _after_its_move(match: Match) -> Mood:
    decision = match.decisions[-1] if match.moves else None
    if not (decision and decision.proven and decision.position) or match.rules.counts_points:
        return Mood.WAITING
    win = match.variant.heuristic_of(decision.recipe).win if decision.recipe else 0
    score = decision.value - win if decision.value > 0 else decision.value + win
    if not decision.value or moves_to_win(decision.position, score) > _NEAR_MOVES:
        return Mood.WAITING
    return Mood.PLEASED if score > 0 else Mood.WORRIED
