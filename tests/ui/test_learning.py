"""Lessons and puzzles, played through the window."""

import pygame
import pytest

from fourfall.coach.lessons import LESSONS
from fourfall.coach.puzzles import Theme, puzzles_in
from fourfall.text import lessons as lessons_text


def play_right_moves(player):
    screen = player.screen
    while not screen.attempt.is_done:
        player.wait_until(lambda: screen.right, step=1)
        player.click_move(screen.right[0])
        player.tick()
    player.tick(1)


def play_a_wrong_move(player):
    screen = player.screen
    player.wait_until(lambda: screen.right)
    wrong = next(move for move in screen.position.legal_moves() if move not in screen.right)
    player.press(str(wrong + 1))
    player.settle()


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)
def test_every_lesson_can_be_played_to_its_star(player, lesson):
    player.app.change_setting("mode", lesson.steps[0].variant.name)
    player.click("learn", "lessons", lesson.id)
    for number in range(len(lesson.steps)):
        assert lessons_text.prompt(lesson, number) in player.sees()
        play_right_moves(player)
        assert lessons_text.success(lesson, number) in player.sees()
        player.press("return")
    assert player.app.store.archive.finished_lessons("first") == {lesson.id}


def test_a_wrong_move_is_refuted_on_the_board(player):
    player.click("learn", "puzzles", "block", "start")
    screen, start = player.screen, player.screen.position
    play_a_wrong_move(player)
    assert screen.position == start and "Not quite" in player.sees()
    assert "Red makes a four at once" in screen.coach.slide.text
    assert [side for _, side in screen.coach.slide.diagram.lines] == [start.turn.other]


def test_a_slip_in_a_lesson_keeps_the_task_and_its_marks(player):
    player.click("learn", "lessons", "parity", "next", "next")
    screen = player.screen
    marks, task = screen.coach.slide
    player.wait_until(lambda: screen.right)
    player.press("3")
    player.settle()
    diagram, text = screen.coach.slide
    assert text.startswith("That threat is on an even row") and text.endswith(task)
    assert diagram.lines == marks.lines != () and diagram.threats == (((4, 3), 0),)


def test_a_right_move_is_told_what_it_did(player):
    player.click("learn", "lessons", "three", "next")
    screen = player.screen
    player.wait_until(lambda: screen.right)
    player.press("3")
    player.wait_until(lambda: len(screen.attempt.host.match.moves) == 2, step=1)
    assert screen.coach.slide.text.startswith("Column 3 makes two threats")
    assert screen.coach.slide.text.endswith("Now make your four.")


def test_any_puzzle_is_two_clicks_away_and_its_answer_has_a_reason(player):
    player.click("learn", "puzzles", "double")
    player.post(pygame.MOUSEMOTION, pos=player.screen._cells[76].center, rel=(1, 1), buttons=(0,))
    assert {"77 · Easy", "Win in 2 moves"} <= set(player.sees())
    player.click_at(player.screen._cells[76].center)
    assert player.screen.puzzle == puzzles_in(Theme.DOUBLE)[76]
    play_right_moves(player)
    player.settle()
    player.click("Why?")
    assert "threat" in player.screen.coach.slide.text


def test_a_slip_ends_the_streak_and_the_puzzle_comes_back(player):
    player.click("learn", "puzzles", "start")
    screen = player.screen
    for _ in range(2):
        play_right_moves(player)
        player.press("return")
    assert screen.streak == 2
    play_a_wrong_move(player)
    play_right_moves(player)
    assert screen.streak == 0
    player.relaunch()
    player.click("learn", "puzzles")
    assert "Play puzzle 4" in player.sees()
    player.click("back", "train")
    player.settle()
    assert screen.puzzle in player.screen.exercises


def test_todays_puzzle_starts_a_streak(player):
    player.click("daily")
    play_right_moves(player)
    player.click("back")
    assert "Today's puzzle: 1 day in a row" in player.sees()


def test_a_lessons_hint_aims_the_disc(player):
    player.click("learn", "lessons", "centre")
    screen = player.screen
    player.wait_until(lambda: screen.right)
    screen.focus = "hint"
    player.press("return", "return")
    player.wait_until(lambda: screen.attempt.host.match.moves)
    assert screen.attempt.host.match.moves[0] == 3


def test_todays_puzzle_offers_easier_ones(player):
    player.click("daily", "Easier puzzles", "start")
    assert player.screen.coach.talk.heading == "Make a four"


def test_a_puzzle_of_five_refutes_an_idle_move_and_is_played_out_to_five(player):
    player.app.change_setting("mode", "five")
    player.click("learn", "puzzles", "fours", "start")
    screen, start = player.screen, player.screen.position
    player.wait_until(lambda: screen.right)
    player.click_move(0)
    player.settle()
    assert screen.position == start and "Not quite" in player.sees()
    play_right_moves(player)
    assert screen.position.outcome().winner is start.turn
    assert screen.puzzle.key in player.app.store.archive.puzzle_history("first")[0]


def test_a_newcomer_sees_no_lessons_or_puzzles_with_stones(player):
    player.click("learn", "lessons")
    assert "0 of 12 finished" in player.sees() and "shapes" not in player.widgets()
    player.click("back", "puzzles")
    assert "block" in player.widgets() and "fours" not in player.widgets()
