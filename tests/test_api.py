import doctest

import pytest
from support import ROOT

import game


def test_the_readmes_example_and_the_packages_own_run():
    results = [
        doctest.testfile(str(ROOT / "README.md"), module_relative=False),
        doctest.testmod(game),
    ]
    assert all(result.attempted and not result.failed for result in results)


def test_bad_input_raises_one_kind_of_error():
    for call in (
        lambda: game.solve("9"),
        lambda: game.solve("h8", mode="five"),
        lambda: game.best_move("-", player="x"),
    ):
        with pytest.raises(game.FourfallError):
            call()


def test_progress_reports_nodes_and_can_cancel():
    def give_up(nodes):
        if nodes:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        game.solve("-", mode="points", book=False, progress=give_up)
    assert game.solve_columns("444444")[3] is None
