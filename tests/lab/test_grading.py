import random
from dataclasses import dataclass

import pytest
from support import true_columns

from fourfall.api.contests import grade_of
from fourfall.dev.make.question_making import find_stage, move_matters
from fourfall.engine.control import Control
from fourfall.engine.oracle import shared_oracle
from fourfall.lab.grading import (
    GIVE_UP_AFTER,
    Question,
    Reply,
    ScoreSheet,
    bundled_questions,
    complete,
)
from fourfall.players.forfeit import Forfeit
from fourfall.players.levels import EASY, MEDIUM, RANDOM, RandomMover
from fourfall.players.player import Decision
from fourfall.rules.errors import UnsupportedError
from fourfall.variants.modes import CLASSIC, FIVE, POINTS, STANDARD_VARIANTS


@dataclass(frozen=True)
class Picks(RandomMover):
    pick: object

    def decide(self, turn):
        return Decision(self.pick(turn.position), "chance")


def grade(players, variant):
    sheets = [ScoreSheet(player) for player in players]
    complete(sheets, bundled_questions(variant), 0, lambda *_: None)
    return [grade_of("a", sheet) for sheet in sheets]


def nearest_to(column):
    return Picks(lambda position: min(position.legal_moves(), key=lambda m: abs(m - column)))


@pytest.mark.parametrize("variant", STANDARD_VARIANTS, ids=str)
def test_the_positions_are_many_spread_and_rightly_scored(variant):
    questions = bundled_questions(variant)
    assert len({each.position for each in questions}) >= 200
    assert {len(each.moves) for each in questions} >= set(range(10, 35))
    assert all(move_matters(each, variant) for each in questions)
    for each in questions:
        if len(each.moves) >= 34:
            assert each.scores == true_columns(each.position)
        elif len(each.moves) >= 22:
            assert each.scores == shared_oracle().column_scores(each.position, Control())


@pytest.mark.parametrize("variant", STANDARD_VARIANTS, ids=str)
def test_only_skill_earns_a_grade(variant):
    *blind, easy, medium = grade([RANDOM, *map(nearest_to, range(7)), EASY, MEDIUM], variant)
    assert max(each.best_share for each in blind) < 0.3
    assert blind[0].best_share < easy.best_share < medium.best_share


def test_best_moves_lose_nothing():
    best = {each.position: each.best_moves[-1] for each in bundled_questions(POINTS)}
    (perfect,) = grade([Picks(best.get)], POINTS)
    assert (perfect.best_share, perfect.mean_loss, perfect.worst) == (1, 0, [])


def test_the_figures_and_the_order_of_mistakes():
    question = Question("-", POINTS.start(), dict(enumerate([5, 1, 0, -2, 5, 4, 4])))
    replies = [Reply(question, move, 0.5) for move in (0, 1, 2)]
    summary = vars(
        grade_of("a", ScoreSheet(RANDOM, [*replies, Reply(question, None, failure="no")]))
    )
    figures = ("best_share", "outcomes_lost", "score_lost", "mean_loss", "seconds_a_move")
    assert [summary[each] for each in figures] == [0.25, 2, 4 + 5 + 7, 4, 0.5]
    assert [(each["move"], each["best"]) for each in summary["worst"]] == [
        ("3", ["1", "5"]),
        ("2", ["1", "5"]),
    ]


def test_a_player_that_always_fails_is_soon_given_up_and_spoils_nobody_else():
    asked = []

    def fail(position):
        asked.append(position)
        raise Forfeit("it hung")

    broken, other = grade([Picks(fail), RANDOM], CLASSIC)
    assert (len(asked), broken.best_share) == (GIVE_UP_AFTER, 0)
    assert broken.positions == other.positions and not other.failures


def test_five_cannot_be_graded():
    with pytest.raises(UnsupportedError, match="use the arena"):
        grade([RANDOM], FIVE)


def test_the_maker_finds_positions_of_a_stage():
    found = find_stage(POINTS, (33, 35, 3), random.Random(0), Control())
    assert [each.scores for each in found] == [true_columns(each.position) for each in found]
    assert len(found) == 3 and all(33 <= len(each.moves) <= 35 for each in found)


def test_a_graded_player_is_given_the_moves_that_led_to_each_position():
    told = set()

    class Listens(RandomMover):
        def decide(self, turn):
            told.add(turn.history.start.write_moves(turn.history.moves))
            return super().decide(turn)

    grade([Listens()], CLASSIC)
    assert told == {each.moves for each in bundled_questions(CLASSIC)}
