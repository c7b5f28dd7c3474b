"""The search behind a move."""

import html
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..engine.control import Control, interruptibly
from ..engine.minimax.searcher import INFINITY
from ..engine.oracle import shared_oracle
from ..engine.scores import reported
from ..lab.tree import ExactTree, Node, Order, Tree, deepest_in_python
from ..players.outside_seats import short_name
from ..players.player import Player, Source, choose, seeded
from ..rules.errors import ArgumentError, UnsupportedError
from ..rules.position import Position, require_unfinished
from ..text.tree import label
from ..variants.modes import variant_of
from .arguments import AnySeat, player_of, read, whole_number
from .board import Board
from .records import PYTHON_ONLY

_MOST_NODES = 25_000
_MOST_PYTHON_NODES = 1_000_000


@dataclass(frozen=True, repr=False)
class TreeNode:
    """The keys of `tree --format json`, with the node's board and its label."""

    board: Board = field(metadata=PYTHON_ONLY)
    move: str | None
    value: float | None
    bound: str
    pruned: bool
    chosen: bool
    player: str
    alpha: float | None
    beta: float | None
    nodes: int
    hidden: int
    children: "list[TreeNode]"
    label: str = field(metadata=PYTHON_ONLY)

    def __repr__(self) -> str:
        return "\n".join(self._lines(""))

    def _heading(self) -> str:
        what = "X cut off" if self.pruned else f"{self.player.upper()} {self.label}"
        return f"{self.move}: {what}{'  <- chosen' * self.chosen}" if self.move else what

    def _lines(self, indent: str) -> Iterator[str]:
        yield indent + self._heading()
        for child in self.children:
            yield from child._lines(indent + "    ")
        if self.hidden:
            yield f"{indent}    and {self.hidden} more"

    def _repr_html_(self) -> str:
        board = self.board._repr_svg_()
        return f'<div style="display:flex;gap:2em;align-items:start">{board}{self._html()}</div>'

    def _html(self) -> str:
        """Each node folds, and the best line starts open."""
        look = "color:#888" if self.pruned else "font-weight:bold" if self.chosen else ""
        heading = f'<code style="{look}">{html.escape(self._heading())}</code>'
        if not self.children:
            return f'<div style="margin-left:1em">{heading}</div>'
        inside = "".join(child._html() for child in self.children)
        inside += f"<div>and {self.hidden} more</div>" if self.hidden else ""
        return (
            f"<details{' open' * self.chosen}><summary>{heading}</summary>"
            f'<div style="margin-left:.4em;padding-left:1em;border-left:1px solid #888">{inside}'
            "</div></details>"
        )


def tree(
    position: Board | str,
    *,
    mode: str | None = None,
    size: str | None = None,
    connect: int | None = None,
    rule: str | None = None,
    player: AnySeat = "medium",
    levels: int = 3,
    order: str = "played",
    seed: int | None = None,
) -> TreeNode:
    """The root of the textbook search behind `player`'s move. Values are from the root's side.

    >>> root = tree("112233", player="depth=2", levels=1)
    >>> [(child.move, child.label) for child in root.children if child.chosen]
    [('4', 'Win 1')]
    """
    reading = read(position, mode, size, connect, rule)
    start, seat = reading.position, player_of(player, reading.variant)
    if order not in list(Order):
        raise ArgumentError(f"the order is one of {', '.join(Order)}, not {order!r}")
    levels = whole_number("levels", levels, 0, 225)
    return interruptibly(lambda control: grow(start, seat, levels, Order(order), seed, control))[0]


def grow(
    position: Position, seat: Player, levels: int, order: Order, seed: int | None, control: Control
) -> tuple[TreeNode, Tree, Source]:
    """The root, the search that it shows, and where the player's move came from."""
    if not (deepest := seat.search_depth(variant_of(position))):
        raise UnsupportedError(
            f"{short_name(seat)} does not use our search, so it has no tree; "
            "for a heuristic of your own, use heuristic=FILE.py or search(evaluate)"
        )
    require_unfinished(position)
    levels = min(levels, deepest, position.moves_left)
    _refuse_if_too_large(position, levels)
    made = choose(seat, position, seeded(seed, position), control)
    if made.recipe:
        grown = Tree(position, made.recipe, made.move, order)
        _refuse_if_too_slow(grown)
    else:
        grown = ExactTree(position, made.move, shared_oracle())
    return _record(grown.grow(control), grown.root, levels, control), grown, made.source


def _refuse_if_too_large(position: Position, levels: int) -> None:
    width = variant_of(position).tree_width or len(position.legal_moves())
    size = sum(width**level for level in range(levels + 1))
    if size > _MOST_NODES:
        about = f"{size:,}" if size < 10**15 else f"{size:.1e}"
        raise UnsupportedError(
            f"{levels} levels can hold {about} nodes, and the most that is printed is "
            f"{_MOST_NODES:,}; ask for fewer --levels"
        )


def _refuse_if_too_slow(tree: Tree) -> None:
    deepest = deepest_in_python(tree.root.position, _MOST_PYTHON_NODES)
    if tree.root.depth > deepest and not tree.order.is_compiled(tree.recipe.pruning):
        raise UnsupportedError(
            f"--order {tree.order} goes to depth {deepest} here, and this search has depth "
            f"{tree.root.depth}; use --order centre, or --player depth={deepest}"
        )


def _record(grown: Tree, node: Node, levels: int, control: Control) -> TreeNode:
    if levels:
        grown.expand(node, control)
    shown, hidden = grown.worth_showing(node) if levels else ([], 0)
    return TreeNode(
        board=Board.at(node.position),
        move=node.move_name,
        value=reported(grown.root.position, node.value or 0) if grown.is_exact else node.value,
        bound=node.bound,
        pruned=node.pruned,
        chosen=node.chosen,
        player="max" if grown.is_max(node) else "min",
        alpha=None if node.alpha == -INFINITY else node.alpha,
        beta=None if node.beta == INFINITY else node.beta,
        nodes=node.nodes,
        hidden=hidden,
        children=[_record(grown, child, levels - 1, control) for child in shown],
        label=label(grown, node),
    )
