"""Which search the tree view shows for a position of a game, and the work of growing it."""

import time
from dataclasses import replace

from game.engine.control import Control
from game.engine.jit import loading
from game.engine.minimax.recipe import Recipe
from game.engine.solver.oracle import shared_oracle
from game.lab.tree import ExactTree, Tree
from game.players import cost
from game.players.levels import LEVELS
from game.players.seats import Named
from game.rules.drop import DropPosition
from game.session.match import Match

_LONGEST_COMPARISON_SECONDS = 2
_TIMING_SECONDS, _MOST_RUNS = 0.15, 9


class Source:
    def __init__(self, match: Match, ply: int) -> None:
        self.ply, self.position = ply, match.positions[ply]
        self.decision = match.decisions[ply] if ply < len(match.moves) else None
        self.is_exact = self.decision is not None and self.decision.source in ("book", "solver")
        level = LEVELS[self.position.mode, Named.MEDIUM]
        self.recipe = (self.decision and self.decision.recipe) or Recipe(
            level.depths[0], level.heuristic
        )
        self.measured: dict[Recipe, tuple[int, float]] = {}
        """Nodes and seconds."""

    @property
    def is_as_played(self) -> bool:
        """Whether this is the search that chose the move, with or without its pruning."""
        used = self.decision and self.decision.recipe
        return self.is_exact or (used is not None and used.depth == self.recipe.depth)

    def deepest(self, pruning: bool) -> int:
        """With pruning off, only as deep as is quick."""
        mode = self.position.mode
        depths = range(1, min(cost.deepest_offered(mode, pruning), self.position.empties) + 1)
        return max(
            d
            for d in depths
            if pruning or cost.rough_cost(mode, d, False)[1] < _LONGEST_COMPARISON_SECONDS
        )

    def change(self, depth: int, pruning: bool) -> None:
        self.is_exact = False
        self.recipe = replace(
            self.recipe, depth=max(1, min(depth, self.deepest(pruning))), pruning=pruning
        )

    def counterpart(self) -> Recipe | None:
        """The same search with pruning switched, if that is quick enough to run."""
        other = replace(self.recipe, pruning=not self.recipe.pruning)
        return (
            other
            if not self.is_exact and (other.pruning or other.depth <= self.deepest(False))
            else None
        )

    def tree(self, recipe: Recipe) -> Tree:
        played = self.decision.move if self.decision and self.is_as_played else None
        if self.is_exact and isinstance(self.position, DropPosition):
            return ExactTree(self.position, played, shared_oracle())
        return Tree(self.position, recipe, played)

    def grow(self, tree: Tree, control: Control) -> Tree:
        """A quick search is timed by its best run, since the first also builds tables."""
        loading.load(tree.searcher.kernel, control)
        times: list[float] = []
        while len(times) < _MOST_RUNS and sum(times) < _TIMING_SECONDS:
            started = time.perf_counter()
            tree.root.children = None
            tree.grow(control)
            times.append(time.perf_counter() - started)
        self.measured[tree.recipe] = (tree.root.nodes, min(times))
        return tree

    def description(self, name: str) -> str:
        if self.decision and self.is_exact:
            return f"{name}'s move came from the {self.decision.source}: exact column scores."
        search = f"depth {min(self.recipe.depth, self.position.empties)}, {self.recipe.heuristic}"
        if self.is_as_played:
            return f"The search behind {name}'s move: {search}."
        return f"What a search would find here for {name}: {search}."

    def comparison(self, pruning: bool) -> str:
        label, recipe = (
            f"Pruning {'on' if pruning else 'off'}",
            replace(self.recipe, pruning=pruning),
        )
        if recipe in self.measured:
            nodes, seconds = self.measured[recipe]
            took = f"{seconds * 1000:,.0f} ms" if seconds >= 0.001 else "under 1 ms"
            return f"{label}: {nodes:,} nodes, {took}"
        if recipe == self.recipe or self.counterpart():
            return f"{label}: counting…"
        return f"{label}: too slow beyond depth {self.deepest(False)}"
