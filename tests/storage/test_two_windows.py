import contextlib
import threading

import pytest
from support import match_of

from fourfall.session.series import Series
from fourfall.storage import documents


def play(store, columns):
    """A digit is a move, `u` an undo and `x` gives the game up."""
    series = store.current
    for column in columns:
        if column == "x":
            store.put_away()
            continue
        series.match.undo() if column == "u" else series.match.play(int(column) - 1)
        store.save_game(series)
    store.flush()


@pytest.fixture
def windows(saved):
    """Two of them, on the same game."""
    with saved.open() as first:
        first.save_game(Series(match_of("44")))
        first.flush()
        with saved.open() as second:
            yield first, second


@pytest.mark.parametrize(
    ("first_plays", "second_plays", "current", "past"),
    [
        ("123567", "7", "447", ["44123567"]),
        ("123567", "1", "441", ["44123567"]),
        ("123567", "u", "4", ["44123567"]),
        ("123567", "x", "44123567", ["44"]),
        ("123567", "7x", None, ["44123567", "447"]),
        ("123567", "55667", None, ["44123567", "4455667"]),
        ("55667", "1", "441", ["4455667"]),
        ("", "12u3", "4413", []),
    ],
)
def test_both_lines_are_kept(saved, windows, first_plays, second_plays, current, past):
    for store, columns in zip(windows, (first_plays, second_plays), strict=True):
        play(store, columns)
        store.close()
    assert saved.next_start() == (current, past)


def test_a_winning_move_leaves_the_other_windows_line_under_continue(saved, windows):
    first, second = windows
    play(second, "5566")
    play(first, "123")
    play(second, "7")
    assert saved.next_start() == ("44123", ["4455667"])


def test_taking_turns_keeps_the_end_of_each_line_and_nothing_else(saved, windows):
    for columns in ("17", "26", "35"):
        for store, column in zip(windows, columns, strict=True):
            play(store, column)
    assert saved.next_start() == ("44765", ["44123"])


def test_lines_of_one_game_wait_side_by_side(saved):
    (saved.home / "games.sqlite").mkdir(parents=True)
    for moves in ("441", "442", "4455667", "443"):
        with saved.open() as store:
            store.save_game(Series(match_of(moves), id="same"))
            if moves != "443":
                store.put_away()
    (saved.home / "games.sqlite").rmdir()
    assert saved.next_start() == ("443", ["441", "442", "4455667"])


def test_a_game_that_can_be_kept_nowhere_else_stays_under_continue(saved, windows, monkeypatch):
    monkeypatch.setattr("fourfall.storage.waiting.Waiting.put", lambda *_: False)
    play(windows[0], "123")
    play(windows[1], "7")
    with saved.connect() as other:
        other.execute("BEGIN EXCLUSIVE")
        play(windows[0], "x")
    assert saved.next_start()[0] == "44123"


def test_saves_at_the_same_moment_keep_both_lines(saved, windows, monkeypatch):
    both_writing, write = threading.Barrier(2), documents.write_atomically

    def write_together(path, data, **options):
        if path.name == "current-game.json":
            with contextlib.suppress(threading.BrokenBarrierError):
                both_writing.wait(0.2)
        write(path, data, **options)

    monkeypatch.setattr(documents, "write_atomically", write_together)
    monkeypatch.setattr(documents, "_LOCK_SECONDS", 60)
    for store, column in zip(windows, (0, 6), strict=True):
        store.current.match.play(column)
        store.save_game(store.current)
    for store in windows:
        store.close()
    current, past = saved.next_start()
    assert sorted([current, *past]) == ["441", "447"]
