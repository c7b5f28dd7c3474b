"""The top level: a best move, and among those the one that is hardest to answer.

Where no proof comes in time, it plays its strongest search.
"""

import contextlib
from dataclasses import dataclass

from ..engine.control import Control
from ..engine.jit import loading
from ..engine.minimax.deepening import Limits
from ..engine.minimax.searcher import Recipe
from ..engine.oracle import Oracle, shared_oracle
from ..engine.solver import twelve_disc_book
from ..rules.drop import DropPosition
from ..rules.errors import NoProofError, UnsupportedError
from ..rules.position import Move
from ..rules.rules import Rules
from ..variants.analyser import NO_PROOFS, solvable
from ..variants.variant import Variant
from .levels import HARD, searched_move
from .player import Decision, Turn

PERFECT_SECONDS = 10.0
# On the other boards, a move takes under 3 s in all.
_SECONDS_TO_PROVE, _SECONDS_TO_SEARCH, _DEEPEST = 1.3, 1.2, 40
# The work spent on finding the other best moves once one is known, and on choosing among them.
_NODES_FOR_EQUALS_IN_POINTS = 10_000_000
_SPARE_NODES, _SPARE_NODES_FOR_POINTS = 100_000, 600_000


@dataclass(frozen=True)
class Perfect:
    def __str__(self) -> str:
        return "perfect"

    def check(self, variant: Variant) -> None:
        if not variant.has_solver:
            raise UnsupportedError(
                "there is no perfect level: {why}; try hard", why=UnsupportedError(NO_PROOFS)
            )

    def search_depth(self, variant: Variant) -> int:
        """Its tree is just the column scores."""
        return 1

    def decide(self, turn: Turn) -> Decision:
        if turn.variant.is_standard:
            return perfect_move(turn, PERFECT_SECONDS) or HARD.decide(turn)
        recipe = Recipe(_DEEPEST, turn.variant.levels[HARD.name].heuristic)
        return perfect_move(turn, _SECONDS_TO_PROVE) or searched_move(
            turn, recipe, Limits(_DEEPEST, _SECONDS_TO_SEARCH), central_ties=False
        )


PERFECT = Perfect()


def perfect_move(turn: Turn, seconds: float | None) -> Decision | None:
    """None if no move is proven best within `seconds`."""
    position, oracle, control = solvable(turn.position), shared_oracle(), turn.control
    rules, is_points = position.rules, position.rules == Rules.POINTS
    known = oracle.known_score(position, control)
    lists_moves = oracle.lists_every_move(position)
    if rules == Rules.CLASSIC:
        from_book = known is not None and position.disc_count <= twelve_disc_book.DISCS
    else:
        from_book = lists_moves if is_points else oracle.book_score(position) is not None
    if from_book and turn.variant.is_standard and loading.is_loaded("solver"):
        oracle.solver(control).claim_some_memory()
    best: list[Move] = []
    untried = position.moves_centre_first()
    if not lists_moves:
        # Compiling must not count against the time.
        oracle.solver(control, rules)
    with contextlib.suppress(NoProofError), control.budget(seconds):
        score = oracle.score(position, control)
        # The proof has left its own move in the table, where it costs nothing to find.
        untried.sort(key=lambda move: not oracle.is_known_to_keep(position, move, score))
        while not best:
            if oracle.keeps(position, move := untried.pop(0), score, control):
                best.append(move)
    if not best:
        return None

    with (
        contextlib.suppress(NoProofError),
        control.budget(nodes=_NODES_FOR_EQUALS_IN_POINTS if is_points else _SPARE_NODES),
    ):
        for move in untried:
            if oracle.keeps(position, move, score, control):
                best.append(move)
    traps: dict[Move, int] = {}
    with (
        contextlib.suppress(NoProofError),
        control.budget(nodes=_SPARE_NODES_FOR_POINTS if is_points else _SPARE_NODES),
    ):
        for move in best if len(best) > 1 else ():
            traps[move] = _ways_to_go_wrong(position.play(move), -score, oracle, control)
    if len(traps) > 1:
        best = [move for move, count in traps.items() if count == max(traps.values())]
    if not rules.counts_points:
        # Even when lost anyway, block.
        blocks = position.completing_moves(position.turn.other)
        best = [move for move in blocks if move in (*traps, *best)] or best
    return Decision(
        turn.rng.choice(sorted(best)),
        "book" if from_book else "solver",
        score,
        True,
        position.moves_left,
    )


def _ways_to_go_wrong(position: DropPosition, score: int, oracle: Oracle, control: Control) -> int:
    return sum(not oracle.keeps(position, move, score, control) for move in position.legal_moves())
