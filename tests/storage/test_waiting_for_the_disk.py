import json
import os
import shutil
import sqlite3
import threading

import pytest
from support import match_of

from fourfall.coach.puzzles import Puzzle
from fourfall.coach.themes import Theme
from fourfall.players.levels import EASY
from fourfall.players.player import HUMAN
from fourfall.session.records import Record
from fourfall.session.series import Series
from fourfall.storage import archive_thread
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
def test_a_lock_is_waited_for_once_briefly_and_loses_nothing(saved, monkeypatch, lock):
    waits, connect = [], sqlite3.connect

    def spy(path, timeout, **options):
        waits.append((threading.current_thread(), timeout))
        return connect(path, timeout, **options)

    saved.home.mkdir()
    with saved.open() as store, saved.connect() as other:
        store.save_game(Series(match_of("7171717")))
        assert saved.listed(store) == ["7171717"]
        other.execute(f"BEGIN {lock}")
        monkeypatch.setattr(sqlite3, "connect", spy)
        win_and_try_puzzles(store)
        assert saved.listed(store) == ["7171717"]
        assert saved.notices(store)[0].startswith("Another program is using games.sqlite")
        assert sum(timeout for _, timeout in waits) < 0.05
        assert threading.current_thread() not in dict(waits)
        other.rollback()
        assert (saved.listed(store), store.archive.progress("first").records) == (
            [WON, "7171717"],
            RECORDS,
        )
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


def test_play_goes_on_while_the_archive_hangs(saved, monkeypatch):
    released, connect = threading.Event(), sqlite3.connect

    def hang(*arguments, **options):
        assert released.wait(60)
        return connect(*arguments, **options)

    monkeypatch.setattr(sqlite3, "connect", hang)
    monkeypatch.setattr(archive_thread, "PATIENCE_SECONDS", 0.01)
    with saved.open() as store:
        for moves in ("4", WON, "5", "6", "7"):
            store.save_game(Series(match_of(moves)))
        assert saved.listed(store) == []
        released.set()
    assert saved.sql("SELECT moves FROM games ORDER BY number") == [(WON,), ("4",), ("5",), ("6",)]


def test_the_file_is_never_more_than_one_move_behind(saved, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: threading.Event().wait(0.02))
    with saved.open() as store:
        series = Series(match_of("4"))
        store.save_game(series)
        for column in range(7):
            before = series.match.notation
            series.match.play(column)
            store.save_game(series)
            kept = json.loads((saved.home / "current-game.json").read_bytes())["moves"]
            assert kept in (before, series.match.notation)
