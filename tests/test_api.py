import copy
import doctest
import importlib
import json
import threading
from xml.etree import ElementTree

import numpy as np
import pytest
from support import ROOT, hold_back

import fourfall
from fourfall.players.outside import function_code
from fourfall.storage.saved_game import parse_series, series_fields


def test_the_readmes_example_and_the_packages_own_run():
    results = [
        doctest.testfile(str(ROOT / "README.md"), module_relative=False),
        doctest.testmod(fourfall),
    ]
    assert all(result.attempted and not result.failed for result in results)


def test_bad_input_raises_one_kind_of_error():
    for call in (
        lambda: fourfall.solve("9"),
        lambda: fourfall.solve("h8", mode="five"),
        lambda: fourfall.best_move("-", player="x"),
    ):
        with pytest.raises(fourfall.FourfallError):
            call()


def test_progress_reports_nodes_and_can_cancel():
    def give_up(nodes):
        if nodes:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        fourfall.solve("-", mode="points", book=False, progress=give_up)
    assert fourfall.solve_columns("444444")[3] is None


@pytest.mark.parametrize(
    "name",
    [
        "api.coaching",
        "api.contests",
        "api.moves",
        "api.arguments",
        "api.trees",
        "api.board",
        "api.batch",
        "api.labels",
    ],
)
def test_the_docstrings_examples_run(name):
    result = doctest.testmod(importlib.import_module(f"fourfall.{name}"))
    assert result.attempted and not result.failed


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: fourfall.solve(4453), 'write "4453", in quotes'),
        (lambda: fourfall.solve([4, 4, 5, 3]), '"4453" if these count from 1, or "5564"'),
        (lambda: fourfall.solve(np.zeros((6, 7))), "Board.from_grid"),
        (
            lambda: fourfall.solve(fourfall.Board(), mode="points"),
            "give the rules where you make it",
        ),
        (lambda: fourfall.solve("4", mode=3), "the mode is"),
        (lambda: fourfall.Board().play(7), r"7 is not one of the legal moves \[0, 1"),
        (lambda: fourfall.Board().play(2.5), "whole number"),
        (lambda: fourfall.Board().play("44"), "not one move"),
        (lambda: fourfall.Board.from_grid(np.zeros((2, 6, 7))), "this is 2x6x7"),
        (lambda: fourfall.Board.from_grid([-1] * 42), "0, 1 or 2, not -1"),
        (lambda: fourfall.Board.from_grid([1] + [0] * 41), "floating"),
        (lambda: fourfall.arena("easy"), "two seats"),
        (lambda: fourfall.arena(3, "easy"), "a seat is"),
        (lambda: fourfall.arena("easy", "easy", games="4"), "games is a whole number"),
        (lambda: fourfall.tree("4", player=min), "no tree"),
    ],
)
def test_a_wrong_argument_says_what_to_write(call, advice):
    with pytest.raises(fourfall.FourfallError, match=advice):
        call()


@pytest.mark.parametrize(
    ("text", "mode"), [("4453", "classic"), ("445", "points"), ("h8,a2,o1", "five")]
)
def test_a_board_comes_back_from_its_grid_and_its_text(text, mode):
    board = fourfall.Board(text, mode)
    bare = fourfall.Board.from_grid(board.grid(), mode)
    flat = fourfall.Board.from_grid(board.grid().ravel().astype(float), mode)
    assert board == bare == flat == fourfall.Board(str(board), mode) == copy.deepcopy(board)
    assert [eval(repr(each), {"Board": fourfall.Board}) for each in (board, bare)] == [board, board]
    assert ElementTree.fromstring(board._repr_svg_()).tag.endswith("svg")


def test_a_grid_has_its_top_row_first_and_an_observation_its_mover_first():
    assert fourfall.Board("12").rows()[5] == [1, 2, 0, 0, 0, 0, 0]
    assert fourfall.Board("b1", "five").rows()[-1][:2] == [0, 1]
    for board in map(fourfall.Board, ("44", "445")):
        planes = np.stack([board.grid() == board.turn, board.grid() == 3 - board.turn], axis=2)
        assert fourfall.Board.from_grid({"observation": planes.astype(np.int8)}) == board


def test_a_function_is_a_seat_whose_failures_are_shown():
    seen = []

    def fragile(board):
        seen.append(board)
        return {}["<key>"]

    table = fourfall.arena(fragile, "random", games=2)
    assert (table[0].a, table[0].losses, len(seen)) == ("fragile", 2, 2)
    assert "fragile failed 2: it raised KeyError" in repr(table)
    assert "&lt;key&gt;" in table._repr_html_() and table[0].games[0].board in seen


def test_a_function_that_loops_is_stopped(monkeypatch):
    running, stopped = threading.Event(), threading.Event()
    hold_back(monkeypatch, function_code, "whereabouts", until=running.is_set)

    def endless(board):
        try:
            running.set()
            while True:
                pass
        finally:
            stopped.set()

    (pairing,) = fourfall.arena(endless, "random", games=1, time=0.3)
    assert pairing.games[0].forfeit.startswith("it took more than 0.3 s (test_api.py, line ")
    assert stopped.wait(60)


def test_an_edited_file_is_read_again(tmp_path):
    file = tmp_path / "mine.py"
    for move, name in (("0", "1"), ("'5'", "5")):
        file.write_text(f"def agent(board): return {move}")
        assert fourfall.best_move("-", player=file).move == name


def test_a_tree_matches_the_commands(cli):
    printed = json.loads(
        cli("tree", "--format", "json", "--seed", 1, "--levels", 2, "--order", "left", "445").out
    )
    root = fourfall.tree(fourfall.Board("445"), seed=1, levels=2, order="left")
    assert [[leaf.value for leaf in child.children] for child in root.children] == [
        [leaf["value"] for leaf in child["children"]] for child in printed["children"]
    ]
    assert root._repr_html_().count("<details") == 8


def test_play_opens_the_window_with_the_function_seated(monkeypatch):
    opened = []
    monkeypatch.setattr("fourfall.window.open_window", opened.append)
    fourfall.play(min, first=False, board="44")
    match = parse_series(series_fields(opened[0])).match
    assert (list(map(str, match.seats)), match.notation) == (["agent=<min>", "human"], "44")


def test_a_file_that_cannot_load_is_refused_with_the_cause(tmp_path):
    (tmp_path / "al.py").write_text("def agent(board)")
    with pytest.raises(fourfall.FourfallError, match=r"al\.py cannot play: it raised SyntaxError"):
        fourfall.grade(f"agent={tmp_path / 'al.py'}")


def test_seats_may_come_in_a_list():
    (pairing,) = fourfall.arena(["random", "easy"], games=1)
    assert (pairing.a, pairing.b) == ("random", "easy")
    assert [row.name for row in fourfall.grade(("random",), references=False)] == ["random"]
