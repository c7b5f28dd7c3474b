import io

import pygame
import pytest
from support import ROOT, match_of

from fourfall.engine.control import Control
from fourfall.engine.minimax.searcher import Recipe
from fourfall.lab.tree import Tree
from fourfall.players.custom import Custom
from fourfall.players.levels import MEDIUM
from fourfall.players.perfect import PERFECT
from fourfall.players.player import HUMAN
from fourfall.players.seats import parse_seat
from fourfall.rules.rules import Rules
from fourfall.text import tree as tree_text
from fourfall.ui.screens.tree import source
from fourfall.ui.screens.tree.explorer import Explorer


def open_tree(player, seat, moves="445", mode=Rules.CLASSIC):
    game = player.sit(moves, mode, (HUMAN, seat))
    player.wait_until(lambda: game.match.decisions[-1])
    player.click("Show tree")
    player.wait_until(lambda: player.screen.explorer)
    player.settle()
    return game.match.decisions[-1], player.screen


@pytest.mark.parametrize(
    ("seat", "moves", "mode"),
    [
        (Custom(5), "445", Rules.POINTS),
        (PERFECT, "445", Rules.CLASSIC),
        (parse_seat(f"depth=2,heuristic={ROOT}/docs/examples/centre.py"), "445", Rules.CLASSIC),
        (MEDIUM, "h8", Rules.FIVE),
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
        player.click_at(screen.diagram.node_box(screen.diagram.places(explorer)[target]).center)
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


def test_a_cut_shows_beta_falling_and_the_comparison(player):
    _, screen = open_tree(player, Custom(3), "1723344", Rules.POINTS)
    player.press("o")
    player.settle()
    player.press("s", "s", "k", "s", "k", "s")
    player.settle()
    assert screen.explorer.selected.move_name == "3"
    assert {"Left to right", "α = -40", "α = -34     β = ∞"} <= set(player.sees())
    assert not any("α ≥ β" in text for text in player.sees())
    player.press("k")
    player.settle()
    cut = "α ≥ β (-34 ≥ -62)"
    assert {"β = ∞ → 4 → -62", "β = 4", cut, f"{cut}: cut off"} <= set(player.sees())


def test_a_small_tree_opens_whole_and_can_be_stepped_through(player):
    _, screen = open_tree(player, Custom(3))
    player.click("more", "open-all")
    player.settle()
    player.press("s", "s", "s", "k", "s")
    explorer = screen.explorer
    places = screen.diagram.places(explorer)
    assert sum(not node.pruned for node in places) == explorer.tree.root.nodes
    assert len({tuple(place) for place in places.values()}) == len(places)
    first = explorer.tree.root.children[0].children[0]
    assert {node for node in places if explorer.is_finished(node)} == {first, *first.children}
    player.click("more", "collapse")
    assert len(screen.diagram.places(explorer)) == 8


def test_a_large_tree_stays_closed_and_a_slow_order_is_made_shallower(player):
    _, screen = open_tree(player, Custom(8))
    player.click("more", "open-all")
    assert tree_text.TOO_LARGE_TO_OPEN(most=400) in player.sees()
    player.click("order")
    assert screen.source.recipe.depth == 6


def test_the_picture_holds_the_whole_tree(player):
    _, screen = open_tree(player, Custom(2, pruning=False))
    player.click("more", "open-all")
    player.settle()
    data = screen.diagram.picture(screen.explorer, player.app.canvas.palette, screen.draw_heading)
    picture = pygame.image.load(io.BytesIO(data))
    boxes = pygame.mask.from_threshold(picture, player.app.canvas.palette.max_node, (1, 1, 1))
    assert len(boxes.connected_components(2000)) == 1 + 49
    player.click("more", "save-picture")
    assert tree_text.ABOUT_THE_PICTURE() in player.sees()


def test_a_tall_window_has_the_tree_above_its_panel(player):
    _, screen = open_tree(player, Custom(2))
    player.resize(600, 900)
    assert player.app.canvas.upright and screen.diagram.box.width > 550
    boxes = [widget.box for widget in player.widgets().values()]
    assert all(box.collidelistall(boxes) == [index] for index, box in enumerate(boxes))


@pytest.mark.parametrize("pruning", [True, False])
def test_two_levels_opened_whole_are_all_in_sight(player, pruning):
    _, screen = open_tree(player, Custom(2, pruning=pruning))
    player.click("more", "open-all")
    player.settle()
    diagram = screen.diagram
    boxes = [diagram.node_box(place) for place in diagram.places(screen.explorer).values()]
    assert len(boxes) == 1 + 7 + 49 and diagram.zoom > 0.55
    assert all(map(diagram.box.contains, boxes))


def test_a_slow_tree_opens_shallower_and_a_chosen_depth_is_kept(player, monkeypatch):
    monkeypatch.setattr(source, "_LONGEST_OPENING_SECONDS", 0.02)
    game = player.sit("4", seats=(HUMAN, Custom(16)))
    player.wait_until(lambda: game.match.decisions[-1])
    player.press("t")
    screen = player.screen
    player.wait_until(lambda: screen.explorer, step=0)
    depth = screen.source.recipe.depth
    assert depth < 16 and tree_text.SHORTENED(depth=depth) in player.sees()
    assert not screen.source.is_as_played
    monkeypatch.setattr(source, "_LONGEST_OPENING_SECONDS", 1e-6)
    player.press("tab", "tab", "tab", "right")
    player.wait_until(lambda: screen.explorer)
    assert screen.source.recipe.depth == depth + 1
    assert not screen.source.shorten_if_slow(10**12)


def test_what_is_folded_away_keeps_its_shortcut_and_a_toast_hides_no_control(player):
    _, screen = open_tree(player, Custom(8))
    player.press("c")
    assert len(screen.diagram.places(screen.explorer)) == 8
    player.press("w")
    assert tree_text.TOO_LARGE_TO_OPEN(most=400) in player.sees()
    assert screen.toast_top(player.app.canvas) > player.find("pruning").box.bottom


def test_a_very_wide_tree_makes_a_picture_of_bounded_size(player):
    player.sit("h8", Rules.FIVE)
    player.press("t")
    screen = player.screen
    player.wait_until(lambda: screen.explorer)
    screen.diagram._extent = lambda _: pygame.Rect(0, 0, 30_000, 1_000)
    data = screen.diagram.picture(screen.explorer, player.app.canvas.palette, screen.draw_heading)
    width, height = pygame.image.load(io.BytesIO(data)).size
    assert 5_000_000 < width * height <= 6_000_000


def open_sample(player):
    player.click("lab", "tree")
    player.wait_until(lambda: player.screen.explorer)
    player.settle()
    return player.screen.explorer


def test_the_labs_tree_opens_at_a_cut_off_and_is_small_enough_to_open_whole(player):
    explorer = open_sample(player)
    assert any(child.pruned for child in explorer.selected.children)
    assert any(text.endswith("cut off") for text in player.sees())
    player.press("w")
    player.wait_until(lambda: explorer.is_whole)


def test_no_order_speaks_of_a_played_move_where_there_is_none(player):
    open_sample(player)
    labels = []
    for _ in range(4):
        labels.append(player.find("order").label)
        player.click("order")
    assert labels == ["Centre first", "Best first", "Left to right", "Centre first"]


def test_a_key_works_in_the_menu_that_shows_it(player):
    open_sample(player)
    player.click("more")
    player.press("e")
    assert player.screen_name == "SaveFileDialog"


def test_the_root_stays_in_sight_while_stepping_through_the_labs_tree(player):
    player.resize(1280, 800)
    explorer, diagram = open_sample(player), player.screen.diagram
    while not explorer.selected.is_leaf:
        player.press("s")
        player.settle()
    assert diagram.box.contains(diagram.node_box(diagram.places(explorer)[explorer.tree.root]))
