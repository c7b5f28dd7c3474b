"""Print the textbook search behind a computer player's move."""

import argparse
import sys
from collections.abc import Iterator
from functools import partial

from ...api.records import as_json
from ...api.trees import TreeNode, grow
from ...lab.tree import Order, Tree
from ...players.seats import check_player
from .. import options
from ..progress import with_progress
from ..their_code import naming_failures_of, showing_prints, unwinding_on_termination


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
    parser.add_argument(
        "--format", type=options.word, choices=("text", "json", "dot"), default="text"
    )
    options.add_position(parser)


@showing_prints()
@unwinding_on_termination()
def run(arguments: argparse.Namespace) -> int:
    reading = options.one_position(arguments)
    seat, order = check_player(arguments.player, reading.variant), Order(arguments.order)
    with naming_failures_of(seat):
        root, tree, source = with_progress(
            partial(grow, reading.position, seat, arguments.levels, order, arguments.seed)
        )
    if tree.is_exact:
        print(f"This move came from the {source}: exact scores.", file=sys.stderr)
    if arguments.format == "json":
        print(as_json(root))
    elif arguments.format == "dot":
        header = ("digraph search {", "  ordering=out; node [style=filled];")
        print(*header, *_dot_lines(root, "root"), "}", sep="\n")
    else:
        first, *rest = repr(root).replace("≥", ">=").replace("≤", "<=").splitlines()
        print(f"{first}  ({_summary(tree)})", *rest, sep="\n")
    return 0


def _summary(tree: Tree) -> str:
    if tree.is_exact:
        return "exact scores"
    pruning, root = "on" if tree.recipe.pruning else "off", tree.root
    heuristic = tree.searcher.heuristic.name
    return f"depth {root.depth}, {heuristic}, pruning {pruning}, {root.nodes:,} nodes"


def _dot_lines(node: TreeNode, name: str) -> Iterator[str]:
    look = "shape=box, fillcolor=lightblue" if node.player == "max" else "fillcolor=thistle"
    if node.pruned:
        look = 'shape=plain, style="", fontcolor=gray40'
    label = node.label.replace("≥", "&ge;").replace("≤", "&le;")
    yield f'  {name} [label="{label}", {look}];'
    for child in node.children:
        child_name = f"{name}_{child.move}"
        yield from _dot_lines(child, child_name)
        look = ", color=red, penwidth=2" if child.chosen else ", style=dashed" * child.pruned
        yield f'  {name} -> {child_name} [label="{child.move}"{look}];'
    if node.hidden:
        yield f'  {name}_more [label="{node.hidden} more", shape=plain, style=""];'
        yield f"  {name} -> {name}_more [style=dotted];"
