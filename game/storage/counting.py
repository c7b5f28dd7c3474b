"""What a game, a puzzle try or a lesson adds to the archive. Adding one twice counts it once."""

import contextlib
import hashlib
import json
from sqlite3 import Connection
from typing import Any

from ..session.progress import place_after
from ..session.ratings import Rating
from ..session.records import CountedResult, Record, counted_result, head_to_head
from ..session.series import Series
from ..variants.variant import Variant
from . import finished_lesson, puzzle_try, saved_game
from .fields import MALFORMED, Fields, checked
from .waiting import Kind

PUZZLES = "puzzles"
"""The `level` under which each mode's puzzle streak is kept."""
COUNTS = "wins, draws, losses, streak, best_streak"
AGAINST_PEOPLE = "people"
"""The `mode` of a head-to-head record, whose `level` is the other person."""
_WHERE = "WHERE person = ? AND mode = ? AND level = ?"


def parse_record(*counts: object) -> Record:
    return Record(*(checked(count, int, range(10**15)) for count in counts))


def parse_rating(mean: object, spread: object) -> Rating:
    rating = Rating(checked(mean, float), checked(spread, float))
    if not (abs(rating.mean) < 10**5 and 0 < rating.spread < 10**5):
        raise ValueError(f"unexpected {rating}")
    return rating


def _is_uncounted(database: Connection, id: str) -> bool:
    """True only the first time."""
    return database.execute("INSERT OR IGNORE INTO counted (id) VALUES (?)", (id,)).rowcount > 0


def _count(database: Connection, key: tuple[str, str, str], score: int) -> None:
    database.execute("INSERT OR IGNORE INTO records (person, mode, level) VALUES (?, ?, ?)", key)
    record = Record()
    # A record that cannot be read starts again.
    with contextlib.suppress(*MALFORMED):
        record = parse_record(
            *database.execute(f"SELECT {COUNTS} FROM records {_WHERE}", key).fetchone()
        )
    database.execute(
        f"UPDATE records SET ({COUNTS}) = (?, ?, ?, ?, ?) {_WHERE}", (*record.after(score), *key)
    )


def _rate(database: Connection, key: tuple[str, str], opponent: int, score: int) -> None:
    where, rating = "WHERE person = ? AND mode = ?", Rating()
    with contextlib.suppress(*MALFORMED):
        rating = parse_rating(
            *database.execute(f"SELECT mean, spread FROM standings {where}", key).fetchone()
        )
    database.execute(
        f"UPDATE standings SET (mean, spread) = (?, ?) {where}",
        (*rating.after(opponent, score), *key),
    )


def _add_result(
    database: Connection, variant: Variant, result: CountedResult, *, is_first: bool
) -> None:
    """Only a game's first end is recorded and rated, but a later one can still earn stars."""
    standing, key = (result.person, variant.name), (result.person, variant.name, result.level)
    database.execute("INSERT OR IGNORE INTO standings (person, mode) VALUES (?, ?)", standing)
    if is_first:
        _count(database, key, result.score)
    if is_first and result.opponent_rating is not None:
        _rate(database, standing, result.opponent_rating, result.score)
    database.execute(
        f"UPDATE records SET stars = (stars | ?) & 7 {_WHERE}", (int(result.stars), *key)
    )
    if place := place_after(variant, result):
        database.execute(
            "UPDATE standings SET place = ? WHERE person = ? AND mode = ?", (place, *standing)
        )


def _add_game(database: Connection, series: Series, time: float) -> None:
    text = json.dumps(saved_game.FORMAT.stamped(saved_game.series_fields(series)))
    database.execute(
        "INSERT OR IGNORE INTO games (id, moves, time, game) VALUES (?, ?, ?, ?)",
        (series.id, series.match.notation, time, text),
    )
    if result := counted_result(series):
        _add_result(
            database, series.match.variant, result, is_first=_is_uncounted(database, series.id)
        )
    elif (duel := head_to_head(series)) and _is_uncounted(database, series.id):
        first, second, score = duel
        _count(database, (first, AGAINST_PEOPLE, second), score)
        _count(database, (second, AGAINST_PEOPLE, first), -score)


def _add_puzzle_try(database: Connection, tried: puzzle_try.PuzzleTry, _time: float) -> None:
    if not _is_uncounted(database, tried.id):
        return
    key = (tried.person, tried.mode, tried.moves)
    is_new = database.execute("INSERT OR IGNORE INTO puzzles VALUES (?, ?, ?, 0, 0)", key).rowcount
    database.execute(
        "UPDATE puzzles SET solved = solved OR ?, failed = ? "
        "WHERE person = ? AND mode = ? AND moves = ?",
        (tried.solved, not tried.clean, *key),
    )
    if tried.solved and tried.day:
        database.execute(
            "INSERT OR IGNORE INTO daily_puzzles VALUES (?, ?)", (tried.person, tried.day)
        )
    if is_new or not tried.solved:
        _count(database, (tried.person, tried.mode, PUZZLES), 1 if tried.solved else -1)


def _add_lesson(
    database: Connection, finished: finished_lesson.FinishedLesson, _time: float
) -> None:
    database.execute("INSERT OR IGNORE INTO lessons VALUES (?, ?)", finished)


def _game_name(fields: Fields) -> str:
    """Two windows can take one game different ways, so the id alone is not enough."""
    return f"{fields['id']}-{hashlib.sha256(fields['moves'].encode()).hexdigest()[:12]}"


GAME = Kind("waiting", saved_game.FORMAT, _game_name, _add_game)
PUZZLE_TRY = Kind("puzzle-try", puzzle_try.FORMAT, lambda fields: fields["id"], _add_puzzle_try)
LESSON = Kind("lesson", finished_lesson.FORMAT, "{person}-{lesson}".format_map, _add_lesson)
KINDS: tuple[Kind[Any], ...] = (GAME, PUZZLE_TRY, LESSON)
