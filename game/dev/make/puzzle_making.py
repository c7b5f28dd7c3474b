"""Checks the puzzles that there are, and finds more in games between the low rungs."""

import random
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

from ...coach.puzzles import (
    EASY,
    HARD,
    MIDDLING,
    STONE_THEMES,
    Goal,
    Puzzle,
    Theme,
    effort,
    labelled,
)
from ...coach.tasks import (
    SHORT_WIN,
    loses_at_once,
    moves_keeping,
    score_to_survive,
    score_to_win_in,
)
from ...engine.control import Control
from ...engine.oracle import shared_oracle
from ...engine.solver.book import book_key
from ...lab.arena import play_game
from ...players.ladder import Rung
from ...rules.bits import COLUMNS
from ...rules.drop import DropPosition
from ...rules.errors import FileError
from ...session.match import Match
from ...variants.analyser import solvable
from ...variants.modes import CLASSIC, FIVE, POINTS, variant_named
from ...variants.variant import Variant
from . import five_puzzles

QUOTAS = {
    Theme.FOUR: {EASY: 120},
    Theme.BLOCK: {EASY: 120},
    Theme.DOUBLE: {EASY: 80, MIDDLING: 40},
    Theme.STACKED: {EASY: 40, MIDDLING: 60},
    Theme.UNDER: {EASY: 40, MIDDLING: 30, HARD: 7},
    Theme.FORCING: {MIDDLING: 90, HARD: 40},
    Theme.SAVE: {EASY: 30, MIDDLING: 60, HARD: 30},
    Theme.ZUGZWANG: {EASY: 15, MIDDLING: 55, HARD: 20},
    Theme.QUIET: {MIDDLING: 50, HARD: 50},
    Theme.POINTS: {EASY: 45, MIDDLING: 45, HARD: 60},
    Theme.FOUR_THREE: {EASY: 40},
    Theme.FOURS: {EASY: 25, MIDDLING: 30, HARD: 15},
    Theme.THREATS: {EASY: 15, MIDDLING: 35, HARD: 25},
    Theme.RENJU: {EASY: 15, MIDDLING: 15, HARD: 10},
}
"""How many there are of each difficulty."""
_FEWEST_CHOICES = 3
# Every wrong move in a save must lose this soon, and a win come this soon, to be within sight.
_LONGEST_LOSS, _LONGEST_WIN = 6, 7
_MOST_DISCS_FOR_ONE_MOVE = 18
# A puzzle that is slow to prove would be slow to play and to test.
_NODES_FOR_A_PUZZLE = 60_000


def make_puzzles(kept: Iterable[Puzzle], seed: int, control: Control) -> list[Puzzle]:
    """All of `kept`, since people's progress refers to them, and enough more to fill the quotas."""
    found = {_identity(each): rechecked(each, control) for each in kept}
    wanted = Counter(
        {(theme, level): n for theme, quota in QUOTAS.items() for level, n in quota.items()}
    ) - Counter((each.theme, each.difficulty) for each in found.values())
    rng = random.Random(seed)
    shared_oracle().solver(control)
    while themes := {theme for theme, _ in +wanted}:
        if themes.issubset(STONE_THEMES):
            variant = variant_named("five renju") if themes == {Theme.RENJU} else FIVE
            candidates = five_puzzles.from_a_game(variant, rng, control)
        else:
            variant = POINTS if Theme.POINTS in themes else CLASSIC
            candidates = _puzzles_in(_game(variant, themes, rng, control), themes, control)
        new = [
            each
            for each in candidates
            if wanted[each.theme, each.difficulty] and _identity(each) not in found
        ]
        # Two from one game would give each other away.
        if new:
            puzzle = max(new, key=lambda each: _share_missing(each, wanted))
            wanted[puzzle.theme, puzzle.difficulty] -= 1
            found[_identity(puzzle)] = puzzle
    order = list(Theme)
    return sorted(found.values(), key=lambda each: (order.index(each.theme), effort(each)))


def _identity(puzzle: Puzzle) -> Hashable:
    position = puzzle.position
    if isinstance(position, DropPosition):
        return puzzle.variant, book_key(position)
    return frozenset(position.pieces().items())


def rechecked(puzzle: Puzzle, control: Control) -> Puzzle:
    """The puzzle with the score, theme and difficulty that the solver gives it now."""
    if puzzle.theme in STONE_THEMES:
        return five_puzzles.rechecked(puzzle, control)
    position, least = solvable(puzzle.position), puzzle.task.score or 0
    right = moves_keeping(position, least, control)
    if len(right) != 1:
        raise FileError(
            "the puzzle {moves} has {n} right moves, not one", moves=puzzle.moves, n=len(right)
        )
    score = shared_oracle().score(position, control) if puzzle.goal is Goal.WIN else 0
    return labelled(puzzle.variant, puzzle.moves, score, right, control)


def _share_missing(puzzle: Puzzle, wanted: Counter[tuple[Theme, int]]) -> float:
    return wanted[puzzle.theme, puzzle.difficulty] / QUOTAS[puzzle.theme][puzzle.difficulty]


def _game(variant: Variant, themes: set[Theme], rng: random.Random, control: Control) -> Match:
    """The lowest rungs leave fours to make and to block. Higher ones reach the endgame."""
    rungs = (2, 3, 4) if themes & {Theme.FOUR, Theme.BLOCK} else (4, 5, 6)
    seats = Rung(rng.choice(rungs)), Rung(rng.choice(rungs))
    match = Match(variant.start(), seats, rng.choices(range(COLUMNS), k=4))
    play_game(match, rng, control)
    return match


def _puzzles_in(match: Match, themes: set[Theme], control: Control) -> Iterator[Puzzle]:
    notation = match.notation
    for ply, position in enumerate(map(solvable, match.positions[:-1])):
        if ply < 4 or len(position.legal_moves()) < _FEWEST_CHOICES:
            continue
        puzzle = None
        with control.budget(nodes=_NODES_FOR_A_PUZZLE):
            if (score := _score_to_ask(position, themes, control)) is not None:
                least = min(score, 1) if match.rules.counts_points else score
                if len(right := moves_keeping(position, least, control)) == 1:
                    found = labelled(match.variant, notation[:ply], score, right, control)
                    puzzle = found if _is_fair(found, position, control) else None
        if puzzle:
            yield puzzle


def _is_fair(puzzle: Puzzle, position: DropPosition, control: Control) -> bool:
    """Nobody can count the moves of a long and quiet win, so it must be the only win."""
    return (
        puzzle.theme not in (Theme.QUIET, Theme.ZUGZWANG)
        or puzzle.score >= score_to_win_in(position, SHORT_WIN)
        or len(moves_keeping(position, 1, control)) == 1
    )


def _score_to_ask(position: DropPosition, themes: set[Theme], control: Control) -> int | None:
    """None if no puzzle is wanted here. The cheapest questions come first."""
    oracle, solver = shared_oracle(), shared_oracle().solver(control)
    if position.rules.counts_points:
        return max(oracle.score(position, control), 0) or None if position.empties <= 16 else None
    is_clear = position.disc_count <= _MOST_DISCS_FOR_ONE_MOVE
    if position.completing_moves(position.turn):
        return score_to_win_in(position, 1) if is_clear and Theme.FOUR in themes else None
    if position.completing_moves(position.turn.other):
        return 0 if is_clear and Theme.BLOCK in themes else None
    is_opening = position.disc_count < 12
    least = score_to_win_in(position, SHORT_WIN if is_opening else _LONGEST_WIN)
    if solver.bound(position, least, control) >= least:
        return oracle.score(position, control)
    has_trap = any(loses_at_once(position, move) for move in position.legal_moves())
    if Theme.SAVE in themes or (has_trap and Theme.UNDER in themes):
        least = score_to_survive(position, SHORT_WIN if is_opening else _LONGEST_LOSS)
        return 0 if len(moves_keeping(position, least, control)) == 1 else None
    return None
