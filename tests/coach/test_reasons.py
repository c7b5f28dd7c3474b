"""Every reason is checked against the solver, and every number in its sentences too."""

import random
import re
from collections import Counter

import pytest
from support import calm_positions, match_of, random_position

from fourfall.coach.analysis import Analysis, Value
from fourfall.coach.diagram import played
from fourfall.coach.effects import effects_of
from fourfall.coach.follow_up import follow_up, hold
from fourfall.coach.reasons import Kind, explain, quick_reason
from fourfall.coach.threats import Pattern, passed, threats_of, trap
from fourfall.engine.control import Control, Stopped
from fourfall.engine.oracle import shared_oracle
from fourfall.engine.scores import evident_score, moves_to_win
from fourfall.rules.errors import GameOverError, IllegalMoveError, NoProofError
from fourfall.rules.rules import Rules
from fourfall.text import languages
from fourfall.text.effects import effect_slide
from fourfall.text.phrases import addressed
from fourfall.text.reasons import idea, slides
from fourfall.text.slides import Speaker
from fourfall.variants.analyser import SolverAnalyser

NAMES = ("Yellow", "Pip")


def scores_of(position):
    return shared_oracle().column_scores(position, Control())


@pytest.fixture(scope="module")
def reasons():
    found = []
    for seed in range(2400):
        mode = Rules.POINTS if seed % 8 == 7 else Rules.CLASSIC
        discs = 26 + seed % 15 if mode == Rules.POINTS else 16 + seed % 23
        position = calm_positions(mode, discs, seed)[-1]
        if seed % 20 == 0 or position.disc_count < 16 or (seed % 8 == 7 and position.empties > 20):
            position = random_position(mode, min(discs, 30), seed)
        move = random.Random(seed).choice(position.legal_moves()) if seed % 3 == 0 else None
        found.append((explain(position, Control(), move), scores_of(position)))
    for moves, move in (("4", None), ("14", None), ("-", 0), ("4453", None)):
        position = match_of(moves).position
        found.append((explain(position, Control(), move), scores_of(position)))
    return found


@pytest.mark.parametrize(
    ("moves", "column", "kind"),
    [
        ("666642", 5, "double-threat"),
        ("31136444232", 2, "stacked-threats"),
        ("2414442255554225412511117666676", 6, "zugzwang"),
        ("445566", 3, "four"),
        ("44556", 3, "block"),
        ("41424", 4, "block"),
        ("-", 4, "long-win"),
    ],
)
def test_known_reasons(moves, column, kind):
    reason = explain(match_of(moves).position, Control())
    assert (reason.move + 1, reason.kind) == (column, kind)


@pytest.mark.parametrize(
    ("moves", "column", "words"),
    [
        ("25725463324642264467677175", 1, "Column 1 (does not block|is right under)"),
        ("445566", 4, "Column 4 wins too, but more slowly: in 2 moves, not 1"),
    ],
)
def test_why_not_this_column(moves, column, words):
    reason = explain(match_of(moves).position, Control(), column - 1)
    assert re.match(words, slides(reason, NAMES)[0].text)


def test_the_scores_and_the_line_are_exact(reasons):
    for reason, scores in reasons:
        top = max(scores.values())
        assert (reason.score, reason.best_score) == (scores[reason.move], top)
        assert reason.best == [move for move in scores if scores[move] == top]
        assert reason.asked or reason.move in reason.best
        assert reason.line[0] == reason.move
        end = played(reason.position, reason.line)
        assert end.outcome() and evident_score(end) == reason.score * (-1) ** len(reason.line)
    for reason, _ in reasons[::8]:
        for count in range(1, len(reason.line)):
            here = played(reason.position, reason.line[:count])
            assert shared_oracle().score(here, Control()) == reason.score * (-1) ** count


def test_every_win_leads_past_the_best_defence_to_a_plain_proof(reasons):
    for reason, _ in reasons:
        position, win = reason.position, reason.win
        assert bool(win) == (not position.rules.counts_points and reason.score != 0)
        if not win:
            continue
        assert win.lead[0] == reason.move and (win.winner is position.turn) == (reason.score > 0)
        assert list(win.lead[:-1]) == reason.line[: len(win.lead) - 1]
        end = played(position, win.lead)
        assert end.turn is not win.winner
        if win.proof.pattern is Pattern.FOUR:
            assert end.outcome().winner is win.winner
        else:
            assert win.proof in (trap(end), follow_up(end))


def test_the_kind_is_the_first_that_is_true(reasons):
    seen = Counter()
    for reason, scores in reasons:
        position, move, kind = reason.position, reason.move, reason.kind
        after, side = position.play(move), position.turn
        seen[kind] += 1
        if move not in reason.best:
            assert kind == {1: "slower", 0: "only-draws", -1: "loses"}[sign(scores[move])]
        elif position.lines_made_by(side, move):
            assert kind is Kind.FOUR
        elif position.lines_made_by(side.other, move):
            assert kind is Kind.BLOCK
        elif position.rules.counts_points:
            assert kind is Kind.MOST_FOURS
        elif proof := trap(after):
            assert kind.value == proof.pattern.value
        elif kind is Kind.FORCING:
            for count in range(1, len(reason.line), 2):
                assert played(position, reason.line[:count]).completing_moves(side)
        elif scores[move] > 0 and len(reason.line) == 5:
            assert kind is Kind.TRAP
        elif scores[move] > 0:
            assert kind is (Kind.FOLLOW_UP if follow_up(after) else Kind.LONG_WIN)
        elif kind is Kind.STOPS_TRAP:
            danger = reason.effects.stops
            assert trap(played(passed(position), danger.lead)) == danger.proof
            assert scores[move] == 0 or len(reason.line) > 4 or trap(after.play(reason.line[1]))
        else:
            assert kind is (Kind.HOLDS_OUT if scores[move] else Kind.HOLDS_DRAW)
    assert set(seen) == set(Kind) - {Kind.ESTIMATE, Kind.NO_DEFENCE, Kind.THREATS}


def sign(number):
    return (number > 0) - (number < 0)


def claims_of(reason, scores):
    """Each wording that holds a fact, and what must be true of its numbers and its diagram."""
    position, move, line = reason.position, reason.move, reason.line
    score, top, after = scores[move], max(scores.values()), position.play(move)
    length, end = (len(line) + 1) // 2, played(position, line)

    def shown(diagram):
        return played(diagram.position, [column for (column, _), _ in diagram.ghosts])

    def is_threat(diagram, column, row):
        cell = 1 << 8 * (column - 1) + row - 1
        return shown(diagram).threats(diagram.threats[0][1]) & cell

    def winning_replies():
        return {move for move, each in scores_of(after).items() if each > 0}

    return {
        r"wins in (\d+) moves": lambda _, n: score > 0 and n == length,
        r"can (?:then )?win in (\d+) moves": lambda _, n: score < 0 and n == length,
        r"holds out longest": lambda _: score == top < 0,
        r"loses sooner.* in (\d+) moves, not (\d+)": lambda _, n, m: m - n == top - score > 0 > top,
        r"more slowly: in (\d+) moves, not (\d+)": lambda _, n, m: (
            (n, n - m) == (length, top - score)
        ),
        r"lets the win slip": lambda _: top > score == 0,
        r"keeps the game a draw": lambda _: top == score == 0,
        r"only move that does not lose": lambda _: [m for m in scores if scores[m] >= 0] == [move],
        r"wins by (\d+) point": lambda _, n: score == n,
        r"but by (\d+) points?, not (\d+)": lambda _, n, m: (score, top) == (n, m),
        r"loses by (\d+) points?, not (\d+)": lambda _, n, m: (score, top) == (-n, -m),
        r"loses by (\d+) points? with best play": lambda _, n: score == -n and top >= 0,
        r"loss down to (\d+)": lambda _, n: score == top == -n,
        r"ends with (\d+), and \w+ with (\d+)": lambda _, n, m: (
            n - m == score and n == end.score(position.turn)
        ),
        r"wins in (\d+) moves, counting": lambda _, n: score > 0 and n == length > 1,
        r"Another move wins, in (\d+)": lambda _, n: (
            score <= 0 < top and n == moves_to_win(position, top)
        ),
        r"After column (\d) instead": lambda _, n: scores[n - 1] < 0 == score,
        r"So does every other move": lambda _: set(scores.values()) == {0},
        r"cells left for \w+ make no four": lambda d: hold(shown(d)).owned == d.owned != {},
        r"no room left": lambda d: (
            not any(
                list(shown(d).open_windows(reason.hold.winner.other, gaps)) for gaps in range(1, 5)
            )
        ),
        r"The win rests on|Best play leads to": lambda d: d.lines,
        r"(?:scores|takes) (\d+) fours": lambda d, n: n <= len(set(d.lines)),
        r"answers in column (\d), scoring": lambda d, n: (
            [four for four, _ in d.lines] == list(after.lines_made_by(after.turn, n - 1)) != []
        ),
        r"can still score in column (\d)": lambda d, n: (
            n - 1 in shown(d).completing_moves(d.position.turn.other)
        ),
        r"a winning odd threat in column (\d), row (\d)": lambda d, n, row: (
            row % 2 and d.keys == ((n - 1, row - 1),)
        ),
        r"the even threat in column (\d), row (\d)": lambda d, n, row: (
            not row % 2 and (n - 1, row - 1) in threats_of(after, d.lines[0][1])
        ),
        r"by column: (\d) with (\d)": lambda d, *ns: (
            tuple(column + 1 for column, _ in d.pairs[0]) == ns and len(d.pairs) > 1
        ),
        r"win just by answering": lambda d: follow_up(shown(d)),
        r"can still force a win": lambda _: score < 0,
        r"whatever happens|has another one": lambda _: top == score and len(line) == 2,
        r"only with the (\d+) ringed": lambda d, n: (
            n == len(d.keys) and {column for column, _ in d.keys} == winning_replies()
        ),
        r"any of the (\d+) ringed": lambda d, n: (
            n == len(d.keys)
            and {column for column, _ in d.keys} == set(after.legal_moves()) - winning_replies()
        ),
        r"Keep out of column (\d)": lambda _, n: (
            n - 1 in position.play(n - 1).completing_moves(after.turn)
        ),
        r"right under": lambda _: after.play(move).outcome().winner is after.turn,
        r"does not block.* column (\d)": lambda _, n: (
            n - 1 in position.completing_moves(after.turn)
        ),
        r"It threatens a four in column (\d)": lambda d, n: (
            n - 1 in shown(d).completing_moves(d.position.turn)
        ),
        r"double threat: a four in column (\d) or (\d)": lambda d, *ns: (
            shown(d).completing_moves(reason.win.winner) == [n - 1 for n in ns]
        ),
        r"two threats stacked in column (\d)\. If": lambda d, n: (
            shown(d).play(n - 1).play(n - 1).outcome().winner is reason.win.winner
        ),
        r"gap in column (\d), row (\d)": is_threat,
        r"odd threat: a four waiting in row (\d) of column (\d)": lambda d, row, n: (
            row % 2 and is_threat(d, n, row)
        ),
        r"even threat: a four waiting in row (\d) of column (\d)": lambda d, row, n: (
            not row % 2 and is_threat(d, n, row)
        ),
        r"spoils (\d+) lines": lambda d, n: (
            n == len(d.lines)
            and all(
                sum(d.position.pieces().get(cell) is side for cell in four) == 2
                for four, side in d.lines
            )
        ),
        r"so \w+ has to block": lambda d: all(
            played(d.position, [c for (c, _), _ in d.ghosts[:n]]).lines_made_by(
                reason.win.winner, d.ghosts[n][0][0]
            )
            for n in range(1, len(d.ghosts), 2)
        ),
    }


def check_drawing(slide):
    diagram, pieces = slide.diagram, slide.diagram.position.pieces()
    assert len(slide.text) <= 155 and len(diagram.ghosts) <= 6, slide.text
    assert not pieces.keys() & {*diagram.owned, *dict(diagram.ghosts), *dict(diagram.threats)}
    assert not re.search(r"\b(1 moves|[Yy]ou)\b", slide.text)


def test_every_sentence_is_true_of_its_diagram(reasons):
    used = set()
    for reason, scores in reasons:
        claims, shown = claims_of(reason, scores), slides(reason, NAMES)
        assert f"column {reason.move + 1}" in shown[0].text.lower()
        for slide in shown:
            check_drawing(slide)
            for wording, is_true in claims.items():
                if said := re.search(wording, slide.text):
                    assert is_true(slide.diagram, *map(int, said.groups())), (reason, slide.text)
                    used.add(wording)
    assert used == set(claims)


def test_the_slides_of_a_win_show_each_move_of_its_lead(reasons):
    for reason, _ in reasons:
        if reason.win:
            drawn = {cell for slide in slides(reason, NAMES) for cell, _ in slide.diagram.ghosts}
            end = played(reason.position, reason.win.lead)
            assert drawn >= end.pieces().keys() - reason.position.pieces().keys()


@pytest.mark.parametrize("move", [None, 2])
def test_a_long_win_leads_with_the_threat_that_it_rests_on(move):
    diagram, text = slides(explain(match_of("44444136").position, Control(), move), NAMES)[0]
    assert "in 17 moves" in text and "leads to a winning odd threat in column 5" in text
    ((line, side),) = diagram.lines
    assert diagram.keys[0] in line and not diagram.is_blocked(line, side)


def test_on_an_empty_board_the_reason_is_the_middle_column():
    assert "middle column" in slides(explain(match_of("-").position, Control()), NAMES)[0].text


@pytest.mark.parametrize(("moves", "side"), [("4644", 1), ("4644111276", 0)])
def test_an_idea_draws_the_line_that_it_names(moves, side):
    diagram, text = idea(explain(match_of(moves).position, Control()), NAMES)
    assert [owner for _, owner in diagram.lines] == [side] and "ringed" not in text


def test_the_middle_column_is_hinted_at_and_given_as_a_reason_only_once():
    position = match_of("44").position
    assert "Which column does every level" in idea(explain(position, Control()), NAMES).text
    shown = slides(explain(position, Control(), 0), NAMES)
    assert sum("middle column" in slide.text for slide in shown) == 1


def test_a_draw_is_held_by_the_side_that_needs_it_along_best_play(reasons):
    held = [reason for reason, _ in reasons if reason.hold]
    for reason in held:
        lead, end = reason.hold.lead, played(reason.position, reason.hold.lead)
        assert reason.score == 0 and list(lead) == reason.line[: len(lead)]
        assert (reason.hold.winner is reason.position.turn) == (reason.move in reason.best)
        assert end.turn is not reason.hold.winner and hold(end) == reason.hold.proof
    assert {reason.kind for reason in held} >= {Kind.HOLDS_DRAW, Kind.ONLY_DRAWS}


def test_a_known_win_is_named_where_the_asked_move_cannot_be_proven(monkeypatch):
    position, score = match_of("4444").position, SolverAnalyser.score

    def only_here(self, board, control, **limits):
        if board == position.play(0):
            raise NoProofError("too hard")
        return score(self, board, control, **limits)

    monkeypatch.setattr(SolverAnalyser, "score", only_here)
    reason = explain(position, Control(), 0)
    assert (reason.proven, reason.score, reason.best) == (False, None, [3])
    assert slides(reason, NAMES)[0].text.startswith("Column 4 is a sure win. Whether column 1")


@pytest.mark.parametrize(
    ("code", "words"), [("en", "You win"), ("de", "Du gewinnst"), ("es", "Ganas")]
)
def test_the_reader_is_never_named(reasons, code, words):
    names = addressed(("Ana", "Pip"), 0)
    languages.speak(code)
    try:
        said = [
            slide.text
            for reason, _ in reasons
            for slide in (idea(reason, names), *slides(reason, names))
        ]
    finally:
        languages.speak(languages.ENGLISH)
    assert not [text for text in said if re.search(r"Ana\b|[%|{}]", text)]
    assert any(text.startswith(words) for text in said) and any("Pip" in text for text in said)


def test_an_idea_rings_every_threat():
    position = match_of("44335521674432", Rules.POINTS).position
    rival, slide = position.turn.other, idea(explain(position, Control()), NAMES)
    fours = [four for move in (0, 5) for four in position.lines_made_by(rival, move)]
    assert set(slide.diagram.keys) == set().union(*fours) & position.pieces().keys()
    assert "more than one place" in slide.text


def test_an_idea_does_not_give_the_move_away(reasons):
    for reason, _ in reasons:
        slide = idea(reason, NAMES)
        check_drawing(slide)
        diagram = slide.diagram
        assert not re.search(r"olumn \d", slide.text)
        assert not (diagram.ghosts or diagram.threats or diagram.owned)
        names_a_line = re.search(r"[Tt]h(is|ese) (line|four)|build here", slide.text)
        assert bool(diagram.lines) == bool(names_a_line), slide.text
        assert not any(diagram.is_blocked(*each) for each in diagram.lines)
        assert len(diagram.keys) > 1 or "ringed discs" not in slide.text
        assert set(diagram.keys) <= reason.position.pieces().keys()
        assert diagram.keys or "ringed" not in slide.text


def test_a_proof_outranks_an_estimate():
    analysis = Analysis(match_of("4623", Rules.POINTS).position)
    guesses = {move: Value(9 if move == 2 else move, False) for move in range(7)}
    analysis.estimates = analysis.values = guesses
    assert analysis.favourites() == [2]
    analysis.values = guesses | {2: Value(-1, True)}
    assert analysis.favourites() == [6]
    analysis.values |= {3: Value(0, True)}
    reason = quick_reason(analysis.position, Control(), analysis)
    assert (reason.move, reason.score, reason.proven) == (3, 0, False)


def test_a_quick_reason_uses_the_book_or_says_that_it_guesses():
    start, later = (match_of(moves, Rules.POINTS).position for moves in ("-", "1177117722"))
    assert quick_reason(start, Control()).best == [2, 3, 4]
    guess = quick_reason(later, Control())
    assert guess.score is None and not guess.proven
    assert "guess" in slides(guess, NAMES)[0].text and "guess" in idea(guess, NAMES).text


@pytest.mark.parametrize(("moves", "mode"), [("44", "classic"), ("1177", "points"), ("h8", "five")])
def test_a_cancelled_explanation_stops(moves, mode):
    control = Control()
    control.cancel()
    with pytest.raises(Stopped):
        explain(match_of(moves, mode).position, control)


def test_a_finished_game_and_a_full_column_are_refused():
    with pytest.raises(GameOverError):
        explain(match_of("4142434").position, Control())
    with pytest.raises(IllegalMoveError):
        explain(match_of("444444").position, Control(), 3)


def test_a_denied_four_is_told_apart_from_one_that_is_scored():
    match = match_of("1212123", Rules.POINTS)
    position = match.position
    for move, is_blocked in ((0, True), (1, False)):
        say = Speaker(position, NAMES, position.turn)
        diagram = effect_slide(position, move, effects_of(position, move), say).diagram
        assert [diagram.is_blocked(*line) for line in diagram.lines] == [is_blocked]
