"""Why a move is best, or why it is not. Every claim is proven, unless the reason says otherwise."""

import contextlib
import itertools
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from ..engine.control import Control
from ..engine.scores import moves_to_win
from ..players.levels import HARD
from ..players.player import choose
from ..rules.bits import Cell
from ..rules.errors import NoProofError
from ..rules.position import Move, Outcome, Position, require_unfinished, urgent_moves
from ..variants.analyser import ChanceAnalyser, SolverAnalyser, Value
from ..variants.modes import variant_of
from .analysis import Analysis
from .best_play import SHORT_WIN, BestPlay
from .diagram import played
from .effects import Effects, effects_of
from .shapes import is_by_fours
from .tasks import loses_at_once
from .threats import Pattern, Proof, Win, defences, passed, quick_win

# On a board that is not solved: for the scores, and then for those and the line of play together.
_SECONDS_FOR_SCORES, _SECONDS_IN_ALL = 1.5, 2.5
_NODES_FOR_A_REFUTATION = 200_000
# Where estimates are chances.
_SECONDS_TO_PROVE, _NODES_TO_WEIGH, _NODES_AT_A_GLANCE = 2.0, 500_000, 30_000


class Kind(StrEnum):
    """The first that is true of a best move, and then what can be wrong with another."""

    FOUR = "four"
    BLOCK = "block"
    DOUBLE_THREAT = "double-threat"
    STACKED_THREATS = "stacked-threats"
    ZUGZWANG = "zugzwang"
    NO_DEFENCE = "no-defence"
    FORCING = "forcing"
    THREATS = "threats"
    """In five in a row, it wins by threats that are not all fours."""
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
    winning_replies: tuple[Move, ...] = ()
    """In a lost position, the opponent's replies that keep its win."""
    hold: Win | None = None
    """In a draw, why the mover cannot lose or, if `move` gave up a win, why it cannot win."""
    otherwise: Win | None = None
    """How the game is won after another move: a win that `move` misses, or a loss it avoids."""
    chance: int | None = None
    """Where estimates are chances, that of `move`, in percent."""
    danger: Win | None = None
    """In five in a row, how the opponent would win if it were to move."""

    @property
    def wins(self) -> bool:
        return self.win.winner is self.position.turn if self.win else (self.score or 0) > 0

    @property
    def loses(self) -> bool:
        return not self.wins if self.win else (self.score or 0) < 0

    @property
    def cells(self) -> list[Cell]:
        """The cells that the reason is about: the line, the block, or the threats."""
        if self.kind is Kind.FOUR:
            return list(dict.fromkeys(itertools.chain(*self.effects.made)))
        is_defence = self.kind in (Kind.BLOCK, Kind.HOLDS_OUT, Kind.STOPS_TRAP)
        if self.kind is Kind.DOUBLE_THREAT and self.chance:
            return list(self.effects.urgent)
        if self.win and self.win.proof.lines and not is_defence:
            return list(self.win.proof.threats or self.win.proof.lines[0])
        return [self.position.landing(self.move)]


def explain(position: Position, control: Control, move: Move | None = None) -> Reason:
    """Why the best move is best or, given `move`, what that one leads to.

    On a solved board it returns once all is proven, and elsewhere within about 3 s, with what is
    known by then. It raises Stopped if `control` is cancelled.
    """
    require_unfinished(position)
    if move is not None:
        position.play(move)
    variant = variant_of(position)
    if isinstance(variant.analyser, ChanceAnalyser):
        return _weighed(variant.analyser, position, control, move)
    if not variant.is_solved and isinstance(variant.analyser, SolverAnalyser):
        variant.analyser.oracle.solver(control, position.rules)  # Loading it must not count.
    start = time.monotonic()

    def within(seconds: float, work: Callable[[], Reason | None]) -> Reason | None:
        left = None if variant.is_solved else start + seconds - time.monotonic()
        with contextlib.suppress(NoProofError), control.budget(left):
            return work()
        return None

    play = BestPlay(control)
    known = within(_SECONDS_FOR_SCORES, lambda: _scored(position, play, control))
    scored = known
    if known and move is not None:
        scored = within(_SECONDS_FOR_SCORES, lambda: _asked(known, move, control))
    if scored:
        lined = within(_SECONDS_IN_ALL, lambda: _with_line(scored, play))
        return within(_SECONDS_IN_ALL, lambda: lined and _compared(lined, play)) or lined or scored
    reason = _unsolved(
        position, control, move, lambda: [choose(HARD, position, random.Random(0), control).move]
    )
    if known and not reason.proven:
        return replace(reason, best=known.best, best_score=known.best_score)
    return reason


def quick_reason(position: Position, control: Control, analysis: Analysis | None = None) -> Reason:
    """What to show until `explain` returns. It heeds what a book or `analysis` has proven.

    A solved race to a line keeps nobody waiting, so there this is `explain` itself.
    """
    require_unfinished(position)
    if variant_of(position).is_solved and not position.rules.counts_points:
        return explain(position, control)
    if isinstance(analyser := variant_of(position).analyser, ChanceAnalyser):
        return reason_from(position, analyser.weigh(position, control, _NODES_AT_A_GLANCE)[0])
    if not analysis or analysis.position != position or not analysis.favourites():
        analysis = Analysis(position)
        analysis.glance(control)
    reason = _unsolved(position, control, None, analysis.favourites)
    value = analysis.values.get(reason.move)
    return (
        replace(reason, score=value.score) if value and value.proven and not reason.win else reason
    )


def estimate(position: Position, move: Move, best: list[Move]) -> Reason:
    """Only what the move does."""
    effects = effects_of(position, move)
    return Reason(position, move, best, None, Kind.ESTIMATE, [move], effects, proven=False)


def _weighed(
    analyser: ChanceAnalyser, position: Position, control: Control, move: Move | None
) -> Reason:
    seconds = _SECONDS_TO_PROVE if move is None else None
    worth, values = analyser.weigh(position, control, _NODES_TO_WEIGH, seconds=seconds)
    asked = None if move is None else values.get(move)
    if move is not None and not (asked and asked.proven):
        after = position.play(move)
        reply, _ = analyser.weigh(after, control, _NODES_TO_WEIGH, seconds=_SECONDS_TO_PROVE / 2)
        asked = asked if asked and not reply.proven else reply.before(move)
    reason = reason_from(position, worth, asked)
    if reason.win or reason.effects.blocked:
        return reason
    danger = analyser.win(passed(position), control, _NODES_AT_A_GLANCE)
    return replace(reason, danger=danger and _win_along(passed(position), danger))


def reason_from(position: Position, worth: Value, asked: Value | None = None) -> Reason:
    """With no search, from the position's value and that of a move that was asked about."""
    value = asked or worth
    move, win = value.line[0], _win_along(position, value)
    is_as_good = value.rank >= worth.rank and bool(value.chance or worth.proven)
    reason = replace(
        estimate(position, move, sorted({worth.line[0], *[move] * is_as_good})),
        line=list(value.line),
        score=0 if value.proven and not value.score else None,
        asked=asked is not None,
        win=win,
        chance=value.chance,
    )
    fives, kind = position.completing_moves(position.turn), None
    if reason.effects.made:
        kind, reason = Kind.FOUR, replace(reason, best=fives)
    elif win and reason.wins:
        by_fours = Kind.FORCING if len(win.lead) > 3 else Kind.DOUBLE_THREAT
        kind = Kind.SLOWER if fives else by_fours if win.forced else Kind.THREATS
    elif reason.effects.blocked and worth.chance < 100:
        kind = Kind.BLOCK
    elif win:
        kind = Kind.HOLDS_OUT if worth.proven and move in reason.best else Kind.LOSES
    if worth.chance == 100 and not reason.wins:
        reason = replace(reason, otherwise=_win_along(position, worth))
    return replace(reason, kind=kind, proven=True) if kind else reason


def _win_along(position: Position, value: Value) -> Win | None:
    """For either side. Its lead is the whole line, up to five."""
    if not (value.proven and value.score):
        return None
    winner = position.turn if value.score > 0 else position.turn.other
    proof = Proof(Pattern.FOUR, tuple(played(position, value.line).lines(winner)))
    forced = len(value.line) * is_by_fours(position, value.line, winner)
    return Win(winner, value.line, proof, forced, moves_to_win(position, value.score))


def _scored(position: Position, play: BestPlay, control: Control) -> Reason:
    """A best move and the exact score, with no line of play."""
    top = variant_of(position).analyser.score(position, control)
    reason = replace(
        estimate(position, play.move(position, top), sorted(play.moves(position, top))),
        score=top,
        proven=True,
        best_score=top,
        lose_at_once=[each for each in position.legal_moves() if loses_at_once(position, each)],
    )
    return replace(reason, kind=_kind(reason, top))


def _asked(known: Reason, move: Move, control: Control) -> Reason:
    """The same for `move`."""
    position, score = known.position, known.score or 0
    if move not in known.best:
        score = -variant_of(position).analyser.score(position.play(move), control)
    effects = effects_of(position, move)
    reason = replace(known, move=move, line=[move], effects=effects, score=score, asked=True)
    return replace(reason, kind=_kind(reason, score))


def _with_line(reason: Reason, play: BestPlay) -> Reason:
    """Of several best moves, it takes the one whose win is plainest or whose defence is hardest."""
    position, move, score = reason.position, reason.move, reason.score or 0
    choices = [move] if reason.asked else list(play.moves(position, score))
    win, hold, is_race = None, None, not position.rules.counts_points
    replies: tuple[Move, ...] = ()
    if is_race and score > 0:
        win = play.win(position, score, choices)
        move = win.lead[0]
    elif is_race and score < 0:
        if score == reason.best_score and moves_to_win(position, score) > 1:
            replies, move = _hardest_to_answer(position, choices, play)
        win = _loss(position, move, lambda after: play.win(after, -score))
    elif position.rules.mode == "classic" and move in reason.best:
        hold = play.hold(position, choices)
        move = hold.lead[0] if hold else move
    elif position.rules.mode == "classic" and (held := play.hold(position.play(move))):
        hold = replace(held, lead=(move, *held.lead))
    line = play.line(position, score, shown.lead if (shown := win or hold) else [move])
    effects = reason.effects if move == reason.move else effects_of(position, move)
    reason = replace(
        reason, move=move, line=line, effects=effects, win=win, hold=hold, winning_replies=replies
    )
    return replace(reason, kind=_kind(reason, score))


def _compared(reason: Reason, play: BestPlay) -> Reason:
    """With the win that the move misses or, for a draw, the loss after the likeliest slip."""
    position, top = reason.position, reason.best_score or 0
    if position.rules.counts_points or reason.wins:
        return reason
    if top > 0:
        return replace(reason, otherwise=play.win(position, top))
    slips = [move for move in position.moves_centre_first() if move not in reason.best]
    if reason.score or not slips:
        return reason
    slip = min(slips, key=lambda move: move in reason.lose_at_once)
    return replace(reason, otherwise=_loss(position, slip, play.quickest_win))


def _loss(position: Position, move: Move, win_in: Callable[[Position], Win | None]) -> Win | None:
    """How the other side wins after `move`."""
    after = position.play(move)
    if outcome := after.outcome():
        proof = Proof(Pattern.FOUR, tuple(after.lines(after.turn)))
        return Win(after.turn, (move,), proof) if outcome.winner is after.turn else None
    win = win_in(after)
    return win and replace(win, lead=(move, *win.lead))


def _hardest_to_answer(
    position: Position, moves: list[Move], play: BestPlay
) -> tuple[tuple[Move, ...], Move]:
    """Of some equally lost moves, the one with the fewest winning replies, and those replies.

    A threat is passed over if it can be, since its one reply is no trouble to find.
    """
    quiet = [move for move in moves if not position.play(move).completing_moves(position.turn)]
    replies = {move: tuple(play.moves(position.play(move), 1)) for move in (quiet or moves)[:2]}
    move = min(replies, key=lambda move: len(replies[move]))
    return replies[move], move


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
    if score > 0:
        is_short = moves_to_win(reason.position, score) <= SHORT_WIN
        return (reason.win and pattern_of(reason.win)) or (Kind.TRAP if is_short else Kind.LONG_WIN)
    if effects.stops:
        return Kind.STOPS_TRAP
    return Kind.HOLDS_OUT if score else Kind.HOLDS_DRAW


def pattern_of(win: Win) -> Kind | None:
    """The pattern that the first move of the lead makes or starts, if any."""
    if len(win.lead) == 1:
        return Kind(win.proof.pattern)
    return Kind.FORCING if win.forced == len(win.lead) else None


def _unsolved(
    position: Position, control: Control, asked: Move | None, guess: Callable[[], list[Move]]
) -> Reason:
    """With no score, only lines, lone defences and short wins are certain, and only in a race."""
    control.check()
    is_race = not position.rules.counts_points
    sure = quick_win(position) if is_race else None
    best = position.completing_moves(position.turn) or [*sure.lead[:1]] if sure else []
    if is_race and not best and position.completing_moves(position.turn.other):
        saves = list(defences(position))
        best = (saves or urgent_moves(position)) if len(saves) < 2 else []
    is_guess = asked is None and not best
    best = guess() if is_guess else best
    move = min(best, key=position.moves_centre_first().index) if asked is None else asked
    reason = replace(estimate(position, move, best), asked=asked is not None)
    if not is_race:
        return reason
    if position.play(move).outcome() == Outcome(None):
        return replace(reason, score=0)
    win = quick_win(position, [move])
    if not (win or is_guess):
        win = _loss(position, move, lambda after: quick_win(after) or _short_win(after, control))
    if win:
        reason = replace(reason, win=win, line=_played_out(position, win))
    if not reason.wins:
        reason = replace(reason, otherwise=sure)

    kind: Kind | None = None
    if reason.effects.made:
        kind = Kind.FOUR
    elif reason.effects.blocked and move in best and not is_guess:
        kind = Kind.BLOCK
    elif win and reason.wins:
        is_slower = sure is not None and len(_played_out(position, sure)) < len(reason.line)
        kind = Kind.SLOWER if is_slower else pattern_of(win)
    elif win and asked is not None:
        kind = Kind.LOSES
    if reason.wins and kind is not Kind.SLOWER:
        reason = replace(reason, best=sorted({*best, move}))
    return replace(reason, kind=kind, proven=True) if kind else reason


def _short_win(position: Position, control: Control) -> Win | None:
    """A win for the side to move that the solver sees at a glance."""
    with contextlib.suppress(NoProofError), control.budget(nodes=_NODES_FOR_A_REFUTATION):
        score = variant_of(position).analyser.score(position, control)
        if score > 0 and moves_to_win(position, score) <= SHORT_WIN:
            return BestPlay(control).win(position, score)
    return None


def _played_out(position: Position, win: Win) -> list[Move]:
    """The lead, then a block of one threat and the line at another."""
    line = list(win.lead)
    while not (end := played(position, line)).outcome():
        line.append((urgent_moves(end) or end.legal_moves())[0])
    return line
