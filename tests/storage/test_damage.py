import json

import pytest
from support import match_of, solved_in

from fourfall.players.levels import EASY
from fourfall.players.player import HUMAN
from fourfall.session.profiles import Profile
from fourfall.session.records import Record
from fourfall.session.series import Series
from fourfall.storage.archive import NO_TIME
from fourfall.storage.database import Change
from fourfall.storage.settings import Settings
from fourfall.text.menus import when

BAD_ROW = "An entry in games.sqlite cannot be read. The others are not affected."
NOT_UTF8 = "CAST(x'7bff' AS TEXT)"


@pytest.mark.parametrize(
    ("key", "value"),
    [("volume", 150), ("custom_one", "depth=3,heuristic=magic"), ("mode", []), ("starter", None)],
)
def test_a_bad_setting_is_reset_alone_and_named(saved, key, value):
    saved.home.mkdir()
    stored = {"version": 1, "name_one": "Left", "muted": True, key: value}
    (saved.home / "settings.json").write_text(json.dumps(stored))
    with saved.open() as store:
        assert store.settings == Settings(people=[Profile(name="Left")], muted=True)
        assert saved.notices(store) == [
            f"In settings.json, the value of {key} cannot be used, so it is back to its default."
        ]


@pytest.mark.parametrize(
    ("sound", "broken"),
    [
        (b"CREATE TABLE games", b"CREATE \xffABLE games"),
        (b"time REAL", b"t\xffme REAL"),
        (b"wins INTEGER", b"wigs INTEGER"),
        (b"SQLite format", b"SQLite f\xffrmat"),
    ],
)
def test_a_broken_schema_is_set_aside(saved, sound, broken):
    saved.from_sample()
    path = saved.home / "games.sqlite"
    path.write_bytes(junk := path.read_bytes().replace(sound, broken))
    with saved.open() as store:
        assert saved.listed(store) == ["4453"]
        assert saved.notices(store) == [
            "games.sqlite was damaged, and is kept as games.sqlite.damaged-1."
        ]
    assert (saved.home / "games.sqlite.damaged-1").read_bytes() == junk


@pytest.mark.parametrize("junk", [NOT_UTF8, "x'00ff'", "7", "'[]'", "'{\"version\": 99}'"])
def test_a_bad_game_costs_its_own_row(saved, junk):
    saved.from_sample()
    saved.sql(f"UPDATE games SET game = {junk} WHERE number = 2")
    with saved.open() as store:
        assert saved.listed(store) == ["4453", None, "1212121"]
        assert saved.notices(store) == [BAD_ROW]


@pytest.mark.parametrize("junk", ["'noon'", NOT_UTF8, "x'01'", "1e18", "-1e18", "9e999"])
def test_a_bad_time_costs_only_the_date(saved, junk):
    saved.from_sample()
    saved.sql(f"UPDATE games SET time = {junk} WHERE number = 1")
    with saved.open() as store:
        *others, game = store.archive.games(9)
    assert game.series.match.notation == "1212121" and "Jan 1970" in when(game.time)
    assert all(each.time > NO_TIME for each in others)


def test_a_huge_number_hides_no_game(saved):
    saved.from_sample()
    saved.sql(f"UPDATE games SET number = {2**62} WHERE number = 2")
    assert len(saved.next_start()[1]) == 3


@pytest.mark.parametrize("junk", ["'many'", NOT_UTF8, "NULL", "-1", "0.5", str(2**63 - 1)])
def test_a_bad_record_costs_its_own_row_and_starts_again(saved, junk):
    saved.from_sample()
    saved.sql(f"UPDATE records SET wins = {junk} WHERE level = 'easy'")
    with saved.open() as store:
        assert set(store.archive.progress("first").records) == {
            ("classic", "puzzles"),
            ("points", "puzzles"),
        }
        assert saved.notices(store) == [BAD_ROW]
        store.save_game(Series(match_of("1212121", seats=(HUMAN, EASY))))
        assert store.archive.progress("first").records["classic", "easy"] == Record(1, 0, 0, 1, 1)


@pytest.mark.parametrize("junk", [NOT_UTF8, "NULL"])
def test_a_bad_puzzle_costs_its_own_row(saved, junk):
    saved.from_sample()
    saved.sql(f"INSERT INTO puzzles (mode, moves, solved) VALUES ('classic', {junk}, 1)")
    with saved.open() as store:
        assert solved_in(store, "classic") == {"112233"}


def test_numbers_in_quotes_are_read_as_numbers(saved):
    saved.home.mkdir()
    (saved.home / "settings.json").write_text('{"version": "1", "volume": "40", "name_one": "7"}')
    with saved.open() as store:
        assert (store.settings, saved.notices(store)) == (
            Settings(volume=40, people=[Profile(name="7")]),
            [],
        )


def test_a_mistaken_change_is_logged_and_holds_up_no_other(saved):
    with saved.open() as store:
        store._database.write(Change(lambda it: it.execute("SELECT absent FROM games")))
        store.save_game(Series(match_of("44")))
        assert "errors.log" in saved.notices(store)[0]
        assert saved.sql("SELECT moves FROM current_games") == [("44",)]
    assert "no such column" in (saved.home / "errors.log").read_text()


def test_a_damaged_page_sets_the_file_aside_whole(saved):
    saved.from_sample("v2")
    path = saved.home / "games.sqlite"
    path.write_bytes(junk := path.read_bytes()[:4096] + b"\xff" * 4096 + path.read_bytes()[8192:])
    with saved.open() as store:
        assert "is kept as games.sqlite.damaged-1" in saved.notices(store)[0]
    assert (saved.home / "games.sqlite.damaged-1").read_bytes() == junk


@pytest.mark.parametrize("junk", ["[]", '{"version": 99}'])
def test_a_game_in_progress_that_cannot_be_read_is_never_removed(saved, junk):
    with saved.open() as store:
        store.save_game(Series(match_of("44")))
    saved.sql(f"UPDATE current_games SET game = '{junk}'")
    with saved.open() as store:
        store.save_game(Series(match_of("7")))
        assert saved.notices(store) == [BAD_ROW]
    assert saved.next_start() == ("7", [])
    assert saved.sql("SELECT game FROM current_games WHERE moves = '44'") == [(junk,)]
