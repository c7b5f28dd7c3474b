"""Every change that is made to games.sqlite. Making one twice counts it once."""

import contextlib
import datetime
import itertools
import json
import secrets
from functools import partial
from sqlite3 import Connection
from typing import Any, NamedTuple

from ..session.progress import Rating, place_after
from ..session.records import CountedResult, Record, counted_result, head_to_head
from ..session.series import Series
from ..session.training import Grade, Kind, Try
from ..variants.modes import variant_named
from ..variants.variant import Variant
from . import saved_game
from .database import Change
from .formats import MALFORMED, Fields, Format, MigrationError, NewerError, checked, checked_id

PUZZLES = "puzzles"
"""The `level` under which each mode's puzzle streak is kept."""
COUNTS = "wins, draws, losses, streak, best_streak"
AGAINST_PEOPLE = "people"
"""The `mode` of a head-to-head record, whose `level` is the other person."""
_WHERE = "WHERE person = ? AND mode = ? AND level = ?"
YEAR_3000 = 32_503_680_000
_serial_numbers = itertools.count()


def new_id() -> str:
    """Ids sort in the order in which they were made."""
    return f"{next(_serial_numbers):06}{secrets.token_hex(8)}"


def parse_record(*counts: object) -> Record:
    return Record(*(checked(count, int, range(10**15)) for count in counts))


def parse_rating(mean: object, spread: object) -> Rating:
    rating = Rating(checked(mean, float), checked(spread, float))
    if not (abs(rating.mean) < 10**5 and 0 < rating.spread < 10**5):
        raise ValueError(f"unexpected {rating}")
    return rating


def parse_time(time: object) -> float:
    if not (isinstance(time, int | float) and 0 <= time < YEAR_3000):
        raise ValueError(f"unexpected time {time!r}")
    return time


def is_first_time(database: Connection, id: str) -> bool:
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


def _rate(
    database: Connection, key: tuple[str, str], opponent: int, score: int, time: float
) -> None:
    where, rating = "WHERE person = ? AND mode = ?", Rating()
    with contextlib.suppress(*MALFORMED):
        rating = parse_rating(
            *database.execute(f"SELECT mean, spread FROM standings {where}", key).fetchone()
        )
    rating = rating.after(opponent, score)
    database.execute(f"UPDATE standings SET (mean, spread) = (?, ?) {where}", (*rating, *key))
    database.execute("INSERT INTO ratings VALUES (?, ?, ?, ?)", (*key, time, rating.mean))


def _add_result(
    database: Connection, variant: Variant, result: CountedResult, time: float, *, is_first: bool
) -> None:
    """Only a game's first end is recorded and rated, but a later one can still earn stars."""
    standing, key = (result.person, variant.name), (result.person, variant.name, result.level)
    database.execute("INSERT OR IGNORE INTO standings (person, mode) VALUES (?, ?)", standing)
    if is_first:
        _count(database, key, result.score)
    if is_first and result.opponent_rating is not None:
        _rate(database, standing, result.opponent_rating, result.score, time)
    database.execute(
        f"UPDATE records SET stars = (stars | ?) & 7 {_WHERE}", (int(result.stars), *key)
    )
    if place := place_after(variant, result):
        database.execute(
            "UPDATE standings SET place = ? WHERE person = ? AND mode = ?", (place, *standing)
        )


def stored_game(text: Any) -> Series | None:
    """The game in a row, or None if it cannot be read."""
    try:
        return saved_game.FORMAT.load(json.loads(text))
    except (*MALFORMED, MigrationError, NewerError):
        return None


def past_game(series: Series, time: float) -> Change:
    """Lists the game, and counts its result."""
    # The series goes on changing, so everything is taken from it now.
    fields, variant = saved_game.stamped_fields(series), series.match.variant
    # A game may be listed as unfinished, and then be resigned with the same moves.
    moves = series.match.notation + " resigned" * (series.match.resigned is not None)
    row = (series.id, moves, time, json.dumps(fields))
    result, duel = counted_result(series), head_to_head(series)

    def apply(database: Connection) -> None:
        database.execute(
            "INSERT OR IGNORE INTO games (id, moves, time, game) VALUES (?, ?, ?, ?)", row
        )
        if result:
            _add_result(
                database, variant, result, time, is_first=is_first_time(database, series.id)
            )
        elif duel and is_first_time(database, series.id):
            first, second, score = duel
            _count(database, (first, AGAINST_PEOPLE, second), score)
            _count(database, (second, AGAINST_PEOPLE, first), -score)

    return Change(apply, f"waiting-{new_id()}", fields)


GameKey = tuple[str, str]
"""A game's id and moves. Two windows can take one game different ways."""


def game_key(series: Series) -> GameKey:
    return series.id, series.match.notation


def current_game(
    person: str, series: Series | None, time: float, replaces: GameKey | None = None
) -> Change:
    """A window replaces only the row that it last saw, so it never removes another's moves."""
    fields = saved_game.stamped_fields(series) if series else None
    row = (person, *game_key(series), time, json.dumps(fields)) if series else None

    def apply(database: Connection) -> None:
        if replaces:
            database.execute(
                "DELETE FROM current_games WHERE person = ? AND id = ? AND moves = ?",
                (person, *replaces),
            )
        if row:
            database.execute("REPLACE INTO current_games VALUES (NULL, ?, ?, ?, ?, ?)", row)

    return Change(apply, f"current-game-{person}", fields)


def continues(later: Series, earlier: Series) -> bool:
    """Whether `later` is the same game, at the same move or further along the same line."""
    moves = earlier.match.moves
    return later.id == earlier.id and later.match.moves[: len(moves)] == moves


def keep_newest_current_games(database: Connection) -> None:
    """Each person continues the game that was saved last. The others become past games."""
    newest: dict[str, Series] = {}
    sql = "SELECT number, person, time, game FROM current_games ORDER BY number DESC"
    for number, person, time, text in database.execute(sql).fetchall():
        series = stored_game(text)
        if series and newest.setdefault(person, series) is not series:
            if series.has_begun and not continues(newest[person], series):
                past_game(series, time).apply(database)
            database.execute("DELETE FROM current_games WHERE number = ?", (number,))


class PuzzleTry(NamedTuple):
    id: str
    person: str
    mode: str
    moves: str
    solved: bool
    clean: bool
    """Whether it was solved with no slip and no look at the answer."""
    day: str | None
    """The date, if it was that day's puzzle."""


def _parse_try(stored: Fields) -> PuzzleTry:
    return PuzzleTry(
        checked(stored["id"], str),
        checked_id(stored["person"]),
        variant_named(stored["mode"]).name,
        checked(stored["moves"], str),
        checked(stored["solved"], bool),
        checked(stored["clean"], bool),
        None if stored["day"] is None else datetime.date.fromisoformat(stored["day"]).isoformat(),
    )


def _parse_lesson(stored: Fields) -> tuple[str, str]:
    return checked_id(stored["person"]), checked_id(stored["lesson"])


TRY_FORMAT, LESSON_FORMAT = Format(_parse_try, steps={}), Format(_parse_lesson, steps={})


def puzzle_try(tried: PuzzleTry) -> Change:
    fields = TRY_FORMAT.stamped(tried._asdict())
    return Change(partial(_add_puzzle_try, tried), f"puzzle-try-{tried.id}", fields)


def _add_puzzle_try(tried: PuzzleTry, database: Connection) -> None:
    if not is_first_time(database, tried.id):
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


def finished_lesson(person: str, lesson: str) -> Change:
    return Change(
        lambda it: it.execute("INSERT OR IGNORE INTO lessons VALUES (?, ?)", (person, lesson)),
        f"lesson-{person}-{lesson}",
        LESSON_FORMAT.stamped({"person": person, "lesson": lesson}),
    )


def parse_logged(time: object, kind: Any, moves: object, grade: Any) -> Try:
    return Try(parse_time(time), Kind(kind), checked(moves, str), Grade(checked(grade, int)))


def _parse_log_file(stored: Fields) -> tuple[str, str, Try]:
    tried = parse_logged(*(stored[name] for name in Try._fields))
    return checked_id(stored["id"]), checked_id(stored["person"]), tried


LOG_FORMAT = Format(_parse_log_file, steps={})


def logged_try(id: str, person: str, tried: Try) -> Change:
    row = (id, person, tried.time, str(tried.kind), tried.moves, int(tried.grade))
    return Change(
        lambda it: it.execute("INSERT OR IGNORE INTO tries VALUES (?, ?, ?, ?, ?, ?)", row),
        f"training-{id}",
        LOG_FORMAT.stamped({"id": id, "person": person} | tried._asdict()),
    )
