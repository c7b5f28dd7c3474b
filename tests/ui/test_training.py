"""The road to Orbit and the training mix, played through the window."""

import random
from dataclasses import replace

import pytest
from support import match_of

from fourfall.coach.course import LAST_MOVE, Drill, Line, bundled_course
from fourfall.coach.follow_up import follow_up
from fourfall.coach.puzzles import EASY, Puzzle, Theme, puzzles_in
from fourfall.engine.control import Control
from fourfall.engine.oracle import shared_oracle
from fourfall.session.profiles import new_profile
from fourfall.session.training import NEW_IN_A_LINE, Grade, Kind, Training, Try
from fourfall.text import languages
from fourfall.ui.toolkit import theme

COURSE, MINUTE, DAY = bundled_course(), 60, 86_400


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock(player):
    player.app.store.archive.clock = clock = Clock()
    return clock


def know(player, clock, positions, kind=Kind.OPENING, grade=Grade.RIGHT):
    for each in positions:
        player.app.store.archive.add_try("first", Try(clock(), kind, each, grade))


def play(player, move=None):
    screen = player.screen
    player.wait_until(lambda: screen.right, step=1)
    player.press(str((screen.right[0] if move is None else move) + 1))
    player.wait_until(lambda: screen.right or screen.attempt.is_done, step=1)
    player.tick()
    player.wait_until(lambda: screen.right or screen.attempt.is_done, step=1)


def finish(player):
    while not player.screen.attempt.is_done:
        play(player)


def logged(player):
    return [(each.moves, each.grade) for each in player.app.store.archive.tries("first")]


def test_new_positions_are_shown_a_few_at_a_time_and_then_asked_for(player, clock):
    player.click("learn", "road", "opening")
    screen, headings = player.screen, []
    for _ in range(3):
        headings.append([])
        while not screen.attempt.is_done:
            is_new = screen.coach.talk.heading == "New position"
            assert bool(screen.coach.slide.diagram.keys) == is_new
            headings[-1].append(is_new)
            play(player)
        player.press("return")
    assert headings == [[True] * 4, [False] * 4 + [True] * 4, [False] * 8 + [True] * 3]
    player.relaunch()
    player.click("learn", "road")
    assert f"8 of {len(COURSE.openings)}" in player.sees()


def test_a_slip_gets_its_reason_is_offered_again_and_comes_back(player, clock):
    know(player, clock, COURSE.openings)
    player.click("learn", "road", "opening")
    screen = player.screen
    play(player)
    play(player, 0)
    player.settle()
    assert screen.attempt.host.ply == 2 and "lets the win slip" in screen.coach.slide.text
    player.click("Why?")
    assert screen.coach.index == 1
    player.click("slide-back")
    finish(player)
    assert screen.attempt.host.ply == LAST_MOVE
    assert logged(player)[len(COURSE.openings) :] == [("44", Grade.MISSED)]
    player.click("back", "back")
    assert "1 position is due." not in player.sees()
    clock.now += 6 * MINUTE
    player.click("back", "learn")
    assert "1 position is due." in player.sees()
    player.click("train")
    assert [type(each) for each in player.screen.exercises] == [Line] + [Puzzle] * 8
    finish(player)
    player.click("back")
    assert "1 position is due." not in player.sees()


def test_another_winning_move_is_accepted_and_the_repertoires_is_played(player, clock):
    know(player, clock, COURSE.openings)
    know(player, clock, ["444441"], grade=Grade.MISSED)
    player.click("learn", "road", "opening")
    for move in (3, 3, 3, 2):
        play(player, move)
    assert player.screen.attempt.host.match.notation == "44444156"
    assert player.screen.coach.slide.text.startswith("Column 3 wins too! The road takes column 5")
    assert logged(player)[-1] == ("444441", Grade.OTHER_WIN) and "refuse" not in player.heard


def test_the_lines_lead_through_the_whole_repertoire_and_reviews_grow_apart():
    training, rng, now = Training([]), random.Random(1), Clock.now
    for _ in range(2 * len(COURSE.openings)):
        line = training.line(now, rng)
        new = [each.moves not in training.learnt for each in line.openings]
        assert sum(new) == NEW_IN_A_LINE or (
            sum(new) < NEW_IN_A_LINE and len(line.moves) == LAST_MOVE
        )
        assert all(
            m in each.replies for each, m in zip(line.openings, line.moves[1::2], strict=False)
        )
        for each, is_new in zip(line.openings, new, strict=True):
            training.add(
                Try(now, Kind.OPENING, each.moves, Grade.MISSED if is_new else Grade.RIGHT)
            )
    assert training.count_learnt(COURSE.openings) == len(COURSE.openings)
    days = [
        day
        for day in range(60)
        if training.add(Try(now + day * DAY, Kind.OPENING, "44", Grade.RIGHT))
    ]
    assert 0 < days[0] < days[1] - days[0] < days[2] - days[1]


def test_a_drill_takes_any_winning_move_and_stops_at_a_slip(player, clock):
    player.click("learn", "road", "stage-4")
    screen = player.screen
    start, scores = screen.position, shared_oracle().column_scores(screen.position, Control())
    play(player, min(scores, key=scores.get))
    assert screen.position == start and "lets the win slip" in screen.coach.slide.text
    finish(player)
    assert "counts only with no slip" in screen.coach.slide.text
    assert player.find("next").label == "Next exercise"
    player.press("return")
    while not screen.attempt.is_done:
        scores = shared_oracle().column_scores(screen.position, Control())
        play(player, min((move for move in scores if scores[move] > 0), key=scores.get))
    assert screen.attempt.host.outcome.winner == 0
    assert logged(player) == list(zip(COURSE.stages[3], (Grade.MISSED, Grade.RIGHT), strict=False))
    clock.now += 6 * MINUTE
    player.click("back")
    assert "1 of 12" in player.sees()
    player.click("back", "train")
    assert player.screen.attempt.exercise == Drill(COURSE.stages[3][0])


def test_a_drill_names_orbit_and_its_advice_on_the_follow_up_wins(player):
    player.click("learn", "road", "stage-1")
    screen, advised = player.screen, 0
    for _ in range(4):
        move = next((m for m in range(7) if wins_by_follow_up(screen.position, m)), None)
        play(player, move)
        while not screen.attempt.is_done:
            (diagram, text), move = screen.coach.slide, None
            assert "Orbit" in text and "Red" not in text
            if "follow-up" in text:
                move = diagram.keys[0][0] if diagram.keys else screen.attempt.host.match.moves[-1]
                assert diagram.owned and diagram.lines and move in screen.right
                advised += 1
            play(player, move)
        player.press("return")
    assert advised


def wins_by_follow_up(position, move):
    return move in position.legal_moves() and follow_up(position.play(move))


def test_a_slip_in_the_mix_is_not_padded_and_the_last_exercise_can_be_skipped(player):
    player.click("learn", "train")
    screen = player.screen
    player.wait_until(lambda: screen.right, step=1)
    play(player, next(m for m in screen.position.legal_moves() if m not in screen.right))
    assert screen.coach.slide.text.endswith("Try another move.")
    finish(player)
    player.click(*["next"] * 9)
    assert player.find("next").label == "Skip"
    player.click("next")
    assert any(text.startswith("0 of 10 right first time.") for text in player.sees())


@pytest.mark.parametrize("key", "huatv")
def test_the_last_stage_asks_before_help_forfeits_it(player, key):
    player.click("learn", "road", "final")
    game = player.screen
    player.press("4")
    player.wait_until(lambda: game.host.ply == 2, step=1)
    player.press(key)
    player.click("stay")
    assert not game.series.had_help
    player.press(key)
    player.click("take-help")
    assert game.series.had_help


def test_beating_orbit_is_the_grand_win_and_ends_the_road(player):
    player.click("learn", "road", "final")
    game = player.screen
    while not game.ending:
        scores = shared_oracle().column_scores(game.match.position, Control())
        player.press(str(max(scores, key=scores.get) + 1))
        player.wait_until(lambda: game.host.humans_turn or game.ending, step=1)
    player.settle()
    assert "grand-win" in player.heard
    player.app.navigator.from_home()
    player.click("learn")
    assert f"Games {round(player.progress().ratings['classic'].mean)}" in player.sees()
    player.click("road")
    assert "Won!" in player.sees()
    archive, won = player.app.store.archive, game.series
    archive.add_game(replace(won, id="a1", people=("dealt", None), given=(3, 3)))
    won.match.helped = True
    archive.add_game(replace(won, id="b2", people=("helped", None)))
    assert not any(map(archive.has_beaten_perfect, ("dealt", "helped", "nobody")))


def test_a_first_mix_is_easy_hides_its_themes_and_moves_only_ones_own_rating(player):
    player.click("learn", "train")
    screen = player.screen
    assert len({each.theme for each in screen.exercises}) > 1
    assert sum(each.difficulty == EASY for each in screen.exercises) > len(screen.exercises) / 2
    first = round(screen.training.rating.mean)
    for _ in range(10):
        assert screen.coach.talk.heading == "Find the best move"
        finish(player)
        player.press("return")
    rating = round(screen.training.rating.mean)
    assert (
        f"10 of 10 right first time. Puzzle rating {rating} ({rating - first:+})." in player.sees()
    )
    player.press("return")
    assert rating > 700 and f"Puzzles {rating}" in player.sees()
    player.app.settings.keep(other := new_profile([]))
    player.app.settings.player = other.id
    player.click("back", "learn")
    assert "Your ratings will show here." in player.sees()


def test_puzzles_follow_the_rating_and_only_a_first_try_is_rated():
    hard = [each for each in puzzles_in(Theme.QUIET) if each.difficulty > EASY]
    training = Training(Try(1, Kind.PUZZLE, each.moves, Grade.RIGHT) for each in hard)
    mix, before = training.mix(2, random.Random(1)), training.rating
    assert all(each.difficulty > EASY and each not in hard for each in mix)
    assert not training.add(Try(2, Kind.PUZZLE, hard[0].moves, Grade.MISSED))
    assert training.rating == before


def test_ones_own_mistakes_and_failed_puzzles_join_the_mix(player):
    failed = puzzles_in(Theme.QUIET)[-1]
    player.app.store.archive.add_puzzle_try("first", failed, solved=False)
    player.click("medium")
    game = player.screen
    game.host.begin(replace(game.series, match=match_of("141516", seats=game.match.seats)))
    player.press("2")
    player.wait_until(lambda: game.ending)
    player.app.navigator.from_home()
    player.click("learn", "train")
    player.settle()
    screen = player.screen
    assert "141516" in [each.moves for each in screen.exercises]
    while screen.attempt.exercise.moves != "141516":
        player.click("next")
    assert {"Make a four", "You slipped here before. Find a better move."} <= set(player.sees())


def test_a_skipped_step_earns_no_star(player):
    player.click("learn", "lessons", "centre", "next")
    screen = player.screen
    for _ in screen.lesson.steps[1:]:
        finish(player)
        assert screen.coach.talk.heading == "Well done!"
        player.press("return")
    assert player.app.store.archive.finished_lessons("first") == set()


def stops(player, clock):
    player.click("learn")
    yield
    player.click("road")
    yield
    player.click("opening")
    for move in (3, 3, 3, 2):
        yield
        play(player, move)
    yield
    player.click("next", "hint")
    yield
    play(player, 0)
    yield
    know(player, clock, COURSE.openings)
    know(player, clock, [puzzles_in(Theme.QUIET)[0].moves], Kind.PUZZLE)
    clock.now += 99 * DAY
    for name in ("back", "stage-3", "back", "back", "train"):
        player.click(name)
        yield
    while not isinstance(player.screen.attempt.exercise, Puzzle):
        player.click("next")
    yield


@pytest.mark.parametrize("code", languages.codes())
def test_nothing_is_clipped(player, clock, code):
    player.app.set_language(code)
    width, _ = theme.SMALLEST_WINDOW
    for _ in stops(player, clock):
        for size in (theme.SMALLEST_WINDOW, (width, width + 1)):
            player.resize(*size)
            assert player.sees() and player.app.clipped == []
