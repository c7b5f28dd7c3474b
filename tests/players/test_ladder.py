import json
import random

import pytest
from support import SOLVED_MODES, decide, match_of, random_position, true_columns

import fourfall
from fourfall.engine.control import Control
from fourfall.engine.minimax.deepening import Limits, deepen
from fourfall.players import styles
from fourfall.players.custom import Custom
from fourfall.players.ladder import BEGINNER, Rung, ladder, opponent_of
from fourfall.players.levels import EASY, HARD, MEDIUM, RANDOM
from fourfall.players.perfect import PERFECT
from fourfall.players.player import HUMAN, choose
from fourfall.players.seats import check_player, parse_seat
from fourfall.rules.errors import FourfallError
from fourfall.rules.rules import Rules
from fourfall.session.series import Series
from fourfall.storage.saved_game import parse_series, series_fields
from fourfall.variants.modes import CLASSIC, FIVE, POINTS, VARIANTS, searcher_for

CHARACTERS = "pip biscuit bramble clover waddle puddle maple ember inky sage cinder orbit"
LEVELS = {4: EASY, 7: MEDIUM, 10: HARD, 12: PERFECT}
OWN_RUNGS = [number for number in range(1, 13) if number not in LEVELS]


def played(seat, mode, seed):
    match, rng = match_of("-", mode, (seat, seat)), random.Random(seed)
    while not match.outcome:
        decision = choose(seat, match.position, rng, Control())
        match.play(decision.move, decision)
    return match


@pytest.mark.parametrize("variant", [CLASSIC, POINTS], ids=str)
def test_twelve_opponents_have_the_levels_among_them(variant):
    opponents = ladder(variant)
    assert " ".join(each.character for each in opponents) == CHARACTERS
    assert [each.seat for each in opponents] == [LEVELS.get(n, Rung(n)) for n in range(1, 13)]
    assert tuple(opponent_of(Rung(n), variant) for n in range(1, 13)) == opponents


def test_five_has_the_same_twelve_and_its_top_is_not_perfect():
    seats = {each.character: each.seat for each in ladder(FIVE)}
    assert list(seats) == [each.character for each in ladder(VARIANTS["classic"])]
    assert [seats[name] for name in ("clover", "maple", "sage")] == [EASY, MEDIUM, HARD]
    assert seats["orbit"] == Rung(12) and opponent_of(PERFECT, FIVE) is None


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=str)
def test_ratings_rise_from_400_and_every_seat_leads_back_to_its_opponent(variant):
    opponents = ladder(variant)
    ratings = [each.rating for each in opponents]
    assert ratings[0] == 400 and ratings == sorted({round(each, -1) for each in ratings})
    for each in opponents:
        assert opponent_of(check_player(parse_seat(str(each.seat)), variant), variant) == each
    assert opponent_of(BEGINNER, variant) == opponents[0]
    assert not any(opponent_of(seat, variant) for seat in (HUMAN, RANDOM, Custom(4), Rung(13)))


@pytest.mark.parametrize("number", [-1, 0, 13])
def test_a_rung_off_the_ladder_is_refused(number):
    with pytest.raises(FourfallError, match="from 1 to 12"):
        Rung(number).check(CLASSIC)


@pytest.mark.parametrize("mode", SOLVED_MODES)
@pytest.mark.parametrize(("number", "seat"), [(1, BEGINNER), *LEVELS.items()], ids=str)
def test_a_named_seat_and_its_rung_play_alike(mode, number, seat):
    for seed in range(6):
        position = random_position(mode, 28, seed)
        named, rung = (decide(str(each), position, seed=seed) for each in (seat, Rung(number)))
        assert (named.move, named.source, named.recipe) == (rung.move, rung.source, rung.recipe)


@pytest.mark.parametrize(
    ("seat", "mode"),
    [*((Rung(n), mode) for n in OWN_RUNGS for mode in SOLVED_MODES), (BEGINNER, Rules.FIVE)],
    ids=str,
)
def test_a_seed_repeats_a_game_that_saves_and_claims_only_true_searches(seat, mode):
    match = played(seat, mode, 1)
    assert match.moves == played(seat, mode, 1).moves != played(seat, mode, 2).moves
    loaded = parse_series(json.loads(json.dumps(series_fields(Series(match))))).match
    assert loaded.seats == match.seats and loaded.moves == match.moves
    for made, kept in zip(match.decisions, loaded.decisions, strict=True):
        assert (kept.source, kept.recipe) == (made.source, made.recipe)
        assert (made.source == "search") == (made.recipe is not None)
        if recipe := kept.recipe:
            searcher = searcher_for(recipe, kept.position)
            found = deepen(searcher, kept.position, Limits(recipe.depth), Control())
            assert made.move in found.moves and made.value == found.value
        elif made.source == "chance":
            assert (made.value, made.proven) == (0, False)


def test_an_exact_move_is_any_of_the_best():
    for seed in range(10):
        position = random_position(Rules.POINTS, 34, seed)
        scores = true_columns(position)
        made = [decide("rung=11", position, seed=n) for n in range(30)]
        best = max(scores.values())
        assert {each.move for each in made} == {move for move in scores if scores[move] == best}
        assert {(each.value, each.proven) for each in made} == {(best, True)}


def test_an_exact_move_blocks_even_when_lost():
    assert {decide("rung=11", "44556", seed=n).move + 1 for n in range(12)} == {3, 7}


def test_a_proof_that_takes_too_long_gives_way_to_the_search(monkeypatch):
    def out_of_budget(turn):
        while True:
            turn.control.check()

    monkeypatch.setattr(styles, "PERFECT_SECONDS", 0.001)
    monkeypatch.setattr(styles, "_exact_move", out_of_budget)
    assert decide("rung=11", "4453").source == "search"


def test_rungs_sit_in_the_commands_and_the_api(cli):
    assert fourfall.best_move("172737", player="rung=2").move == "4"
    assert cli("move", "--player", "rung=5", "17273").out.split() == ["17273", "4"]
    assert "<- chosen" in cli("tree", "--player", "rung=6", "4453").out
    assert "does not use our search" in cli("tree", "--player", "beginner", "4453").err
    assert fourfall.best_move("a1,h8,a2,i8,a3,j8,a4", mode="five", player="rung=9").move == "a5"
