"""Where each open node of a tree goes, in columns across and levels down."""

from typing import NamedTuple

from game.lab.tree import Node
from game.ui.screens.tree.explorer import Explorer

Place = tuple[float, int]


class Placing(NamedTuple):
    nodes: dict[Node, Place]
    gaps: dict[Node, Place]
    """By parent: where to say that children are left out, or not yet worked out."""


def one_branch(explorer: Explorer) -> Placing:
    """Each level is centred under the root."""
    placing = Placing({explorer.tree.root: (0, 0)}, {})
    for level, node in enumerate(explorer.open, 1):
        children, hidden = explorer.tree.worth_showing(node)
        middle = (len(children) - 1 + bool(hidden)) / 2
        placing.nodes.update({child: (n - middle, level) for n, child in enumerate(children)})
        if hidden or node.children is None:
            placing.gaps[node] = (len(children) / 2, level)
    return placing


def whole(explorer: Explorer) -> Placing:
    """Each leaf has a column of its own, and each parent is centred over its children."""
    placing = Placing({}, {})

    def put(node: Node, left: int, level: int) -> int:
        children, hidden = explorer.tree.worth_showing(node)
        right = left
        for child in children:
            right = put(child, right, level + 1)
        if hidden:
            placing.gaps[node], right = (right, level + 1), right + 1
        ends = [placing.nodes[child][0] for child in children[:1] + children[-1:]]
        placing.nodes[node] = (sum(ends) / 2 if ends else left, level)
        return max(right, left + 1)

    put(explorer.tree.root, 0, 0)
    shift = placing.nodes[explorer.tree.root][0]
    return Placing(*({n: (x - shift, y) for n, (x, y) in each.items()} for each in placing))
