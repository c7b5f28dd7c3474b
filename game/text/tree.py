"""What the search tree says."""

from ..engine.minimax.searcher import INFINITY
from ..lab.tree import Node, Order, Tree, Window
from .coach import moves_shown
from .phrases import Phrase, Plural, number

_MOST_STEPS = 4
_DRAW = Phrase("Draw")
_WIN, _LOSS = Phrase("Win {n}"), Phrase("Loss {n}")
_EXACT = Phrase("This score is exact: it holds under best play to the end of the game.")
_ENDS_LEVEL = Phrase("The game ends here: a draw.")
_ENDS_WON = Phrase("The game ends here: {winner} wins.")
_ESTIMATED = Phrase("The search stops here, and the heuristic estimates the board.")
_TAKES_HIGHEST = Phrase("MAX is to move, and takes the highest value below.")
_TAKES_LOWEST = Phrase("MIN is to move, and takes the lowest value below.")
_NO_BETTER = Phrase("Only a bound: no move here beats the {had} that {mover} has elsewhere.")
# By whether it is MAX that cuts.
_NEVER_SEARCHED = {
    True: Phrase(
        "Never searched: MAX already gets {found} or more this way, "
        "and MIN can hold it to {had} elsewhere."
    ),
    False: Phrase(
        "Never searched: MIN already gets {found} or less this way, "
        "and MAX is sure of {had} elsewhere."
    ),
}
_CUTS = {
    True: Phrase(
        "Only a bound: MAX already gets {found} or more this way, "
        "and MIN can hold it to {had} elsewhere."
    ),
    False: Phrase(
        "Only a bound: MIN already gets {found} or less this way, "
        "and MAX is sure of {had} elsewhere."
    ),
}

KEY_FOR_MOVES = Phrase(
    "MAX boxes take the highest value, and MIN pills the lowest. X is cut off. "
    "Win 2 is a win in 2 moves."
)
KEY_FOR_POINTS = Phrase(
    "MAX boxes take the highest value, and MIN pills the lowest. X is cut off. "
    "Win 2 is a win by 2 points."
)
AS_FAR_AS_QUICK = Phrase("Without pruning, depth {depth} is as far as is quick.")
AS_FAR_IN_THIS_ORDER = Phrase("In this order, depth {depth} is as far as is quick.")
SHORTENED = Phrase("The whole search would be slow to show, so this is depth {depth}.")
ORDERS = {
    Order.PLAYED: Phrase("Played move first"),
    Order.LEFT: Phrase("Left to right"),
    Order.CENTRE: Phrase("Centre first"),
    Order.BEST: Phrase("Best first"),
}
MORE_TOOLS = Phrase("More")
OPEN_ALL, SAVE_PICTURE = Phrase("Open all"), Phrase("Save picture")
TOO_LARGE_TO_OPEN = Phrase("A tree opens whole up to {most} nodes. Choose a smaller depth.")
ABOUT_THE_PICTURE = Phrase(
    "The tree as it is open now, as a PNG file. For text, JSON or Graphviz, use the “tree” command."
)
_CUT = Phrase("{comparison}: cut off")
_MET = Phrase("{comparison}, with no move left")
SEARCH_INSTEAD = Phrase("Search instead")
DEPTH = Phrase("Depth {depth}")
MOVE = Phrase("Move {n}")
PRUNING = {True: Phrase("Pruning: on"), False: Phrase("Pruning: off")}
STEP_BACK, STEP, STEP_OVER = Phrase("Step back"), Phrase("Step"), Phrase("Step over")
BEST_LINE, COLLAPSE = Phrase("Best line"), Phrase("Collapse")
SEARCHING = Phrase("Searching…")
SEARCHING_NODES = Plural("Searching: {n:,} node", "Searching: {n:,} nodes")
NODES_SEARCHED = Plural("{n:,} node searched", "{n:,} nodes searched")
MORE = Phrase("+{n} more")
TRAIL = Phrase("After {moves}")
TO_MOVE = {True: Phrase("MAX: {name} to move"), False: Phrase("MIN: {name} to move")}
JUST_ARRIVED = Phrase("The search has just come here, and tries each move in turn.")
THE_REST, ESTIMATE = Phrase("the rest"), Phrase("Estimate")
TERM_ROW = {
    True: Phrase("{count} × {points:+}  MAX {term}"),
    False: Phrase("{count} × {points:+}  MIN {term}"),
}
FROM_BOOK = Phrase("{name}'s move came from the book: exact column scores.")
FROM_SOLVER = Phrase("{name}'s move came from the solver: exact column scores.")
AS_PLAYED = Phrase("The search behind {name}'s move: depth {depth}, heuristic “{heuristic}”.")
WOULD_FIND = Phrase("How Fourfall would search for {name}: depth {depth}, heuristic “{heuristic}”.")
MEASURED = {
    True: Plural("Pruning on: {n:,} node, {ms} ms", "Pruning on: {n:,} nodes, {ms} ms"),
    False: Plural("Pruning off: {n:,} node, {ms} ms", "Pruning off: {n:,} nodes, {ms} ms"),
}
COUNTING = {True: Phrase("Pruning on: counting…"), False: Phrase("Pruning off: counting…")}
COUNTED = Plural("Pruning on: {n:,} node", "Pruning on: {n:,} nodes")
TOO_SLOW = {
    True: Phrase("Pruning on: too slow beyond depth {depth}"),
    False: Phrase("Pruning off: too slow beyond depth {depth}"),
}


def value(tree: Tree, worth: int) -> str:
    """A finished game reads as its margin, or as the winner's moves from the root."""
    if abs(worth) == INFINITY:
        return "∞" if worth > 0 else "-∞"
    score, root = tree.result_of(worth), tree.root.position
    if score is None:
        # A user's heuristic may give fractions.
        return number(worth, ".4g" if abs(worth) < 1000 else ".0f")
    if score == 0:
        return _DRAW()
    size = abs(score) if root.rules.counts_points else moves_shown(root, score)
    return (_WIN if score > 0 else _LOSS)(n=size)


def label(tree: Tree, node: Node) -> str:
    if node.value is None:
        return "X"
    return {"exact": "", "lower": "≥", "upper": "≤"}[node.bound] + value(tree, node.value)


def window_steps(tree: Tree, windows: list[Window]) -> list[str]:
    """For α and for β, the values that it has taken."""
    lines = []
    for letter, values in zip("αβ", zip(*windows, strict=True), strict=True):
        steps = [value(tree, each) for each in dict.fromkeys(values)]
        if len(steps) > _MOST_STEPS:
            steps[1 : 2 - _MOST_STEPS] = ["…"]
        lines.append(f"{letter} = {' → '.join(steps)}")
    return lines


def window_change(tree: Tree, child: Node) -> str:
    """What `child` does to its parent's α or β, if anything."""
    alpha, beta = tree.window_after(child)
    if alpha != child.alpha:
        return f"α = {value(tree, alpha)}"
    return f"β = {value(tree, beta)}" if beta != child.beta else ""


def cut(tree: Tree, alpha: int, beta: int) -> str:
    return f"α ≥ β ({value(tree, alpha)} ≥ {value(tree, beta)})"


def comparison(tree: Tree, node: Node) -> str:
    """The α ≥ β that stops `node`, if it stops."""
    alpha, beta = tree.windows(node)[-1]
    if alpha < beta:
        return ""
    phrase = _CUT if any(child.pruned for child in node.children or []) else _MET
    return phrase(comparison=cut(tree, alpha, beta))


def explanation(tree: Tree, node: Node) -> str:
    """One plain sentence on why the node is cut off, or what its value means."""
    if tree.is_exact:
        return _EXACT()
    if node.value is None and node.parent:
        return _cut_off(_NEVER_SEARCHED, tree, node.parent)
    if outcome := node.position.outcome():
        winner = "MAX" if outcome.winner is tree.searcher.side else "MIN"
        return _ENDS_LEVEL() if outcome.winner is None else _ENDS_WON(winner=winner)
    if node.is_leaf:
        return _ESTIMATED()
    is_max = tree.is_max(node)
    if node.bound == "exact":
        return _TAKES_HIGHEST() if is_max else _TAKES_LOWEST()
    if (node.bound == "lower") == is_max:
        return _cut_off(_CUTS, tree, node)
    had = value(tree, node.alpha if is_max else node.beta)
    return _NO_BETTER(had=had, mover="MAX" if is_max else "MIN")


def _cut_off(phrases: dict[bool, Phrase], tree: Tree, node: Node) -> str:
    is_max = tree.is_max(node)
    had = value(tree, node.beta if is_max else node.alpha)
    return phrases[is_max](found=value(tree, node.value or 0), had=had)
