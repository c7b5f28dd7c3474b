"""Where each open node of a tree goes, in columns across and levels down."""

from itertools import groupby
from typing import NamedTuple

from ....lab.tree import Node, Tree
from .explorer import Explorer

Place = tuple[float, float]
WHOLE_COLUMN = 1.6
"""A stack's width, with room at its left for the moves."""
_WIDEST_IN_SIGHT = 12 * WHOLE_COLUMN
_NODE_ROW, _CUT_ROW, _NOTE_ROW = 0.42, 0.26, 0.24


class Placing(NamedTuple):
    nodes: dict[Node, Place]
    gaps: dict[Node, Place]
    """By parent: where to say that children are left out, or not yet worked out."""
    stacked: set[Node]
    """Those that stand one under another, and are joined to their parent from the side."""


def one_branch(explorer: Explorer) -> Placing:
    """Each level is centred under the root."""
    placing = Placing({explorer.tree.root: (0, 0)}, {}, set())
    for level, node in enumerate(explorer.open, 1):
        children, hidden = explorer.tree.worth_showing(node)
        middle = (len(children) - 1 + bool(hidden)) / 2
        placing.nodes.update({child: (n - middle, level) for n, child in enumerate(children)})
        if hidden or node.children is None:
            placing.gaps[node] = (len(children) / 2, level)
    return placing


def whole(explorer: Explorer) -> Placing:
    """Neighbouring leaves share a column, since a row of them all would not fit any window."""
    placing, tree = Placing({}, {}, set()), explorer.tree

    def put(node: Node, left: float, level: int) -> float:
        children, hidden = tree.worth_showing(node)
        right = left
        for is_leaf, run in groupby(children, lambda child: not explorer.shown(child)):
            if is_leaf:
                _stack(placing, tree, list(run), (right, level + 1))
                right += WHOLE_COLUMN
            else:
                for child in run:
                    right = put(child, right, level + 1)
        if hidden:
            placing.gaps[node], right = (right, level + 1), right + WHOLE_COLUMN
        ends = [placing.nodes[child][0] for child in children[:1] + children[-1:]]
        placing.nodes[node] = (sum(ends) / 2 if ends else left, level)
        return right

    if put(tree.root, 0, 0) > _WIDEST_IN_SIGHT:
        # The view opens at the root, and should show the branch that was played.
        for child in explorer.shown(tree.root):
            if child.chosen:
                placing.nodes[tree.root] = (placing.nodes[child][0], 0)
    return placing


def _stack(placing: Placing, tree: Tree, leaves: list[Node], top: Place) -> None:
    across, down = top
    for leaf in leaves:
        placing.nodes[leaf] = (across, down)
        placing.stacked.add(leaf)
        has_note = not leaf.pruned and tree.window_after(leaf) != (leaf.alpha, leaf.beta)
        down += _CUT_ROW if leaf.pruned else _NODE_ROW + _NOTE_ROW * has_note
