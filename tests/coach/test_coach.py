import re
from collections import Counter

import pytest
from support import (
    SOLVED_MODES,
    grid_of,
    match_of,
    random_match,
    random_position,
    true_columns,
)

from game.bench import reference
from game.coach.analysis import Analysis, estimates
from game.coach.hints import column_hint
from game.coach.review import Review
from game.engine.control import Control
from game.engine.solver.oracle import Oracle, shared_oracle
from game.rules.position import Mode
from game.text.coach import advice
from game.text.review import why


def review_of(match):
    return Review(match.positions, match.moves)


def hint_for(position):
    analysis = Analysis(position)
    analysis.run(shared_oracle(), Control())
    return column_hint(analysis)


def discs_the_winner_plays(position):
    """By playing the game out with brute force."""
    played = Counter()
    while not position.outcome():
        scores = true_columns(position)
        played[position.turn] += 1
        position = position.play(max(scores, key=scores.get))
    return played[position.outcome().winner]


def directions_completed(position, move, side):
    grid = reference.drop(grid_of(position), move, side + 1)
    return [
        "row" if line[0][1] == line[1][1] else "stack" if line[0][0] == line[1][0] else "diagonal"
        for line in reference.stretches(4)
        if position.landing(move) in line
        and all(reference.at(grid, cell) == side + 1 for cell in line)
    ]


def claims_about(position):
    """Each phrase that a hint may use, and what must be true if it does."""
    scores, me = true_columns(position), position.turn
    top = max(scores.values())
    best = [move for move in scores if scores[move] == top]
    rest = [move for move in scores if move not in best]
    return best, {
        r"wins now": lambda: all(position.play(move).outcome().winner is me for move in best),
        r"With best play Red wins in (\d+)": lambda n: (
            top < 0 and int(n) == discs_the_winner_plays(position)
        ),
        r"wins in (\d+)": lambda n: top > 0 and int(n) == discs_the_winner_plays(position),
        r"holds the draw": lambda: top == 0,
        r"holds out longest": lambda: top < 0,
        r"leads to a win by (\d+) points?": lambda n: top == int(n),
        r"limits the loss to (\d+) points?": lambda n: top == -int(n),
        r"scores (\d+) points?": lambda n: all(
            len(directions_completed(position, m, me)) == int(n) for m in best
        ),
        r"blocks Red's (\w+)": lambda way: all(
            way in directions_completed(position, m, me.other) for m in best
        ),
        r"Anything else lets Red win above it": lambda: all(
            position.play(m).play(m).outcome().winner is me.other for m in rest
        ),
        r"Anything else loses": lambda: all(scores[move] < 0 for move in rest),
        r"Nothing else wins": lambda: all(scores[move] <= 0 for move in rest),
    }


def test_every_claim_of_every_hint_is_true():
    used = set()
    for seed in range(500):
        position = random_position(SOLVED_MODES[seed % 5 == 0], 33 + seed % 7, seed)
        hint, (best, claims) = hint_for(position), claims_about(position)
        assert hint.proven and hint.moves == best
        left = text = advice(hint, "Red")
        for phrase, is_true in claims.items():
            if said := re.search(phrase, left):
                assert is_true(*said.groups()), (position, text)
                left = left.replace(said[0], "")
                used.add(phrase)
        assert re.fullmatch(r"Column [\d, or]+( |It|\.)*", left), text
        assert re.findall(r"\d", left) == [str(move + 1) for move in best]
    assert used == set(claims)


def test_an_estimate_says_that_it_is_one():
    analysis = Analysis(match_of("11", Mode.POINTS).position)
    analysis.estimates = analysis.verdicts = estimates(analysis.position, Control())
    hint = column_hint(analysis)
    assert not hint.proven and "estimate" in advice(hint, "Red")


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
    review = review_of(match_of("1177", Mode.POINTS))
    review.run(Oracle(megabytes=1), Control(), seconds=0)
    assert [each.proven for each in review.judgements] == [True, False, False, False]
    assert {each.label for each in review.judgements[1:]} <= {"best", "good"}
