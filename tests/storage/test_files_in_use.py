import contextlib
import errno
import os
import sys
from pathlib import Path

import pytest
from support import eventually

from fourfall.storage import atomic
from fourfall.storage.atomic import write_atomically


@pytest.fixture
def scanner(monkeypatch):
    """Opens a file. Windows then refuses to replace or remove it; elsewhere, this does."""
    opened = []

    def guarded(real):
        def call(*paths, **options):
            if any(Path(paths[-1]) == Path(file.name) for file in opened if not file.closed):
                raise OSError(errno.EBUSY, "in use", str(paths[0]), None, str(paths[-1]))
            return real(*paths, **options)

        return call

    if sys.platform != "win32":
        for name in ("replace", "unlink"):
            monkeypatch.setattr(os, name, guarded(getattr(os, name)))
    with contextlib.ExitStack() as files:
        yield lambda path: opened.append(files.enter_context(path.open("rb"))) or opened[-1]


def test_a_write_waits_for_a_file_that_is_soon_closed(tmp_path, scanner, monkeypatch):
    path = tmp_path / "marks.csv"
    path.write_bytes(b"old")
    file = scanner(path)
    monkeypatch.setattr(atomic.time, "sleep", lambda _: file.close())
    write_atomically(path, b"new")
    assert (path.read_bytes(), os.listdir(tmp_path)) == (b"new", ["marks.csv"])


def test_settings_are_saved_once_the_file_is_free(saved, scanner):
    path = saved.home / "settings.json"
    with saved.open() as store:
        store.save_settings()
        store.flush()
        with scanner(path):
            store.settings.volume = 20
            store.save_settings()
            assert saved.notices(store) == [
                "Another program is using settings.json. It will be saved as soon as it is free."
            ]
        eventually(lambda: b'"volume": 20' in atomic.once_free(path.read_bytes, 60))
