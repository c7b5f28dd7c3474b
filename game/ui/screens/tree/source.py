"""Which search the tree view shows for a position of a game, and the work of growing it."""

import time
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import Any

from ....engine.control import Control
from ....engine.jit import loading
from ....engine.minimax.searcher import Recipe
from ....engine.oracle import shared_oracle
from ....lab.tree import ExactTree, Order, Tree, deepest_in_python
from ....players.levels import MEDIUM
from ....players.thinker import Request, Thinker
from ....rules.position import Move
from ....session.match import Match
from ....text import tree as say
from ....text.phrases import number
from ....variants.modes import variant_of
from .explorer import Explorer

_LONGEST_COMPARISON_SECONDS = 2
_LONGEST_OPENING_SECONDS = 4
_MOST_PYTHON_NODES = 10_000
_TIMING_SECONDS, _MOST_RUNS = 0.15, 9


class Source:
    def __init__(self, match: Match, ply: int, order: Order = Order.PLAYED) -> None:
        self.order = order
        self.ply, self.position = ply, match.positions[ply]
        self.decision = match.decisions[ply] if ply < len(match.moves) else None
        is_proof = self.decision is not None and self.decision.source in ("book", "solver")
        # An exact tree needs a proof of every move, and not just of the one that was played.
        self.is_exact = is_proof and variant_of(self.position).is_solved
        level = variant_of(self.position).levels[MEDIUM.name]
        self.recipe = (self.decision and self.decision.recipe) or Recipe(
            level.depths[0], level.heuristic
        )
        self.measured: dict[Recipe, tuple[int, float]] = {}
        """Nodes and seconds."""
        self.is_depth_chosen = False
        """Whether the viewer has asked for this depth, and so will wait for it."""
        if not self.is_exact and not order.is_compiled(self.recipe.pruning):
            self.change(self.recipe.depth, self.recipe.pruning)

    def shorten_if_slow(self, nodes_so_far: int) -> bool:
        """Without a table, a search that the computer made at once can take many minutes."""
        depth, pruning = self.recipe.depth, self.recipe.pruning
        speed = variant_of(self.position).growth[pruning].nodes_per_second
        most = int(speed * _LONGEST_OPENING_SECONDS)
        if self.is_exact or self.is_depth_chosen or nodes_so_far <= most or depth == 1:
            return False
        self.change(min(depth - 1, deepest_in_python(self.position, most // 4)), pruning)
        return True

    def reorder(self, order: Order) -> None:
        self.order, self.measured = order, {}
        if not order.is_compiled(self.recipe.pruning):
            self.change(self.recipe.depth, self.recipe.pruning)

    @property
    def is_as_played(self) -> bool:
        """Whether this is the search that chose the move, with or without its pruning."""
        used = self.decision and self.decision.recipe
        return self.is_exact or (used is not None and used.depth == self.recipe.depth)

    @property
    def _played(self) -> Move | None:
        return self.decision.move if self.decision and self.is_as_played else None

    @property
    def orders(self) -> list[Order]:
        return [each for each in Order if each is not Order.PLAYED or self._played is not None]

    @property
    def order_in_effect(self) -> Order:
        """With no move to put first, the default order is plain centre first."""
        return self.order if self.order in self.orders else Order.CENTRE

    def deepest(self, pruning: bool) -> int:
        """With pruning off, or in an order that Python must search, only as deep as is quick."""
        growth = variant_of(self.position).growth[pruning]
        depths = range(1, min(growth.deepest, self.position.moves_left) + 1)
        if not self.order.is_compiled(pruning):
            return min(depths[-1], deepest_in_python(self.position, _MOST_PYTHON_NODES))
        return max(d for d in depths if pruning or growth.cost(d)[1] < _LONGEST_COMPARISON_SECONDS)

    def change(self, depth: int, pruning: bool) -> None:
        self.is_exact = False
        self.recipe = replace(
            self.recipe, depth=max(1, min(depth, self.deepest(pruning))), pruning=pruning
        )

    def counterpart(self) -> Recipe | None:
        """The same search with pruning switched, if that is quick enough to run."""
        other = replace(self.recipe, pruning=not self.recipe.pruning)
        is_quick = other.pruning and self.order.is_compiled(True)
        is_quick |= min(other.depth, self.position.moves_left) <= self.deepest(other.pruning)
        return other if is_quick and not self.is_exact else None

    def tree(self, recipe: Recipe) -> Tree:
        if self.is_exact:
            return ExactTree(self.position, self._played, shared_oracle())
        return Tree(self.position, recipe, self._played, self.order)

    def grow(self, tree: Tree, control: Control) -> Tree:
        """A quick search is timed by its best run, since the first also builds tables."""
        loading.load(tree.searcher.kernel, control)
        times: list[float] = []
        while len(times) < _MOST_RUNS and sum(times) < _TIMING_SECONDS:
            started = time.perf_counter()
            tree.root.children = None
            tree.grow(control)
            times.append(time.perf_counter() - started)
        if tree.order is self.order:
            self.measured[tree.recipe] = (tree.root.nodes, min(times))
        return tree

    def description(self, name: str) -> str:
        if self.decision and self.is_exact:
            return (say.FROM_BOOK if self.decision.source == "book" else say.FROM_SOLVER)(name=name)
        depth = min(self.recipe.depth, self.position.moves_left)
        phrase = say.AS_PLAYED if self.is_as_played else say.WOULD_FIND
        return phrase(name=name, depth=depth, heuristic=self.recipe.heuristic)

    def comparison(self, pruning: bool) -> str:
        recipe = replace(self.recipe, pruning=pruning)
        if recipe in self.measured:
            nodes, seconds = self.measured[recipe]
            if not self.order.is_compiled(pruning):
                # Python's time beside the kernel's would make pruning look slow.
                return say.COUNTED(nodes)
            return say.MEASURED[pruning](
                nodes, ms=number(seconds * 1000, ",.0f") if seconds >= 0.001 else "< 1"
            )
        if recipe == self.recipe or self.counterpart():
            return say.COUNTING[pruning]()
        return say.TOO_SLOW[pruning](depth=self.deepest(pruning))


class Job(Enum):
    """In order of urgency. A more urgent job cancels the one in hand."""

    GROW = auto()
    """Run the whole search, which gives the root its value."""
    OPEN = auto()
    """Work out the children of the node that the viewer has opened."""
    OPEN_ALL = auto()
    COMPARE = auto()
    """Count the same search with pruning switched."""


class Grower:
    def __init__(self, source: Source, thinker: Thinker) -> None:
        self.tree = source.tree(source.recipe)
        self.explorer: Explorer | None = None
        """Set once the tree is grown."""
        self._source, self._thinker = source, thinker
        self._doing: tuple[Job, object] | None = None
        self._request: Request[object] | None = None

    @property
    def nodes(self) -> int:
        """So far in the job in hand."""
        return self._request.control.nodes if self._request else 0

    @property
    def _is_opening_all(self) -> bool:
        return self._doing is not None and self._doing[0] is Job.OPEN_ALL

    def interrupt(self) -> None:
        self._thinker.cancel()
        self._doing = self._request = None

    def update(self) -> bool:
        """Gives whether there may be something new to show."""
        was_busy = self._request is not None
        if self._request and self._request.finished.is_set():
            if self._request.take() and not self.explorer:
                self.explorer = Explorer(self.tree)
            if self.explorer and self._is_opening_all:
                self.explorer.is_whole = self.explorer.wants_whole
            self._doing = self._request = None
        if self._is_opening_all and self.explorer and not self.explorer.wants_whole:
            # Nodes that it has passed may now be forgotten, so it cannot be taken up again.
            self.interrupt()
        wanted = self._most_urgent()
        if wanted and wanted != self._doing and not (self._doing and wanted[0] is Job.COMPARE):
            self._doing, self._request = wanted, self._thinker.ask(self._work(*wanted))
        return was_busy or self._request is not None

    def _most_urgent(self) -> tuple[Job, Any] | None:
        if not self.explorer:
            return Job.GROW, self.tree
        if node := self.explorer.wanted:
            return Job.OPEN, node
        if self.explorer.wants_whole and not self.explorer.is_whole:
            return Job.OPEN_ALL, self.tree.root
        other = self._source.counterpart()
        return (Job.COMPARE, other) if other and other not in self._source.measured else None

    def _work(self, job: Job, subject: Any) -> Callable[[Control], object]:
        if job is Job.OPEN:
            return partial(self.tree.expand, subject)
        if job is Job.OPEN_ALL:
            return partial(self.tree.expand_all, subject)
        return partial(
            self._source.grow, subject if job is Job.GROW else self._source.tree(subject)
        )
