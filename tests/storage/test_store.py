import errno
import json
import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import match_of, solved_in, uneven_position

from fourfall.coach.puzzles import Puzzle, Theme
from fourfall.engine.minimax.searcher import Recipe
from fourfall.players.custom import Custom
from fourfall.players.levels import EASY, HARD
from fourfall.players.perfect import PERFECT
from fourfall.players.player import HUMAN
from fourfall.rules.errors import FileError
from fourfall.rules.rules import Rules
from fourfall.session.match import Match
from fourfall.session.profiles import Profile
from fourfall.session.records import Record
from fourfall.session.series import Series
from fourfall.storage import saved_game, settings
from fourfall.storage.atomic import write_atomically
from fourfall.storage.formats import MALFORMED, NewerError
from fourfall.storage.store import Store
from fourfall.variants.modes import CLASSIC

SAMPLES = Path(__file__).parent / "samples"
FILES = ["settings.json", "current-game.json", "games.sqlite"]
AGAINST_EASY = (HUMAN, EASY)
WON, LOST = "1212121", "71212121"


def notices(store):
    store.flush()
    return [store.notices.get() for _ in range(store.notices.qsize())]


def use(store):
    store.put_away()
    store.save_game(Series(match_of(WON, seats=AGAINST_EASY)))
    store.save_game(Series(match_of("44")))
    store.save_settings()


def test_version_1_opens_whole(home):
    shutil.copytree(SAMPLES / "v1", home)
    with closing(Store(home)) as store:
        assert (store.settings.me.name, store.settings.volume, store.settings.mode) == (
            "Café ★",
            40,
            "points",
        )
        match = store.current.match
        assert (match.notation, match.seats[0], match.start.disc_count) == (
            "17",
            Custom(5, "runs"),
            3,
        )
        assert match.decisions[1].recipe == Recipe(5, "runs")
        assert (store.current.earlier, store.current.first_player) == ((2, 1, 1), 1)
        assert [game.series.match.notation for game in store.archive.games(9)] == [
            "4453",
            "h8,h8,i7",
            WON,
        ]
        assert store.archive.progress("first").records["classic", "easy"] == Record(1, 0, 0, 1, 1)
        assert solved_in(store, Rules.CLASSIC) == {"112233"}
        assert solved_in(store, Rules.POINTS) == {"4455"}
        assert notices(store) == []


@pytest.mark.parametrize(
    "match",
    [
        match_of("4453", seats=(PERFECT, HUMAN)),
        match_of("h8,h8", Rules.FIVE, (Custom(3, "chains", False, 1.5), HARD)),
        Match(uneven_position(Rules.POINTS, 9, 0), AGAINST_EASY, [6]),
    ],
)
def test_the_game_in_progress_comes_back(home, match):
    with closing(Store(home)) as store:
        store.save_game(Series(match, 1, 0, True, (3, 2, 1)))
    with closing(Store(home)) as store:
        back = store.current
    assert (back.match.positions, back.match.seats) == (match.positions, match.seats)
    assert (back.first_player, back.red_player, back.alternate, back.earlier) == (
        1,
        0,
        True,
        (3, 2, 1),
    )


def test_a_displaced_game_is_kept_among_the_past_games(home):
    with closing(Store(home)) as store:
        for moves in ("4453", "-", "7"):
            store.save_game(Series(match_of(moves)))
        assert store.current.match.notation == "7"
        assert "then Past games" in notices(store)[0]
        assert [game.series.match.notation for game in store.archive.games(9)] == ["4453"]


def past(home):
    with closing(Store(home)) as store:
        return sorted(game.series.match.notation for game in store.archive.games(9))


def test_games_wait_while_the_archive_cannot_take_them(home):
    (home / "games.sqlite").mkdir(parents=True)
    with closing(Store(home)) as store:
        for moves in ("4453", WON, "7"):
            store.save_game(Series(match_of(moves)))
        assert notices(store)[0].startswith("Playing without saving")
    (home / "games.sqlite").rmdir()
    assert past(home) == past(home) == [WON, "4453"]


def test_a_second_window_does_not_destroy_the_first_ones_saved_game(home):
    windows = [Store(home), Store(home)]
    for store, moves in zip(windows, ("4453", "77"), strict=True):
        store.save_game(Series(match_of(moves)))
        store.close()
    assert past(home) == ["4453"]


def test_watching_leaves_a_persons_saved_game_alone(home):
    with closing(Store(home)) as store:
        store.save_game(Series(match_of("44")))
        store.save_game(Series(match_of("7", seats=(EASY, EASY))))
        assert store.current.match.notation == "44"


def test_a_puzzle_that_was_once_spoiled_never_lengthens_the_streak(home):
    puzzle = Puzzle(CLASSIC, "112233", 18, Theme.FOUR, 1)
    with closing(Store(home)) as store:
        for solved in (False, True):
            store.archive.add_puzzle_try("first", puzzle, solved=solved)
        assert store.archive.progress("first").records["classic", "puzzles"].streak == 0
        assert solved_in(store, Rules.CLASSIC) == {"112233"}


def test_records_count_streaks_and_each_game_only_once(home):
    with closing(Store(home)) as store:
        for moves in (WON, WON, LOST, WON):
            series = Series(match_of(moves, seats=AGAINST_EASY))
            store.save_game(series)
            series.match.undo()
            store.save_game(series)
            series.match.redo()
            store.save_game(series)
        store.save_game(Series(match_of(WON, seats=AGAINST_EASY), given=(0, 1)))
        assert Series(match_of(WON), given=(0, 1, 0, 1, 0, 1, 0)).tally == (0, 0, 0)
        assert store.archive.progress("first").records == {
            ("classic", "easy"): Record(3, 0, 1, 1, 2)
        }
        assert len(store.archive.games(9)) == 5


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("junk", [b'{"version": 1, "mode": 7', b"\xff" * 2000, b'{"mode": 7}'])
def test_a_damaged_file_is_set_aside_and_never_overwritten(home, name, junk):
    home.mkdir()
    for number in (1, 2):
        (home / name).write_bytes(junk)
        with closing(Store(home)) as store:
            use(store)
            (notice,) = notices(store)
            assert notice.startswith(f"{name} was damaged")
            assert notice.endswith(f"{name}.damaged-{number}.")
    assert [path.read_bytes() for path in home.glob("*.damaged-*")] == [junk, junk]


def test_settings_edited_by_hand_read_as_the_clean_ones(home):
    home.mkdir()
    text = '{"version": 1.0, "volume": 40.0, "mode": " Points", "name_one": "A\u00a0B"}'
    (home / "settings.json").write_text(text, "utf-16")
    with closing(Store(home)) as store:
        assert store.settings == settings.Settings(
            volume=40, mode="points", people=[Profile(name="A B")]
        )


def test_files_from_a_newer_version_are_left_alone(home):
    home.mkdir()
    for name in FILES[:2]:
        (home / name).write_text('{"version": 99, "novel": true}')
    with closing(sqlite3.connect(home / FILES[2])) as database:
        database.execute("PRAGMA user_version = 99")
    before = {path: path.read_bytes() for path in home.iterdir()}
    with closing(Store(home)) as store:
        use(store)
        assert ["newer" in notice for notice in notices(store)] == [True] * 3
    assert {path: path.read_bytes() for path in before} == before


def test_a_home_that_cannot_be_written_means_play_without_saving(home):
    home.touch()
    with closing(Store(home / "below a file")) as store:
        use(store)
        assert notices(store)[0].startswith("Playing without saving")
        assert store.current.match.notation == "44"
        assert store.archive.progress("first").records["classic", "easy"].wins == 1


def test_a_full_disk_leaves_the_old_file_whole(home, monkeypatch):
    def no_space(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with closing(Store(home)) as store:
        use(store)
        store.flush()
        before = (home / "settings.json").read_bytes()
        monkeypatch.setattr(os, "fsync", no_space)
        store.settings.volume = 0
        store.save_settings()
        assert notices(store) == ["Playing without saving: No space left on device."]
    with pytest.raises(FileError, match="No space"):
        write_atomically(home / "settings.json", b"new")
    assert (home / "settings.json").read_bytes() == before
    assert {path.name for path in home.iterdir()} == {
        ".saving.lock",
        "settings.json",
        "games.sqlite",
    }


def test_two_windows_lose_none_of_each_others_games(home):
    def window(_):
        with closing(Store(home)) as store:
            for _ in range(25):
                store.save_game(Series(match_of(WON, seats=AGAINST_EASY)))
            return notices(store)

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(window, range(2))) == [[], []]
    with closing(Store(home)) as store:
        assert (
            len(store.archive.games(99))
            == store.archive.progress("first").records["classic", "easy"].wins
            == 50
        )


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text()
    | st.sampled_from(["five", "hard", "44"]),
    st.lists,
    max_leaves=4,
)


@pytest.mark.parametrize(
    ("name", "parse", "write"),
    [
        ("settings.json", lambda it: settings.parse_settings(it)[0], settings.Settings.to_fields),
        ("current-game.json", saved_game.parse_series, saved_game.series_fields),
    ],
)
@given(data=st.data())
def test_junk_in_any_field_is_refused_or_reads_back(name, parse, write, data):
    fields = json.loads(sorted(SAMPLES.glob(f"*/{name}"))[-1].read_bytes())
    fields[data.draw(st.sampled_from(sorted(fields)))] = data.draw(JUNK)
    try:
        read = write(parse(fields))
    except (*MALFORMED, NewerError):
        return
    assert write(parse(read)) == read
