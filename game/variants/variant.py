"""What a mode is, and what it can do."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..engine.five.root import KERNEL as NETWORK_KERNEL
from ..engine.minimax.heuristics import Heuristic
from ..engine.minimax.searcher import Method, OutsideSearcher, Recipe, Searcher, outside_heuristic
from ..engine.oracle import solver_kernel
from ..notation.moves import moves_in, read_game
from ..rules.bits import Cell
from ..rules.drop import DropPosition
from ..rules.errors import UnsupportedError
from ..rules.five import FivePosition
from ..rules.pop import PopPosition
from ..rules.position import Move, Position, Side
from ..rules.rules import Rules
from .analyser import Analyser, SolverAnalyser

_USUAL_ESTIMATE = Recipe(8)


def empty_board(rules: Rules) -> Position:
    if not rules.gravity:
        return FivePosition(rules)
    return PopPosition(rules) if rules.pops else DropPosition(rules)


@dataclass(frozen=True)
class LevelSearch:
    heuristic: str
    depths: tuple[int, ...]
    """One is drawn for each move. Deep searches have few ties, so this varies their play."""
    to_the_end: int = 0
    """With this many empty cells or fewer, it searches to the end of the game."""
    nodes: int | None = None
    """A limit on work and not on time, so that a seed repeats its games on any machine."""
    noise: int = 0
    """How far the network's estimates are blurred, which varies its play and weakens it."""


NETWORK = "network"
"""In place of a heuristic: the five-in-a-row engine. It goes by nodes, and has no tree to show."""


class Growth(NamedTuple):
    """Roughly how a search's work grows with its depth."""

    start: float
    each_level: float
    nodes_per_second: float
    deepest: int
    """The most that the window offers."""

    def cost(self, depth: int) -> tuple[float, float]:
        """Nodes and seconds for one move."""
        nodes = self.start * self.each_level**depth
        return nodes, nodes / self.nodes_per_second


@dataclass(frozen=True, eq=False)
class Variant:
    """Others ask a variant what it can do. They do not ask which one it is."""

    rules: Rules
    opening_moves: Sequence[Move]
    """What a random opening is drawn from."""
    heuristics: Mapping[str, Heuristic] = field(default_factory=dict)
    """The first is the default."""
    searchers: Mapping[str, type[Searcher[Any]]] = field(default_factory=dict)
    """For each heuristic."""
    levels: Mapping[str, LevelSearch] = field(default_factory=dict)
    growth: Mapping[bool, Growth] = field(default_factory=dict)
    """With pruning and without."""
    analyser_type: type[Analyser] = Analyser
    estimate_recipe: Recipe = _USUAL_ESTIMATE
    is_standard: bool = False
    """Whether it is a 7x6 game with board files, dealt starts and puzzles."""
    tree_width: int | None = None
    """How many of a node's children a tree shows, if there are too many to show all."""

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return str(self.rules)

    @functools.cached_property
    def empty_board(self) -> Position:
        return empty_board(self.rules)

    @functools.cached_property
    def analyser(self) -> Analyser:
        return self.analyser_type(self.searcher, self.estimate_recipe)

    @property
    def has_solver(self) -> bool:
        """Whether `solve` and the top opponent are on offer."""
        return isinstance(self.analyser, SolverAnalyser)

    @property
    def is_solved(self) -> bool:
        """Whether a proof is always within reach, so that the top opponent is perfect."""
        return self.analyser_type is SolverAnalyser

    @property
    def kernels(self) -> tuple[str, ...]:
        """All the compiled code that its players and its analyser may need, the quickest first."""
        searches = {each.kernel: None for each in self.searchers.values()}
        return *searches, solver_kernel(self.rules) if self.has_solver else NETWORK_KERNEL

    def start(self, *, take_over: bool = False) -> Position:
        return empty_board(self.rules.with_take_over(True)) if take_over else self.empty_board

    def position_from(
        self, pieces: Mapping[Cell, Side], turn: Side, *, take_over: bool = False
    ) -> Position:
        """The counts may be uneven. An ImpossibleBoardError has the `cells` that are at fault."""
        return self.start(take_over=take_over).with_pieces(pieces, turn)

    def start_of(self, text: str) -> Position:
        """The empty board for `text`. A second move on the first shows the take-over rule."""
        opening = moves_in(text, self.empty_board)[:2]
        return self.start(take_over=len(opening) == 2 and opening[0] == opening[1])

    def read_position(self, text: str) -> Position:
        return read_game(text, self.start_of(text))[1]

    def heuristic(self, name: str | None) -> Heuristic:
        if name and name not in self.heuristics:
            known = ", ".join(self.heuristics)
            raise UnsupportedError(
                "{mode} has no {name} heuristic; choose {known}",
                mode=self.name,
                name=name,
                known=known,
            )
        return self.heuristics[name or next(iter(self.heuristics))]

    def heuristic_of(self, recipe: Recipe) -> Heuristic:
        name = recipe.heuristic
        return outside_heuristic(name or "") if recipe.outside else self.heuristic(name)

    def searcher(
        self, recipe: Recipe, position: Position, *, textbook: bool = False
    ) -> Searcher[Any]:
        """A searcher for the side to move."""
        heuristic = self.heuristic(None if recipe.outside else recipe.heuristic)
        pruned = Method.TEXTBOOK if textbook else Method.FAST
        method = pruned if recipe.pruning else Method.MINIMAX
        searcher = self.searchers[heuristic.name](heuristic, position.turn, method, recipe.depth)
        if recipe.outside:
            searcher = OutsideSearcher(self.heuristic_of(recipe), recipe.outside, searcher)
        if recipe.alert:
            searcher.forced[position] = searcher.urgent(position)
        return searcher
