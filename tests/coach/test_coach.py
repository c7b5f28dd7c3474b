import pytest
from support import (
    SOLVED_MODES,
    match_of,
    random_match,
    true_columns,
)

from fourfall.coach.review import Judgement, Label, Review
from fourfall.engine.control import Control
from fourfall.engine.oracle import Oracle
from fourfall.rules.position import Side
from fourfall.rules.rules import Rules
from fourfall.text.review import why
from fourfall.variants.analyser import SolverAnalyser


def review_of(match):
    return Review(match.positions, match.moves)


def check_reason(text, before, after, had, has):
    outcome = {1: "win", 0: "draw", -1: "loss"}
    had_outcome, has_outcome = (outcome[(score > 0) - (score < 0)] for score in (had, has))
    if text.startswith("There was a four"):
        assert any(before.play(move).outcome() for move in before.legal_moves()) and has < had
    elif text.startswith("This lets Red win"):
        assert after.play(int(text[-2]) - 1).outcome().winner is after.turn
    elif text.startswith(("Already lost", "Still winning")):
        assert has < had and had_outcome == has_outcome == ("loss" if "lost" in text else "win")
    else:
        assert text == ("" if had == has else f"This turns a {had_outcome} into a {has_outcome}.")


@pytest.mark.parametrize("mode", SOLVED_MODES)
def test_labels_equal_the_reference(mode):
    seen = set()
    for seed in range(40):
        game = random_match(mode, 39, seed)
        review = Review(game.positions[33:], game.moves[33:])
        review.run(Control())
        for position, move, judged in zip(
            review.positions, review.moves, review.judgements, strict=False
        ):
            scores = true_columns(position)
            top, got = max(scores.values()), scores[move]
            if got == top:
                expected = "best"
            elif top > 0 > got:
                expected = "blunder"
            else:
                expected = "mistake" if 0 in (top, got) else "good"
            assert (judged.label, judged.scores) == (expected, (top, got))
            assert judged.best == [each for each in scores if scores[each] == top]
            seen.add(expected)
        for ply, judged in enumerate(review.judgements):
            check_reason(why(review, ply, "Red"), *review.positions[ply : ply + 2], *judged.scores)
    assert len(seen) == 4


def test_the_deciding_move_is_the_last_that_changed_the_outcome():
    review = review_of(match_of("4455332"))
    review.run(Control())
    assert review.deciding_ply() == 3
    assert [review.judgements[ply].label for ply in (2, 3)] == ["blunder", "blunder"]


def test_moves_that_run_out_of_time_keep_an_estimate_and_are_never_called_mistakes(monkeypatch):
    review = review_of(match_of("1177117722", Rules.POINTS))
    monkeypatch.setattr(SolverAnalyser, "oracle", Oracle(megabytes=1))
    review.run(Control(), seconds=0)
    assert [each.proven for each in review.judgements] == [True] * 8 + [False] * 2
    assert {each.label for each in review.judgements[8:]} <= {"best", "good"}


@pytest.mark.parametrize(
    ("label", "lapse", "accuracy"),
    [
        (Label.BEST, None, 100),
        (Label.GOOD, None, 75),
        (Label.MISTAKE, None, 25),
        (Label.BLUNDER, None, 0),
        (Label.GOOD, "missed-win", 0),
    ],
)
def test_accuracy_is_the_mean_credit_of_the_proven_moves(label, lapse, accuracy):
    review = review_of(match_of("44444"))
    review.judgements[0] = Judgement([3], label, (1, 1), lapse)
    review.judgements[2] = Judgement([3], Label.BEST)
    assert review.accuracy(Side.FIRST) is None, "one move of three is too few"
    review.judgements[4] = Judgement([3], Label.BEST, (1, 1))
    assert review.accuracy(Side.FIRST) == round((accuracy + 100) / 2)
    assert review.accuracy(Side.SECOND) is None
