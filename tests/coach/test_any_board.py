"""What the coach says on other boards and in Pop Out, checked by trying every move."""

import functools
import random
import re
from collections import Counter

import pytest
from support import random_rules

from fourfall.coach import reasons
from fourfall.coach.diagram import played
from fourfall.coach.follow_up import follow_up
from fourfall.coach.lapses import Lapse, plain_lapse
from fourfall.coach.reasons import Kind, explain, quick_reason
from fourfall.coach.review import Review
from fourfall.coach.threats import Pattern, quick_win, trap
from fourfall.engine.control import Control
from fourfall.engine.scores import moves_to_win
from fourfall.rules.errors import NoProofError
from fourfall.rules.position import Side, is_pop
from fourfall.rules.rules import read_rules
from fourfall.text import languages
from fourfall.text.coach import badge
from fourfall.text.reasons import answer, idea, slides
from fourfall.text.review import heading, verdict_slides, why
from fourfall.variants.analyser import SolverAnalyser, TimedAnalyser
from fourfall.variants.modes import variant_for, variant_named

NAMES = ("Yellow", "Pip")
WORDS = {
    "en": ("three", "four", "five", "six"),
    "de": ("drei", "vier", "fünf", "sechs"),
    "es": ("tres", "cuatro", "cinco", "seis"),
}


def wins_within(position, moves):
    if outcome := position.outcome():
        return outcome.winner is position.turn
    afters = map(position.play, position.legal_moves())
    return moves > 0 and any(loses_within(after, moves - 1) for after in afters)


def loses_within(position, moves):
    if outcome := position.outcome():
        return outcome.winner is position.turn.other
    return all(wins_within(position.play(move), moves) for move in position.legal_moves())


def game_of(rules, rng, care=0.9):
    """Its positions and moves. Most moves neither end the game nor let the other side end it."""
    positions, moves = [variant_for(rules).start()], []
    while not (here := positions[-1]).outcome() and len(moves) < 2 * rules.cells:
        options = rng.sample(here.legal_moves(), len(here.legal_moves()))
        afters = ((move, here.play(move)) for move in options)
        calm = (m for m, e in afters if not (e.outcome() or e.completing_moves(e.turn)))
        moves.append(next(calm, options[0]) if rng.random() < care else options[0])
        positions.append(here.play(moves[-1]))
    return positions, moves


def late_moves(seeds, modes=("classic", "points", "popout"), last=8):
    for seed in seeds:
        rng = random.Random(seed)
        positions, moves = game_of(random_rules(rng, modes), rng)
        yield from list(zip(positions, moves, strict=False))[-last:]


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(TimedAnalyser, "seconds", 0.03)
    monkeypatch.setattr(reasons, "choose", lambda _, position, rng, control: Guess(position))


class Guess:
    def __init__(self, position):
        self.move = position.moves_centre_first()[0]


def test_traps_and_runs_win_against_every_reply():
    seen = Counter()
    for position, _ in late_moves(range(250), ("classic", "popout", "popout")):
        proof = trap(position)
        assert bool(proof) == loses_within(position, 1)
        seen[proof and proof.pattern] += 1
        if (win := quick_win(position)) and win.proof.pattern is not Pattern.FOUR:
            assert loses_within(played(position, win.lead), 1)
            for count in range(1, len(win.lead), 2):
                here = played(position, win.lead[:count])
                safe = [m for m in here.legal_moves() if not wins_within(here.play(m), 1)]
                assert safe == [win.lead[count]] and not is_pop(here, safe[0])
                seen["run"] += 1
    assert set(seen) >= {"double-threat", "stacked-threats", "no-defence", "run"}


def test_a_follow_up_wins_on_every_height_and_for_every_line():
    def holds(position, partner):
        @functools.cache
        def wins(here):
            for move in here.legal_moves():
                after = here.play(move)
                if after.outcome():
                    return False
                after = after.play(partner.get(here.landing(move), (move,))[0])
                if not (after.lines(here.turn.other) or wins(after)):
                    return False
            return not here.outcome()

        return wins(position)

    seen = set()
    for position, _ in late_moves(range(700), ("classic",), last=30):
        if position.empties <= 16 and (proof := follow_up(position)):
            assert holds(position, {a: b for pair in proof.pairs for a, b in (pair, pair[::-1])})
            rules = position.rules
            seen |= {rules.connect, (rules.height % 2, position.empties % 2)}
    assert seen >= {3, 4, 5, (0, 0), (0, 1), (1, 0), (1, 1)}
    assert not any(follow_up(each) for each, _ in late_moves(range(20), ("popout", "points")))


def test_every_plain_lapse_is_real_and_could_be_avoided():
    seen = set()
    for position, move in late_moves(range(150), ("classic", "popout"), last=4):
        lapse, called_for = plain_lapse(position, move)
        seen.add(lapse)
        if lapse is Lapse.MISSED_WIN:
            assert wins_within(position, 1) and not loses_within(position.play(move), 0)
        elif lapse:
            moves = 2 if lapse is Lapse.ALLOWED_TRAP else 1
            assert wins_within(position.play(move), moves)
            others = called_for or position.legal_moves()
            assert not all(wins_within(position.play(each), moves) for each in others)
            assert lapse is not (Lapse.PLAYED_UNDER if is_pop(position, move) else Lapse.BAD_POP)
    assert seen == {None, *Lapse} - {Lapse.MISSED_FORCED_WIN}


def check_words(rules, text, code="en"):
    assert text and not re.search(r"[{}]|\b[01] moves", text), text
    # An open three, and three discs of a four, are one short. A trap wins in three moves.
    plain = re.sub(r"three moves|drei Zügen|tres jugadas", "", text)
    said = {n for n, word in enumerate(WORDS[code], 3) if re.search(rf"\b{word}", plain, re.I)}
    assert said <= {rules.connect, rules.connect - 1}, text
    if rules.connect - 1 in said:
        assert re.search(r" of a |open|offen|abierta|Steine eines|de una línea", text), text
    for number in re.findall(r"(?:[Cc]olumn|Spalte|columna|pop|sacar) (\d+)", text):
        assert 1 <= int(number) <= rules.width, text
    for number in re.findall(r"(?:row|Reihe|fila) (\d+)", text):
        assert 1 <= int(number) <= rules.height, text
    for kind, row in re.findall(r"(odd|even) threat.*?row (\d+)", text):
        assert int(row) % 2 == (kind == "odd"), text


def check_slides(rules, shown, code="en"):
    for diagram, text in shown:
        check_words(rules, text, code)
        ghosts, threats = dict(diagram.ghosts), dict(diagram.threats)
        assert all(map(rules.has_cell, (*ghosts, *threats, *diagram.keys)))
        assert not diagram.position.pieces().keys() & {*ghosts, *threats}, text


def check_reason(reason):
    position, after = reason.position, reason.position.play(reason.move)
    assert reason.proven == (reason.kind is not Kind.ESTIMATE)
    if position.rules.counts_points:
        assert not reason.win
        return
    if reason.win:
        assert played(position, reason.line).outcome().winner is reason.win.winner
        if len(reason.line) <= 4:
            assert loses_within(after, 1) if reason.wins else wins_within(after, 2)
    if reason.score is not None:
        moves = moves_to_win(position, reason.score) if reason.score else 99
        assert loses_within(after, 1) == (reason.score > 0 and moves <= 2)
        assert wins_within(after, 1) == (reason.score < 0 and moves <= 1)
    text = " ".join(slide.text for slide in slides(reason, NAMES))
    if not reason.proven and reason.score is None:
        assert re.search("guess|too early to tell|not yet known", text)
    for column in re.findall(r"win by popping column (\d+)", slides(reason, NAMES)[0].text):
        assert position.rules.width + int(column) - 1 in after.completing_moves(position.turn)
    if "whatever happens" in text or "another one" in text:
        assert loses_within(position, 1)


@pytest.mark.parametrize("has_proofs", [True, False])
def test_every_reason_is_true_and_is_worded_for_its_board(has_proofs, hurried, monkeypatch):
    def no_proof(*arguments, **named):
        raise NoProofError("none")

    if not has_proofs:
        monkeypatch.setattr(SolverAnalyser, "score", no_proof)
    found = []
    for number, (position, move) in enumerate(late_moves(range(90), last=6)):
        found.append(explain(position, Control(), move if number % 2 else None))
        check_reason(found[-1])
    assert {each.kind for each in found} >= {"four", "block", "double-threat", "loses", "estimate"}
    try:
        for code in WORDS:
            languages.speak(code)
            for reason in found:
                hints = [] if reason.asked else [idea(reason, NAMES), answer(reason, NAMES)]
                check_slides(reason.position.rules, hints + slides(reason, NAMES), code)
    finally:
        languages.speak(languages.ENGLISH)


def test_every_move_of_a_review_gets_its_words(hurried):
    for seed in range(30):
        rng = random.Random(seed)
        rules = random_rules(rng)
        positions, moves = game_of(rules, rng, care=0.7)
        review = Review(positions[-5:], moves[-4:])
        review.run(Control())
        assert not review.pending
        for ply, move in enumerate(review.moves):
            check_words(rules, f"{heading(review, ply)} {why(review, ply, 'Pip')}")
            reason = explain(review.positions[ply], Control(), move)
            check_slides(rules, verdict_slides(review, ply, reason, NAMES))


@pytest.mark.parametrize(
    ("moves", "move", "words"),
    [
        ("234435432454", None, "Yellow pops column 4. The discs slide into four in a row"),
        ("435632445", None, "A pop in column 3 blocks Yellow's four in a row."),
        ("2254364", "p4", "A pop in column 4 loses at once: the discs slide into four in a row"),
    ],
)
def test_a_pop_is_worded_and_drawn_as_a_pop(moves, move, words):
    position = variant_named("popout").read_position(moves)
    reason = explain(position, Control(), move and position.read_moves(move)[0])
    diagram, text = slides(reason, NAMES)[0]
    assert text.startswith(words)
    assert (diagram.position, diagram.ghosts) == (position.play(reason.move), ())
    hint = answer(reason, NAMES)
    assert hint.text.startswith(f"Pop column {reason.move - 6}.")
    assert hint.diagram.position == position
    assert hint.diagram.keys == diagram.keys == ((reason.move - 7, 0),)


def test_a_pop_that_loses_by_itself_is_a_loss_in_one():
    for moves in ("2254364", "53364644555433"):
        position = variant_named("popout").read_position(moves)
        (pop,) = (each for each in position.legal_moves() if position.play(each).outcome())
        score = variant_named("popout").analyser.score(position.play(pop), Control())
        assert badge(position, -score) == "Lose\nin 1"


def test_a_review_goes_on_past_a_move_with_no_proof(monkeypatch):
    positions, moves = game_of(read_rules("popout 4x4 connect 3"), random.Random(1))
    review, prove = Review(positions, moves), Review._prove

    def all_but_the_last(self, ply, control):
        if ply == len(moves) - 1:
            raise NoProofError("none")
        prove(self, ply, control)

    monkeypatch.setattr(Review, "_prove", all_but_the_last)
    review.run(Control())
    assert [each.proven for each in review.judgements[-2:]] == [True, False]
    assert review.deciding_ply() is None and review.accuracy(Side.FIRST) is not None


@pytest.mark.parametrize("label", ["classic 9x7", "points 12x10 connect 5", "popout 8x7"])
def test_a_quick_reason_asks_for_no_proof(label, monkeypatch):
    monkeypatch.delattr(SolverAnalyser, "score")
    monkeypatch.setattr(reasons, "explain", None)
    reason = quick_reason(variant_named(label).read_position("4,4,5"), Control())
    assert not reason.proven and "guess" in slides(reason, NAMES)[0].text
