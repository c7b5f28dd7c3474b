"""What positions and moves are worth: proven where that is within reach, or else estimated."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..engine.control import Control
from ..engine.five import engine
from ..engine.jit import loading
from ..engine.minimax.searcher import INFINITY, Recipe, Searcher
from ..engine.oracle import Oracle, shared_oracle
from ..engine.scores import evident_score, score_from_plies
from ..rules.drop import DropPosition
from ..rules.errors import NoProofError
from ..rules.five import FivePosition
from ..rules.position import Move, Position

NO_PROOFS = "five in a row is far too large to solve exactly"


def solvable(position: Position) -> DropPosition:
    """The position as the solver and the board files take it."""
    if not isinstance(position, DropPosition):
        raise NoProofError(NO_PROOFS)
    return position


class Value(NamedTuple):
    """What a move or a position is worth to the side that moves."""

    score: int
    """A score if proven, or else the analyser's estimate."""
    proven: bool
    line: tuple[Move, ...] = ()
    """The main line, where the analyser gives one."""

    @property
    def chance(self) -> int:
        """In percent, where estimates are chances. Only a proof gives 0 or 100."""
        return 50 + 50 * ((self.score > 0) - (self.score < 0)) if self.proven else self.score

    @property
    def rank(self) -> tuple[int, int]:
        """Where estimates are chances, a better value has a higher rank."""
        return self.chance, self.score

    def before(self, move: Move) -> "Value":
        """The value of `move`, if this is the value of the position after it."""
        score = -self.score if self.proven else 100 - self.score
        return Value(score, self.proven, (move, *self.line))


class Findings(NamedTuple):
    worth: Value | None
    """The position's own value, if it is known."""
    values: dict[Move, Value]


class Analyser:
    """Estimates by a short search, and knows only the scores that the board shows at once.

    Scores are exact, and for the side to move: see engine/scores.py.
    """

    def __init__(
        self, searcher: Callable[[Recipe, Position], Searcher[Any]], recipe: Recipe
    ) -> None:
        self._searcher, self._recipe = searcher, recipe

    def estimates(self, position: Position, control: Control) -> dict[Move, int]:
        """The heuristic's value of each move that is worth a look. These only rank the moves."""
        searcher, depth = self._searcher(self._recipe, position), self._recipe.depth
        loading.load(searcher.kernel, control)
        return {
            move: searcher.value(position.play(move), depth - 1, -INFINITY, INFINITY, control)
            for move in searcher.moves(position)
        }

    def deepen(self, position: Position, control: Control) -> Iterator[Findings]:
        """Better and better findings. The first come at once."""
        score = self.known_score(position, control)
        worth = None if score is None else Value(score, proven=True)
        if self.lists_every_move(position):
            estimates = dict.fromkeys(position.legal_moves(), 0)
        else:
            estimates = self.estimates(position, control)
        known = {move: self.known_score(position.play(move), control) for move in estimates}
        values = {
            move: Value(estimates[move], False) if score is None else Value(-score, True)
            for move, score in known.items()
        }
        yield Findings(worth, values)
        for move in sorted(estimates, key=estimates.__getitem__, reverse=True):
            if not values[move].proven:
                with contextlib.suppress(NoProofError):
                    values = values | {move: Value(-self.score(position.play(move), control), True)}
                    yield Findings(worth, values)

    def known_score(self, position: Position, control: Control) -> int | None:
        """The score, if it takes no search."""
        return evident_score(position)

    def lists_every_move(self, position: Position) -> bool:
        """Whether a book has the score of each move."""
        return False

    def score(self, position: Position, control: Control, ceiling: int | None = None) -> int:
        """Raises NoProofError if it is out of reach. `ceiling` is a known upper bound."""
        raise NoProofError(NO_PROOFS)

    def keeps(self, position: Position, move: Move, score: int, control: Control) -> bool:
        """Whether `move` is worth at least `score`."""
        return -self.score(position.play(move), control) >= score


class SolverAnalyser(Analyser):
    """Proves everything, from the books and with the solver."""

    seconds: float | None = None
    """How long one question may take, before its proof counts as out of reach."""

    @property
    def oracle(self) -> Oracle:
        return shared_oracle()

    def known_score(self, position: Position, control: Control) -> int | None:
        return self.oracle.known_score(solvable(position), control)

    def lists_every_move(self, position: Position) -> bool:
        return self.oracle.lists_every_move(solvable(position))

    def score(self, position: Position, control: Control, ceiling: int | None = None) -> int:
        with self._within_reach(position, control):
            return self.oracle.score(solvable(position), control, ceiling)

    def keeps(self, position: Position, move: Move, score: int, control: Control) -> bool:
        with self._within_reach(position, control):
            return self.oracle.keeps(solvable(position), move, score, control)

    @contextlib.contextmanager
    def _within_reach(self, position: Position, control: Control) -> Iterator[None]:
        if self.seconds:
            self.oracle.solver(control, position.rules)  # Loading it must not count.
        with control.budget(self.seconds):
            yield
            return
        raise NoProofError("this position is too hard to prove")


class TimedAnalyser(SolverAnalyser):
    """For a game that is too large to prove from the start."""

    seconds = 1.0


class ChanceAnalyser(Analyser):
    """For five in a row. An estimate is a chance in percent, and a proven score is a bound.

    The winner has five by the move that the score gives, and perhaps sooner.
    """

    rounds: tuple[int, ...] = (20_000, 100_000, 400_000, 1_500_000, 6_000_000)
    """The nodes for each look that `deepen` takes."""
    moves_shown = 5
    _LOPSIDED = 35
    """A move whose chance is this far from even is worth an attempt at a proof."""
    _WORRYING = 35
    """If no move has a better chance, it tries to prove that all of them lose."""

    def deepen(self, position: Position, control: Control) -> Iterator[Findings]:
        for nodes in self.rounds:
            worth, values = self.weigh(position, control, nodes, self.moves_shown, past_a_win=True)
            yield Findings(worth, values)
            if worth.proven and nodes > self.rounds[0]:
                return

    def win(
        self,
        position: Position,
        control: Control,
        nodes: int | None,
        seconds: float | None = None,
    ) -> Value | None:
        """A proof that the side to move wins. None if none is found."""
        proof = engine.prove_win(with_stones(position), control, nodes=nodes, seconds=seconds)
        return proof and Value(score_from_plies(position, proof.plies), True, proof.line)

    def loss(
        self,
        position: Position,
        control: Control,
        nodes: int | None,
        seconds: float | None = None,
    ) -> Value | None:
        """A proof that the side to move loses, whatever it plays. None if none is found."""
        if outcome := position.outcome():
            return None if outcome.winner is None else Value(evident_score(position) or 0, True)
        proof = engine.prove_loss(with_stones(position), control, nodes=nodes, seconds=seconds)
        return proof and Value(score_from_plies(position, -proof.plies), True, proof.line)

    def weigh(
        self,
        position: Position,
        control: Control,
        nodes: int,
        count: int = 3,
        seconds: float | None = None,
        *,
        past_a_win: bool = False,
    ) -> tuple[Value, dict[Move, Value]]:
        """The position's value, and that of about `count` of its best moves.

        Each search gets `nodes`, but the proofs for the position get `seconds` if that is given.
        A proven win is the only move that it gives, unless `past_a_win`.
        """
        if position.outcome():
            return Value(evident_score(position) or 0, proven=True), {}
        limits = None if seconds else nodes, seconds
        proof = self.win(position, control, *limits)
        if proof and not past_a_win:
            return proof, {proof.line[0]: proof}
        nodes = min(nodes, self.rounds[0]) if proof else nodes
        # On an empty board, the engine's first choice is the middle.
        count = count if position.pieces() else 1
        values = {
            each.move: self._checked(position, each, control, nodes // count)
            for each in engine.best(with_stones(position), control, nodes=nodes, count=count)
        }
        if not proof and all(each.chance < self._WORRYING for each in values.values()):
            proof = self.loss(position, control, *limits)
        if proof and proof.score < 0:
            # The search knows better than the proof which defence is hardest to beat.
            defence = next(iter(values))
            if reply := self.win(position.play(defence), control, *limits):
                proof = proof._replace(line=(defence, *reply.line))
            values = {move: each for move, each in values.items() if each.rank <= proof.rank}
        if proof:
            values = {proof.line[0]: proof} | values | {proof.line[0]: proof}
        return worth_of(values, is_lost=bool(proof)), values

    def _checked(
        self, position: Position, candidate: engine.Candidate, control: Control, nodes: int
    ) -> Value:
        after, chance = position.play(candidate.move), round(100 * candidate.chance)
        proof = None
        if after.outcome():
            proof = Value(evident_score(after) or 0, proven=True)
        elif abs(chance - 50) >= self._LOPSIDED:
            proof = (self.loss if chance > 50 else self.win)(after, control, nodes)
        estimate = Value(min(max(chance, 1), 99), False, candidate.line)
        return proof.before(candidate.move) if proof else estimate


def worth_of(values: dict[Move, Value], *, is_lost: bool) -> Value:
    """The best of a few moves. That those lose is no proof that all do, unless `is_lost`."""
    top = max(values.values(), key=lambda each: each.rank)
    return top if top.chance or is_lost else Value(1, False, top.line)


def with_stones(position: Position) -> FivePosition:
    assert isinstance(position, FivePosition)
    return position
