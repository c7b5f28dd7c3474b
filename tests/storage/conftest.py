import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from fourfall.storage import database
from fourfall.storage.store import Store


class Saved:
    """The data folder, as a test looks at it."""

    def __init__(self, home):
        self.home = home

    def from_sample(self, version="v1"):
        shutil.copytree(Path(__file__).parent / "samples" / version, self.home)

    def open(self):
        return closing(Store(self.home))

    def connect(self):
        return closing(sqlite3.connect(self.home / "games.sqlite", isolation_level=None))

    def sql(self, statement):
        with self.connect() as database:
            return database.execute(statement).fetchall()

    def names(self, pattern):
        return sorted(path.name for path in self.home.glob(pattern))

    def notices(self, store):
        store.flush()
        return [store.notices.get() for _ in range(store.notices.qsize())]

    def listed(self, store):
        return [game.series and game.series.match.notation for game in store.archive.games(99)]

    def next_start(self):
        """The game under Continue, and the past games."""
        with self.open() as store:
            return store.current and store.current.match.notation, sorted(self.listed(store))


@pytest.fixture
def saved(home, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    return Saved(home)
