"""Why a move is best, or why it is not. Every claim is proven, unless the reason says otherwise."""

import itertools
import random
from dataclasses import dataclass, field, replace
from enum import StrEnum

from ..engine.control import Control
from ..engine.scores import moves_to_win
from ..players.levels import HARD
from ..players.player import choose
from ..rules.bits import Cell
from ..rules.errors import NoProofError
from ..rules.position import Move, Position, require_unfinished
from ..variants.modes import variant_of
from .analysis import Analysis
from .best_play import SHORT_WIN, BestPlay
from .diagram import played
from .effects import Effects, effects_of
from .threats import Pattern, Win, quick_win


class Kind(StrEnum):
    """The first that is true of a best move, and then what can be wrong with another."""

    FOUR = "four"
    BLOCK = "block"
    DOUBLE_THREAT = "double-threat"
    STACKED_THREATS = "stacked-threats"
    ZUGZWANG = "zugzwang"
    FORCING = "forcing"
    FOLLOW_UP = "follow-up"
    TRAP = "trap"
    """It wins in 3, by preparing one of the patterns above."""
    LONG_WIN = "long-win"
    """It wins, and best play leads to one of the patterns above."""
    MOST_FOURS = "most-fours"
    """In `points`, it ends with the best margin."""
    STOPS_TRAP = "stops-trap"
    HOLDS_DRAW = "holds-draw"
    HOLDS_OUT = "holds-out"

    SLOWER = "slower"
    """It wins too, but later or by less."""
    ONLY_DRAWS = "only-draws"
    LOSES = "loses"

    ESTIMATE = "estimate"


@dataclass(frozen=True)
class Reason:
    position: Position
    move: Move
    best: list[Move]
    """Every best move. Without a solver's proof, the ones that look best."""
    score: int | None
    """The exact worth of `move` to the side that plays it, where the solver has given it."""
    kind: Kind
    line: list[Move]
    """`move`, then best play to the end of the game. Only `move` if the rest is not known."""
    effects: Effects
    proven: bool = True
    best_score: int | None = None
    asked: bool = False
    """Whether the move was asked about, and not chosen by the coach."""
    win: Win | None = None
    """How one side wins after `move`, where the first line wins. Its lead starts with `move`."""
    lose_at_once: list[Move] = field(default_factory=list)
    """The moves that let the opponent complete a line, where that ends the game."""
    winning_replies: int | None = None
    """In a lost position, how many of the opponent's replies keep its win."""

    @property
    def wins(self) -> bool:
        return self.win.winner is self.position.turn if self.win else (self.score or 0) > 0

    @property
    def cells(self) -> list[Cell]:
        """The cells that the reason is about: the four, the block, or the threats."""
        if self.kind is Kind.FOUR:
            return list(dict.fromkeys(itertools.chain(*self.effects.made)))
        if self.win and self.kind not in (Kind.BLOCK, Kind.HOLDS_OUT, Kind.STOPS_TRAP):
            return list(self.win.proof.threats or self.win.proof.lines[0])
        return [self.position.landing(self.move)]


def explain(position: Position, control: Control, move: Move | None = None) -> Reason:
    """Why the best move is best or, given `move`, what that one leads to.

    It returns once all is proven, and raises Stopped if `control` is cancelled.
    """
    require_unfinished(position)
    if move is not None:
        position.play(move)
    try:
        return _solved(position, control, move)
    except NoProofError:
        return _unsolved(position, control, move)


def quick_reason(position: Position, control: Control, analysis: Analysis | None = None) -> Reason:
    """What to show until `explain` returns. It heeds what a book or `analysis` has proven.

    Only `points` keeps anyone waiting, so elsewhere this is `explain` itself.
    """
    require_unfinished(position)
    if not position.rules.counts_points:
        return explain(position, control)
    if not analysis or analysis.position != position or not analysis.favourites():
        analysis = Analysis(position)
        analysis.glance(control)
    best = analysis.favourites()
    move = min(best, key=analysis.position.moves_centre_first().index)
    value = analysis.values[move]
    reason = estimate(position, move, best)
    return replace(reason, score=value.score) if value.proven else reason


def estimate(position: Position, move: Move, best: list[Move]) -> Reason:
    """Only what the move does."""
    effects = effects_of(position, move)
    return Reason(position, move, best, None, Kind.ESTIMATE, [move], effects, proven=False)


def _solved(position: Position, control: Control, asked: Move | None) -> Reason:
    analyser, is_race = variant_of(position).analyser, not position.rules.counts_points
    play = BestPlay(control)
    score = top = analyser.score(position, control)
    best = list(play.moves(position, top))
    choices = best if asked is None else [asked]
    if asked is not None and asked not in best:
        score = -analyser.score(position.play(asked), control)

    move, win, replies = choices[0], None, None
    if is_race and score > 0:
        win = play.win(position, score, choices)
        move = win.lead[0]
    elif is_race and score < 0:
        if score == top and moves_to_win(position, score) > 1:
            replies, move = _hardest_to_answer(position, choices, play)
        win = play.win(position.play(move), -score)
        win = replace(win, lead=(move, *win.lead))

    line = play.line(position, score, win.lead if win else [move])
    reason = Reason(
        position,
        move,
        sorted(best),
        score,
        Kind.ESTIMATE,
        line,
        effects_of(position, move),
        best_score=top,
        asked=asked is not None,
        win=win,
        lose_at_once=losing_at_once(position) if is_race else [],
        winning_replies=replies,
    )
    return replace(reason, kind=_kind(reason, score))


def _hardest_to_answer(position: Position, moves: list[Move], play: BestPlay) -> tuple[int, Move]:
    """Of some equally lost moves, the one with the fewest winning replies, and how many.

    A threat is passed over if it can be, since its one reply is no trouble to find.
    """
    quiet = [move for move in moves if not position.play(move).completing_moves(position.turn)]
    counts = {move: len(list(play.moves(position.play(move), 1))) for move in (quiet or moves)[:2]}
    move = min(counts, key=counts.__getitem__)
    return counts[move], move


def losing_at_once(position: Position) -> list[Move]:
    return [
        move
        for move in position.legal_moves()
        if not (after := position.play(move)).outcome() and after.completing_moves(after.turn)
    ]


def _kind(reason: Reason, score: int) -> Kind:
    effects = reason.effects
    if reason.move not in reason.best:
        return Kind.SLOWER if score > 0 else Kind.LOSES if score else Kind.ONLY_DRAWS
    if effects.made:
        return Kind.FOUR
    if effects.blocked:
        return Kind.BLOCK
    if reason.position.rules.counts_points:
        return Kind.MOST_FOURS
    if reason.win and reason.wins:
        is_short = moves_to_win(reason.position, score) <= SHORT_WIN
        return pattern_of(reason.win) or (Kind.TRAP if is_short else Kind.LONG_WIN)
    if effects.stops:
        return Kind.STOPS_TRAP
    return Kind.HOLDS_OUT if score else Kind.HOLDS_DRAW


def pattern_of(win: Win) -> Kind | None:
    """The pattern that the first move of the lead makes or starts, if any."""
    if len(win.lead) == 1:
        return Kind(win.proof.pattern)
    return Kind.FORCING if win.forced == len(win.lead) else None


def _unsolved(position: Position, control: Control, asked: Move | None) -> Reason:
    """With no proof, only lines, blocks and forcing runs are certain."""
    control.check()
    sure = quick_win(position)
    best = (
        position.completing_moves(position.turn)
        or position.completing_moves(position.turn.other)
        or ([sure.lead[0]] if sure else [])
    )
    if asked is None:
        best = best or [choose(HARD, position, random.Random(0), control).move]
    move = best[0] if asked is None else asked
    reason = replace(estimate(position, move, best), asked=asked is not None)
    after = position.play(move)
    win = quick_win(position, [move])
    is_guess = asked is None and not reason.effects.blocked
    if not (win or is_guess or after.outcome()) and (loss := quick_win(after)):
        win = replace(loss, lead=(move, *loss.lead))
    if win:
        reason = replace(reason, win=win, line=_played_out(position, win))

    kind: Kind | None = None
    if reason.effects.made:
        kind = Kind.FOUR
    elif reason.effects.blocked and move in best:
        kind = Kind.BLOCK
    elif win and reason.wins:
        is_slower = sure is not None and len(sure.lead) + bool(sure.proof.threats) <= len(win.lead)
        kind = Kind.SLOWER if is_slower else pattern_of(win)
    elif win and asked is not None:
        kind = Kind.LOSES
    if reason.wins and kind is not Kind.SLOWER:
        reason = replace(reason, best=sorted({*best, move}))
    return replace(reason, kind=kind, proven=True) if kind else reason


def _played_out(position: Position, win: Win) -> list[Move]:
    """The lead, then a block of one threat and the line at the other."""
    line = list(win.lead)
    if win.proof.pattern is not Pattern.FOUR:
        line += played(position, line).completing_moves(win.winner)[:2]
    return line
