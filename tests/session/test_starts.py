import random

import pytest
from support import HUMANS

from fourfall.engine.control import Control
from fourfall.engine.oracle import shared_oracle
from fourfall.rules.position import Side
from fourfall.session.match import Match
from fourfall.session.series import Start, bundled_starts
from fourfall.variants.modes import POINTS, STANDARD_VARIANTS


@pytest.mark.parametrize("variant", STANDARD_VARIANTS, ids=str)
@pytest.mark.parametrize("kind", [Start.MIXED, Start.HEAD])
def test_the_solver_agrees_with_what_a_start_promises(variant, kind):
    starts = bundled_starts(variant, kind)
    assert len(set(starts)) >= 50
    for moves in starts[::15] if variant.rules.counts_points else starts:
        position = Match(variant.start(), HUMANS, moves).position
        score = shared_oracle().score(position, Control())
        assert position.turn is Side.FIRST and (score > 0 if kind is Start.HEAD else score == 0)


def test_answering_on_top_draws_from_the_empty_board_and_loses_from_every_mixed_start():
    def winner(opening):
        match, rng = Match(POINTS.start(), HUMANS, opening), random.Random(0)
        while not match.outcome:
            match.play(column := rng.choice(match.position.legal_moves()))
            match.play(column)
        return match.outcome.winner

    assert winner(()) is None
    assert {winner(moves) for moves in bundled_starts(POINTS, Start.MIXED)} == {Side.FIRST}
