"""The coach's sentences."""

from collections.abc import Iterable

from ..engine.scores import moves_to_win
from ..rules.position import Move, Position
from .phrases import Phrase, Plural

_OR = Phrase("{others} or {last}")

_DRAW = Phrase("A draw")
_HAS_WON = Phrase("{winner} has won")
_WINS_IN = Phrase("{winner} wins in {n}")
_WINS_BY = Plural("{winner} wins by {n} point", "{winner} wins by {n} points")


LOOKING = Phrase("Looking…")
ANALYSIS_PROVEN = Phrase("What each column gives {name}, with best play. Small discs mark threats.")
ANALYSIS_PENDING = Phrase("What each column gives {name}. Outlined ones are still estimates.")
ANALYSIS_OF_CELLS = Phrase("The best cells for {name}: ! is proven, and ? is an estimate.")
# A column's badge has two short lines.
_BADGE_DRAW = Phrase("Draw")
_BADGE_WIN_IN, _BADGE_LOSE_IN = Phrase("Win\nin {n}"), Phrase("Lose\nin {n}")
_BADGE_WIN_BY, _BADGE_LOSE_BY = Phrase("Win\nby {n}"), Phrase("Lose\nby {n}")
BADGE_MAYBE_BEST, BADGE_MAYBE_WORSE = Phrase("Maybe\nbest"), Phrase("Maybe\nworse")


def listed(position: Position, moves: Iterable[Move]) -> str:
    *others, last = (position.move_name(move).upper() for move in moves)
    return _OR(others=", ".join(others), last=last) if others else last


def forecast(position: Position, score: int, names: tuple[str, str]) -> str:
    """An exact score in words, such as "Red wins in 3"."""
    if score == 0:
        return _DRAW()
    winner = names[position.turn if score > 0 else position.turn.other]
    if position.rules.counts_points:
        return _WINS_BY(abs(score), winner=winner)
    if position.outcome():
        return _HAS_WON(winner=winner)
    return _WINS_IN(winner=winner, n=moves_to_win(position, score))


def badge(position: Position, score: int) -> str:
    """What a move with this score is worth to the side that plays it."""
    if score == 0:
        return _BADGE_DRAW()
    if position.rules.counts_points:
        return (_BADGE_WIN_BY if score > 0 else _BADGE_LOSE_BY)(n=abs(score))
    return (_BADGE_WIN_IN if score > 0 else _BADGE_LOSE_IN)(n=moves_to_win(position, score))
