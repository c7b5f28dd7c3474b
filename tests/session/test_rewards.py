import itertools
import random
import statistics

import pytest
from support import decide, match_of

from fourfall.engine.control import Control
from fourfall.players.custom import Custom
from fourfall.players.ladder import Rung
from fourfall.players.levels import HARD
from fourfall.players.perfect import PERFECT
from fourfall.players.player import HUMAN
from fourfall.rules.position import Side
from fourfall.rules.rules import Rules
from fourfall.session.match import Match
from fourfall.session.moods import mood_of
from fourfall.session.progress import Rating
from fourfall.session.records import NO_STARS, Star, counted_result, level_of, score_to_match
from fourfall.session.series import Series
from fourfall.text import setup
from fourfall.variants.modes import CLASSIC, variant_named


def stars(moves, seats, mode=Rules.CLASSIC, **series):
    return counted_result(Series(match_of(moves, mode, seats), **series)).stars


def test_against_perfect_the_best_possible_result_earns_the_star():
    level = "112233445566771122334455667711223344556677"
    assert stars(level, (PERFECT, HUMAN), Rules.POINTS) == Star.WIN | Star.SECOND | Star.UNAIDED
    assert stars(level, (HARD, HUMAN), Rules.POINTS) == NO_STARS
    match = match_of("-", seats=(PERFECT, HUMAN))
    while not match.outcome:
        match.play(decide("perfect", match.position).move)
    assert counted_result(Series(match)).stars == Star.SECOND
    assert stars("1212121", (PERFECT, HUMAN)) == NO_STARS


def test_perfect_play_earns_every_star_on_every_solved_board():
    games = itertools.product(("classic", "points"), range(4, 7), range(4, 7), range(3, 7))
    variants = [
        variant_named(f"{mode} {width}x{height} connect {line}")
        for mode, width, height, line in games
        if line <= max(width, height)
    ]
    for variant in (each for each in variants if each.is_solved):
        match = Match(variant.empty_board, (PERFECT, HUMAN))
        while not match.outcome:
            match.play(decide("perfect", match.position).move)
        second = counted_result(Series(match)).stars
        first = counted_result(Series(Match(match.start, (HUMAN, PERFECT), match.moves))).stars
        assert first | second == Star.WIN | Star.SECOND | Star.UNAIDED, variant
        if match.outcome.winner is Side.FIRST:
            goals = setup.goals(variant, score_to_match(variant, PERFECT, Control()))
            assert goals[Star.SECOND] == f"Go second, last {len(match.moves)} moves"


def test_a_rung_that_is_a_level_shares_its_record():
    assert [level_of(seat, CLASSIC) for seat in (Rung(4), Rung(5), Custom(3))] == [
        "easy",
        "rung=5",
        "custom",
    ]


def test_a_rating_finds_a_players_real_strength():
    rng, rating, means = random.Random(0), Rating(), []
    for _ in range(600):
        opponent = rng.randrange(1000, 1600)
        won = rng.random() < 1 / (1 + 10 ** ((opponent - 1300) / 400))
        rating = rating.after(opponent, 1 if won else -1)
        means.append(rating.mean)
    assert statistics.mean(means[100:]) == pytest.approx(1300, abs=40)


def test_a_mood_gives_away_only_what_is_near():
    def mood_after(moves):
        match = match_of(moves, seats=(PERFECT, HUMAN))
        decision = decide("perfect", match.position)
        match.play(decision.move, decision)
        return mood_of(match, Side.FIRST)

    assert [mood_after(moves) for moves in ("-", "4455", "1415")] == [
        "waiting",
        "pleased",
        "waiting",
    ]


def test_the_winner_is_pleased_and_the_loser_beaten():
    assert [mood_of(match_of("1212121"), side) for side in Side] == ["pleased", "beaten"]
