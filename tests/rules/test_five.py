import pytest
from support import match_of

from fourfall.rules.errors import IllegalMoveError
from fourfall.rules.five import FivePosition
from fourfall.rules.position import Outcome, Side
from fourfall.rules.rules import Rules

CELLS, CENTRE = 225, 112


@pytest.mark.parametrize(
    "line",
    [
        "a1 b1 c1 d1 e1",
        "o11 o12 o13 o14 o15",
        "k1 l2 m3 n4 o5",
        "a15 b14 c13 d12 e11",
        "a3 b3 c3 e3 f3 d3",
    ],
)
def test_five_or_more_in_a_line_wins(line):
    replies = ["h8", "h10", "j8", "j10", "f8", ""]
    cells = line.split()
    moves = [cell for pair in zip(cells, replies, strict=False) for cell in pair][
        : 2 * len(cells) - 1
    ]
    match = match_of(",".join(moves), Rules.FIVE)
    assert match.outcome == Outcome(Side.FIRST)
    assert [len(each) for each in match.position.lines(Side.FIRST)] == [len(cells)]


def test_a_line_does_not_wrap_round_the_edge():
    assert match_of("m1,h8,n1,h10,o1,j8,a2,j10,b2", Rules.FIVE).outcome is None


def test_a_full_board_is_a_tie():
    stones = bytes(1 + (move % 15 // 2 + move // 15) % 2 for move in range(CELLS - 1)) + b"\0"
    assert FivePosition(stones=stones).play(CELLS - 1).outcome() == Outcome(None)


def test_only_the_second_move_may_take_over_and_only_under_the_rule():
    taken = FivePosition(Rules.FIVE.with_take_over(True)).play(CENTRE).play(CENTRE)
    assert (taken.pieces(), taken.turn) == ({(7, 7): Side.SECOND}, Side.FIRST)
    for position in (taken, FivePosition().play(CENTRE)):
        with pytest.raises(IllegalMoveError, match="h8 is taken"):
            position.play(CENTRE)
