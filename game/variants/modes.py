"""The three modes, and the way from a name or a position to its variant."""

from dataclasses import replace
from typing import Any

from ..engine.five.heuristics import FIVE_HEURISTICS
from ..engine.five.searchers import ChainSearcher, ShapeSearcher
from ..engine.minimax.drop_searcher import DropSearcher
from ..engine.minimax.heuristics import HEURISTICS
from ..engine.minimax.searcher import Recipe, Searcher
from ..notation.moves import read_game
from ..rules import five
from ..rules.bits import COLUMNS
from ..rules.drop import DropPosition
from ..rules.errors import NotationError, UnsupportedError, quoted
from ..rules.position import Position
from ..rules.rules import Rules
from .analyser import SolverAnalyser, solvable
from .variant import Growth, LevelSearch, Variant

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
    has_board_files=True,
)
POINTS = replace(
    CLASSIC,
    rules=Rules.POINTS,
    levels={**CLASSIC.levels, "hard": LevelSearch("chains", (12, 13), to_the_end=20)},
)
FIVE = Variant(
    Rules.FIVE,
    opening_moves=[five.move_at((x, y)) for x in range(4, 11) for y in range(4, 11)],
    heuristics=FIVE_HEURISTICS,
    searchers={"chains": ChainSearcher, "shapes": ShapeSearcher},
    levels={
        "easy": LevelSearch("chains", (1,)),
        "medium": LevelSearch("chains", (4,)),
        "hard": LevelSearch("shapes", (12,), nodes=1_000_000),
    },
    # Rules of thumb.
    growth={False: Growth(1, 30, 15e6, 6), True: Growth(10, 7, 2e6, 10)},
    estimate_recipe=Recipe(6, "shapes"),
    tree_width=5,
)

VARIANTS = {variant.name: variant for variant in (CLASSIC, POINTS, FIVE)}
SOLVED_VARIANTS = tuple(
    variant for variant in VARIANTS.values() if variant.analyser_type is SolverAnalyser
)
HEURISTIC_NAMES = tuple(HEURISTICS | FIVE_HEURISTICS)


def variant_named(text: str) -> Variant:
    if variant := VARIANTS.get(text.strip().lower()):
        return variant
    raise NotationError(
        "{text} is not a mode; choose {known}", text=quoted(text), known=", ".join(VARIANTS)
    )


def variant_for(rules: Rules) -> Variant:
    """The take-over rule changes nothing that a variant offers."""
    if variant := VARIANTS.get(str(rules.with_take_over(False) if rules.take_over else rules)):
        return variant
    raise UnsupportedError("Fourfall does not play {rules}", rules=rules)


def variant_of(position: Position) -> Variant:
    return variant_for(position.rules)


def searcher_for(recipe: Recipe, position: Position, *, textbook: bool = False) -> Searcher[Any]:
    return variant_of(position).searcher(recipe, position, textbook=textbook)


def read_solvable(text: str, variant: Variant) -> DropPosition:
    return read_game(text, solvable(variant.empty_board))[1]


def variant_beside(variant: Variant, step: int) -> Variant:
    variants = list(VARIANTS.values())
    return variants[(variants.index(variant) + step) % len(variants)]
