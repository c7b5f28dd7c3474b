import pytest
from support import (
    SOLVED_MODES,
    match_of,
    random_match,
    true_columns,
)

from fourfall.coach.review import Review
from fourfall.engine.control import Control
from fourfall.engine.solver.oracle import Oracle, shared_oracle
from fourfall.rules.rules import Rules
from fourfall.text.review import why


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
        review.run(shared_oracle(), Control())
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
    review.run(shared_oracle(), Control())
    assert review.deciding_ply() == 3
    assert [review.judgements[ply].label for ply in (2, 3)] == ["blunder", "blunder"]


def test_moves_that_run_out_of_time_keep_an_estimate_and_are_never_called_mistakes():
    review = review_of(match_of("1177117722", Rules.POINTS))
    review.run(Oracle(megabytes=1), Control(), seconds=0)
    assert [each.proven for each in review.judgements] == [True] * 8 + [False] * 2
    assert {each.label for each in review.judgements[8:]} <= {"best", "good"}
