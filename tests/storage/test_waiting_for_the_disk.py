import shutil
import threading

import pytest
from support import eventually, match_of

from fourfall.coach.puzzles import Puzzle
from fourfall.coach.themes import Theme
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


def test_play_goes_on_while_the_disk_hangs(saved, monkeypatch):
    is_hanging, released, migrate = threading.Event(), threading.Event(), database._migrate

    def hang_within_the_transaction(connection):
        is_hanging.set()
        assert released.wait(60)
        migrate(connection)

    with saved.open() as store:
        monkeypatch.setattr(database, "_migrate", hang_within_the_transaction)
        store.save_game(Series(match_of("4")))
        assert is_hanging.wait(60)
        for moves in (WON, "5", "6", "7"):
            store.save_game(Series(match_of(moves)))
        store.save_settings()
        assert saved.listed(store) == ["6", "5", "4", WON]
        assert saved.sql("SELECT * FROM games") == []
        released.set()
    assert saved.next_start() == ("7", [WON, "4", "5", "6"])
    assert not (saved.home / "errors.log").exists()


def test_every_move_is_committed_without_being_asked_for(saved, monkeypatch):
    monkeypatch.setattr("fourfall.storage.store._SYNC_SECONDS", 600)
    with saved.open() as store:
        series = Series(match_of("4"))
        for column in range(7):
            series.match.play(column)
            store.save_game(series)
            eventually(
                lambda: saved.sql("SELECT moves FROM current_games") == [(series.match.notation,)]
            )
