"""The games, and the way from a name, some rules or a position to its variant."""

import functools
from dataclasses import replace
from typing import Any

from ..engine.five.heuristics import five_heuristics
from ..engine.five.searchers import ChainSearcher
from ..engine.general.searcher import GeneralSearcher
from ..engine.minimax.drop_searcher import DropSearcher
from ..engine.minimax.heuristics import HEURISTICS, heuristics_for
from ..engine.minimax.searcher import Recipe, Searcher
from ..notation.moves import read_game
from ..rules.bits import COLUMNS
from ..rules.drop import DropPosition
from ..rules.position import Position
from ..rules.rules import Rules, read_rules, require_playable
from .analyser import ChanceAnalyser, SolverAnalyser, TimedAnalyser, solvable
from .variant import NETWORK, Growth, LevelSearch, Variant

_EASY, _MEDIUM = LevelSearch("runs", (2,)), LevelSearch("defensive", (4,))

CLASSIC = Variant(
    Rules.CLASSIC,
    opening_moves=range(COLUMNS),
    heuristics=HEURISTICS,
    searchers=dict.fromkeys(HEURISTICS, DropSearcher),
    levels={"easy": _EASY, "medium": _MEDIUM, "hard": LevelSearch("defensive", (12, 13))},
    # These follow `bench depth`.
    growth={False: Growth(1.17, 7, 140e6, 12), True: Growth(18, 2.1, 45e6, 24)},
    analyser_type=SolverAnalyser,
    is_standard=True,
)
POINTS = replace(
    CLASSIC,
    rules=Rules.POINTS,
    levels={**CLASSIC.levels, "hard": LevelSearch("chains", (12, 13), to_the_end=20)},
)


@functools.cache
def _five(rules: Rules) -> Variant:
    require_playable(rules)
    middle = range(rules.width // 2 - 3, rules.width // 2 + 4)
    return Variant(
        rules,
        opening_moves=[row * rules.width + column for column in middle for row in middle],
        heuristics=five_heuristics(rules.rule),
        searchers={"chains": ChainSearcher},
        levels={
            "easy": LevelSearch("chains", (1,)),
            "medium": LevelSearch("chains", (4,)),
            "hard": LevelSearch(NETWORK, (0,), nodes=1_500, noise=150),
        },
        # Rules of thumb.
        growth={False: Growth(1, 30, 15e6, 6), True: Growth(10, 7, 2e6, 10)},
        analyser_type=ChanceAnalyser,
        tree_width=5,
    )


FIVE = _five(Rules.FIVE)
_HARD_NODES = 4_000_000
_SOLVED_CELLS = {False: 24, True: 20}
"""Up to this size, the empty board is proven within a second. By whether lines are points."""


@functools.cache
def _on_any_board(rules: Rules) -> Variant:
    require_playable(rules)
    heuristics, moves = heuristics_for(rules), rules.width + rules.pops
    hard = (POINTS if rules.counts_points else CLASSIC).levels["hard"]
    is_small = not rules.pops and rules.cells <= _SOLVED_CELLS[rules.counts_points]
    return Variant(
        rules,
        opening_moves=range(rules.width),
        heuristics=heuristics,
        searchers=dict.fromkeys(heuristics, GeneralSearcher),
        levels={**CLASSIC.levels, "hard": replace(hard, nodes=_HARD_NODES)},
        # Rules of thumb.
        growth={False: Growth(1.17, moves, 20e6, 9), True: Growth(18, moves**0.45, 10e6, 20)},
        analyser_type=SolverAnalyser if is_small else TimedAnalyser,
    )


POPOUT = _on_any_board(Rules.POPOUT)
VARIANTS = {variant.name: variant for variant in (CLASSIC, POINTS, POPOUT, FIVE)}
"""Each mode on its usual board."""
STANDARD_VARIANTS = (CLASSIC, POINTS)
HEURISTIC_NAMES = tuple(HEURISTICS)


def variant_named(label: str) -> Variant:
    """A mode's name, or a label such as `classic 8x7`."""
    return variant_for(read_rules(label))


def variant_for(rules: Rules) -> Variant:
    """The take-over rule changes nothing that a variant offers. Refuses rules past the limits."""
    plain = rules.with_take_over(False) if rules.take_over else rules
    return VARIANTS.get(str(plain)) or (_on_any_board if plain.gravity else _five)(plain)


def variant_of(position: Position) -> Variant:
    return variant_for(position.rules)


def searcher_for(recipe: Recipe, position: Position, *, textbook: bool = False) -> Searcher[Any]:
    return variant_of(position).searcher(recipe, position, textbook=textbook)


def read_solvable(text: str, variant: Variant) -> DropPosition:
    return read_game(text, solvable(variant.empty_board))[1]
