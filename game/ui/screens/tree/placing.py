"""Where each open node of a tree goes, and the lines from a node to its children."""

from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from pygame import Rect, Vector2

from ....lab.tree import Node, Tree
from ...toolkit import shapes
from ...toolkit.canvas import Canvas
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


_CHOSEN = (255, 72, 88)
_BAR_DROP, _MOVE_RISE, _SPINE_GAP = 34, 32, 34


class Edge(NamedTuple):
    corners: list[Vector2]
    move_at: Vector2


@dataclass(frozen=True)
class Pen:
    canvas: Canvas
    zoom: float
    scale: float
    sight: Rect

    def slanted(self, parent: Rect, child: Rect) -> Edge:
        end = Vector2(child.midtop)
        corners = [Vector2(parent.midbottom), end - Vector2(0, 38 * self.scale), end]
        return Edge(corners, end - Vector2(0, _MOVE_RISE * self.scale))

    def square(self, parent: Rect, child: Rect) -> Edge:
        """For long lines, which would run into each other if they slanted."""
        end = Vector2(child.midtop)
        return Edge([*self._bar(parent, end.x), end], end - Vector2(0, _MOVE_RISE * self.scale))

    def beside(self, parent: Rect, child: Rect) -> Edge:
        turn = Vector2(child.left - _SPINE_GAP * self.scale, child.centery)
        return Edge([*self._bar(parent, turn.x), turn, Vector2(child.midleft)], turn)

    def _bar(self, parent: Rect, to: float) -> list[Vector2]:
        height = parent.bottom + _BAR_DROP * self.scale
        return [Vector2(parent.midbottom), Vector2(parent.centerx, height), Vector2(to, height)]

    def draw_line(self, edge: Edge, is_chosen: bool) -> None:
        surface = self.canvas.surface
        colour = _CHOSEN if is_chosen else self.canvas.palette.edge
        width = max(1, (4 if is_chosen else 2) * self.scale)
        *corners, end = edge.corners
        back = (corners[-1] - end).normalize() * self.scale
        for one, other in pairwise([*corners, end + 4 * back]):
            if one.x == other.x or one.y == other.y:
                line = Rect(one, other - one)
                line.normalize()
                surface.fill(colour, line.inflate(width, width).clip(self.sight))
            else:
                shapes.draw_stroke(surface, colour, one, other, width)
        if is_chosen and self.sight.collidepoint(end):
            base, side = end + 15 * back, 9 * back.rotate(90)
            shapes.draw_polygon(surface, colour, [end, base + side, base - side])

    def draw_move(self, edge: Edge, name: str) -> None:
        size = Vector2(16 + 12 * len(name), 28) * self.scale
        tag = Rect((0, 0), size).move_to(center=edge.move_at)
        if tag.colliderect(self.sight):
            self.canvas.fill(tag, self.canvas.palette.button, 14 * self.zoom)
            self.canvas.text(name, tag, 19 * self.zoom, weight="Bold")
