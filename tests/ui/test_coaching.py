"""Hints, analysis and the review, as a player meets them."""

import threading
import time
from collections import Counter

import pygame
import pytest
from support import match_of

from fourfall.coach.analysis import Analysis, Value
from fourfall.coach.moments import moments
from fourfall.coach.review import Review
from fourfall.engine.control import Control
from fourfall.engine.oracle import shared_oracle
from fourfall.players.levels import HARD
from fourfall.players.player import HUMAN
from fourfall.rules.position import Side
from fourfall.rules.rules import Rules
from fourfall.ui import routes
from fourfall.ui.screens.coach import talks


def told(player):
    player.settle()
    return player.screen.coach.talk.heading, player.screen.coach.slide.text


def review(player, moves):
    player.paste(moves)
    if player.screen_name == "Dialog":
        player.click("review")
    player.settle()
    return player.screen


def test_a_hint_gives_the_idea_and_then_the_column(player):
    game = player.sit("666642")
    player.press("h")
    _, idea = told(player)
    assert idea in player.sees() and "5" not in idea and not game.coach.slide.diagram.ghosts
    player.press("h")
    assert "5" in told(player)[1] and game.coach.slide.diagram.ghosts[0] == ((4, 0), Side.FIRST)
    player.press("5")
    assert game.match.notation == "6666425" and not game.coach.talk


def test_why_not_shows_the_refutation_and_plays_nothing(player):
    game = player.sit("41424")
    player.press("h")
    player.click("why-not")
    player.click_move(6)
    assert "Yellow" in told(player)[1] and game.match.notation == "41424"
    assert [cell for cell, _ in game.coach.slide.diagram.ghosts] == [(6, 0), (3, 3)]
    player.press("escape", "4")
    assert game.match.notation == "414244"


def test_a_click_on_a_drawing_of_a_later_position_drops_nothing(player):
    game = player.sit("4453")
    player.press("h")
    while not game.coach.is_elsewhere(game.view):
        player.settle()
        player.click("slide-next")
    player.click_move(0)
    assert game.match.notation == "4453" and not game.coach.is_elsewhere(game.view)


def test_analysis_stays_on_from_move_to_move(player):
    game = player.sit("44556")
    player.press("a", "3")
    player.settle()
    assert game.marks.analysis.values[6][:2] == (18, True)


def test_five_has_a_hint_and_an_analysis_that_says_what_is_proven(player):
    player.sit("h8,a1,i8,c1,k8,e1,l8", Rules.FIVE)
    player.press("h")
    player.settle()
    player.press("h")
    assert "J8" in told(player)[1]
    player.sit("h8,i9", Rules.FIVE)
    player.press("a")
    player.wait_until(lambda: sum(each.endswith("%") for each in player.sees()) > 1)
    player.sit("h8,h9,i8,j10,j8,g11", Rules.FIVE)
    player.press("a")
    player.wait_until(lambda: "+2" in player.sees())
    assert "Proven: Black wins within 2 moves." in player.sees() and player.screen.match.helped


def test_a_review_opens_at_a_lapse_even_in_a_game_that_was_lost_anyway(player):
    screen = review(player, "4142434")
    assert screen.played == 6 and "block" in told(player)[0].lower()
    assert any(text.startswith("6: ") for text in player.sees())


def test_try_again_tells_a_slower_win_from_a_losing_try(player):
    screen = review(player, "444144413112567")
    # Where it opens depends on which proofs came first.
    labels = [each.label for each in screen.review.judgements]
    player.press(*["right"] * len(labels), *["left"] * labels[::-1].index("blunder"))
    scores = shared_oracle().column_scores(screen.match.positions[screen.played - 1], Control())
    player.press("r")
    headings = {}
    for move, score in scores.items():
        player.press(str(move + 1))
        headings[score] = told(player)[0]
    assert headings.pop(max(scores.values())) == "You found it!"
    assert {heading for score, heading in headings.items() if score > 0} == {"That wins too!"}
    assert {heading for score, heading in headings.items() if score < 0} == {"Not quite"}


def test_a_variation_is_played_in_place_and_left_again(player):
    screen = review(player, "4142434")
    player.press("left", "left", "7", "7")
    assert (told(player)[0], screen.view.position) == ("Your own line", match_of("414277").position)
    player.press("left")
    assert screen.variation == [6]
    player.click("return")
    assert screen.view.position == match_of("4142").position


def test_review_steps_by_keys_wheel_and_graph(player):
    screen, seen = review(player, "4142434"), []
    for step in (
        lambda: player.press("left"),
        lambda: player.post(pygame.MOUSEWHEEL, x=0, y=2),
        lambda: player.click_at(player.find("graph").box.move(-2, 0).midright),
    ):
        step()
        player.tick()
        seen.append(screen.played)
    assert seen == [5, 3, 7]


def test_five_is_reviewed_for_its_lapses_with_numbered_stones(player):
    screen = review(player, "h8,a1,i8,c1,j8,e1,k8,a3,l8")
    assert screen.review.judgements[screen.played - 1].lapse
    player.click_at(player.find("graph").box.move(-2, 0).midright)
    player.settle()
    assert Counter(player.sees())["9"] > 1, "as a row's number, and on the stone"


def test_playing_on_from_a_review_keeps_the_players_side_and_colour(player):
    player.sit("4455332", seats=(HUMAN, HARD))
    player.settle()
    player.click("review")
    player.settle()
    player.click("Play from here", "Start")
    series = player.screen.series
    assert (series.match.moves[:2], series.match.seats, series.colour(0) == "red") == (
        [3, 3],
        (HUMAN, HARD),
        False,
    )
    player.press("escape")
    assert player.screen_name == "ReviewScreen"


def test_a_hints_estimate_gives_way_to_what_the_analysis_proves(player, monkeypatch):
    def never(*arguments):
        while True:
            arguments[-1].check()
            time.sleep(0.01)

    monkeypatch.setattr(talks, "explain", never)
    monkeypatch.setattr(Analysis, "run", lambda self, control: self.glance(control))
    game = player.sit("1717171766", Rules.POINTS)
    player.press("a")
    player.wait_until(lambda: game.marks.analysis.values)
    player.press("h")
    player.wait_until(lambda: game.coach.has_more)
    player.press("h")
    analysis, ((guessed, _), _) = game.marks.analysis, game.coach.slide.diagram.ghosts[0]
    other = (guessed + 1) % 7
    analysis.values = analysis.values | {guessed: Value(-1, True), other: Value(0, True)}
    player.wait_until(lambda: game.coach.slide.diagram.ghosts[0][0][0] == other)


def test_a_slow_review_does_not_open_at_praise_while_a_fault_is_unproven(player, monkeypatch):
    may_prove, prove = threading.Event(), Review._prove

    def slowly(review, ply, *rest):
        if ply > 8:
            may_prove.wait(120)
        prove(review, ply, *rest)

    monkeypatch.setattr(Review, "_prove", slowly)
    player.app.navigator.open(routes.Review(player.sit("44444222241").series))
    screen = player.screen
    player.wait_until(lambda: moments(screen.review))
    player.tick(5)
    may_prove.set()
    player.settle()
    assert screen.played == 11


def test_a_review_says_you_numbers_the_rows_and_labels_its_graph(player):
    series = player.sit("444441363332226265", seats=(HUMAN, HARD)).series
    player.app.navigator.open(routes.Review(series))
    player.settle()
    player.click("9: Mistake")
    player.settle()
    seen = player.sees()
    assert {"Move 9 of 18: You", "Good for you ↑"} <= set(seen) and "Yellow" not in " ".join(seen)
    assert seen.count("6") == seen.count("7") + 1


def test_an_until_full_review_shows_the_score_so_far(player):
    player.app.navigator.open(routes.Review(player.sit("1212121", "points").series))
    player.settle()
    player.screen._go(7)
    before = player.sees().count("0")
    player.click("previous")
    assert (before, player.sees().count("0")) == (1, 2)


def test_a_reviews_moments_are_listed_in_the_order_of_play(player):
    screen = review(player, "4644461616")
    ranked = moments(screen.review)
    assert ranked != sorted(ranked) and screen.played == ranked[0] + 1
    visited = []
    for number in range(len(ranked)):
        player.click(f"moment-{number}")
        visited.append(screen.played - 1)
    assert visited == sorted(ranked)


def test_a_hints_answer_is_short_and_enter_plays_it(player):
    game = player.sit("44")
    player.press("left", "left")
    game.focus = "hint"
    player.press("return")
    player.settle()
    player.press("return")
    assert told(player) == ("Hint", "Play here: column 4.") and "Why?" in player.sees()
    player.press("return")
    assert game.match.notation == "444"


def test_the_advised_move_is_played_from_any_page_of_its_proof(player):
    game = player.sit("44")
    player.press("h")
    while not game.coach.is_elsewhere(game.view):
        player.settle()
        player.press("n")
    player.press("4")
    assert game.match.notation == "444"


def test_a_losing_move_is_never_called_good(player):
    game = player.sit("444435")
    player.press("h", "w", "2")
    assert (
        "can win in 17 moves, and column 2 holds out" in told(player)[1]
        and game.coach.talk.tone != "good"
    )


def test_a_slip_in_a_lost_game_points_to_where_it_turned(player):
    screen = review(player, "4444355535335344212566")
    assert screen.played == 21 and told(player)[1].endswith("already turned, at move 17.")
    player.press("r", "7")
    assert told(player)[0] == "That lasts longer"


def test_the_pointer_to_where_it_turned_comes_when_that_is_proven(player, monkeypatch):
    may_go_on, prove = threading.Event(), Review._prove

    def stalling(self, ply, *rest):
        assert ply != 16 or may_go_on.wait(60)
        prove(self, ply, *rest)

    monkeypatch.setattr(Review, "_prove", stalling)
    player.paste("4444355535335344212566")
    screen = player.screen
    player.wait_until(lambda: screen.played == 21 and screen.coach.slide.text)
    assert "already turned" not in screen.coach.slide.text
    may_go_on.set()
    assert told(player)[1].endswith("already turned, at move 17.")


def test_a_mended_move_can_be_played_out(player):
    review(player, "4444355535335344212566")
    player.press(*["left"] * 4)
    assert "Column 2 loses" in told(player)[1]
    player.press("r", "3")
    player.settle()
    assert "play-out" not in player.widgets()
    player.press("1")
    player.settle()
    player.press("return", "return")
    assert player.screen.match.notation.startswith("44443555353353441")


def test_the_move_that_decided_the_game_is_listed_before_a_second_praise(player):
    series = player.sit("444447355512731166", seats=(HUMAN, HARD)).series
    player.app.navigator.open(routes.Review(series))
    player.settle()
    assert "at move 13" in " ".join(player.sees())
    player.click("13: Mistake")
    player.settle()
    assert any(text.startswith("Column 7 loses") for text in player.sees())


def test_a_move_that_only_leaves_a_drawing_clears_the_last_verdict(player):
    review(player, "4444473555127")
    player.screen._go(13)
    player.press("r", "2")
    player.settle()
    player.press(*"nnnnnnn")
    assert "Not quite" in player.sees()
    player.press("3")
    assert "Not quite" not in player.sees() and "Find the better move" in player.sees()


@pytest.mark.parametrize(
    ("moves", "lesson"),
    [
        ("1212123", "rules"),
        ("414243", "blocking"),
        ("444447355512731166", "under"),
        ("4455", "double"),
    ],
)
def test_a_lapse_leads_to_its_lesson_and_back(player, moves, lesson):
    screen = review(player, moves)
    played = screen.played
    player.click("Lesson")
    assert player.screen.lesson.id == lesson
    player.click("back")
    assert player.screen is screen and screen.played == played
