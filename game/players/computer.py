"""Gets a move from any computer seat."""

import random
import time
from collections.abc import Collection
from dataclasses import dataclass, replace

from game.engine.control import Control
from game.engine.minimax.deepening import Limits, deepen, favourites
from game.engine.minimax.recipe import Recipe, heuristic_named
from game.engine.solver.oracle import shared_oracle
from game.players.decision import Decision
from game.players.levels import LEVELS
from game.players.perfect import perfect_move
from game.players.seats import Custom, Named, Seat, check_seat
from game.rules.drop import DropPosition
from game.rules.position import Move, Position, require_unfinished

PERFECT_SECONDS = 10.0
# With more empty cells than this, the solver reaches the end far sooner than minimax does.
_SOLVE_ABOVE_EMPTIES = 20


def choose(
    seat: Seat,
    position: Position,
    rng: random.Random,
    control: Control,
    avoid: Collection[Move] = (),
) -> Decision:
    """Raises Stopped if `control` is cancelled. `avoid` only settles a search's ties."""
    check_seat(seat, position.mode)
    require_unfinished(position)
    return _Turn(position, rng, control, avoid).timed(seat)


@dataclass(frozen=True)
class _Turn:
    position: Position
    rng: random.Random
    control: Control
    avoid: Collection[Move]

    def timed(self, seat: Seat) -> Decision:
        started, counted = time.perf_counter(), self.control.nodes
        if isinstance(seat, Custom):
            decision = self._custom(seat)
        elif seat is Named.RANDOM:
            decision = Decision(self.rng.choice(self.position.legal_moves()), "chance")
        elif seat is Named.PERFECT:
            decision = self._solved(PERFECT_SECONDS) or self._level(Named.HARD)
        else:
            decision = self._level(Named(str(seat)))
        seconds = time.perf_counter() - started
        nodes = self.control.nodes - counted
        return replace(decision, nodes=nodes, seconds=seconds, position=self.position)

    def _solved(self, seconds: float | None) -> Decision | None:
        if not isinstance(self.position, DropPosition):
            return None
        return perfect_move(self.position, shared_oracle(), self.rng, self.control, seconds)

    def _level(self, name: Named) -> Decision:
        level = LEVELS[self.position.mode, name]
        empties = self.position.empties
        depth = empties if empties <= level.to_the_end else self.rng.choice(level.depths)
        # One move deep, a search cannot see for itself that it must block.
        recipe = Recipe(depth, level.heuristic, alert=depth == 1)
        return self._searched(recipe, Limits(depth, nodes=level.nodes), central_ties=False)

    def _custom(self, seat: Custom) -> Decision:
        heuristic = heuristic_named(seat.heuristic, self.position.mode)
        seconds = seat.seconds
        reaches_the_end = (seat.depth or 0) >= self.position.empties > _SOLVE_ABOVE_EMPTIES
        if seat.pruning and reaches_the_end and isinstance(self.position, DropPosition):
            # Half the time is kept for a search, in case the solver does not get there.
            seconds = seconds and seconds / 2
            if solved := self._solved(seconds):
                sign = (solved.value > 0) - (solved.value < 0)
                return replace(solved, value=solved.value + sign * heuristic.win)
        recipe = Recipe(seat.deepest, heuristic.name, seat.pruning)
        return self._searched(recipe, Limits(seat.deepest, seconds), heuristic.central_ties)

    def _searched(self, recipe: Recipe, limits: Limits, central_ties: bool) -> Decision:
        searcher = recipe.searcher(self.position)
        found = deepen(searcher, self.position, limits, self.control)
        equal = favourites(searcher, self.position, found.moves, central_ties)
        move = self.rng.choice([move for move in equal if move not in self.avoid] or equal)
        recipe = replace(recipe, depth=found.depth)
        return Decision(move, "search", found.value, found.proven, found.depth, recipe)


def seeded(seed: int | None, position: Position) -> random.Random:
    """Chance that depends on the seed and the position alone, and not on earlier questions."""
    return random.Random(None if seed is None else f"{seed} {sorted(position.pieces().items())}")
