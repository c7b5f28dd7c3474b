import random

import pytest
from support import match_of

from fourfall.coach.puzzles import Theme, effort, puzzles_in
from fourfall.coach.tasks import mark
from fourfall.engine.control import Control
from fourfall.lab.arena import play_game
from fourfall.players.ladder import Rung
from fourfall.players.levels import EASY
from fourfall.players.player import HUMAN
from fourfall.rules.rules import Rules
from fourfall.session.match import Match
from fourfall.session.my_mistakes import my_mistakes
from fourfall.session.series import Series
from fourfall.text.puzzles import task
from fourfall.variants.modes import CLASSIC, POINTS


def game(moves, mode=Rules.CLASSIC, **more):
    return Series(match_of(moves, mode, (HUMAN, EASY)), people=("me", None), **more)


def mistakes(games, solved=(), failed=(), person="me"):
    return my_mistakes(games, person, solved, failed, Control())


@pytest.mark.parametrize(
    ("moves", "before", "theme", "right", "words"),
    [
        ("1212127", "121212", Theme.FOUR, [0], "Make a four"),
        ("14247474", "142474", Theme.BLOCK, [3], "Block Red's four"),
        ("44551", "4455", Theme.DOUBLE, [2, 5], "Win in 2 moves"),
        ("14751", "1475", Theme.SAVE, [1, 2, 5], "Stop Red's attack"),
        ("324334421", "32433442", Theme.UNDER, [1, 2, 3, 5, 6], "Do not give Red a four"),
    ],
)
def test_a_slip_becomes_a_puzzle(moves, before, theme, right, words):
    (puzzle,) = (each for each in mistakes([game(moves)]) if each.moves == before)
    assert (puzzle.theme, task(puzzle, puzzle.position)) == (theme, words)
    assert mark(puzzle.position, puzzle.task, Control()).right == right
    assert puzzle.has_one_answer == (len(right) == 1)


def test_only_ones_own_unsolved_slips_count():
    assert mistakes([game("4142434"), game("h8,h9", Rules.FIVE)]) == []
    assert mistakes([game("44551")], person="you") == []
    assert mistakes([game("44551")], solved={("classic", "44"), ("classic", "4455")}) == []
    assert mistakes([game("44551", given=(3, 3, 4, 4, 0))]) == []


def test_a_move_that_gives_up_a_far_off_win_asks_only_to_keep_it():
    (puzzle,) = (each for each in mistakes([game("444441363332226265")]) if len(each.moves) == 8)
    assert task(puzzle, puzzle.position) == "Keep the win in hand" and puzzle.task.moves == 1
    assert mark(puzzle.position, puzzle.task, Control()).right == [5]


def test_a_four_overlooked_twice_is_one_puzzle():
    assert [each.moves for each in mistakes([game("171617262")])] == ["171617", ""]


def test_failed_puzzles_come_back_without_their_games():
    bundled, own = puzzles_in(Theme.QUIET)[-1], ("classic", "4455")
    junk = {("classic", "1111111"), ("chess", "e4"), ("five", "h8"), ("classic", "1212121")}
    found = mistakes([], solved={own}, failed={bundled.key, own, *junk})
    assert found == [mistakes([game("44551")])[0], bundled]


@pytest.mark.parametrize("variant", [CLASSIC, POINTS])
def test_a_beginners_games_give_sound_puzzles_simplest_first(variant):
    rng, games = random.Random(1), []
    for _ in range(25):
        play_game(match := Match(variant.start(), (Rung(2), Rung(2))), rng, Control())
        games.append(game(match.notation, variant.name))
    found = mistakes(games)
    assert len(found) >= 5 and found == sorted(found, key=effort)
    keys = {each.key for each in found}
    assert {each.key for each in mistakes([], failed=keys)} == keys
    assert set(mistakes(games, failed=keys)) >= set(found)
    for puzzle in found:
        right, faults, _ = mark(puzzle.position, puzzle.task, Control())
        ply = len(puzzle.moves)
        played = {
            each.match.moves[ply] for each in games if each.match.notation[:ply] == puzzle.moves
        }
        assert right and played & set(faults)
