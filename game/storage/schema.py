"""The archive's tables, as the steps that build them."""

from collections.abc import Callable
from sqlite3 import Connection

Step = Callable[[Connection], None]


def _create_tables(database: Connection) -> None:
    for table in (
        """games (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL, moves TEXT NOT NULL, time REAL NOT NULL,
    game TEXT NOT NULL, UNIQUE (id, moves))""",
        """records (
    mode TEXT, level TEXT, wins INTEGER DEFAULT 0, draws INTEGER DEFAULT 0,
    losses INTEGER DEFAULT 0, streak INTEGER DEFAULT 0, best_streak INTEGER DEFAULT 0,
    PRIMARY KEY (mode, level))""",
        "counted (id TEXT PRIMARY KEY)",
        "puzzles (mode TEXT, moves TEXT, solved INTEGER NOT NULL, PRIMARY KEY (mode, moves))",
    ):
        database.execute(f"CREATE TABLE IF NOT EXISTS {table}")


STEPS: dict[int, Step] = {0: _create_tables}
"""`STEPS[n]` turns version n into version n + 1. A released step never changes.

The steps share one transaction, so one that commits, as `executescript` does, is refused.
"""
