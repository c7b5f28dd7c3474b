"""Every claim of every step is put to the solver, or else played out."""

import functools
import re

import pytest

from fourfall.coach import steps
from fourfall.coach.lessons import LESSONS, lessons_of
from fourfall.coach.steps import Colour, Merit, Sketch, read_cell
from fourfall.coach.tasks import Fault, mark
from fourfall.engine.control import Control
from fourfall.engine.oracle import shared_oracle
from fourfall.rules.bitboard import layout_of
from fourfall.rules.bits import cells_of
from fourfall.rules.position import urgent_moves
from fourfall.rules.rules import Rules
from fourfall.text import lessons as say
from fourfall.text.puzzles import slip

STEPS = [
    pytest.param(step, id=f"{lesson.id}-{n}")
    for lesson in lessons_of(Rules.CLASSIC)
    for n, step in enumerate(lesson.steps)
]


def keeps(position, move, score):
    return shared_oracle().keeps(position, move, score, Control())


def wins_within(position, moves):
    """By trying everything."""
    if outcome := position.outcome():
        return outcome.winner is position.turn
    if moves and position.completing_moves(position.turn):
        return True
    afters = map(position.play, position.legal_moves())
    return moves > 1 and any(loses_within(after, moves - 1) for after in afters)


def loses_within(position, moves):
    if outcome := position.outcome():
        return outcome.winner is position.turn.other
    afters = map(position.play, position.legal_moves())
    return moves > 0 and all(wins_within(each, moves) for each in afters)


@functools.cache
def follow_up_wins(position):
    for move in position.legal_moves():
        after = position.play(move)
        if move not in after.legal_moves():
            return False
        if not after.play(move).lines(after.turn) and not follow_up_wins(after.play(move)):
            return False
    return not position.outcome()


def fours_through(cell):
    return sum(cell in window for window in [line for line, _ in layout_of(Rules.CLASSIC).windows])


def has_merit(step, move, merit, n):
    position = step.position
    after, yellow = position.play(move), position.turn
    column, row = position.landing(move)

    def is_the_most(count):
        return count(move) == n == max(map(count, position.legal_moves()))

    return {
        Merit.LEGAL: lambda: True,
        Merit.WINS: lambda: keeps(position, move, 1),
        Merit.WINS_IN: lambda: loses_within(after, n - 1),
        Merit.BEST: lambda: keeps(position, move, shared_oracle().score(position, Control())),
        Merit.SURVIVES: lambda: not wins_within(after, n),
        Merit.IN_MOST_FOURS: lambda: is_the_most(lambda m: fours_through(position.landing(m))),
        Merit.SPARES_THREATS: lambda: (column, row + 1) not in cells_of(position.threats(yellow)),
        Merit.MAKES_THREATS: lambda: (
            (after.threats(yellow) & ~position.threats(yellow)).bit_count() == n
        ),
        Merit.ON_TOP: lambda: str(move + 1) == step.moves[-1],
        Merit.SCORES: lambda: is_the_most(lambda m: len(position.lines_made_by(yellow, m))),
        Merit.DENIES: lambda: is_the_most(lambda m: len(position.lines_made_by(yellow.other, m))),
    }[merit]()


def holds(step, claim):
    position = step.position
    sides = {Colour.YELLOW: position.turn, Colour.RED: position.turn.other}
    for move in position.read_moves(getattr(claim, "after", "")):
        position = position.play(move)
    match claim:
        case steps.Answers(merit, n):
            found = [move for move in position.legal_moves() if has_merit(step, move, merit, n)]
            return position.write_moves(found) == step.answers
        case steps.Threats(colour, cells):
            return list(cells_of(position.threats(sides[colour]))) == [
                *map(read_cell, cells.split())
            ]
        case steps.Wins(colour, _, None):
            score = shared_oracle().score(position, Control())
            return score > 0 if position.turn is sides[colour] else score < 0
        case steps.Wins(colour, _, within):
            return (wins_within if position.turn is sides[colour] else loses_within)(
                position, within
            )
        case steps.Started(colour):
            return sides[colour] == 0
        case steps.InFours(cell, n):
            return fours_through(read_cell(cell)) == n
        case steps.Points(yellow, red):
            return [position.score(side) for side in sides.values()] == [yellow, red]
        case steps.Zugzwang():
            is_reds_turn = position.turn is sides[Colour.RED]
            return is_reds_turn and not urgent_moves(position) and loses_within(position, 1)
        case steps.FollowUpWins():
            return position.turn is sides[Colour.RED] and follow_up_wins(position)


@pytest.mark.parametrize("step", STEPS)
def test_every_claim_holds(step):
    assert any(isinstance(claim, steps.Answers) for claim in step.claims)
    assert [claim for claim in step.claims if not holds(step, claim)] == []
    right = mark(step.position, step.task, Control()).right
    assert step.position.write_moves(right) == step.answers


def facts_of_a_slip(step, move):
    position, yellow = step.position, step.position.turn
    after, right = position.play(move), position.read_moves(step.answers)[0]
    column, row = position.landing(move)

    def new_threats(each):
        return list(cells_of(position.play(each).threats(yellow) & ~position.threats(yellow)))

    def fours(side, each):
        return len(position.lines_made_by(side, each))

    rows = {row + 1 for _, row in new_threats(move)}
    return {
        "does not make a four": lambda: fours(yellow, right) > fours(yellow, move) == 0,
        "only blocks": lambda: fours(yellow.other, move) and position.play(right).outcome(),
        "only one threat": lambda: len(after.completing_moves(yellow)) == 1,
        "nothing to block": lambda: not after.completing_moves(yellow),
        "no new threat": lambda: not rows,
        "on an even row": lambda: yellow == 0 and rows and rows <= {2, 4, 6},
        "on an odd row": lambda: yellow == 1 and rows and rows <= {1, 3, 5},
        "win slip": lambda: keeps(position, right, 1) and not keeps(position, move, 1),
        "scores nothing": lambda: not fours(yellow, move),
        "blocks nothing": lambda: not fours(yellow.other, move),
        "fewer fours": lambda: (
            fours_through((column, row)) < fours_through(position.landing(right))
            and abs(move - 3) > abs(right - 3)
        ),
        "under your own": lambda: move in after.completing_moves(yellow),
        "fewer threats": lambda: len(new_threats(move)) < len(new_threats(right)),
        "not on top": lambda: str(move + 1) != step.moves[-1],
        "another move scores more": lambda: fours(yellow, right) > fours(yellow, move) > 0,
        "Red scores more": lambda: fours(yellow.other, right) > fours(yellow.other, move) > 0,
        "middle column to Red": lambda: right == 3 != move,
    }


@pytest.mark.parametrize("step", STEPS)
def test_every_slip_gets_a_true_reason(step):
    for move, fault in mark(step.position, step.task, Control()).faults.items():
        if fault is Fault.NOT_ASKED:
            text = slip(step, move).text
            (is_true,) = (
                fact for words, fact in facts_of_a_slip(step, move).items() if words in text
            )
            assert is_true(), text


def test_false_claims_are_caught():
    step = next(each for each in LESSONS if each.id == "three").steps[0]
    false = [
        *(steps.Answers(merit, 1) for merit in set(Merit) - {Merit.BEST}),
        steps.Threats(Colour.RED, "11 51", "3"),
        steps.Wins(Colour.RED),
        steps.Wins(Colour.YELLOW, within=1),
        steps.Started(Colour.RED),
        steps.InFours("11", 4),
        steps.Points(1, 0),
        steps.Zugzwang("3"),
        steps.FollowUpWins("1"),
    ]
    assert [claim for claim in false if holds(step, claim)] == []


@pytest.mark.parametrize("step", STEPS)
def test_what_is_drawn_can_come_true(step):
    start = step.position
    drawn = [(start, step.marks_before())]
    if step.win_in:
        assert step.after == Sketch(), "nobody knows where a played-out win ends"
    for after in map(start.play, start.read_moves(step.answers)):
        drawn.append((after, step.marks_after(after)))
    for position, marks in drawn:
        pieces = position.pieces()
        for line, side in marks.lines:
            assert set(line) in map(set, [line for line, _ in layout_of(Rules.CLASSIC).windows])
            assert {(pieces | marks.owned).get(cell, side) for cell in line} == {side}
        if marks.owned:
            assert any(isinstance(claim, steps.FollowUpWins) for claim in step.claims)
            assert all((side is start.turn) == row % 2 for (_, row), side in marks.owned.items())


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)
def test_a_lesson_is_short_and_ends_unaided(lesson):
    assert 3 <= len(lesson.steps) <= 6 and lesson.steps[-1].before == Sketch()
    assert re.fullmatch("[a-z]+", lesson.id) and [each.id for each in LESSONS].count(lesson.id) == 1
    assert say.title(lesson) and len(say.summary(lesson)) <= 48
    for n in range(len(lesson.steps)):
        for words in (say.prompt(lesson, n), say.success(lesson, n)):
            assert len(words) <= 150 and len(re.findall("[.!?]", words)) <= 2
    with pytest.raises(IndexError):
        say.prompt(lesson, len(lesson.steps))
