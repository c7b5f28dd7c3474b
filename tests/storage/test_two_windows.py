import pytest
from support import eventually, match_of

from fourfall.session.series import Series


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
            assert second.current.id == first.current.id
            yield first, second


@pytest.mark.parametrize(
    ("first_plays", "second_plays", "current", "past"),
    [
        ("123567", "7", "447", ["44123567"]),
        ("123567", "1", "441", ["44123567"]),
        ("123567", "u", "4", ["44123567"]),
        ("123567", "x", "44123567", ["44"]),
        ("123567", "7x", "44123567", ["447"]),
        ("123567", "55667", "44123567", ["4455667"]),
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


def test_saves_at_the_same_moment_keep_both_lines(saved, windows):
    for store, column in zip(windows, (0, 6), strict=True):
        store.current.match.play(column)
        store.save_game(store.current)
    for store in windows:
        store.close()
    current, past = saved.next_start()
    assert sorted([current, *past]) == ["441", "447"]


def test_a_window_comes_to_see_the_others_games(saved, windows):
    play(windows[0], "55667")
    eventually(lambda: saved.listed(windows[1]) == ["4455667"])
