"""Gets a move from any computer seat."""

import random
import time
from dataclasses import replace

from game.engine.control import Control
from game.engine.oracle import shared_oracle
from game.engine.recipe import Recipe, heuristic_named
from game.engine.search import Limits, deepen, favourites
from game.play.decision import Decision
from game.play.levels import LEVELS
from game.play.perfect import perfect_move
from game.play.seats import Custom, Named, Seat, check_seat
from game.rules.drop import DropPosition
from game.rules.position import Position, require_unfinished

PERFECT_SECONDS = 10.0
# With more empty cells than this, the solver reaches the end far sooner than minimax does.
_SOLVE_ABOVE_EMPTIES = 20


def choose(seat: Seat, position: Position, rng: random.Random, control: Control) -> Decision:
    """Raises Stopped if `control` is cancelled."""
    check_seat(seat, position.mode)
    require_unfinished(position)
    started, counted = time.perf_counter(), control.nodes
    if isinstance(seat, Custom):
        decision = _custom_move(seat, position, rng, control)
    elif seat is Named.RANDOM:
        decision = Decision(rng.choice(position.legal_moves()), "chance")
    elif seat is Named.PERFECT and isinstance(position, DropPosition):
        proven = perfect_move(position, shared_oracle(), rng, control, PERFECT_SECONDS)
        decision = proven or _level_move(Named.HARD, position, rng, control)
    else:
        decision = _level_move(Named(str(seat)), position, rng, control)
    return replace(decision, nodes=control.nodes - counted, seconds=time.perf_counter() - started)


def _level_move(level: Named, position: Position, rng: random.Random, control: Control) -> Decision:
    heuristic, limits = LEVELS[position.mode, level]
    return _searched_move(Recipe(limits.depth, heuristic), limits, position, rng, control, False)


def _custom_move(
    seat: Custom, position: Position, rng: random.Random, control: Control
) -> Decision:
    heuristic = heuristic_named(seat.heuristic, position.mode)
    seconds = seat.seconds
    reaches_the_end = seat.deepest >= position.empties > _SOLVE_ABOVE_EMPTIES
    if seat.pruning and reaches_the_end and seat.depth and isinstance(position, DropPosition):
        seconds = seconds and seconds / 2
        if solved := perfect_move(position, shared_oracle(), rng, control, seconds):
            sign = (solved.value > 0) - (solved.value < 0)
            return replace(solved, value=solved.value + sign * heuristic.win)
    recipe = Recipe(seat.deepest, heuristic.name, seat.pruning)
    limits = Limits(seat.deepest, seconds)
    return _searched_move(recipe, limits, position, rng, control, heuristic.central_ties)


def _searched_move(
    recipe: Recipe,
    limits: Limits,
    position: Position,
    rng: random.Random,
    control: Control,
    central_ties: bool,
) -> Decision:
    searcher = recipe.searcher(position)
    found = deepen(searcher, position, limits, control)
    move = rng.choice(favourites(searcher, position, found.moves, central_ties))
    recipe = replace(recipe, depth=found.depth)
    return Decision(move, "search", found.value, found.proven, found.depth, recipe)


def seeded(seed: int | None, position: Position) -> random.Random:
    """Chance that depends on the seed and the position alone, and not on earlier questions."""
    return random.Random(None if seed is None else f"{seed} {sorted(position.pieces().items())}")
