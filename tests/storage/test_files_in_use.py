import contextlib
import errno
import os
import sys
import threading
from pathlib import Path

import pytest
from support import eventually, match_of

from fourfall.session.series import Series
from fourfall.storage import in_use, saves
from fourfall.storage.atomic import write_atomically

GAME = "current-game.json"


@pytest.fixture
def scanner(monkeypatch):
    """Opens a file. Windows then refuses to replace or remove it; elsewhere, this does."""
    opened = []

    def guarded(real):
        def call(*paths, **options):
            if any(Path(paths[-1]) == Path(file.name) for file in opened if not file.closed):
                raise OSError(errno.EBUSY, "in use", str(paths[-1]))
            return real(*paths, **options)

        return call

    if sys.platform != "win32":
        for name in ("replace", "unlink"):
            monkeypatch.setattr(os, name, guarded(getattr(os, name)))
    with contextlib.ExitStack() as files:
        yield lambda path: opened.append(files.enter_context(path.open("rb"))) or opened[-1]


@pytest.fixture
def store(saved, monkeypatch):
    """With the move 4 on disk, and no retry but the one at exit."""
    monkeypatch.setattr(saves, "RETRY_SECONDS", 600)
    monkeypatch.setattr(saves, "_TRIES_AT_EXIT", 1)
    with saved.open() as store:
        store.save_game(Series(match_of("4")))
        store.save_settings()
        store.flush()
        yield store


def play(store, columns):
    series = store.current
    for column in columns:
        series.match.play(int(column) - 1)
    store.save_game(series)
    store.flush()


def test_a_write_waits_for_a_file_that_is_soon_closed(tmp_path, scanner, monkeypatch):
    path = tmp_path / "marks.csv"
    path.write_bytes(b"old")
    file = scanner(path)
    monkeypatch.setattr(in_use.time, "sleep", lambda _: file.close())
    write_atomically(path, b"new")
    assert (path.read_bytes(), os.listdir(tmp_path)) == (b"new", ["marks.csv"])


def test_a_move_is_saved_once_the_file_is_free(saved, store, scanner, monkeypatch):
    monkeypatch.setattr(saves, "RETRY_SECONDS", 0.01)
    with scanner(saved.home / GAME):
        play(store, "3")
        assert saved.notices(store) == [
            f"Another program is using {GAME}. It will be saved as soon as it is free."
        ]
    eventually(lambda: b'"43"' in in_use.once_free((saved.home / GAME).read_bytes, 60))


def test_the_game_and_the_settings_are_saved_at_exit(saved, store, scanner):
    with scanner(saved.home / GAME), scanner(saved.home / "settings.json"):
        store.settings.volume = 20
        store.save_settings()
        play(store, "3")
    store.close()
    with saved.open() as later:
        assert (later.current.match.notation, later.settings.volume) == ("43", 20)


def test_a_failed_save_never_lands_after_a_newer_one(saved, store, scanner):
    with scanner(saved.home / GAME):
        play(store, "3")
    play(store, "2")
    store.close()
    assert saved.next_start() == ("432", [])


def test_a_finished_game_leaves_continue_once_the_file_is_free(saved, store, scanner):
    with scanner(saved.home / GAME):
        play(store, "343434")
    store.close()
    assert saved.next_start() == (None, ["4343434"])


def test_moves_reach_past_games_if_the_file_is_never_free(saved, store, scanner):
    with scanner(saved.home / GAME):
        play(store, "3")
        store.close()
    assert saved.next_start() == ("4", ["43"])


def test_a_game_that_could_not_be_read_is_not_overwritten_unseen(saved, store, monkeypatch):
    with saved.open() as other:
        play(other, "77")
    has_refused, real = threading.Event(), Path.open

    def refuse_once(path, *arguments, **options):
        if path.name == GAME and not has_refused.is_set():
            has_refused.set()
            raise OSError(errno.EIO, "not now")
        return real(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", refuse_once)
    play(store, "3")
    store.close()
    assert saved.next_start() == ("43", ["477"])
