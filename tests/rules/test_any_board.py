"""Other sizes, other line lengths and Pop Out, against rules written out plainly."""

import pickle
import random

import pytest
from support import random_rules

from fourfall.rules.errors import IllegalMoveError, NotationError, UnsupportedError
from fourfall.rules.position import Outcome, Side
from fourfall.rules.rules import Rules, read_rules
from fourfall.variants.variant import empty_board


def lines_of(columns, side, rules):
    cells = {
        (x, y) for x, column in enumerate(columns) for y, each in enumerate(column) if each is side
    }
    return sum(
        all((x + n * across, y + n * up) in cells for n in range(rules.connect))
        for x, y in cells
        for across, up in ((1, 0), (0, 1), (1, 1), (1, -1))
    )


def after(columns, side, move):
    columns = [list(each) for each in columns]
    if move < len(columns):
        columns[move].append(side)
    elif move < 2 * len(columns):
        del columns[move - len(columns)][0]
    return columns


def plain_moves(columns, side, rules):
    drops = [x for x, column in enumerate(columns) if len(column) < rules.height]
    pops = [
        rules.width + x for x, column in enumerate(columns) if rules.pops and column[:1] == [side]
    ]
    return drops + pops + ([2 * rules.width] if pops and not drops else [])


def plain_outcome(history, side, rules):
    mine, theirs = (lines_of(history[-1], each, rules) for each in (side, side.other))
    is_stuck = not plain_moves(history[-1], side, rules)
    if rules.counts_points:
        return (
            Outcome(None if mine == theirs else side if mine > theirs else side.other)
            if is_stuck
            else None
        )
    if mine or theirs:
        return Outcome(side.other if theirs else side)
    is_drawn = history.count(history[-1]) == 3 or history[-2:-1] == history[-1:]
    return Outcome(None) if is_stuck or is_drawn else None


@pytest.mark.parametrize("seed", range(60))
def test_random_games_follow_the_plain_rules(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    position, history, played = empty_board(rules), [[[] for _ in range(rules.width)]], []
    while not plain_outcome(history, side := position.turn, rules):
        moves, columns = plain_moves(history[-1], side, rules), history[-1]
        assert position.legal_moves() == moves and not position.outcome()
        scoring = [
            m
            for m in moves
            if lines_of(after(columns, side, m), side, rules) > lines_of(columns, side, rules)
        ]
        assert position.completing_moves(side) == scoring
        played.append(
            rng.choice([m for m in moves if m not in scoring or rng.random() < 0.3] or moves)
        )
        position = position.play(played[-1])
        history.append(after(columns, side, played[-1]))
    assert position.outcome() == plain_outcome(history, position.turn, rules)
    assert position.pieces() == {
        (x, y): each for x, column in enumerate(history[-1]) for y, each in enumerate(column)
    }
    assert position.read_moves(position.write_moves(played)) == played
    assert read_rules(str(rules)) == rules and pickle.loads(pickle.dumps(position)) == position


def popout(text, rules=Rules.POPOUT):
    position = empty_board(rules)
    for move in position.read_moves(text):
        position = position.play(move)
    return position


def test_the_numbers_of_pop_out_sequences():
    counts, layer = [], [popout("")]
    for _ in range(5):
        layer = [each.play(move) for each in layer for move in each.legal_moves()]
        counts.append(len(layer))
    assert counts == [7, 49, 392, 3087, 26320]


def test_a_pop_slides_its_column_down():
    position = popout("1,1,1,3,p1")
    assert [position.pieces().get((0, row)) for row in range(3)] == [Side.SECOND, Side.FIRST, None]


@pytest.mark.parametrize(("second_row", "winner"), [("xxx", Side.FIRST), ("oxx", Side.SECOND)])
def test_a_pop_with_lines_for_both_wins_and_one_with_only_theirs_loses(second_row, winner):
    sides = {"x": Side.FIRST, "o": Side.SECOND}
    pieces = {(0, 0): Side.FIRST, (0, 1): Side.SECOND, (0, 2): Side.FIRST}
    for x, letter in enumerate(second_row, 1):
        pieces |= {(x, 0): Side.SECOND, (x, 1): sides[letter]}
    assert popout("").with_pieces(pieces, Side.FIRST).play(7).outcome() == Outcome(winner)


def test_the_third_time_round_is_a_draw():
    assert not popout("1,2,p1,p2,1,2,p1").outcome()
    assert popout("1,2,p1,p2,1,2,p1,p2").outcome() == Outcome(None)


def test_a_full_board_offers_the_pops_and_the_draw():
    full = popout("11111222224444433333", Rules(4, 5, connect=5, pops=True))
    assert list(map(full.move_name, full.legal_moves())) == ["p1", "p4", "draw"]
    assert full.play(8).outcome() == Outcome(None)


@pytest.mark.parametrize(
    ("moves", "words"), [("4,p4", "not yours"), ("p1", "not yours"), ("draw", "full")]
)
def test_what_pop_out_refuses(moves, words):
    with pytest.raises(IllegalMoveError, match=words):
        popout(moves)


@pytest.mark.parametrize(
    ("label", "error", "words"),
    [
        ("classic 13x6", UnsupportedError, "13x6 is past the limit"),
        ("points 7x11", UnsupportedError, "4x4 to 12x10"),
        ("classic 3x6", UnsupportedError, "past the limit"),
        ("popout 4x4 connect 5", UnsupportedError, "a line of 5 cannot fit on 4x4"),
        ("classic connect 7", UnsupportedError, "3 to 6"),
        ("five 8x8", UnsupportedError, "9x9"),
        ("classic 8", NotationError, "not a mode"),
    ],
)
def test_rules_past_the_limits_are_refused_with_the_reason(label, error, words):
    with pytest.raises(error, match=words):
        read_rules(label)
