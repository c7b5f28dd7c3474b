import pytest
from support import match_of

from game.engine.control import Control
from game.engine.minimax.recipe import Recipe
from game.lab.tree import Tree
from game.players.custom import Custom
from game.players.levels import MEDIUM
from game.players.perfect import PERFECT
from game.players.player import HUMAN
from game.rules.position import Mode
from game.text import tree as tree_text
from game.ui.screens.tree.explorer import Explorer


def open_tree(player, seat, moves="445", mode=Mode.CLASSIC):
    game = player.sit(moves, mode, (HUMAN, seat))
    player.wait_until(lambda: game.match.decisions[-1])
    player.click("Show tree")
    player.wait_until(lambda: player.screen.explorer)
    player.settle()
    return game.match.decisions[-1], player.screen


@pytest.mark.parametrize(
    ("seat", "moves", "mode"),
    [
        (Custom(5), "445", Mode.POINTS),
        (PERFECT, "445", Mode.CLASSIC),
        (MEDIUM, "h8", Mode.FIVE),
    ],
)
def test_the_best_line_starts_with_the_move_played_and_ends_in_its_value(player, seat, moves, mode):
    decision, screen = open_tree(player, seat, moves, mode)
    player.press("b")
    player.wait_until(lambda: screen.explorer.selected.is_leaf)
    path = screen.explorer.selected.path()
    assert path[1].move == decision.move
    assert {node.value for node in path} == {decision.value}
    assert ("came from the book" in screen.source.description("Red")) == (seat == PERFECT)


def test_the_pruning_switch_changes_the_work_and_not_the_value(player):
    decision, screen = open_tree(player, Custom(4))
    player.press("a")
    player.settle()
    root = screen.explorer.tree.root
    assert (root.value, root.nodes) == (
        decision.value,
        screen.source.measured[Recipe(4, "defensive", False)][0],
    )
    assert screen.source.measured[Recipe(4, "defensive")][0] < root.nodes
    assert f"{root.nodes:,} nodes" in screen.source.comparison(False)


def test_a_click_opens_a_node_and_closes_its_siblings(player):
    _, screen = open_tree(player, Custom(4))
    explorer, target = screen.explorer, screen.explorer.tree.root.children[3]
    for expected in ([explorer.tree.root, target], [explorer.tree.root]):
        player.click_at(
            screen.diagram.node_box(dict(screen.diagram.places(explorer))[target]).center
        )
        player.settle()
        assert explorer.open == expected


def test_stepping_visits_the_nodes_in_the_order_of_the_search():
    def order(tree, node):
        yield [each.move for each in node.path()]
        for child in tree.expand(node, Control()):
            yield from () if child.pruned else order(tree, child)

    def new_tree():
        return Tree(match_of("445").position, Recipe(3), None).grow(Control())

    explorer, visited = Explorer(new_tree()), []
    while not explorer.at_end:
        explorer.step()
        if explorer.wanted:
            explorer.tree.expand(explorer.wanted, Control())
            explorer.carry_on()
        path = [each.move for each in explorer.selected.path()]
        visited += [path] * (path not in visited)
        assert explorer.is_finished(explorer.tree.root) == explorer.at_end
    tree = new_tree()
    assert visited == list(order(tree, tree.root))


def test_stepping_back_retraces_every_step():
    explorer = Explorer(Tree(match_of("445").position, Recipe(3), None).grow(Control()))

    def after(action):
        action()
        if explorer.wanted:
            explorer.tree.expand(explorer.wanted, Control())
            explorer.carry_on()
        return [each.move for each in explorer.selected.path()], explorer.leaving

    forward = [after(explorer.step) for _ in range(70)]
    assert [after(explorer.step_back) for _ in range(69)] == forward[-2::-1]


def test_the_tree_is_still_the_computers_own_after_a_relaunch(player):
    decision, _ = open_tree(player, Custom(5, "quads"))
    player.relaunch()
    player.click("continue", "Show tree")
    player.wait_until(lambda: player.screen.explorer)
    tree = player.screen.explorer.tree
    assert (tree.recipe, tree.root.value) == (decision.recipe, decision.value)


def test_results_read_as_moves_to_the_win():
    tree = Tree(match_of("445566").position, Recipe(3, pruning=False), None).grow(Control())
    assert [tree_text.label(tree, child) for child in tree.root.children[:2]] == ["Win 2", "Win 1"]
