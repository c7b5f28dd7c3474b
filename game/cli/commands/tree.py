"""Print the textbook search behind a computer player's move."""

import argparse
import json
import sys
from collections.abc import Iterator
from typing import Any

from ...engine.control import Control
from ...engine.minimax.searcher import INFINITY
from ...engine.solver.oracle import shared_oracle
from ...lab.tree import ExactTree, Node, Order, Tree, deepest_in_python
from ...players.outside_seats import is_outside, short_name
from ...players.player import choose, seeded
from ...players.seats import check_player
from ...rules.errors import UnsupportedError
from ...rules.position import Position, require_unfinished
from ...text import tree as tree_text
from ...variants.modes import variant_of
from .. import options, positions
from ..progress import with_progress
from ..termination import unwinding_on_termination
from ..their_code import naming_failures_of, showing_prints

MOST_NODES = 25_000
_MOST_PYTHON_NODES = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_mode(parser, None)
    options.add_player(parser, "medium")
    options.add_seed(parser)
    parser.add_argument(
        "--levels",
        type=options.whole_number(0, 225),
        default=3,
        metavar="N",
        help="how many levels to print below the root (default: 3)",
    )
    parser.add_argument(
        "--order",
        type=lambda text: options.word(text).replace("center", "centre"),
        choices=list(map(str, Order)),
        default=Order.PLAYED,
        help="which moves are tried first (default: played, and then from the centre)",
    )
    parser.add_argument("--format", type=options.word, choices=_FORMATS, default="text")
    positions.add_position(parser)


@showing_prints()
@unwinding_on_termination()
def run(arguments: argparse.Namespace) -> int:
    reading = positions.one_position(arguments)
    position, variant = reading.position, reading.variant
    seat = check_player(arguments.player, variant)
    if is_outside(seat) and not seat.search_depth(variant):
        raise UnsupportedError(
            f"we cannot see inside {short_name(seat)}; for a tree, use heuristic=FILE.py"
        )
    if not seat.search_depth(variant):
        raise UnsupportedError(f"the {seat} player does not search, so it has no tree")
    require_unfinished(position)
    levels = min(arguments.levels, seat.search_depth(variant), position.empties)
    refuse_if_too_large(position, levels)

    def grow(control: Control) -> Tree:
        decision = choose(seat, position, seeded(arguments.seed, position), control)
        if decision.recipe:
            tree = Tree(position, decision.recipe, decision.move, Order(arguments.order))
            refuse_if_too_slow(tree)
        else:
            print(f"This move came from the {decision.source}: exact scores.", file=sys.stderr)
            tree = ExactTree(position, decision.move, shared_oracle())
        _expand(tree.grow(control), tree.root, levels, control)
        return tree

    with naming_failures_of(seat):
        tree = with_progress(grow)
    for line in _FORMATS[arguments.format](tree, levels):
        print(line)
    return 0


def refuse_if_too_large(position: Position, levels: int) -> None:
    width = variant_of(position).tree_width or len(position.legal_moves())
    size = sum(width**level for level in range(levels + 1))
    if size > MOST_NODES:
        about = f"{size:,}" if size < 10**15 else f"{size:.1e}"
        raise UnsupportedError(
            f"{levels} levels can hold {about} nodes, and the most that is printed is "
            f"{MOST_NODES:,}; ask for fewer --levels"
        )


def refuse_if_too_slow(tree: Tree) -> None:
    deepest = deepest_in_python(tree.root.position, _MOST_PYTHON_NODES)
    if tree.root.depth > deepest and not tree.order.is_compiled(tree.recipe.pruning):
        raise UnsupportedError(
            f"--order {tree.order} goes to depth {deepest} here, and this search has depth "
            f"{tree.root.depth}; use --order centre, or --player depth={deepest}"
        )


def _shown(tree: Tree, node: Node, levels: int) -> tuple[list[Node], int]:
    return tree.worth_showing(node) if levels else ([], 0)


def _expand(tree: Tree, node: Node, levels: int, control: Control) -> None:
    if levels:
        tree.expand(node, control)
    for child in _shown(tree, node, levels)[0]:
        _expand(tree, child, levels - 1, control)


def _summary(tree: Tree) -> str:
    if tree.is_exact:
        return "exact scores"
    pruning, root = "on" if tree.recipe.pruning else "off", tree.root
    heuristic = tree.searcher.heuristic.name
    return f"depth {root.depth}, {heuristic}, pruning {pruning}, {root.nodes:,} nodes"


def _text(tree: Tree, levels: int, node: Node | None = None, indent: str = "") -> Iterator[str]:
    node = node or tree.root
    label = tree_text.label(tree, node).replace("≥", ">=").replace("≤", "<=")
    what = "X cut off" if node.pruned else f"{'MAX' if tree.is_max(node) else 'MIN'} {label}"
    if node.parent:
        yield f"{indent}{node.move_name}: {what}{'  <- chosen' if node.chosen else ''}"
    else:
        yield f"{what}  ({_summary(tree)})"
    children, hidden = _shown(tree, node, levels)
    for child in children:
        yield from _text(tree, levels - 1, child, indent + "    ")
    if hidden:
        yield f"{indent}    and {hidden} more"


def as_object(tree: Tree, node: Node, levels: int) -> dict[str, Any]:
    children, hidden = _shown(tree, node, levels)
    return {
        "move": node.move_name,
        "value": node.value,
        "bound": node.bound,
        "pruned": node.pruned,
        "chosen": node.chosen,
        "player": "max" if tree.is_max(node) else "min",
        "alpha": None if node.alpha == -INFINITY else node.alpha,
        "beta": None if node.beta == INFINITY else node.beta,
        "nodes": node.nodes,
        "hidden": hidden,
        "children": [as_object(tree, child, levels - 1) for child in children],
    }


def _json(tree: Tree, levels: int) -> Iterator[str]:
    yield json.dumps(as_object(tree, tree.root, levels))


def _dot_lines(tree: Tree, node: Node, name: str, levels: int) -> Iterator[str]:
    look = "shape=box, fillcolor=lightblue" if tree.is_max(node) else "fillcolor=thistle"
    if node.pruned:
        look = 'shape=plain, style="", fontcolor=gray40'
    label = tree_text.label(tree, node).replace("≥", "&ge;").replace("≤", "&le;")
    yield f'  {name} [label="{label}", {look}];'
    children, hidden = _shown(tree, node, levels)
    for child in children:
        child_name = f"{name}_{child.move_name}"
        yield from _dot_lines(tree, child, child_name, levels - 1)
        look = ", color=red, penwidth=2" if child.chosen else ", style=dashed" * child.pruned
        yield f'  {name} -> {child_name} [label="{child.move_name}"{look}];'
    if hidden:
        yield f'  {name}_more [label="{hidden} more", shape=plain, style=""];'
        yield f"  {name} -> {name}_more [style=dotted];"


def _dot(tree: Tree, levels: int) -> Iterator[str]:
    yield "digraph search {"
    yield "  ordering=out; node [style=filled];"
    yield from _dot_lines(tree, tree.root, "root", levels)
    yield "}"


_FORMATS = {"text": _text, "json": _json, "dot": _dot}
