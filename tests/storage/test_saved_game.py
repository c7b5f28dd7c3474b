import json
from dataclasses import asdict

import pytest
from support import match_of

from fourfall.players.player import HUMAN
from fourfall.rules.position import Side
from fourfall.rules.rules import Rules
from fourfall.session.match import Match
from fourfall.session.series import Series
from fourfall.storage.formats import MALFORMED, NewerError
from fourfall.storage.saved_game import FORMAT, parse_series, series_fields
from fourfall.variants.modes import VARIANTS
from fourfall.variants.variant import Variant

EMPTY_ROWS = ["0000000"] * 5


def fields_with(**changes):
    return json.loads(json.dumps(series_fields(Series(match_of("44"))))) | changes


@pytest.mark.parametrize("pieces", [{}, {(2, 0): Side.FIRST, (0, 1): Side.SECOND}])
def test_a_game_of_a_made_up_variant_comes_back(saved, monkeypatch, pieces):
    variant = Variant(Rules(3, 3, connect=3, gravity=False), opening_moves=range(9))
    monkeypatch.setitem(VARIANTS, variant.name, variant)
    match = Match(variant.position_from(pieces, Side.FIRST), (HUMAN, HUMAN), [4, 0])
    with saved.open() as store:
        store.save_game(Series(match))
    with saved.open() as store:
        assert store.current.match.positions == match.positions
        assert store.current.match.variant is variant


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("mode", "take_over", "rules"),
    [
        ("classic", False, Rules.CLASSIC),
        ("points", False, Rules.POINTS),
        ("five", False, Rules.FIVE),
        ("five", True, Rules.FIVE.with_take_over(True)),
    ],
)
def test_an_old_games_mode_becomes_its_rules(version, mode, take_over, rules):
    old = fields_with(version=version, mode=mode, take_over=take_over, moves="-", searches=[])
    del old["rules"]
    old["options"]["danger_warning"] = False
    assert FORMAT.load(old).match.rules == rules


def test_a_missing_rule_takes_its_default():
    assert parse_series(fields_with(rules={"counts_points": True})).match.rules == Rules.POINTS


@pytest.mark.parametrize(
    "rules",
    [
        {"unheard_of": 1},
        {"width": 10**9},
        {"take_over": True},
        asdict(Rules.FIVE) | {"counts_points": True},
    ],
)
def test_rules_that_this_release_does_not_play_are_not_taken_for_damage(rules):
    with pytest.raises(NewerError):
        parse_series(fields_with(rules=rules))


@pytest.mark.parametrize(
    "changes",
    [
        {"rules": {"gravity": 1}},
        {"rules": "classic"},
        {"board": [*EMPTY_ROWS, "1"]},
        {"board": [*EMPTY_ROWS, "000000", "1"]},
        {"board": [*EMPTY_ROWS, "000X000", "1"]},
        {"board": [*EMPTY_ROWS, "0001000", "0"]},
        {"board": ["0001000", *EMPTY_ROWS, "2"]},
    ],
)
def test_malformed_rules_and_boards_are_refused(changes):
    with pytest.raises(MALFORMED):
        parse_series(fields_with(**changes))
