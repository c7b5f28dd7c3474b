from support import random_position

from game.bench.solving import check_sample
from game.engine.control import Control
from game.engine.solver.book import Book, Entry, encode
from game.engine.solver.solver import Solver
from game.make.book_making import Journal, points_entries
from game.rules.position import Mode

START = random_position(Mode.POINTS, 20, 0)


def build(folder, name="all", shard=(0, 1)):
    control = Control()
    entries = points_entries(
        Journal(folder, name),
        Solver(4),
        control,
        lambda *_: None,
        threads=2,
        discs=24,
        shard=shard,
        start=START,
    )
    return entries, control.nodes


def test_shards_add_up_to_the_whole_book(tmp_path):
    whole, _ = build(tmp_path / "whole")
    parts = [build(tmp_path / "parts", f"part-{n}", (n, 3))[0] for n in range(3)]
    assert all(len(part) < len(whole) for part in parts)
    assert build(tmp_path / "parts") == (whole, 0)


def test_a_journal_cut_off_in_mid_line_resumes_to_the_same_book(tmp_path):
    whole, nodes = build(tmp_path)
    journal = tmp_path / "all.journal"
    journal.write_bytes(journal.read_bytes()[:-205])
    resumed, more_nodes = build(tmp_path)
    assert resumed == whole and 0 < more_nodes < nodes


def test_checking_finds_a_wrong_entry(tmp_path):
    entries, _ = build(tmp_path)
    assert check_sample(Book(Mode.POINTS, encode(Mode.POINTS, entries)), 999, 0, Control()) == []
    key = next(iter(entries))
    entries[key] = Entry(entries[key].score + 1, entries[key].moves)
    assert (
        len(check_sample(Book(Mode.POINTS, encode(Mode.POINTS, entries)), 999, 0, Control())) == 1
    )
