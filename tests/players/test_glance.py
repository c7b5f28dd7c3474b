import random

import pytest
from support import decide, match_of, random_position

from fourfall.engine.control import Control
from fourfall.players.player import Turn
from fourfall.players.styles import Glance
from fourfall.rules.position import urgent_moves
from fourfall.rules.rules import Rules

SHARP = Glance(own=1, theirs=1, diagonal=1, unfinished=1)
# In each, the side to move has no line to finish, and must block at the cell given.
ROW, DIAGONAL = ("17273", "4"), ("1223473464", "4")
FIVE_ROW, FIVE_DIAGONAL = ("a8,o1,b8,o3,c8,o5,d8", "e8"), ("a1,o1,b2,o3,c3,o5,d4", "e5")


def moves(glance, position, avoid=()):
    turns = (Turn(position, random.Random(seed), Control(), avoid) for seed in range(30))
    return {position.move_name(glance.decide(turn).move) for turn in turns}


@pytest.mark.parametrize("mode", [Rules.CLASSIC, Rules.POINTS])
def test_when_it_notices_everything_it_takes_a_four_or_else_blocks_one(mode):
    checked = 0
    for seed in range(150):
        position = random_position(mode, 10 + seed % 28, seed)
        if urgent := urgent_moves(position):
            assert SHARP.decide(Turn(position, random.Random(seed), Control())).move in urgent
            checked += 1
    assert checked > 50


@pytest.mark.parametrize(
    ("mode", "row", "diagonal"),
    [(Rules.CLASSIC, ROW, DIAGONAL), (Rules.FIVE, FIVE_ROW, FIVE_DIAGONAL)],
)
def test_it_misses_only_the_kind_of_line_that_it_overlooks(mode, row, diagonal):
    def always_blocks(glance, case):
        return moves(glance, match_of(case[0], mode).position) == {case[1]}

    straight_only = Glance(own=1, theirs=1, diagonal=0, unfinished=0)
    assert always_blocks(SHARP, row) and always_blocks(SHARP, diagonal)
    assert always_blocks(straight_only, row) and not always_blocks(straight_only, diagonal)


def test_blind_to_the_opponent_it_builds_its_own_line():
    selfish = Glance(own=1, theirs=0, diagonal=1, unfinished=1)
    assert moves(selfish, match_of(ROW[0]).position) == {"7"}


def test_it_avoids_a_move_only_for_an_equal_one():
    assert moves(SHARP, match_of("44556").position, {2, 6}) <= {"3", "7"}
    assert moves(SHARP, match_of("-").position, range(6)) == {"7"}


def test_biscuit_minds_its_own_line_and_bramble_the_straight_ones():
    def blocks(seat, case):
        return sum(decide(seat, case[0], seed=n).move + 1 == int(case[1]) for n in range(100))

    assert blocks("rung=2", ROW) < 65 < 85 < blocks("rung=3", ROW)
    assert blocks("rung=3", DIAGONAL) < 65
    assert {decide("rung=2", "172737", seed=n).move + 1 for n in range(30)} == {4}
