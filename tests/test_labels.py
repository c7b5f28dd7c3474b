"""`label`, `dataset` and the command, against the plain rules."""

import functools
import itertools
import random

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import fourfall
from fourfall import Board, FourfallError, dataset, label
from fourfall.api import checkpoint, labels
from fourfall.lab.labelling import Labeller
from fourfall.rules.drop import DropPosition
from fourfall.rules.rules import Rules


@pytest.fixture(autouse=True)
def notes(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoint, "cache_folder", lambda: tmp_path)
    return lambda: list(tmp_path.glob("unfinished-*"))


@functools.cache
def plain_score(board, move):
    after = board.play(move)
    if not after.is_over:
        return -max(plain_score(after, reply) for reply in after.legal_moves())
    if board.mode == "points":
        return after.points(board.turn) - after.points(after.turn)
    return 0 if after.winner is None else ((board.grid() == 0).sum() + 1) // 2


def boards_of(data, mode="classic"):
    pairs = zip(data["grids"], data["turn"], strict=True)
    return [Board.from_grid(grid, mode, turn=turn) for grid, turn in pairs]


def as_floats(rows):
    return np.array(rows, float)


@pytest.mark.parametrize(
    ("mode", "cells"),
    [
        ("classic", 42),
        ("classic 4x4 connect 3", 16),
        ("classic 9x8 connect 5", 72),
        ("classic 12x10 connect 6", 120),
        ("points", 42),
        ("points 5x9 connect 3", 45),
    ],
)
def test_a_dataset_agrees_with_plain_minimax(mode, cells):
    wanted = {"mode": mode, "discs": (cells - 7, cells - 1), "seed": 1}
    data = dataset(15, **wanted)
    boards = boards_of(data, mode)
    assert len(set(boards)) == 15 and not any(board.is_over for board in boards)
    assert set((data["grids"] == 0).sum(axis=(1, 2))) <= set(range(1, 8))
    right = np.full(data["scores"].shape, np.nan)
    for row, board in zip(right, boards, strict=True):
        row[board.legal_moves()] = [plain_score(board, move) for move in board.legal_moves()]
    assert_array_equal(data["scores"], right)
    assert_array_equal(label(data["grids"], mode=mode), right)
    assert_array_equal(dataset(15, outcomes=True, **wanted)["scores"], np.sign(right))


def test_labels_from_the_books_agree_with_the_search():
    boards = boards_of(dataset(12, discs=(9, 14), seed=3))
    right = as_floats([fourfall.solve_columns(board, book=False) for board in boards])
    assert_array_equal(label(boards), right)
    assert_array_equal(label(boards, outcomes=True), np.sign(right))


def test_pop_out_is_scored_in_plies_and_its_grids_show_the_turn():
    mode = "popout 4x4 connect 3"
    data = dataset(30, mode=mode, discs=(5, 12), seed=1, time=5)
    right = as_floats([[*fourfall.solve_columns(each), None] for each in boards_of(data, mode)])
    assert_array_equal(data["scores"], right)
    assert_array_equal(label(data["grids"], mode=mode), right)
    assert_array_equal(label(data["grids"], mode=mode, outcomes=True), np.sign(right))


def test_boards_texts_and_grids_are_labelled_alike():
    board = Board("4453")
    scores = label([board, "4453", board.grid(), board.grid().ravel().tolist(), "1212121"])
    assert_array_equal(scores[:4], [fourfall.solve_columns(board)] * 4)
    assert np.isnan(scores[4]).all() and label([], size="8x7").shape == (0, 8)
    assert label([Board("121212").grid()] * 2, turn=[1, 2]).argmax(axis=1).tolist() == [0, 1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: label("4453"), "a list of"),
        (lambda: label(Board()), "a list of"),
        (lambda: label(["4", "48"]), "position 1: "),
        (lambda: label(["4", "points: 4"]), "position 1 is points"),
        (lambda: label([Board()], mode="points"), "not points"),
        (lambda: label([Board()], turn=[2]), "player 1's turn"),
        (lambda: label(["4"], turn=[2, 1]), "for each"),
        (lambda: label([Board("h8", "five")]), "too large"),
        (lambda: dataset(1, mode="five"), "too large"),
        (lambda: dataset(1, discs=(9, 42)), "from 9 to 41"),
        (lambda: dataset(1, discs=9), "a pair"),
        (lambda: dataset(9, discs=(0, 1)), "only 8 different"),
        (lambda: dataset(1, progress=True), "a function"),
    ],
)
def test_what_cannot_be_labelled_is_refused(call, message):
    with pytest.raises(FourfallError, match=message):
        call()


def test_a_position_with_no_proof_is_an_error_unless_a_time_is_given(monkeypatch, caplog):
    monkeypatch.setattr(labels, "USUAL_SECONDS", 0.01)
    monkeypatch.setattr(labels, "_MOST_UNPROVEN_AT_FIRST", 2)
    with pytest.raises(FourfallError, match="position 0 has no proof"):
        label(["-"], size="12x10")
    assert np.isnan(label(["-"], size="12x10", time=0.01)).all() and "1 of 1" in caplog.text
    with pytest.raises(FourfallError, match="none of the first"):
        dataset(1, size="12x10", discs=(1, 4), time=0.01)


def test_pop_out_leaves_out_the_positions_that_go_round_in_circles(caplog):
    scores = dataset(5, mode="popout 4x4", seed=1)["scores"]
    assert np.isfinite(scores).any(axis=1).tolist() == [True] * 5 and "Left out" in caplog.text


@pytest.fixture
def solver(monkeypatch):
    """Notes each position that it labels. It can be interrupted, or fail on odd disc counts."""

    def row(self, position, control):
        if len(row.asked) >= row.interrupt_at:
            raise KeyboardInterrupt
        row.asked.append(position)
        if row.fails and position.disc_count % 2:
            control.cancel()
            control.check()
        return real(self, position, control)

    real, row.asked, row.interrupt_at, row.fails = Labeller._row, [], 20, False
    monkeypatch.setattr(Labeller, "_row", row)
    monkeypatch.setattr("fourfall.lab.labelling.cores", lambda: 1)
    return row


def interrupt(solver, call):
    with pytest.raises(KeyboardInterrupt):
        call()
    solver.interrupt_at = 10**6


@pytest.mark.parametrize("time", [None, 30])
def test_a_dataset_carries_on_after_ctrl_c_even_with_no_seed(solver, notes, time):
    solver.fails = bool(time)
    interrupt(solver, call := lambda: dataset(30, discs=(25, 35), time=time))
    data = call()
    assert len(set(solver.asked)) == len(solver.asked) and not notes()
    kept = [each for each in solver.asked if not (time and each.disc_count % 2)]
    assert boards_of(data) == list(map(Board.at, kept)) and len(kept) == 30
    assert_array_equal(data["scores"], label(data["grids"]))
    assert (call()["grids"] != data["grids"]).any()


def test_a_failed_write_loses_no_work(solver, monkeypatch, tmp_path):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(labels, "write_atomically", lambda *_: 1 / 0)
        dataset(9, discs=(30, 36), out=tmp_path / "a.npz")
    dataset(9, discs=(30, 36), out=tmp_path / "b.npz")
    assert len(solver.asked) == 9 and (tmp_path / "b.npz").exists()


def test_ctrl_c_is_heard_while_earlier_positions_are_passed_over():
    def press(*_):
        raise KeyboardInterrupt

    endless = enumerate(itertools.repeat(DropPosition()))
    with pytest.raises(KeyboardInterrupt):
        Labeller(Rules.CLASSIC, False, 1).run(endless, lambda *_: True, print, press)


def test_label_carries_on_only_with_the_same_work(solver):
    solver.interrupt_at = 10**6
    data = dataset(30, discs=(25, 35), seed=1)
    solver.interrupt_at = 50
    interrupt(solver, lambda: label(data["grids"]))
    assert_array_equal(label(data["grids"][::-1]), data["scores"][::-1])
    assert_array_equal(label(data["grids"], outcomes=True), np.sign(data["scores"]))
    solver.asked.clear()
    assert_array_equal(label(data["grids"]), data["scores"])
    assert len(solver.asked) == 10


def test_a_damaged_note_never_changes_a_score(solver, notes):
    interrupt(solver, call := lambda: dataset(24, discs=(34, 38), seed=1)["scores"])
    (note,), rng = notes(), random.Random(1)
    whole, right = note.read_bytes(), call()
    for at in rng.sample(range(len(whole)), 30):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 65]) + whole[at + 1 :]):
            note.write_bytes(damaged)
            assert_array_equal(call(), right)


def test_the_command_writes_the_functions_arrays(cli):
    words = (
        "dataset",
        "--count",
        20,
        "--size",
        "5x4",
        "--discs",
        "6-12",
        "--seed",
        4,
        "--outcomes",
    )
    assert cli(*words, "--out", "no/folder.npz").status == 1
    assert cli(*words, "--discs", "6..9", "--out", "data.npz").status == 2
    assert cli(*words, "--out", "data.npz").status == 0
    right = dataset(20, size="5x4", discs=(6, 12), seed=4, outcomes=True)
    with np.load("data.npz") as written:
        np.testing.assert_equal(dict(written), right)


def test_progress_reaches_the_count_and_a_log_gets_lines(capsys, monkeypatch):
    dataset(5, discs=(30, 36), progress=(done := []).append)
    assert done[-1] == 5 and not capsys.readouterr().err
    monkeypatch.setattr("fourfall.api.progress.SECONDS_BETWEEN_LOG_LINES", -1)
    dataset(5, discs=(30, 36))
    assert "Labelling: 5 of 5" in capsys.readouterr().err


def test_one_grid_alone_or_a_file_of_another_kind_is_refused(tmp_path):
    with pytest.raises(FourfallError, match="takes a list"):
        label(Board("44").grid())
    with pytest.raises(FourfallError, match="npz"):
        dataset(1, out=tmp_path / "data.csv")
