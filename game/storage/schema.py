"""The tables of games.sqlite, as the steps that build them."""

from collections.abc import Callable
from sqlite3 import Connection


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


def _add_people(database: Connection) -> None:
    """All that was there becomes the first profile's, with a star for each level beaten."""
    for statement in (
        "ALTER TABLE records RENAME TO old_records",
        "ALTER TABLE puzzles RENAME TO old_puzzles",
        """CREATE TABLE records (
    person TEXT, mode TEXT, level TEXT, wins INTEGER DEFAULT 0, draws INTEGER DEFAULT 0,
    losses INTEGER DEFAULT 0, streak INTEGER DEFAULT 0, best_streak INTEGER DEFAULT 0,
    stars INTEGER DEFAULT 0, PRIMARY KEY (person, mode, level))""",
        """CREATE TABLE puzzles (
    person TEXT, mode TEXT, moves TEXT, solved INTEGER NOT NULL, failed INTEGER DEFAULT 0,
    PRIMARY KEY (person, mode, moves))""",
        "CREATE TABLE daily_puzzles (person TEXT, day TEXT, PRIMARY KEY (person, day))",
        "CREATE TABLE lessons (person TEXT, lesson TEXT, PRIMARY KEY (person, lesson))",
        """CREATE TABLE standings (
    person TEXT, mode TEXT, mean REAL, spread REAL, place TEXT, PRIMARY KEY (person, mode))""",
        """INSERT INTO records SELECT 'first', mode, level, wins, draws, losses, streak,
    best_streak, ifnull(wins, 0) > 0 AND level IN ('easy', 'medium', 'hard', 'perfect')
    FROM old_records""",
        "INSERT INTO puzzles SELECT 'first', mode, moves, solved, NOT solved FROM old_puzzles",
        "DROP TABLE old_records",
        "DROP TABLE old_puzzles",
    ):
        database.execute(statement)


def _add_current_games(database: Connection) -> None:
    database.execute(
        """CREATE TABLE current_games (
    number INTEGER PRIMARY KEY, person TEXT NOT NULL, id TEXT NOT NULL, moves TEXT NOT NULL,
    time REAL NOT NULL, game TEXT NOT NULL, UNIQUE (person, id, moves))"""
    )


STEPS: list[Callable[[Connection], None]] = [_create_tables, _add_people, _add_current_games]
"""`STEPS[n]` turns version n into version n + 1. A released step never changes.

The steps share one transaction, so none may commit, as `executescript` does.
"""
