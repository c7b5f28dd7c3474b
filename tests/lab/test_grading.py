import random
from dataclasses import dataclass

import pytest
from support import true_columns

from fourfall.api.contests import grade_of
from fourfall.engine.control import Control
from fourfall.engine.five.engine import prove_win
from fourfall.engine.oracle import shared_oracle
from fourfall.lab import drawing
from fourfall.lab.drawing import Stage, draw_stage, drawn_questions, new_seed
from fourfall.lab.grading import GIVE_UP_AFTER, Reply, ScoreSheet, complete
from fourfall.lab.questions import Question
from fourfall.players.forfeit import Forfeit
from fourfall.players.levels import EASY, HARD, MEDIUM, RANDOM, RandomMover
from fourfall.players.player import Decision
from fourfall.rules.errors import UnsupportedError
from fourfall.rules.position import History
from fourfall.variants.modes import CLASSIC, FIVE, POINTS, STANDARD_VARIANTS, variant_named


@dataclass(frozen=True)
class Picks(RandomMover):
    pick: object

    def decide(self, turn):
        return Decision(self.pick(turn.position), "chance")


def grade(players, variant):
    sheets = [ScoreSheet(player) for player in players]
    complete(sheets, drawn_questions(variant, 7), 0, lambda *_: None)
    return [grade_of("a", sheet) for sheet in sheets]


def move_matters(question):
    others = question.scores.keys() - question.best_moves
    spoil = question.position.rules.counts_points or all(map(question.throws_outcome, others))
    return spoil and 3 * len(question.best_moves) <= len(question.scores)


def nearest_to(column):
    return Picks(lambda position: min(position.legal_moves(), key=lambda m: abs(m - column)))


@pytest.mark.parametrize("variant", STANDARD_VARIANTS, ids=str)
def test_the_positions_are_many_spread_and_rightly_scored(variant):
    questions = drawn_questions(variant, 7)
    assert len({each.position for each in questions}) == 210
    assert {len(each.text) for each in questions} >= set(range(13, 33))
    assert all(map(move_matters, questions))
    for each in questions:
        assert variant.read_position(each.text) == each.position
        if len(each.text) >= 34:
            assert each.scores == true_columns(each.position)
        elif len(each.text) >= 22:
            assert each.scores == shared_oracle().column_scores(each.position, Control())


@pytest.mark.parametrize("variant", STANDARD_VARIANTS, ids=str)
def test_only_skill_earns_a_grade(variant):
    *blind, easy, medium = grade([RANDOM, *map(nearest_to, range(7)), EASY, MEDIUM], variant)
    assert max(each.best_share for each in blind) < 0.3
    assert blind[0].best_share < easy.best_share < medium.best_share


def test_best_moves_lose_nothing():
    best = {each.position: each.best_moves[-1] for each in drawn_questions(POINTS, 7)}
    (perfect,) = grade([Picks(best.get)], POINTS)
    assert (perfect.best_share, perfect.mean_loss, perfect.worst) == (1, 0, [])


def test_the_figures_and_the_order_of_mistakes():
    question = Question(
        History(POINTS.start()), POINTS.start(), dict(enumerate([5, 1, 0, -2, 5, 4, 4]))
    )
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


@pytest.mark.parametrize("label", ["five", "five 9x9 standard", "five renju"])
def test_in_five_a_move_is_wrong_only_if_fours_then_force_a_win(label):
    rng, control = random.Random(0), Control()
    for each in drawing.draw_threats(variant_named(label), Stage(5, 99, 2), rng, control):
        wrong = sorted(each.scores.keys() - each.best_moves)
        assert wrong and sorted(each.scores) == each.position.legal_moves()
        for move in each.best_moves:
            assert not prove_win(each.position.play(move), control, fours_only=True)
        for move in rng.sample(wrong, 8):
            position, winner = each.position.play(move), each.position.turn.other
            for forced in prove_win(position, control, fours_only=True).line:
                if position.turn is not winner:
                    assert position.completing_moves(winner)
                    assert not position.completing_moves(winner.other)
                position = position.play(forced)
            assert position.outcome().winner is winner


def test_in_five_defending_earns_the_grade(monkeypatch):
    monkeypatch.setattr(drawing, "_THREATS", [Stage(3, 3, 12), Stage(5, 99, 12)])
    questions = drawn_questions.__wrapped__(FIVE, 1)
    sheets = [ScoreSheet(RANDOM), ScoreSheet(HARD)]
    complete(sheets, questions, 0, lambda *_: None)
    blind, hard = (grade_of("a", sheet).best_share for sheet in sheets)
    assert len(questions) == 24 and blind < 0.2 and hard > 0.9


@pytest.mark.parametrize("label", ["popout", "classic 12x10", "points 5x4 connect 3"])
def test_positions_are_drawn_under_other_rules(label):
    variant = variant_named(label)
    discs = variant.rules.cells - 12
    found = draw_stage(variant, Stage(discs, discs + 3, 4), random.Random(0), Control())
    assert len(found) == 4 and all(map(move_matters, found))
    for each in found:
        assert variant.read_position(each.text) == each.position
        assert each.scores == shared_oracle().column_scores(each.position, Control())


def test_a_seed_repeats_a_draw_and_another_seed_shares_little_of_it(monkeypatch):
    monkeypatch.setitem(drawing._STAGES, CLASSIC.rules, [Stage(12, 16, 12), Stage(20, 24, 12)])
    monkeypatch.setattr(drawing, "WANTED", 24)
    first, again, other = (drawn_questions.__wrapped__(CLASSIC, seed) for seed in (1, 1, 2))
    assert first == again and not {q.position for q in first} & {q.position for q in other}
    assert len({new_seed() for _ in range(5)}) > 1


def test_rules_with_no_telling_positions_are_refused(monkeypatch):
    monkeypatch.setattr(drawing, "_GAMES_A_STAGE", 1)
    with pytest.raises(UnsupportedError, match="too few provable"):
        drawn_questions(CLASSIC, 99)


def test_a_graded_player_is_given_the_moves_that_led_to_each_position():
    told = set()

    class Listens(RandomMover):
        def decide(self, turn):
            told.add(turn.history.start.write_moves(turn.history.moves))
            return super().decide(turn)

    grade([Listens()], CLASSIC)
    assert told == {each.text for each in drawn_questions(CLASSIC, 7)}
