import shutil
import threading
import time

import pytest
from support import eventually, match_of

from fourfall.coach.puzzles import Puzzle, Theme
from fourfall.players.levels import EASY
from fourfall.players.player import HUMAN
from fourfall.session.records import Record
from fourfall.session.series import Series
from fourfall.storage import database
from fourfall.variants.modes import CLASSIC

WON = "1212121"


def win_and_try_puzzles(store):
    store.save_game(Series(match_of(WON, seats=(HUMAN, EASY))))
    for moves, solved in (("11", True), ("22", False), ("33", True), ("44", True)):
        store.archive.add_puzzle_try(
            "first", Puzzle(CLASSIC, moves, 1, Theme.FOUR, 1), solved=solved
        )


RECORDS = {
    ("classic", "easy"): Record(1, 0, 0, 1, 1),
    ("classic", "puzzles"): Record(3, 0, 1, 2, 2),
}


@pytest.mark.parametrize("lock", ["EXCLUSIVE", "IMMEDIATE"])
def test_a_lock_hides_nothing_and_loses_nothing(saved, lock):
    with saved.open() as store, saved.connect() as other:
        store.save_game(Series(match_of("7171717")))
        store.flush()
        other.execute(f"BEGIN {lock}")
        win_and_try_puzzles(store)
        assert saved.listed(store) == [WON, "7171717"]
        assert store.archive.progress("first").records == RECORDS
        assert saved.notices(store)[0].startswith("Another program is using games.sqlite")
        other.rollback()
        eventually(lambda: saved.sql("SELECT count(*) FROM games") == [(2,)])
    assert saved.names("*.json") == []


def test_a_whole_run_under_a_lock_is_counted_once_by_later_starts(saved, tmp_path):
    saved.next_start()
    with saved.connect() as other:
        other.execute("BEGIN EXCLUSIVE")
        with saved.open() as store:
            win_and_try_puzzles(store)
    shutil.copytree(saved.home, tmp_path / "copy", ignore=shutil.ignore_patterns("*.sqlite"))
    for _ in range(2):
        with saved.open() as store:
            assert (saved.listed(store), store.archive.progress("first").records) == (
                [WON],
                RECORDS,
            )
        shutil.copytree(tmp_path / "copy", saved.home, dirs_exist_ok=True)


def test_a_game_played_under_a_lock_is_continued_at_the_next_start(saved):
    with saved.open() as store, saved.connect() as other:
        store.save_game(series := Series(match_of("4")))
        store.flush()
        other.execute("BEGIN EXCLUSIVE")
        for column in (2, 1):
            series.match.play(column)
            store.save_game(series)
        store.close()
    assert saved.next_start() == ("432", [])


def test_reads_and_writes_go_on_while_the_disk_hangs(saved, monkeypatch):
    is_hanging, released, migrate = threading.Event(), threading.Event(), database._migrate

    def hang_within_the_transaction(connection):
        is_hanging.set()
        assert released.wait(60)
        migrate(connection)

    with saved.open() as store:
        monkeypatch.setattr(database, "_migrate", hang_within_the_transaction)
        store.save_game(Series(match_of("4")))
        assert is_hanging.wait(60)
        win_and_try_puzzles(store)
        store.save_game(store.current)
        store.put_away()
        store.save_settings()
        assert store.is_saving and saved.listed(store) == ["4", WON]
        assert store.archive.progress("first").records == RECORDS
        assert saved.sql("SELECT * FROM games") == []
        released.set()
        eventually(lambda: not store.is_saving)
    assert saved.next_start() == (None, [WON, "4"])
    assert not (saved.home / "errors.log").exists()


def test_a_slow_disk_is_never_more_than_one_move_behind(saved, monkeypatch):
    monkeypatch.setattr("fourfall.storage.store._SYNC_SECONDS", 600)
    with saved.open() as store:
        monkeypatch.setattr(database, "_migrate", lambda _: time.sleep(0.02))
        store.save_game(series := Series(match_of("4")))
        for column in range(7):
            before = series.match.notation
            series.match.play(column)
            store.save_game(series)
            [(kept,)] = saved.sql("SELECT moves FROM current_games")
            assert kept in (before, series.match.notation)


def test_moves_do_not_wait_for_a_lock(saved, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 60)
    with saved.open() as store, saved.connect() as other:
        other.execute("BEGIN EXCLUSIVE")
        series = Series(match_of("-"))
        for column in range(7):
            series.match.play(column)
            store.save_game(series)
        # Had a move waited for the lock, SQLite would have given up with a notice.
        assert store.notices.empty() and not store.is_saving
        other.rollback()
    assert saved.next_start() == ("1234567", [])
