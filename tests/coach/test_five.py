"""The coach in five in a row. Nothing here depends on the engine's estimates but their range."""

import json
import random
import re

import pytest
from support import match_of

from fourfall.cli.commands.explain import _drawn
from fourfall.coach.analysis import Analysis
from fourfall.coach.diagram import Diagram, ghosts_of, played
from fourfall.coach.lessons import lessons_of
from fourfall.coach.moments import moments
from fourfall.coach.puzzles import STONE_THEMES, Theme, effort, puzzles_in
from fourfall.coach.reasons import explain, reason_from
from fourfall.coach.review import Review, explain_played
from fourfall.coach.shapes import is_by_fours, tactics
from fourfall.coach.steps import Forbidden, Forces, Shapes, read_cell
from fourfall.coach.tasks import Fault, Marking, Task, mark, mark_one
from fourfall.dev.make import puzzle_making
from fourfall.engine.control import Control
from fourfall.engine.scores import moves_to_win
from fourfall.rules.position import Side
from fourfall.rules.rules import Rules
from fourfall.session.training import Training
from fourfall.text.reasons import idea, slides
from fourfall.text.review import heading, verdict_slides
from fourfall.variants.analyser import Value, worth_of
from fourfall.variants.modes import FIVE, variant_named

NAMES = ("Black", "White")
RENJU = variant_named("five renju")
FORK = "h8,g8,i8,i9,j8,j7,k9,h10,k10,g6"
TWO_TWOS = "h8,h9,i8,i7,j9,k7,j10,g10"
NO_BLOCK = "h8,k7,i8,l6,j9,m5,n4,f11,j10"


def move(position, name):
    return position.read_moves(name)[0]


def reviewed(moves):
    match = match_of(moves, "five")
    review = Review(match.positions, match.moves)
    review.run(Control())
    return review


@pytest.mark.parametrize(
    ("variant", "moves", "asked", "words"),
    [
        (FIVE, "h8,a1", "i8", "I8 makes an open two."),
        (FIVE, "h8,a1,i8,a3", "j8", "J8 makes an open three."),
        (FIVE, "h8,a1,i8,a3,j8", "g8", "G8 blocks an open three."),
        (FIVE, "h8,a1,i8,a3,j8", "f8", "F8 leaves Black's open three unblocked."),
        (FIVE, "h8,a1,i8,a3,j8,a5", "k8", "K8 makes an open four. Five follows at G8 or L8"),
        (FIVE, "h8,g8,i8,a3,j8,a5,k8", "l8", "L8 is a forced block"),
        (FIVE, FORK, "k8", "K8 makes a four-three. White must block at L8"),
        (FIVE, FORK[:-3], "k8", "K8 takes the point where Black could make a four-three."),
        (FIVE, "h8,g8,i8,a1,j8,a3,k9,a5", "k10", "K10 prepares a four-three at K8."),
        (FIVE, TWO_TWOS, "j8", "J8 makes a double three."),
        (RENJU, NO_BLOCK, "i9", "forbids the block at J8, because it would make a double three"),
        (RENJU, f"{NO_BLOCK},i9", None, "Renju forbids the block at J8"),
    ],
)
def test_a_reason_names_the_shape_and_draws_it(variant, moves, asked, words):
    position = variant.read_position(moves)
    first = slides(explain(position, Control(), asked and move(position, asked)), NAMES)[0]
    assert words in first.text and first.diagram.lines


@pytest.mark.parametrize(("moves", "kind"), [(FORK, "forcing"), (TWO_TWOS, "threats")])
def test_a_proven_win_has_its_kind_and_a_line_to_five(cli, moves, kind):
    found = json.loads(cli("explain", "--json", f"five: {moves}").out)
    assert (found["reason"], found["proven"], found["score"]) == (kind, True, None)
    assert FIVE.read_position(f"{moves},{found['line']}").outcome().winner is Side.FIRST
    assert "within" in found["text"]


def test_within_so_many_moves_is_the_proofs_bound_and_not_its_lines_length():
    position = FIVE.read_position(FORK)
    worth = FIVE.analyser.win(position, Control(), 100_000)
    loose = worth._replace(score=worth.score - 4)
    assert "within 3 moves" in slides(reason_from(position, worth), NAMES)[0].text
    assert "within 7 moves" in slides(reason_from(position, loose), NAMES)[0].text


def test_a_hint_keeps_its_move_back():
    position = FIVE.read_position(FORK)
    reason = explain(position, Control())
    diagram, text = idea(reason, NAMES)
    assert "by fours" in text and not re.search(r"[A-O]\d", text)
    assert diagram.keys and set(diagram.keys) <= set(position.pieces()) and not diagram.ghosts


def test_an_estimate_is_never_called_a_proof():
    position = FIVE.read_position("h8,i9")
    reason = explain(position, Control())
    assert (reason.kind, reason.proven) == ("estimate", False) and 0 < reason.chance < 100
    assert "estimate" in slides(reason, NAMES)[0].text
    # That the few moves looked at lose does not prove that every move does.
    assert not worth_of({1: Value(-90, True, (1,))}, is_lost=False).proven


def test_an_analysis_has_chances_and_lines_and_no_forbidden_move():
    analysis = Analysis(RENJU.read_position(TWO_TWOS))
    analysis.glance(Control())
    assert len(analysis.values) >= 3 and move(analysis.position, "j8") not in analysis.values
    for first, value in analysis.values.items():
        assert value.line[0] == first and played(analysis.position, value.line)
        assert value.proven or 0 < value.chance < 100


def test_a_lost_game_is_judged_and_its_chances_fall():
    review = reviewed("h8,g7,g9,i7,h7,h9,g8,i6,f10,i8,e11,d12")
    blacks = [100 - each.values[1].chance for each in review.judgements[1::2]]
    assert not review.pending and blacks[0] > 40 and blacks[-1] < 20
    assert review.accuracy(Side.FIRST) < 100


def test_the_turning_point_comes_before_a_plainer_slip_in_a_lost_game():
    review = reviewed("h8,h9,j10,i9,g9,c3,i7,c13,j6,m3,f10")
    assert moments(review, Side.SECOND)[0] == review.deciding_ply()


def test_a_diagram_with_long_numbers_keeps_its_columns():
    start = FIVE.start()
    *board, letters = _drawn(Diagram(start, ghosts_of(start, range(12)), keys=((9, 0),)))
    assert "(10)" in board[-1]
    for row in board:
        assert [it.end() for it in re.finditer(r"[\w.]+", row)][1:] == [
            it.end() for it in re.finditer(r"\w", letters)
        ]


def test_the_turning_point_is_the_losers_slip():
    review = reviewed("h8,h9,i9,g7,i8,i7,j8,a1,k8,g8,l8")
    assert review.deciding_ply() % 2 == Side.SECOND and review.judgements[-1].proven


@pytest.mark.parametrize(
    ("moves", "lapse", "words"),
    [
        ("h8,h9,i8,j10,j8,a5", "allowed-trap", "leaves Black's open three unblocked"),
        ("h8,h9,i8,j10,j8,g8,k8,a5", "missed-block", "makes five at L8"),
        ("h8,h9,i8,j10,j8,a5,k8,a7,b2", "missed-win", "could have made five"),
        ("h8,h9,i8,i9,j8,j9,a1", "missed-forced-win", "had a win by fours"),
    ],
)
def test_a_review_names_a_lapse(moves, lapse, words):
    review = reviewed(moves)
    ply = len(review.moves) - 1
    shown = verdict_slides(review, ply, explain_played(review, ply, Control()), NAMES)
    assert review.judgements[ply].lapse == lapse and ply in moments(review, Side(ply % 2))
    assert any(words in each.text for each in shown)


@pytest.mark.parametrize("rule", ["five", "five renju"])
def test_every_move_of_a_careless_game_has_words_about_stones(rule):
    rng, match = random.Random(3), match_of("h8", rule)
    while not match.outcome and len(match.moves) < 40:
        match.play(rng.choice(match.position.moves_centre_first()[:12]))
    review = Review(match.positions, match.moves)
    review.run(Control(), 0)
    for ply, judged in enumerate(review.judgements):
        best = reason_from(review.positions[ply], judged.values[0])
        shown = verdict_slides(review, ply, explain_played(review, ply, Control()), NAMES)
        for slide in (idea(best, NAMES), *slides(best, NAMES), *shown):
            assert slide.text and not re.search(r"olumn|disc|\{", slide.text), slide.text
        assert heading(review, ply)


def holds(step, claim):
    position = step.position
    match claim:
        case Shapes(role, name):
            found = [
                each
                for each in position.legal_moves()
                if any(it[:2] == (role, name) for it in tactics(position, each))
            ]
            return found == sorted(position.read_moves(step.answers))
        case Forces(by_fours):
            first = move(position, step.answers)
            loss = step.variant.analyser.loss(position.play(first), Control(), 2_000_000)
            is_in_time = moves_to_win(position, -loss.score) <= step.win_in
            return (
                is_in_time and is_by_fours(position, (first, *loss.line), position.turn) == by_fours
            )
        case Forbidden(cell, name, after):
            board = played(position, position.read_moves(after))
            return board.forbidden().get(board.move_at(read_cell(cell))) == name


@pytest.mark.parametrize("lesson", lessons_of(Rules.FIVE), ids=lambda lesson: lesson.id)
def test_every_claim_of_a_lesson_holds(lesson):
    for step in lesson.steps:
        assert step.claims and [each for each in step.claims if not holds(step, each)] == []


@pytest.mark.parametrize("theme", STONE_THEMES)
def test_every_puzzle_is_proven(theme):
    found = puzzles_in(theme)
    assert len(found) >= 40 and found == sorted(found, key=effort)
    for puzzle in found:
        position = puzzle.position
        (line,) = mark(position, puzzle.task, Control()).lines.values()
        assert played(position, line).outcome().winner is position.turn and len(line) >= 5


def test_any_proven_win_is_right_and_other_moves_are_not():
    position, marking = FIVE.read_position("h8,h9,i8,j10,j8,g11"), Marking([], {})
    for name in ("g8", "k8", "a1"):
        marking = mark_one(position, move(position, name), marking, Control())
    assert marking.right == position.read_moves("g8,k8") and len(marking.faults) == 1
    threatened = FIVE.read_position("h8,g8,i8,a3,j8,a5,k8")
    assert mark(threatened, Task(columns=(1,)), Control()).faults[2] is Fault.LOSES_AT_ONCE


def test_making_finds_proven_puzzles_in_the_engines_games(monkeypatch):
    monkeypatch.setattr(puzzle_making, "QUOTAS", {Theme.FOUR_THREE: {1: 1}, Theme.RENJU: {1: 1}})
    made = puzzle_making.make_puzzles([], 5, Control())
    assert [each.variant for each in made] == [FIVE, RENJU]
    assert all(explain(each.position, Control()).wins for each in made)


@pytest.mark.parametrize(
    ("games", "modes"),
    [
        (["classic", "popout"], {"classic"}),
        (["five"], {"five"}),
        (["classic", "five 20x20"], {"classic", "five"}),
    ],
)
def test_the_mix_has_stones_only_for_those_who_play_with_them(games, modes):
    mix = Training([]).mix(0, random.Random(1), [variant_named(each).rules for each in games])
    assert {each.variant.name for each in mix} == modes
