import random
from collections import Counter

import pytest
from support import match_of

from fourfall.dev.bench import strength
from fourfall.dev.bench.strength import CHILD
from fourfall.engine.control import Control
from fourfall.lab import standings
from fourfall.lab.arena import Conditions, round_robin
from fourfall.players.ladder import ladder
from fourfall.players.player import choose
from fourfall.variants.modes import CLASSIC, POINTS


def test_the_child_takes_or_else_blocks_or_else_favours_the_middle():
    position, rng = match_of("171717").position, random.Random(0)
    counts = Counter(choose(CHILD, position, rng, Control()).move for _ in range(4000))
    expected = {0: 0.6 + 0.16 / 16, 6: 0.24 + 0.16 / 16, 3: 0.16 * 4 / 16}
    assert {move: counts[move] / 4000 for move in expected} == pytest.approx(expected, abs=0.02)


def test_the_child_usually_beats_the_lowest_rung():
    assert 0.6 <= strength.child_results(400, 1)[0] / 400 <= 0.85


@pytest.mark.parametrize("variant", [CLASSIC, POINTS], ids=str)
@pytest.mark.parametrize("number", [2, 3])
def test_the_lowest_steps_can_be_climbed(variant, number):
    seats = [ladder(variant)[n - 1].seat for n in (number, number - 1)]
    (pair,) = round_robin(seats, Conditions(variant, 120, 1))
    assert 0.56 <= standings.share(pair) <= 0.8


def test_a_rating_gap_is_on_the_elo_scale_and_finite():
    gaps = [strength.rating_gap(share, 100) for share in (0.5, 10 / 11, 1, 0)]
    assert gaps == pytest.approx([0, 400, 919.5, -919.5], abs=0.1)


def test_the_levels_benchmark_has_the_levels_then_the_steps_then_the_child(monkeypatch):
    monkeypatch.setattr(strength, "ladder", lambda variant: ladder(variant)[:3])
    rows = strength.levels([CLASSIC], 2, 1).rows
    assert [row[1] for row in rows] == [
        "easy v random",
        "medium v easy",
        "hard v medium",
        "rung=2 v rung=1",
        "rung=3 v rung=2",
        "child v rung=1",
    ]
    assert [isinstance(row[-1], int) for row in rows] == [False] * 3 + [True] * 2 + [False]
