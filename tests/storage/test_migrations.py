import datetime
import json
import shutil
from pathlib import Path

import pytest
from support import match_of, solved_in

from fourfall.notation.grids import rows_of
from fourfall.rules.position import Side
from fourfall.session.profiles import new_profile
from fourfall.session.series import Series
from fourfall.session.training import Grade, Kind, Training, Try
from fourfall.storage import changes, database, invitations, saved_game, settings
from fourfall.variants.modes import CLASSIC
from fourfall.variants.reading import read_text

SAMPLES = Path(__file__).parent / "samples"
LEFT_ALONE = (
    "is from an older Fourfall and cannot be converted, so it is left alone and not updated."
)


@pytest.mark.parametrize("version", sorted(path.name for path in SAMPLES.iterdir()))
def test_every_sample_opens_without_a_notice(saved, version):
    saved.from_sample(version)
    with saved.open() as store:
        assert all(saved.listed(store)) and saved.notices(store) == []
    assert set(saved.names("*.json")) <= {"settings.json", "invitation-a.json"}
    assert saved.sql("PRAGMA user_version") == [(len(database.STEPS),)]


@pytest.mark.parametrize(
    ("pattern", "format"),
    [
        ("settings.json", settings.FORMAT),
        ("current-game.json", saved_game.FORMAT),
        ("waiting-*.json", saved_game.FORMAT),
        ("puzzle-try-*.json", changes.TRY_FORMAT),
        ("lesson-*.json", changes.LESSON_FORMAT),
        ("training-*.json", changes.LOG_FORMAT),
        ("invitation-*.json", invitations.FORMAT),
    ],
)
def test_every_version_of_a_document_has_a_sample(pattern, format):
    versions = {json.loads(path.read_bytes())["version"] for path in SAMPLES.glob(f"*/{pattern}")}
    assert versions == set(range(1, format.version + 1))


@pytest.mark.parametrize(
    ("sample", "warned"),
    [("v1", [False, False]), ("v3", [True, False]), ("v4-two-players", [False, True])],
)
def test_a_saved_game_keeps_its_danger_warnings(sample, warned):
    stored = json.loads((SAMPLES / sample / "current-game.json").read_bytes())
    assert [saved_game.FORMAT.load(stored).is_warned(side) for side in Side] == warned


def test_a_stored_invitation_keeps_its_links():
    stored = json.loads((SAMPLES / "invitation-v1/invitation-a.json").read_bytes())
    assert invitations.FORMAT.load(stored) == invitations.Invitation(
        4747, ("a" * 26, "b" * 26), "c" * 26
    )


def test_every_version_of_the_archive_has_a_sample():
    versions = {int.from_bytes(path.read_bytes()[60:64]) for path in SAMPLES.glob("*/*.sqlite")}
    assert versions == set(range(1, len(database.STEPS) + 1))


@pytest.fixture
def add_steps(monkeypatch):
    def add(table, *steps):
        for step in steps:
            monkeypatch.setitem(table, max(table, default=0) + 1, step)

    return add


def test_json_steps_run_in_order_and_only_once(saved, add_steps):
    saved.from_sample()
    add_steps(
        settings.FORMAT.steps,
        lambda old: old | {"volume": old["volume"] + 5},
        lambda old: old | {"volume": old["volume"] * 2},
    )
    for _ in range(2):
        with saved.open() as store:
            assert store.settings.volume == 90
            store.save_settings()


def test_game_steps_reach_the_current_game_waiting_games_and_rows(saved, add_steps):
    saved.from_sample()
    add_steps(saved_game.FORMAT.steps, lambda old: old | {"earlier": [old["earlier"][0] + 7, 0, 0]})
    with saved.open() as store:
        assert store.current.earlier[0] == 9
        assert [game.series.earlier[0] for game in store.archive.games(9)] == [7, 7, 7]


@pytest.mark.parametrize("step", [lambda old: old["absent"], lambda old: old | {"seats": 1}])
def test_a_failed_json_step_leaves_files_and_rows_whole(saved, add_steps, step):
    saved.from_sample()
    files = [saved.home / name for name in ("current-game.json", *saved.names("waiting-*"))]
    before = (
        [path.read_bytes() for path in files],
        saved.sql("SELECT number, id, time, game FROM games"),
    )
    add_steps(saved_game.FORMAT.steps, step)
    with saved.open() as store:
        store.save_game(Series(match_of("44")))
        assert saved.listed(store) == [None, None]
        assert {f"{path.name} {LEFT_ALONE}" for path in files} <= set(saved.notices(store))
    assert (
        [path.read_bytes() for path in files],
        saved.sql("SELECT number, id, time, game FROM games"),
    ) == before
    assert saved.names("*.damaged-*") == []


def add_column(database):
    database.execute("ALTER TABLE games ADD COLUMN trial INTEGER DEFAULT 1")


def test_archive_steps_run_in_order_and_only_once(saved, monkeypatch):
    saved.from_sample()
    steps = [add_column, lambda it: it.execute("UPDATE games SET trial = trial * 3")]
    monkeypatch.setattr(database, "STEPS", database.STEPS + steps)
    assert saved.next_start() == saved.next_start() == ("17", ["1212121", "4453", "h8,h8,i7"])
    assert saved.sql("SELECT trial FROM games ORDER BY number") == [(3,), (3,), (1,)]


@pytest.mark.parametrize(
    "step",
    [
        lambda it: it.execute("UPDATE games SET moves = NULL"),
        lambda it: [{}[row] for row in it.execute("SELECT id FROM games")],
    ],
)
def test_a_failed_archive_step_undoes_the_earlier_ones(saved, monkeypatch, step):
    saved.from_sample()
    before = (saved.home / "games.sqlite").read_bytes()
    monkeypatch.setattr(database, "STEPS", [*database.STEPS, add_column, step])
    with saved.open() as store:
        store.save_game(Series(match_of("7171717")))
        assert saved.notices(store) == [f"games.sqlite {LEFT_ALONE}"]
    assert (saved.home / "games.sqlite").read_bytes() == before
    database.STEPS.pop()
    assert saved.next_start()[1] == ["1212121", "4453", "7171717", "h8,h8,i7"]


def test_version_1_becomes_the_first_players(saved):
    saved.from_sample()
    with saved.open() as store:
        me, progress = store.settings.me, store.archive.progress(store.settings.me.id)
        assert me.name == "Café ★" and progress.records["classic", "easy"].wins == 1
        assert progress.total_stars == 1 and progress.next_opponent(CLASSIC).character == "waddle"
        assert solved_in(store, "classic") >= {"112233"}
        assert {game.series.people[0] for game in store.archive.games(9)} == {me.id}


def test_two_windows_keep_each_others_players(saved):
    with saved.open() as one, saved.open() as two:
        for store, name in ((one, "Left"), (two, "Right"), (one, "Third")):
            store.settings.keep(new_profile([], name))
            store.save_settings()
            store.flush()
    with saved.open() as store:
        assert sorted(each.name for each in store.settings.profiles) == [
            "",
            "Left",
            "Right",
            "Third",
        ]


def test_no_step_of_the_archive_commits(saved):
    saved.home.mkdir()
    with saved.connect() as connection:
        connection.execute("BEGIN")
        for step in database.STEPS:
            step(connection)
        connection.rollback()
    assert saved.sql("SELECT * FROM sqlite_master") == []


def check_the_locked_sample(saved):
    with saved.open() as store:
        archive = store.archive
        assert sorted(saved.listed(store)) == ["1212121", "3434343", "4453"]
        assert archive.progress("first").records["classic", "easy"].wins == 2
        assert store.current.match.notation == "h8,h8,i7" and store.current.match.rules.take_over
        store.settings.player = "a1b2"
        assert store.current.match.start.pieces() == {(0, 13): 0, (3, 0): 0}
        assert archive.progress("a1b2").records["classic", "puzzles"][:3] == (1, 0, 1)
        assert archive.daily_streak("a1b2", datetime.date(2026, 12, 24)) == (1, True)
        assert archive.finished_lessons("a1b2") == {"centre"}


def test_loose_files_stay_until_they_are_committed_and_count_once(saved):
    saved.from_sample("v2-locked")
    files = saved.names("*.json")
    with saved.connect() as other:
        other.execute("BEGIN IMMEDIATE")
        check_the_locked_sample(saved)
    assert saved.names("*.json") == files
    for _ in range(2):
        check_the_locked_sample(saved)
        assert saved.names("*.json") == ["settings.json"]
        for name in files:
            shutil.copy(SAMPLES / "v2-locked" / name, saved.home)


def test_an_old_file_that_could_not_be_removed_does_not_take_moves_back(saved):
    saved.from_sample("v2-locked")
    with saved.open() as store:
        store.current.match.play(0)
        store.save_game(store.current)
    shutil.copy(SAMPLES / "v2-locked/current-game.json", saved.home)
    assert saved.next_start()[0] == "h8,h8,i7,a1"


def test_earlier_puzzles_and_ratings_begin_the_training_log(saved):
    saved.from_sample("v2")
    puzzles = saved.sql("SELECT person, moves, failed FROM puzzles WHERE mode = 'classic'")
    ratings = saved.sql("SELECT person, mode, mean FROM standings WHERE mean")
    assert puzzles and ratings
    with saved.open() as store:
        for person, moves, failed in puzzles:
            assert (0, "puzzle", moves, 1 if failed else 3) in store.archive.tries(person)
        for person, mode, mean in ratings:
            assert store.archive.ratings(person, mode)[0] == (0, mean)


def test_a_try_outlasts_a_lock_and_counts_once(saved):
    saved.from_sample("v3")
    tried = Try(1.8e9, Kind.OPENING, "44", Grade.RIGHT)
    with saved.connect() as other:
        other.execute("BEGIN IMMEDIATE")
        with saved.open() as store:
            store.archive.add_try("a1b2", tried)
    (path,) = saved.home.glob("training-*.json")
    data = path.read_bytes()
    for _ in range(2):
        path.write_bytes(data)
        with saved.open() as store:
            assert store.archive.tries("a1b2").count(tried) == 1 and not path.exists()


@pytest.mark.parametrize("damage", ["time = 1e99", "time = 'x'", "grade = 9", "kind = NULL"])
def test_a_damaged_try_is_left_out(saved, damage):
    saved.from_sample("v4")
    saved.sql(f"UPDATE tries SET {damage} WHERE moves = '44'")
    with saved.open() as store:
        assert Training(store.archive.tries("first")).learnt == {"4444": False}


def test_an_old_game_of_five_keeps_its_stones_where_they_were_seen():
    stored = json.loads((SAMPLES / "v2-locked" / "current-game.json").read_bytes())
    recipe = {"depth": 3, "heuristic": "shapes", "pruning": True, "alert": False}
    stored |= {
        "board": ["1" + "0" * 14, *["0" * 15] * 14, "2"],
        "seats": ["depth=3,heuristic=shapes,time=2", "depth=2,heuristic=chains"],
        "moves": "b1,o15",
        "given": "b1",
        "searches": [None, {"source": "search", "recipe": recipe}],
    }
    series = saved_game.FORMAT.load(stored)
    for position in (series.match.position, read_text(json.dumps(stored)).position):
        rows = rows_of(position)
        assert (rows[0][:2], rows[-1][-1]) == ([1, 2], 1)
    assert list(series.given) == series.match.moves[:1]
    assert list(map(str, series.match.seats)) == ["hard", "depth=2,heuristic=chains"]


def test_two_old_lines_of_one_game_that_mirror_each_other_both_stay(saved):
    saved.from_sample("v2")
    for moves in ("h8,i9", "h8,i7"):
        saved.sql(f"INSERT INTO games VALUES (NULL, 'same', '{moves}', 0, '{moves}')")
    with saved.open() as store:
        store.flush()
    rows = saved.sql("SELECT game, moves FROM games WHERE id = 'same' ORDER BY number")
    assert rows == [("h8,i9", "h8,i7"), ("h8,i7", "h8,i9")]


def test_a_chosen_search_with_shapes_becomes_hard():
    old = {"version": 2, "watched_one": "custom", "custom_one": "depth=5,heuristic=shapes"}
    found, unusable = settings.FORMAT.load(old)
    assert (found.watched_one, found.custom_one) == ("hard", "depth=5,heuristic=chains")
    assert unusable == []
