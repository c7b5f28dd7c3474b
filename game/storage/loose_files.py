"""JSON files whose contents belong in games.sqlite, and move there at the next start.

Earlier releases left them. So does a window that closes while the database cannot be written.
"""

import contextlib
import secrets
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from ..session.profiles import FIRST_PROFILE
from ..session.series import Series
from ..session.training import Try
from . import changes, saved_game
from .atomic import once_free
from .database import Change
from .error_log import Notices
from .formats import Format, JsonFile, write_json


def export(unsaved: list[Change], folder: Path, notices: Notices) -> None:
    """Of changes with one name, the last stands. No file replaces another window's."""
    for name, fields in {change.name: change.fields for change in unsaved}.items():
        if fields:
            write_json(folder / f"{name}-{secrets.token_hex(6)}.json", fields, notices)


def imports(folder: Path, notices: Notices) -> Iterator[Change]:
    """Oldest first, since streaks depend on the order. Each removes its file once committed."""
    for pattern, format, add in _KINDS:
        found = []
        # Another window may take a file at any moment.
        with contextlib.suppress(OSError):
            for path in folder.glob(pattern):
                with contextlib.suppress(OSError):
                    found.append((path.stat().st_mtime, path))
        for time, path in sorted(found):
            if (value := JsonFile(path, format, notices).read()) is not None:
                yield Change(partial(add, value, path, time), on_commit=partial(_remove, path))


def _remove(path: Path) -> None:
    """A file that stays does no harm: importing it again changes nothing."""
    with contextlib.suppress(OSError):
        once_free(path.unlink)


def _add_current_game(series: Series, path: Path, time: float, database: Connection) -> None:
    """The file is current-game.json, or current-game-PERSON.json, with or without a suffix."""
    person, *_ = path.stem.split("-")[2:] or [FIRST_PROFILE]
    if changes.is_first_time(database, " ".join((path.stem, *changes.game_key(series)))):
        changes.current_game(person, series, time).apply(database)


def _add_past_game(series: Series, _path: Path, time: float, database: Connection) -> None:
    """An earlier state of a game in progress is no past game."""
    rows = database.execute("SELECT game FROM current_games WHERE id = ?", (series.id,))
    in_progress = [changes.stored_game(text) for (text,) in rows]
    if not any(each and changes.continues(each, series) for each in in_progress):
        changes.past_game(series, time).apply(database)


def _add_try(tried: changes.PuzzleTry, _path: Path, _time: float, database: Connection) -> None:
    changes.puzzle_try(tried).apply(database)


def _add_lesson(lesson: tuple[str, str], _path: Path, _time: float, database: Connection) -> None:
    changes.finished_lesson(*lesson).apply(database)


def _add_to_log(
    entry: tuple[str, str, Try], _path: Path, _time: float, database: Connection
) -> None:
    changes.logged_try(*entry).apply(database)


_KINDS: tuple[tuple[str, Format[Any], Callable[[Any, Path, float, Connection], None]], ...] = (
    ("current-game.json", saved_game.FORMAT, _add_current_game),
    ("current-game-*.json", saved_game.FORMAT, _add_current_game),
    ("waiting-*.json", saved_game.FORMAT, _add_past_game),
    ("puzzle-try-*.json", changes.TRY_FORMAT, _add_try),
    ("lesson-*.json", changes.LESSON_FORMAT, _add_lesson),
    ("training-*.json", changes.LOG_FORMAT, _add_to_log),
)
