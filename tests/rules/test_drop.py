import random

import pytest
from support import LAST_DISC_WINS, SOLVED_MODES, grid_of, match_of

from fourfall.dev.bench import reference
from fourfall.rules.drop import DropPosition
from fourfall.rules.errors import IllegalMoveError
from fourfall.rules.position import Outcome, Side
from fourfall.rules.rules import Rules


def test_counts_of_distinct_positions_are_the_published_ones():
    layer, counts = {DropPosition()}, []
    for _ in range(6):
        layer = {position.play(move) for position in layer for move in position.legal_moves()}
        counts.append(len(layer))
    assert counts == [7, 49, 238, 1120, 4263, 16422]
    assert len(Rules.CLASSIC.windows()) == 69


@pytest.mark.parametrize("mode", SOLVED_MODES)
@pytest.mark.parametrize("seed", range(15))
def test_random_games_follow_the_reference(mode, seed):
    rng, position, grid = random.Random(seed), DropPosition(mode), reference.EMPTY_GRID
    while (final := reference.final_score(grid, 1, str(mode))) is None:
        assert position.legal_moves() == sorted(reference.open_columns(grid))
        for side in Side:
            assert position.completing_moves(side) == [
                move
                for move in position.legal_moves()
                if reference.fours(reference.drop(grid, move, side + 1), side + 1)
                > position.score(side)
            ]
        move = rng.choice(position.legal_moves())
        position, grid = position.play(move), reference.drop(grid, move, position.turn + 1)
        assert grid_of(position) == grid
        assert [position.score(side) for side in Side] == [reference.fours(grid, n) for n in (1, 2)]
    assert position.outcome() == Outcome(None if final == 0 else Side(final < 0))


def test_a_win_with_the_last_disc_is_a_win():
    assert match_of(LAST_DISC_WINS).outcome == Outcome(Side.SECOND)


def test_seven_in_a_line_is_four_points():
    assert match_of("1122335566774", Rules.POINTS).position.score(Side.FIRST) == 4


def test_a_full_column_does_not_cost_the_turn():
    match = match_of("111111")
    with pytest.raises(IllegalMoveError, match="column 1 is full"):
        match.play(0)
    assert (match.notation, match.position.turn) == ("111111", Side.FIRST)
