"""The textbook search as a tree that is worked out only where somebody looks.

A node's children follow from its position, depth, alpha and beta, so opening a node repeats
that part of the search, and nothing else is stored.
"""

from dataclasses import dataclass, field
from typing import Literal, Self

from game.engine.control import Control
from game.engine.minimax.evaluation import Term
from game.engine.minimax.recipe import Recipe
from game.engine.minimax.searcher import INFINITY
from game.engine.scores import moves_to_win
from game.engine.solver.oracle import Oracle
from game.rules.drop import DropPosition
from game.rules.position import Mode, Move, Position

Bound = Literal["exact", "lower", "upper"]
SHOWN_IN_FIVE = 5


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
    def __init__(self, position: Position, recipe: Recipe, played: Move | None) -> None:
        """`played` is tried first, so that it wins its ties."""
        self.recipe = recipe
        self.searcher = recipe.searcher(position, textbook=True)
        self.root = Node(position, min(recipe.depth, position.empties), value=0, chosen=True)
        self._played = played

    def grow(self, control: Control) -> Self:
        """Run the whole search once, which gives the root its value and its children."""
        children = self.expand(self.root, control)
        self.root.value = next(child.value for child in children if child.chosen)
        self.root.nodes = 1 + sum(child.nodes for child in children)
        return self

    @property
    def summary(self) -> str:
        pruning = "on" if self.recipe.pruning else "off"
        return (
            f"depth {self.root.depth}, {self.searcher.heuristic.name}, pruning {pruning}, "
            f"{self.root.nodes:,} nodes"
        )

    def is_max(self, node: Node) -> bool:
        return node.position.turn is self.searcher.side

    def expand(self, node: Node, control: Control) -> list[Node]:
        if node.children is not None or not node.has_children:
            return node.children or []
        position, searcher = node.position, self.searcher
        first = self._played if node is self.root else None

        def child(move: Move) -> Node:
            depth = searcher.depth_after(position, move, node.depth)
            return Node(position.play(move), depth, node, move)

        children, values, counted = [], [], control.nodes
        for move, window, value in searcher.replies(
            position, node.depth, node.alpha, node.beta, control, first
        ):
            tried = child(move)
            tried.alpha, tried.beta = window
            tried.value, tried.nodes, counted = value, control.nodes - counted, control.nodes
            children.append(tried)
            values.append(value)
        children[values.index(max(values) if self.is_max(node) else min(values))].chosen = True
        seen = {each.move for each in children}
        children += [child(move) for move in searcher.moves(position) if move not in seen]
        node.children = children
        return children

    def worth_showing(self, node: Node) -> tuple[list[Node], int]:
        """The children to draw, and how many are left out: a 15x15 board has too many."""
        children = node.children or []
        if node.position.mode is not Mode.FIVE:
            return children, 0
        sign = -1 if self.is_max(node) else 1
        ranked = sorted(
            children, key=lambda child: (not child.chosen, child.pruned, sign * (child.value or 0))
        )
        shown = [child for child in children if child in ranked[:SHOWN_IN_FIVE]]
        return shown, len(children) - len(shown)

    def terms(self, leaf: Node) -> list[Term]:
        """How the estimate at a leaf adds up."""
        terms = list(self.searcher.terms(leaf.position))
        rest = (leaf.value or 0) - sum(term.points for term in terms)
        return [*terms, Term("forcing play and the move", rest > 0, (), rest)] if rest else terms

    def value_text(self, value: int) -> str:
        """A finished game reads as its margin, or as the winner's moves from the root."""
        win = self.searcher.heuristic.win
        if abs(value) == INFINITY:
            return "∞" if value > 0 else "-∞"
        if abs(value) >= win:
            return self._result_text(value - win if value > 0 else value + win)
        return str(value)

    def _result_text(self, score: int) -> str:
        position = self.root.position
        number = abs(score) if position.mode is Mode.POINTS else moves_to_win(position, score)
        return f"{'Win' if score > 0 else 'Loss'} {number}"

    def label(self, node: Node) -> str:
        if node.value is None:
            return "X"
        return {"exact": "", "lower": "≥", "upper": "≤"}[node.bound] + self.value_text(node.value)

    def reason(self, node: Node) -> str:
        """One plain sentence on why the node is cut off, or what its value means."""
        if node.value is None and node.parent and node.parent.value is not None:
            return f"Never searched: {self._cut_off(node.parent, node.parent.value)}."
        if outcome := node.position.outcome():
            winner = "MAX" if outcome.winner is self.searcher.side else "MIN"
            return (
                f"The game ends here: {'a draw' if outcome.winner is None else f'{winner} wins'}."
            )
        if node.is_leaf or node.value is None:
            return "The search stops here, and the heuristic estimates the board."
        mover, pick = ("MAX", "highest") if self.is_max(node) else ("MIN", "lowest")
        if node.bound == "exact":
            return f"{mover} is to move, and takes the {pick} value below."
        if (node.bound == "lower") == self.is_max(node):
            return f"Only a bound: {self._cut_off(node, node.value)}."
        had = self.value_text(node.alpha if self.is_max(node) else node.beta)
        return f"Only a bound: no move here beats the {had} that {mover} has elsewhere."

    def _cut_off(self, node: Node, value: int) -> str:
        found = self.value_text(value)
        if self.is_max(node):
            elsewhere = f"MIN can hold it to {self.value_text(node.beta)} elsewhere"
            return f"MAX already gets {found} or more this way, and {elsewhere}"
        elsewhere = f"MAX is sure of {self.value_text(node.alpha)} elsewhere"
        return f"MIN already gets {found} or less this way, and {elsewhere}"


class ExactTree(Tree):
    """For a move from a book or the solver: the root, and each column's exact score."""

    def __init__(self, position: DropPosition, played: Move | None, oracle: Oracle) -> None:
        super().__init__(position, Recipe(1, pruning=False), played)
        self._position, self._oracle = position, oracle

    @property
    def summary(self) -> str:
        return "exact scores"

    def expand(self, node: Node, control: Control) -> list[Node]:
        if node is self.root and node.children is None:
            scores = self._oracle.column_scores(self._position, control)
            chosen = max(scores, key=lambda move: (scores[move], move == self._played))
            node.children = [
                Node(self._position.play(move), 0, node, move, value=score, chosen=move == chosen)
                for move, score in scores.items()
            ]
        return node.children or []

    def value_text(self, value: int) -> str:
        return self._result_text(value) if value else "Draw"

    def terms(self, leaf: Node) -> list[Term]:
        return []

    def reason(self, node: Node) -> str:
        return "This score is exact: it holds under best play to the end of the game."
