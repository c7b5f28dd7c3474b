"""Finds puzzles in games between the levels."""

import random
from collections import Counter
from collections.abc import Iterator

from game.coach.puzzles import Puzzle
from game.engine.control import Control
from game.engine.minimax.deepening import Limits, deepen
from game.engine.minimax.recipe import Recipe
from game.engine.scores import moves_to_win
from game.engine.solver.book import book_key
from game.engine.solver.oracle import shared_oracle
from game.lab.arena import play_game
from game.players.levels import EASY, MEDIUM
from game.rules.drop import DropPosition
from game.rules.position import Move, Side
from game.session.match import Match
from game.variants.modes import CLASSIC, POINTS, searcher_for, solvable
from game.variants.variant import Variant

_FEWEST_CHOICES = {CLASSIC: 4, POINTS: 3}
# How many puzzles there are of each length: the moves to win, or the solver's turns left.
_QUOTAS = {
    CLASSIC: {1: 4, 2: 20, 3: 26, 4: 26, 5: 20, 6: 14, 7: 10},
    POINTS: {3: 15, 4: 20, 5: 25, 6: 25, 7: 20, 8: 15},
}


def make_puzzles(variant: Variant, seed: int, control: Control) -> list[Puzzle]:
    """Shorter ones first; within a length, those that a shallower search solves."""
    rng, wanted = random.Random(seed), Counter(_QUOTAS[variant])
    found: dict[int, tuple[int, int, Puzzle]] = {}
    while wanted.total():
        match = Match(solvable(variant.start()), (MEDIUM, EASY), rng.choices(range(7), k=4))
        if rng.random() < 0.5:
            match.seats = (rng.choice([EASY, MEDIUM]), MEDIUM)
        play_game(match, rng, control)
        candidates = list(_candidates(match, control))
        rng.shuffle(candidates)
        for length, answer, puzzle in candidates:
            if wanted[length] and book_key(puzzle.position) not in found:
                wanted[length] -= 1
                depth = _depth_to_find(puzzle.position, answer, control)
                found[book_key(puzzle.position)] = (length, depth, puzzle)
                # Two from one game would give each other away.
                break
    return [puzzle for _, _, puzzle in sorted(found.values())]


def _candidates(match: Match, control: Control) -> Iterator[tuple[int, Move, Puzzle]]:
    for ply, position in enumerate(map(solvable, match.positions[:-1])):
        is_classic = not match.variant.counts_points
        if ply < (14 if is_classic else 26) or (
            len(position.legal_moves()) < _FEWEST_CHOICES[match.variant]
        ):
            continue
        scores = shared_oracle().column_scores(position, control)
        winning = [move for move, score in scores.items() if score > 0]
        if len(winning) != 1:
            continue
        (answer,) = winning
        score = scores[answer]
        length = moves_to_win(position, score) if is_classic else (position.empties + 1) // 2
        is_obvious = any(answer in position.columns_completing(side) for side in Side)
        if length == 1 or not is_obvious:
            yield length, answer, Puzzle(match.variant, match.notation[:ply], score)


def _depth_to_find(position: DropPosition, answer: Move, control: Control) -> int:
    """The depth from which the default search always picks the answer."""
    for depth in range(min(position.empties, 14), 0, -1):
        if deepen(
            searcher_for(Recipe(depth), position), position, Limits(depth), control
        ).moves != [answer]:
            return depth + 1
    return 1
