"""The textbook search as a tree that is worked out only where somebody looks.

A node's children follow from its position, depth, alpha and beta, so opening a node repeats
that part of the search, and nothing else is stored.
"""

import contextlib
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, Self

from ..engine.control import Control
from ..engine.jit import loading
from ..engine.minimax.evaluation import Term
from ..engine.minimax.searcher import INFINITY, Recipe
from ..engine.oracle import Oracle
from ..rules.errors import NoProofError
from ..rules.position import Move, Position, is_pop
from ..variants.analyser import solvable
from ..variants.modes import searcher_for, variant_of

Bound = Literal["exact", "lower", "upper"]
Window = tuple[int, int]
"""Alpha and beta."""


class Order(StrEnum):
    """In which a node tries its moves."""

    PLAYED = "played"
    """Centre first, but at the root the played move leads, so that it wins its ties."""
    LEFT = "left"
    CENTRE = "centre"
    BEST = "best"
    """By true value, which no real search knows beforehand: the most that ordering can give."""

    def is_compiled(self, pruning: bool) -> bool:
        """Whether the kernel, which goes centre first, visits the same nodes."""
        return not pruning or self in (Order.PLAYED, Order.CENTRE)


def deepest_in_python(position: Position, nodes: int) -> int:
    """The depth at which a pruned search visits roughly that many nodes."""
    width = 25 if variant_of(position).tree_width else len(position.legal_moves())
    return int(math.log(nodes, max(width, 2)) / 0.75)


@dataclass(eq=False)
class Node:
    position: Position
    depth: int
    """What is left to search."""
    parent: "Node | None" = field(default=None, repr=False)
    move: Move | None = None
    alpha: int = -INFINITY
    beta: int = INFINITY
    value: int | None = None
    """From the searching player's side. None for a branch that was cut off."""
    chosen: bool = False
    nodes: int = 0
    """How many nodes the search visited here and below."""
    children: "list[Node] | None" = field(default=None, repr=False)
    """In the order tried. None until the node is expanded."""

    @property
    def pruned(self) -> bool:
        return self.value is None

    @property
    def is_leaf(self) -> bool:
        return self.depth == 0 or self.position.outcome() is not None

    @property
    def has_children(self) -> bool:
        return not self.pruned and not self.is_leaf

    @property
    def bound(self) -> Bound:
        if self.value is None or self.is_leaf or self.alpha < self.value < self.beta:
            return "exact"
        return "upper" if self.value <= self.alpha else "lower"

    @property
    def move_name(self) -> str | None:
        return None if self.move is None else self.position.move_name(self.move)

    def path(self) -> "list[Node]":
        """From the root to this node."""
        return [*(self.parent.path() if self.parent else []), self]


class Tree:
    is_exact = False

    def __init__(
        self, position: Position, recipe: Recipe, played: Move | None, order: Order = Order.PLAYED
    ) -> None:
        self.recipe, self.order = recipe, order
        self.searcher = searcher_for(recipe, position, textbook=True)
        self.root = Node(position, min(recipe.depth, position.moves_left), value=0, chosen=True)
        self._played = played

    def grow(self, control: Control) -> Self:
        """Run the whole search once, which gives the root its value and its children."""
        children = self.expand(self.root, control)
        self.root.value = next(child.value for child in children if child.chosen)
        self.root.nodes = 1 + sum(child.nodes for child in children)
        return self

    def is_max(self, node: Node) -> bool:
        return node.position.turn is self.searcher.side

    def expand(self, node: Node, control: Control) -> list[Node]:
        if node.children is not None or not node.has_children:
            return node.children or []
        children = list(self._tried(node, control))
        self._best(node, children).chosen = True
        seen = {each.move for each in children}
        children += [self._child(node, m) for m in self._moves(node, control) if m not in seen]
        node.children = children
        return children

    def expand_all(self, node: Node, control: Control) -> None:
        self.expand(node, control)
        for child in self.worth_showing(node)[0]:
            self.expand_all(child, control)

    def windows(self, node: Node) -> list[Window]:
        """As `node` starts, and then after each child that it tries."""
        found = [(node.alpha, node.beta)]
        for child in node.children or []:
            if not child.pruned:
                found.append(self.window_after(child))
        return found

    def window_after(self, child: Node) -> Window:
        """Its parent's, once `child` has given its value."""
        alpha, beta = child.alpha, child.beta
        if child.value is None or not child.parent or not self.recipe.pruning:
            return alpha, beta
        if self.is_max(child.parent):
            return max(alpha, child.value), beta
        return alpha, min(beta, child.value)

    def _child(self, node: Node, move: Move) -> Node:
        return Node(node.position.play(move), node.depth - 1, node, move)

    def _best(self, node: Node, tried: list[Node]) -> Node:
        return (max if self.is_max(node) else min)(tried, key=lambda child: child.value or 0)

    def _moves(self, node: Node, control: Control) -> list[Move]:
        loading.load(self.searcher.kernel, control)
        moves = self.searcher.moves(node.position)

        def true_value(move: Move) -> int:
            child = self._child(node, move)
            return self.searcher.value(child.position, child.depth, -INFINITY, INFINITY, control)

        if self.order is Order.BEST:
            return sorted(moves, key=true_value, reverse=self.is_max(node))
        if self.order is Order.LEFT:
            return sorted(moves, key=lambda m: (is_pop(node.position, m), node.position.landing(m)))
        first = self._played if self.order is Order.PLAYED and node is self.root else None
        return sorted(moves, key=lambda move: move != first)

    def _tried(self, node: Node, control: Control) -> Iterator[Node]:
        """The children that the search visits, each with its window, value and nodes."""
        alpha, beta = node.alpha, node.beta
        for move in self._moves(node, control):
            child, counted = self._child(node, move), control.nodes
            child.alpha, child.beta = alpha, beta
            if child.is_leaf or self.order.is_compiled(self.recipe.pruning):
                child.value = self.searcher.value(child.position, child.depth, alpha, beta, control)
                child.nodes = control.nodes - counted
            else:
                control.check()
                below = list(self._tried(child, control))
                child.value = self._best(child, below).value
                child.nodes = 1 + sum(each.nodes for each in below)
            yield child
            alpha, beta = self.window_after(child)
            if alpha >= beta:
                return

    def worth_showing(self, node: Node) -> tuple[list[Node], int]:
        """The children to draw, and how many are left out: a 15x15 board has too many."""
        children = node.children or []
        width = variant_of(node.position).tree_width
        if width is None:
            return children, 0
        sign = -1 if self.is_max(node) else 1
        ranked = sorted(
            children, key=lambda child: (not child.chosen, child.pruned, sign * (child.value or 0))
        )
        shown = [child for child in children if child in ranked[:width]]
        return shown, len(children) - len(shown)

    def terms(self, leaf: Node) -> list[Term]:
        """How the estimate at a leaf adds up."""
        if self.recipe.outside:
            return []
        terms = list(self.searcher.terms(leaf.position))
        rest = (leaf.value or 0) - sum(term.points for term in terms)
        return [*terms, Term("forcing", 0, rest > 0, (), rest)] if rest else terms

    def result_of(self, value: int) -> int | None:
        """The exact score in a value that is a finished game, or None for an estimate."""
        win = self.searcher.heuristic.win
        return None if abs(value) < win else value - win if value > 0 else value + win


class ExactTree(Tree):
    """For a move from a book or the solver: the root, and each column's exact score."""

    is_exact = True

    def __init__(self, position: Position, played: Move | None, oracle: Oracle) -> None:
        super().__init__(position, Recipe(1, pruning=False), played)
        self._position, self._oracle = solvable(position), oracle

    def expand(self, node: Node, control: Control) -> list[Node]:
        if node is self.root and node.children is None:
            scores = self._scores(control)
            chosen = max(scores, key=lambda move: (scores[move], move == self._played))
            node.children = [
                Node(self._position.play(move), 0, node, move, value=score, chosen=move == chosen)
                for move, score in scores.items()
            ]
        return node.children or []

    def _scores(self, control: Control) -> dict[Move, int]:
        """On a board that is not solved, a move whose proof is out of reach is left out."""
        variant, scores = variant_of(self._position), {}
        if variant.is_solved:
            return self._oracle.column_scores(self._position, control)
        for move in self._position.legal_moves():
            with contextlib.suppress(NoProofError):
                scores[move] = -variant.analyser.score(self._position.play(move), control)
        if not scores or (self._played is not None and self._played not in scores):
            raise NoProofError("this position is too hard to prove")
        return scores

    def result_of(self, value: int) -> int | None:
        return value

    def terms(self, leaf: Node) -> list[Term]:
        return []
