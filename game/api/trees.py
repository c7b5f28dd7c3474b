"""The search behind a move."""

import html
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..rules.errors import ArgumentError, UnsupportedError
from ..rules.position import require_unfinished
from .arguments import AnySeat, player_of, read, whole_number
from .board import Board

if TYPE_CHECKING:
    from ..engine.control import Control
    from ..lab.tree import Node, Tree


@dataclass(frozen=True, repr=False)
class TreeNode:
    """The keys of `tree --format json`, with the node's board and its label."""

    board: Board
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
    label: str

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
    from ..cli.commands.tree import refuse_if_too_large, refuse_if_too_slow
    from ..engine.control import interruptibly
    from ..engine.solver.oracle import shared_oracle
    from ..lab.tree import ExactTree, Order, Tree
    from ..players.outside_seats import short_name
    from ..players.player import choose, seeded

    reading = read(position, mode)
    start, seat = reading.position, player_of(player, reading.variant)
    if not (deepest := seat.search_depth(reading.variant)):
        raise UnsupportedError(
            f"{short_name(seat)} does not use our search, so it has no tree; "
            "for a heuristic, write player=search(evaluate)"
        )
    if order not in list(Order):
        raise ArgumentError(f"the order is one of {', '.join(Order)}, not {order!r}")
    require_unfinished(start)
    levels = min(whole_number("levels", levels, 0, 225), deepest, start.empties)
    refuse_if_too_large(start, levels)

    def grow(control: "Control") -> TreeNode:
        made = choose(seat, start, seeded(seed, start), control)
        if made.recipe:
            grown = Tree(start, made.recipe, made.move, Order(order))
            refuse_if_too_slow(grown)
        else:
            grown = ExactTree(start, made.move, shared_oracle())
        return _copied(grown.grow(control), grown.root, levels, control)

    return interruptibly(grow)


def _copied(grown: "Tree", node: "Node", levels: int, control: "Control") -> TreeNode:
    from ..cli.commands.tree import as_object
    from ..text.tree import label

    if levels:
        grown.expand(node, control)
    shown, hidden = grown.worth_showing(node) if levels else ([], 0)
    keys: dict[str, Any] = as_object(grown, node, 0) | {
        "board": Board.at(node.position),
        "hidden": hidden,
        "children": [_copied(grown, child, levels - 1, control) for child in shown],
        "label": label(grown, node),
    }
    return TreeNode(**{key: keys[key] for key in TreeNode.__annotations__})
