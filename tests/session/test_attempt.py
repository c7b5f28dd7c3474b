import threading
from contextlib import closing

import pytest
from support import true_columns

from fourfall.coach.lessons import LESSONS
from fourfall.coach.puzzles import STONE_THEMES, Theme, all_puzzles, puzzles_in
from fourfall.coach.tasks import Fault
from fourfall.engine.control import Control
from fourfall.engine.scores import moves_to_win
from fourfall.players.thinker import Thinker
from fourfall.rules.errors import IllegalMoveError
from fourfall.session.puzzle_attempt import Attempt
from fourfall.text.puzzles import rebuke


@pytest.fixture
def thinker():
    with closing(Thinker("test")) as thinker:
        yield thinker


def right_moves(attempt, thinker):
    while (moves := attempt.right_moves(thinker)) is None:
        thinker._latest.finished.wait()
    return moves


def finish(exercise, thinker):
    """The attempt, and how many moves it asked for."""
    seen = []
    attempt = Attempt(exercise)
    attempt.host.subscribe(lambda _: seen.append(attempt.is_done))
    while not attempt.is_done:
        attempt.play(right_moves(attempt, thinker)[-1])
        attempt.host.play_computers(Control())
    assert seen.count(True) == 1 and attempt.right_moves(thinker) is None and attempt.is_clean
    return attempt, (len(attempt.host.match.moves) + 1) // 2


@pytest.mark.parametrize("theme", Theme)
def test_a_win_is_played_out_and_a_save_takes_one_move(theme, thinker):
    for puzzle in puzzles_in(theme)[::25]:
        attempt, moves = finish(puzzle, thinker)
        if theme is Theme.POINTS:
            assert moves == min(3, (puzzle.position.empties + 1) // 2)
        elif puzzle.score:
            assert attempt.host.outcome.winner is attempt.solver
            assert theme in STONE_THEMES or moves == moves_to_win(puzzle.position, puzzle.score)
        else:
            assert len(attempt.host.match.moves) == 1


def test_every_step_of_every_lesson_can_be_finished(thinker):
    for step in (step for lesson in LESSONS for step in lesson.steps):
        attempt, moves = finish(step, thinker)
        assert moves <= min(step.win_in or 1, 5) or not step.variant.rules.gravity
        assert not step.win_in or attempt.host.outcome.winner is attempt.solver


def test_faults_agree_with_brute_force(thinker):
    seen = set()
    for puzzle in [
        each for each in all_puzzles() if len(each.moves) >= 34 and each.moves.isdigit()
    ][::3]:
        attempt, position = Attempt(puzzle), puzzle.position
        right = right_moves(attempt, thinker)
        for move, score in true_columns(position).items():
            if move in right:
                continue
            expected = Fault.TOO_SLOW if score > 0 else Fault.LOSES if score else Fault.ONLY_DRAWS
            if (
                score < 0
                and puzzle.theme is not Theme.POINTS
                and moves_to_win(position, score) == 1
            ):
                expected = Fault.LOSES_AT_ONCE
            assert attempt.fault(move) is expected
            seen.add(expected)
    assert seen == set(Fault) - {Fault.NOT_ASKED, Fault.UNPROVEN}


def test_a_move_that_loses_at_once_is_told_so_and_cannot_be_played(thinker):
    (puzzle,) = (each for each in all_puzzles() if each.moves == "25725463324642264467677175")
    attempt = Attempt(puzzle)
    right_moves(attempt, thinker)
    said = rebuke(attempt.fault(0), attempt.host.match.position, 0, "Red")
    assert "Red makes a four at once" in said and not attempt.is_clean
    with pytest.raises(IllegalMoveError):
        attempt.play(0)
    assert attempt.host.match.moves == []


@pytest.mark.parametrize(
    ("lesson", "n", "fault"),
    [
        ("centre", 0, Fault.NOT_ASKED),
        ("three", 2, Fault.LOSES),
        ("blocking", 0, Fault.LOSES_AT_ONCE),
    ],
)
def test_a_step_speaks_of_a_loss_only_if_it_comes_soon(lesson, n, fault, thinker):
    attempt = Attempt(next(each for each in LESSONS if each.id == lesson).steps[n])
    right_moves(attempt, thinker)
    assert attempt.fault(0) is fault


def test_the_question_is_asked_again_if_the_thinker_dropped_it(thinker):
    attempt, gate = Attempt(LESSONS[0].steps[1]), threading.Event()
    started = threading.Event()
    thinker.ask(lambda _: (started.set(), gate.wait()))
    started.wait()
    assert attempt.right_moves(thinker) is None
    thinker.cancel()
    gate.set()
    assert right_moves(attempt, thinker) == [4]
