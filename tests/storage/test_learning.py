import datetime

from support import match_of

from fourfall.coach.puzzles import Theme, puzzles_in
from fourfall.session.series import Series

PUZZLE = puzzles_in(Theme.FOUR)[0]


def day(n):
    return datetime.date(2026, 12, 29) + datetime.timedelta(n)


def test_a_puzzle_stays_failed_until_it_is_solved_cleanly(saved):
    with saved.open() as store:
        for tried, history in (
            ({"solved": False}, (set(), {PUZZLE.key})),
            ({"solved": True, "clean": False}, ({PUZZLE.key}, {PUZZLE.key})),
            ({"solved": True}, ({PUZZLE.key}, set())),
            ({"solved": False}, ({PUZZLE.key}, {PUZZLE.key})),
        ):
            store.archive.add_puzzle_try("first", PUZZLE, **tried)
            assert store.archive.puzzle_history("first") == history
        assert store.archive.puzzle_history("other") == (set(), set())


def test_the_daily_streak_lasts_until_a_day_is_missed(saved):
    with saved.open() as store:
        for n, solved in ((0, True), (1, False), (2, True), (3, True), (3, True), (4, True)):
            store.archive.add_puzzle_try("first", PUZZLE, solved=solved, day=day(n))
        store.archive.add_puzzle_try("first", PUZZLE, solved=True)
    with saved.open() as store:
        streaks = [store.archive.daily_streak("first", day(n)) for n in (1, 4, 5, 6)]
        assert streaks == [(1, False), (3, True), (3, False), (0, False)]
        assert store.archive.daily_streak("other", day(4)) == (0, False)


def test_lessons_are_kept_for_each_person_even_past_a_lock(saved):
    saved.from_sample("v2")
    with saved.connect() as other:
        other.execute("BEGIN EXCLUSIVE")
        with saved.open() as store:
            for person in ("first", "first", "a1b2"):
                store.archive.finish_lesson(person, "seven")
    with saved.open() as store:
        assert store.archive.finished_lessons("first") == {"rules", "centre", "seven"}
        assert store.archive.finished_lessons("a1b2") == {"seven"}
    assert saved.names("lesson-*") == []


def test_a_bad_day_costs_its_own_row(saved):
    saved.from_sample("v2")
    saved.sql("INSERT INTO daily_puzzles VALUES ('first', 'soon'), ('first', NULL)")
    with saved.open() as store:
        assert store.archive.daily_streak("first", datetime.date(2026, 12, 24)) == (1, True)


def test_an_unsolved_puzzle_of_version_1_is_a_failed_one(saved):
    saved.from_sample()
    saved.sql("INSERT INTO puzzles VALUES ('classic', '7777', 0)")
    with saved.open() as store:
        solved, failed = store.archive.puzzle_history("first")
        assert ("classic", "112233") in solved and ("classic", "7777") in failed - solved
        assert not solved & failed


def test_recent_games_are_the_persons_own_however_old(saved):
    saved.from_sample()
    with saved.open() as store:
        old = [each.match.notation for each in store.archive.recent_games("first")]
        for moves in ("2323232", "3434343", "4545454"):
            store.archive.add_game(Series(match_of(moves), people=("other", None)))
        assert len(old) == 3
        assert [each.match.notation for each in store.archive.recent_games("first", 3)] == old
        recent = store.archive.recent_games("other", 2)
        assert [each.match.notation for each in recent] == ["4545454", "3434343"]
