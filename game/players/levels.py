"""Random, easy, medium and hard. Each variant says what its levels search."""

from dataclasses import dataclass, replace

from ..engine.five import engine
from ..engine.minimax.deepening import Limits, deepen, favourites
from ..engine.minimax.searcher import Recipe
from ..rules.errors import UnsupportedError
from ..rules.five import FivePosition
from ..variants.modes import searcher_for
from ..variants.variant import NETWORK, LevelSearch, Variant
from .player import Decision, Turn


@dataclass(frozen=True)
class RandomMover:
    def __str__(self) -> str:
        return "random"

    def check(self, variant: Variant) -> None:
        """It plays anything."""

    def search_depth(self, variant: Variant) -> int:
        return 0

    def decide(self, turn: Turn) -> Decision:
        return Decision(turn.rng.choice(turn.position.legal_moves()), "chance")


@dataclass(frozen=True)
class Level:
    name: str

    def __str__(self) -> str:
        return self.name

    def check(self, variant: Variant) -> None:
        if self.name not in variant.levels:
            raise UnsupportedError(
                "{mode} has no {level} level", mode=str(variant), level=str(self)
            )

    def search_depth(self, variant: Variant) -> int:
        search = variant.levels[self.name]
        return max(*search.depths, search.to_the_end)

    def decide(self, turn: Turn) -> Decision:
        return level_move(turn, turn.variant.levels[self.name])


RANDOM = RandomMover()
EASY, MEDIUM, HARD = Level("easy"), Level("medium"), Level("hard")


def level_move(turn: Turn, search: LevelSearch) -> Decision:
    if search.heuristic == NETWORK:
        return network_move(turn, nodes=search.nodes, noise=search.noise)
    empties = turn.position.moves_left
    depth = empties if empties <= search.to_the_end else turn.rng.choice(search.depths)
    # One move deep, a search cannot see for itself that it must block.
    recipe = Recipe(depth, search.heuristic, alert=depth == 1)
    return searched_move(turn, recipe, Limits(depth, nodes=search.nodes), central_ties=False)


def searched_move(turn: Turn, recipe: Recipe, limits: Limits, central_ties: bool) -> Decision:
    searcher = searcher_for(recipe, turn.position)
    found = deepen(searcher, turn.position, limits, turn.control)
    move = turn.pick(favourites(searcher, turn.position, found.moves, central_ties))
    recipe = replace(recipe, depth=found.depth)
    return Decision(move, "search", found.value, found.proven, found.depth, recipe)


def network_move(
    turn: Turn, *, seconds: float | None = None, nodes: int | None = None, noise: int = 0
) -> Decision:
    position = turn.position
    assert isinstance(position, FivePosition)
    if position.rules.take_over and not position.pieces():
        # Poor enough not to be worth taking over, and good enough to play on from.
        last = position.rules.width - 1
        cells = [(column, row) for column in (1, last - 1) for row in (2, last - 2)]
        return Decision(position.move_at(turn.rng.choice(cells)), "book")
    seed = turn.rng.getrandbits(32) if noise else 0
    *_, (found,) = engine.think(
        position, turn.control, seconds=seconds, nodes=nodes, noise=noise, seed=seed
    )
    if position.may_take_over and found.value < 0:
        (stone,) = position.pieces()
        return Decision(position.move_at(stone), "search", -found.value, depth=turn.control.depth)
    is_five = found.move in position.completing_moves(position.turn)
    return Decision(found.move, "search", found.value, is_five, turn.control.depth)
