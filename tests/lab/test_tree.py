import pytest
from support import SOLVED_MODES, crowded_five, decide, grid_of, random_position

from fourfall.dev.bench import reference
from fourfall.engine.control import Control
from fourfall.engine.minimax.searcher import Recipe
from fourfall.lab.tree import Order, Tree
from fourfall.rules.rules import Rules
from fourfall.text import tree as tree_text


def whole(tree, node=None):
    node = node or tree.root
    yield node
    for child in tree.expand(node, Control()):
        yield from whole(tree, child)


def check_against_its_own_children(tree):
    for node in list(whole(tree)):
        if node.has_children:
            tried = [child for child in node.children if not child.pruned]
            pick = max if tree.is_max(node) else min
            assert node.value == pick(child.value for child in tried)
            assert [child.value for child in node.children if child.chosen] == [node.value]
            if len(tried) < len(node.children):
                assert node.bound == ("lower" if tree.is_max(node) else "upper")
        elif node.pruned:
            assert tree_text.value(tree, node.parent.value) in tree_text.explanation(tree, node)
        elif not node.position.outcome():
            assert sum(term.points for term in tree.terms(node)) == node.value


@pytest.mark.parametrize("mode", SOLVED_MODES)
@pytest.mark.parametrize("pruning", [True, False])
@pytest.mark.parametrize("discs", [0, 9, 20, 39])
def test_the_tree_is_the_textbook_search(mode, pruning, discs):
    position = random_position(mode, discs, 3)
    tree = Tree(position, Recipe(3, "defensive", pruning), None).grow(Control())
    me = position.turn + 1
    textbook = reference.Minimax(me, str(mode), "defensive", pruning=pruning)
    assert tree.root.value == textbook.value(grid_of(position), me, 3)
    assert tree.root.nodes == textbook.nodes == sum(not node.pruned for node in whole(tree))
    check_against_its_own_children(tree)
    for node in (node for node in whole(tree) if node.has_children):
        plain = reference.Minimax(me, str(mode), "defensive", pruning=False)
        true = plain.value(grid_of(node.position), node.position.turn + 1, node.depth)
        assert {
            "exact": true == node.value,
            "lower": true >= node.value,
            "upper": true <= node.value,
        }[node.bound]


@pytest.mark.parametrize("mode", SOLVED_MODES)
@pytest.mark.parametrize("seat", ["easy", "medium", "hard", "depth=7,heuristic=chains"])
def test_the_root_has_the_computers_value_and_marks_its_move(mode, seat):
    for seed in range(3):
        position = random_position(mode, 18, seed)
        decision = decide(seat, position, seed=seed)
        root = Tree(position, decision.recipe, decision.move).grow(Control()).root
        assert root.value == decision.value
        assert [child.move for child in root.children if child.chosen] == [decision.move]


@pytest.mark.parametrize("heuristic", ["chains"])
@pytest.mark.parametrize("stones", [0, 1, 6])
def test_five_has_true_trees_and_shows_only_the_best_few(heuristic, stones):
    position = crowded_five(stones, 2)
    decision = decide(f"depth=2,heuristic={heuristic}", position)
    tree = Tree(position, decision.recipe, decision.move).grow(Control())
    assert tree.root.value == decision.value
    check_against_its_own_children(tree)
    shown, hidden = tree.worth_showing(tree.root)
    assert len(shown) + hidden == len(tree.root.children)
    assert len(shown) <= 5 and shown[0].move == decision.move


def test_max_is_said_to_take_the_highest_and_min_the_lowest():
    tree = Tree(random_position(Rules.CLASSIC, 4, 0), Recipe(2, pruning=False), None).grow(
        Control()
    )
    said = [tree_text.explanation(tree, node) for node in (tree.root, tree.root.children[0])]
    assert [("MAX" in each, "highest" in each) for each in said] == [(True, True), (False, False)]


@pytest.mark.parametrize(
    ("order", "nodes"), [("played", 389), ("centre", 693), ("left", 582), ("best", 173)]
)
def test_the_order_changes_the_work_and_not_the_value(cli, order, nodes):
    words = ("--mode", "points", "--player", "depth=4", "--order", order, "--levels", 0, "1723344")
    assert cli("tree", *words).out == f"MAX -85  (depth 4, defensive, pruning on, {nodes} nodes)\n"


def test_left_to_right_is_a_students_own_search():
    position, seen = random_position(Rules.POINTS, 7, 1), []
    leaves = reference.Minimax(position.turn + 1, Rules.POINTS, "defensive", pruning=False)

    def search(here, depth, alpha, beta):
        seen.append(here)
        if not depth:
            return leaves.value(grid_of(here), here.turn + 1, 0)
        values = []
        for move in here.legal_moves():
            values.append(search(here.play(move), depth - 1, alpha, beta))
            if here.turn is position.turn:
                alpha = max(alpha, values[-1])
            else:
                beta = min(beta, values[-1])
            if alpha >= beta:
                break
        return max(values) if here.turn is position.turn else min(values)

    tree = Tree(position, Recipe(3, "defensive"), None, Order.LEFT).grow(Control())
    assert tree.root.value == search(position, 3, -(10**9), 10**9)
    assert [node.position for node in whole(tree) if not node.pruned] == seen
    assert tree.root.nodes == len(seen)


def test_best_first_visits_the_minimal_tree():
    tree = Tree(random_position(Rules.POINTS, 2, 1), Recipe(3), None, Order.BEST).grow(Control())
    assert sum(node.is_leaf and not node.pruned for node in whole(tree)) == 7**2 + 7 - 1


@pytest.mark.parametrize("order", Order)
def test_a_node_cuts_exactly_when_alpha_reaches_beta(order):
    tree = Tree(crowded_five(3, 1), Recipe(2, "chains"), None, order).grow(Control())
    check_against_its_own_children(tree)
    for node in (node for node in whole(tree) if node.has_children):
        *before, (alpha, beta) = tree.windows(node)
        assert all(a < b for a, b in before)
        assert alpha >= beta or not node.children[-1].pruned


def test_a_search_too_deep_for_its_order_is_refused(cli):
    result = cli("tree", "--player", "depth=10", "--order", "left", "-")
    assert result.status == 1 and "goes to depth 9" in result.err
