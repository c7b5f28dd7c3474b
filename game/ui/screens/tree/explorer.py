"""Where the viewer stands in a tree: what is selected, what is open, and how far the replay is.

Unless a small tree is opened whole, one branch is open at a time, so that no level shows more
than one node's children.
"""

from typing import Literal

from ....lab.tree import Node, Tree
from ....text import tree as tree_text

# A subtree this small is quicker to search again than it is worth keeping.
_FORGET_BELOW_NODES = 200_000
_LEVELS_AT_FIRST = 3
MOST_NODES_WHOLE = 400


class Explorer:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.selected = tree.root
        self.open = [tree.root]
        """From the root down."""
        self.replaying = False
        """Whether the tree is shown as it stood when the search was at the selected node."""
        self.leaving = False
        """In a replay: the selected node has its value, and the search is on its way out."""
        self.following_best = False
        self.wants_whole = self.is_whole = False
        """Whether the whole tree has been asked for, and whether it is all worked out."""
        self._descend_to: Literal["first", "last", "chosen"] | None = None
        self._untouched = True

    @property
    def wanted(self) -> Node | None:
        """The open or selected node whose children are not worked out yet."""
        # A closed node's children are not drawn, but they say how its α and β changed.
        nodes = (*self.open[-1:], self.selected)
        return next((node for node in nodes if node.has_children and node.children is None), None)

    def is_open(self, node: Node) -> bool:
        return node.has_children if self.is_whole else node in self.open

    def open_whole(self) -> bool:
        """Gives whether the tree is small enough."""
        self.wants_whole = self.tree.root.nodes <= MOST_NODES_WHOLE
        return self.wants_whole

    def shown(self, node: Node) -> list[Node]:
        return self.tree.worth_showing(node)[0]

    def is_finished(self, node: Node) -> bool:
        """Whether the search has given `node` its value, or cut it off, by now."""
        if not self.replaying:
            return True
        path = self.selected.path()
        if node in path:
            return node is self.selected and self.leaving
        branch = next(each for each in node.path() if each not in path)
        if branch.parent is self.selected:
            return self.leaving
        siblings = branch.parent.children or [] if branch.parent else []
        reached = next(index for index, each in enumerate(siblings) if each in path)
        return siblings.index(branch) < reached

    def _open_path(self, path: list[Node]) -> None:
        for node in () if self.wants_whole else self.open:
            if node not in path and node.parent and node.nodes < _FORGET_BELOW_NODES:
                node.children = None
        self.open, self._descend_to, self._untouched = path, None, False

    def _stand_at(self, node: Node, *, opened: bool) -> None:
        self.selected, self.leaving = node, not node.has_children
        self._open_path(node.path() if opened and node.has_children else node.path()[:-1])

    def _browse(self, node: Node, *, opened: bool) -> None:
        self.replaying = self.following_best = False
        self._stand_at(node, opened=opened)

    def toggle(self, node: Node) -> None:
        self._browse(node, opened=node not in self.open)

    def open_plainest_cut_off(self) -> None:
        if cut := [each for each in self.shown(self.tree.root) if each.bound != "exact"]:
            self._browse(min(cut, key=lambda each: each.value or 0), opened=True)

    def sideways(self, step: int) -> None:
        siblings = self.shown(self.selected.parent) if self.selected.parent else [self.selected]
        index = siblings.index(self.selected) + step
        if 0 <= index < len(siblings):
            self._browse(siblings[index], opened=False)

    def up(self) -> bool:
        if parent := self.selected.parent:
            self._browse(parent, opened=True)
        return parent is not None

    def down(self) -> bool:
        node = self.selected
        if node.has_children:
            self._browse(node, opened=True)
            self._descend_to = "chosen"
            self.carry_on()
        return node.has_children

    def collapse(self) -> None:
        self.wants_whole = self.is_whole = False
        self._to_root()

    def _to_root(self) -> None:
        self._browse(self.tree.root, opened=True)

    def follow_best(self) -> None:
        self._to_root()
        self.following_best = True

    def carry_on(self) -> bool:
        """Take a step that was waiting for a node's children. Gives whether it did."""
        node = self.selected
        if self._untouched and len(self.open) < _LEVELS_AT_FIRST:
            best = [
                each for each in self.open[-1].children or [] if each.chosen and each.has_children
            ]
            self.open += best
            return bool(best)
        if node.children is None or not (self.following_best or self._descend_to is not None):
            self.following_best &= node.has_children
            return False
        if self._descend_to == "first":
            self._stand_at(self.shown(node)[0], opened=False)
        elif self._descend_to == "last":
            self._leave([child for child in self.shown(node) if not child.pruned][-1])
        else:
            chosen = next(child for child in node.children if child.chosen)
            self._stand_at(chosen, opened=self.following_best)
        return True

    @property
    def at_end(self) -> bool:
        return self.replaying and self.leaving and self.selected is self.tree.root

    def step(self, *, over: bool = False) -> None:
        """The search's next move. `over` finishes the selected node without going into it."""
        node = self.selected
        if not self.replaying or self.at_end:
            self._to_root()
            self.replaying = True
        elif not self.leaving and over:
            self._leave(node)
        elif not self.leaving:
            self._stand_at(node, opened=True)
            self._descend_to = "first"
            self.carry_on()
        elif node.parent:
            siblings = self.shown(node.parent)
            later = [each for each in siblings[siblings.index(node) + 1 :] if not each.pruned]
            if later:
                self._stand_at(later[0], opened=False)
            else:
                self._leave(node.parent)

    def step_back(self) -> None:
        node = self.selected
        if not self.replaying:
            self._to_root()
            self.replaying = self.leaving = True
        elif self.leaving and node.has_children:
            self._descend_to = "last"
            self.carry_on()
        elif node.parent:
            siblings = self.shown(node.parent)
            if index := siblings.index(node):
                self._leave(siblings[index - 1])
            else:
                self._stand_at(node.parent, opened=True)

    def best_so_far(self, node: Node) -> str:
        """For a node that the replay is still inside."""
        children = (node.children or []) if node in self.open else []
        values = [
            each.value for each in children if each.value is not None and self.is_finished(each)
        ]
        if not values:
            return "?"
        is_max = self.tree.is_max(node)
        return f"{tree_text.value(self.tree, max(values) if is_max else min(values))}?"

    def _leave(self, node: Node) -> None:
        self._stand_at(node, opened=True)
        self.leaving = True
