import pytest
from support import grid_of, match_of, random_position

from fourfall.dev.bench import reference
from fourfall.engine.control import Control
from fourfall.engine.minimax import evaluation
from fourfall.engine.minimax.drop_searcher import DropSearcher
from fourfall.engine.minimax.heuristics import HEURISTICS
from fourfall.engine.minimax.searcher import INFINITY, Method
from fourfall.rules.position import Side
from fourfall.rules.rules import Rules


def kernel_estimate(name, position, side):
    searcher = DropSearcher(HEURISTICS[name], side, Method.FAST, 0)
    return searcher.value(position, 0, -INFINITY, INFINITY, Control())


@pytest.mark.parametrize("name", HEURISTICS)
def test_terms_and_tables_both_equal_the_reference(name):
    for discs in range(0, 42, 2):
        position = random_position(Rules.POINTS, discs, name)
        for side in Side:
            expected = reference.ESTIMATES[name](grid_of(position), side + 1)
            terms = evaluation.terms(HEURISTICS[name], position, side)
            assert sum(term.points for term in terms) == expected
            assert kernel_estimate(name, position, side) == expected


# . . . . . . .
# O O . . . . .     X is the first player
# X X X . . . .
@pytest.mark.parametrize(
    ("name", "for_x", "for_o"),
    [
        # X has windows XXX. and XX.. and a disc in column 3; O has the window OO..
        ("defensive", 20 + 6 + 1 - 6, 6 - 60 - 6),
        # X has a three, which holds two twos; O has a two.
        ("runs", 5 + 2 * 2 - 2, -7),
        ("groups", 1000 + 10 - 10, -1000),
        ("quads", 1000, -1000),
        # X's cells lie on 3, 4 and 5 windows, and O's on 4 and 6.
        ("positional", 1000 + 10 * (3 + 4 + 5) - 10 * (4 + 6), -1020),
        # X: a half-open three, and singles open at one end: one upright, one rising from each
        # of columns 2 and 3. O: a half-open two, and five such singles.
        ("chains", 20 + 3 - 4 - 5, -14),
    ],
)
def test_a_board_worked_out_by_hand(name, for_x, for_o):
    position = match_of("11223", Rules.POINTS).position
    totals = [kernel_estimate(name, position, side) for side in Side]
    assert totals == [for_x, for_o]


def test_quads_differs_from_groups_by_the_fours():
    position = match_of("1122334", Rules.POINTS).position
    quads, groups = (kernel_estimate(name, position, Side.FIRST) for name in ("quads", "groups"))
    assert quads - groups == 100_000
