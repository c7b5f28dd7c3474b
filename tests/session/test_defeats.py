import pytest
from support import HUMANS, match_of

from fourfall.players.levels import EASY, HARD
from fourfall.players.player import HUMAN
from fourfall.rules.rules import Rules
from fourfall.session.match import Defeats

HUMAN_FIRST = (HUMAN, EASY)


def test_the_losing_moves_of_several_games_add_up():
    games = [match_of(moves, Rules.CLASSIC, HUMAN_FIRST) for moves in ("1717171", "1616161")]
    defeats = Defeats(games)
    assert [defeats.moves_at(each) for each in games[0].positions[:4]] == [
        set(),
        {5, 6},
        set(),
        {6},
    ]


@pytest.mark.parametrize(
    ("moves", "seats"),
    [
        ("171717", HUMAN_FIRST),
        ("17171727", HUMAN_FIRST),
        ("1717171", HUMANS),
        ("1717171", (HARD, EASY)),
    ],
)
def test_only_a_humans_win_over_the_computer_is_kept(moves, seats):
    match = match_of(moves, Rules.CLASSIC, seats)
    assert not any(map(Defeats([match]).moves_at, match.positions))
