import json
from collections import Counter

import pytest
from support import match_of, random_match

from fourfall.coach.analysis import Analysis
from fourfall.coach.lapses import Lapse, Praise
from fourfall.coach.moments import moments
from fourfall.coach.review import Judgement, Label, Review, explain_played
from fourfall.engine.control import Control, Stopped
from fourfall.engine.oracle import Oracle, shared_oracle
from fourfall.engine.scores import moves_to_win
from fourfall.rules.position import Side
from fourfall.rules.rules import Rules
from fourfall.text.review import heading, verdict_slides
from fourfall.variants.analyser import SolverAnalyser

NAMES = ("Yellow", "Pip")


def reviewed(moves, mode=Rules.CLASSIC):
    match = match_of(moves, mode)
    review = Review(match.positions, match.moves)
    review.run(Control())
    return review


@pytest.mark.parametrize(
    ("moves", "mode", "lapse", "head"),
    [
        ("3344525", "classic", "missed-win", "Missed win"),
        ("414243", "classic", "missed-block", "Missed block"),
        ("1141415", "classic", "missed-block", "Missed block"),
        ("3426142443", "classic", "played-under", "Under a threat"),
        ("4455", "classic", "allowed-trap", "Allowed a trap"),
        ("1444457", "classic", "allowed-trap", "Allowed a trap"),
        ("445561", "classic", None, "Best"),
        ("14747715117", "classic", None, "Loses sooner"),
        ("147477", "classic", None, "Slower win"),
        ("44553", "classic", None, "Found a trap"),
        ("4", "classic", None, "Best"),
        ("444441366", "classic", None, "Only move"),
    ],
)
def test_the_last_move_is_named(moves, mode, lapse, head):
    review = reviewed(moves, mode)
    ply = len(review.moves) - 1
    assert (review.judgements[ply].lapse, heading(review, ply)) == (lapse, head)
    assert not review.pending
    assert verdict_slides(review, ply, explain_played(review, ply, Control()), NAMES)


def lapse_by_definition(position, move, scores):
    def replies_that_win(each):
        after = position.play(each)
        return [m for m in after.legal_moves() if after.lines_made_by(after.turn, m)]

    top, side = max(scores.values()), position.turn
    threats = [m for m in scores if position.lines_made_by(side.other, m)]
    if scores[move] == top:
        return None
    if any(position.lines_made_by(side, m) for m in scores):
        return "missed-win"
    if set(threats) & set(replies_that_win(move)):
        return "missed-block"
    if move in replies_that_win(move):
        return "played-under"
    if scores[move] < 0 and (n := moves_to_win(position, scores[move])) in (2, 3):
        return "allowed-trap" if top >= 0 or moves_to_win(position, top) >= n + 5 else None
    return None


def test_lapses_and_praise_follow_their_definitions():
    seen = Counter()
    for seed in range(80):
        game = random_match(Rules.CLASSIC, 20 + seed % 12, seed)
        review = Review(game.positions[12:], game.moves[12:])
        review.run(Control())
        for ply, judged in enumerate(review.judgements):
            position, move = review.positions[ply], review.moves[ply]
            scores = shared_oracle().column_scores(position, Control())
            assert judged.lapse == lapse_by_definition(position, move, scores)
            others = [score for each, score in scores.items() if each != move]
            if judged.praise is Praise.ONLY_MOVE:
                assert scores[move] >= 0 and max(others) < min(scores[move], 1)
            elif judged.praise:
                assert scores[move] >= max(*others, 1) and moves_to_win(position, scores[move]) < 4
            seen[judged.lapse or judged.praise] += 1
            if judged.lapse:
                first = verdict_slides(review, ply, explain_played(review, ply, Control()), NAMES)[
                    0
                ]
                assert f"column {move + 1}" in first.text.lower()
                assert first.diagram.ghosts[0] == (position.landing(move), position.turn)
                own = [cell for cell, side in first.diagram.ghosts if side is position.turn]
                assert len(own) == 1
    assert set(seen) == {None, *Lapse, *Praise} - {
        Lapse.BAD_POP,
        Lapse.MISSED_FORCED_WIN,
        Praise.FOUND_WIN,
    }


def test_in_points_a_lapse_needs_a_best_move_that_does_otherwise():
    seen = set()
    for seed in range(40):
        game = random_match(Rules.POINTS, 40, seed)
        review = Review(game.positions[28:], game.moves[28:])
        review.run(Control())
        for ply, judged in enumerate(review.judgements):
            position, move = review.positions[ply], review.moves[ply]
            if judged.lapse in (Lapse.MISSED_WIN, Lapse.MISSED_BLOCK):
                side = position.turn if judged.lapse is Lapse.MISSED_WIN else position.turn.other
                assert any(position.lines_made_by(side, best) for best in judged.best)
                assert not position.lines_made_by(side, move)
            if judged.lapse:
                assert move not in judged.best
                assert verdict_slides(review, ply, explain_played(review, ply, Control()), NAMES)
            seen.add(judged.lapse)
    assert seen == {None, *Lapse} - {Lapse.ALLOWED_TRAP, Lapse.BAD_POP, Lapse.MISSED_FORCED_WIN}


def test_a_lapse_costs_accuracy_even_in_a_lost_game():
    review = reviewed("414243")
    assert review.judgements[5].label == "good"
    assert review.accuracy(Side.SECOND) == 50


def test_the_moments_start_with_what_that_player_could_see():
    review = reviewed("3344525")
    assert moments(review, Side.FIRST, 400)[0] == 6
    assert all(ply % 2 for ply in moments(review, Side.SECOND, 400))
    # The trap changed the outcome, but only a stronger player could have seen it.
    review = reviewed("4455311")
    assert moments(review, None, 400)[0] == 6 and moments(review, None, 1300)[:2] == [3, 6]
    review = reviewed("445531162")
    assert len(moments(review, None, None)) == 3


def test_a_short_loss_comes_before_opening_theory():
    review = reviewed("14747715117372")
    for rating in (400, 1000, 1600):
        assert moments(review, Side.FIRST, rating) == [10, 0]
    assert moments(review, None, 400) == [10, 0, 11]


def test_every_move_that_changed_the_outcome_comes_before_praise():
    review = reviewed("444441363332226265")
    turns = [ply for ply in range(0, 18, 2) if review.judgements[ply].changed_outcome]
    assert 8 in turns and sorted(moments(review, Side.FIRST, 400)[: len(turns)]) == turns
    assert not any(each.praise for each in review.judgements[:5])


def test_a_missed_block_on_points_counts_and_marks_what_was_left():
    match = match_of("443355216744327", Rules.POINTS)
    review = Review(match.positions, match.moves)
    review.judgements[14] = Judgement([5], Label.MISTAKE, (0, -1), Lapse.MISSED_BLOCK)
    position, reason = match.positions[14], explain_played(review, 14, Control())
    diagram, text = verdict_slides(review, 14, reason, NAMES)[0]
    most = max(len(position.lines_made_by(Side.SECOND, move)) for move in (0, 5))
    assert len(diagram.lines) == most and ("a four" if most == 1 else f"{most} fours") in text
    assert sorted(column for (column, _), _ in diagram.threats) == [0, 5]


def test_what_a_book_holds_comes_before_any_search(monkeypatch):
    class NoSearch(Oracle):
        def solver(self, control, rules=None):
            raise Stopped

    monkeypatch.setattr(SolverAnalyser, "oracle", NoSearch())
    match = match_of("4623462346", Rules.POINTS)
    review, analysis = Review(match.positions, match.moves), Analysis(match.positions[7])
    with pytest.raises(Stopped):
        review.run(Control(), None)
    assert [each.proven for each in review.judgements] == [True] * 8 + [False] * 2
    analysis.run(Control())
    assert analysis.proven


def test_review_json_has_the_lapse_the_words_and_the_line(cli):
    rows = [json.loads(line) for line in cli("review", "--json", "414243").out.splitlines()]
    assert [row["lapse"] for row in rows] == [None] * 5 + ["missed-block"]
    assert (rows[5]["label"], rows[5]["line"]) == ("good", "4")
    assert "does not block" in rows[5]["text"]
    for row in rows:
        assert match_of("414243"[: row["ply"]] + row["line"]).position.outcome()
    assert "Missed block" in cli("review", "414243").out
    assert "Allowed a win" in cli("review", "--mode", "five", "h8,a1,i8,a3,j8,a5").out


def test_explain(cli):
    said = json.loads(cli("explain", "--json", "666642").out)
    assert (said["score"], said["moves"], said["reason"]) == (17, ["5"], "double-threat")
    assert (said["cells"], said["line"]) == (["c1", "g1"], "537")
    assert json.loads(cli("explain", "--json", "--move", 1, "41424").out)["reason"] == "loses"
    assert cli("explain", "666642").out.startswith("666642 5 double-threat\n")
    assert " 1  .  O [!][X][1][X][!]\n" in cli("explain", "666642").out
    assert cli("explain", "--mode", "five", "h8,a1,i8,a3,j8,a5").out.split()[2] == "double-threat"
    batch = cli("explain", "--json", stdin=b"44\n4142434\n45\n")
    assert (batch.status, len(batch.out.splitlines())) == (1, 2) and "is over" in batch.err
    assert "one move" in cli("explain", "--move", 12, "4").err


def test_the_coach_benchmark_finds_every_line_true(cli):
    result = cli("bench", "coach", "--count", 2)
    assert result.status == 0 and "plain proof" in result.out
