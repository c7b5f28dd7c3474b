import random

import pytest
from support import SOLVED_MODES, decide, match_of, random_position, true_columns

from fourfall.engine.control import Control
from fourfall.engine.oracle import shared_oracle
from fourfall.players import perfect
from fourfall.players.levels import EASY, Level
from fourfall.players.player import choose
from fourfall.rules.rules import Rules
from fourfall.variants.modes import variant_for

LEVELS = ["easy", "medium", "hard", "perfect"]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("moves", ["445566", "44556"])
def test_a_level_wins_at_once_and_blocks_even_when_lost(level, moves):
    assert {decide(level, moves, seed=seed).move + 1 for seed in range(12)} == {3, 7}


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_never_misses_an_urgent_move(level):
    checked = 0
    for seed in range(150):
        position = random_position(Rules.CLASSIC, 14 + seed % 25, seed)
        turn = position.turn
        if urgent := position.completing_moves(turn) or position.completing_moves(turn.other):
            assert decide(level, position, seed=seed).move in urgent
            checked += 1
    assert checked > 50


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_seed_repeats_a_game_and_another_seed_varies_it(level):
    def game(seed):
        match, rng = match_of("-"), random.Random(seed)
        while not match.outcome:
            match.play(choose(Level(level), match.position, rng, Control()).move)
        return match.notation

    games = [game(seed) for seed in (0, 0, 1, 2)]
    assert games[0] == games[1] and len(set(games)) == 3


def test_a_move_that_lost_before_is_avoided_among_equals():
    position = match_of("44556").position
    moves = {choose(EASY, position, random.Random(n), Control(), {2}).move for n in range(9)}
    assert moves == {6}


@pytest.mark.parametrize("mode", SOLVED_MODES)
def test_perfect_plays_the_best_move_that_leaves_most_ways_to_go_wrong(mode):
    for seed in range(25):
        position = random_position(mode, 33, seed)
        scores, decision = true_columns(position), decide("perfect", position, seed=seed)
        assert decision.proven and scores[decision.move] == decision.value == max(scores.values())
        traps = {
            move: sum(
                score < -decision.value for score in true_columns(position.play(move)).values()
            )
            for move in scores
            if scores[move] == decision.value
        }
        if mode == Rules.POINTS or not position.completing_moves(position.turn.other):
            assert traps[decision.move] == max(traps.values())


def test_perfect_wins_classic_as_the_first_player():
    match = match_of("-")
    while not match.outcome:
        match.play(decide("medium" if match.position.turn else "perfect", match.position).move)
    assert match.outcome.winner == 0


def test_perfect_says_when_its_move_is_only_an_estimate(monkeypatch):
    monkeypatch.setattr(perfect, "PERFECT_SECONDS", 0)
    shared_oracle().solver(Control()).clear()
    decision = decide("perfect", "117711772", Rules.POINTS)
    assert (decision.proven, decision.source) == (False, "search")


@pytest.mark.parametrize(
    ("mode", "moves", "searches"),
    [
        (
            Rules.CLASSIC,
            "4453",
            [{("runs", 2)}, {("defensive", 4)}, {("defensive", 12), ("defensive", 13)}],
        ),
        (
            Rules.POINTS,
            "4453",
            [{("runs", 2)}, {("defensive", 4)}, {("chains", 12), ("chains", 13)}],
        ),
        (Rules.FIVE, "h8,i9", [{("chains", 1)}, {("chains", 4)}]),
    ],
)
def test_each_level_searches_as_the_manual_says(mode, moves, searches):
    for level, expected in zip(LEVELS, searches, strict=False):
        decisions = [decide(level, moves, mode, seed) for seed in range(6)]
        assert {(each.recipe.heuristic, each.depth) for each in decisions} == expected


def test_hard_spends_its_nodes_in_five_and_searches_points_to_the_end():
    nodes = variant_for(Rules.FIVE).levels["hard"].nodes
    assert nodes <= decide("hard", "h8,i9", Rules.FIVE).nodes < 1.1 * nodes
    assert decide("hard", random_position(Rules.POINTS, 22, 0)).depth == 20


def test_hard_takes_over_a_central_stone_and_leaves_one_in_the_corner():
    start = variant_for(Rules.FIVE).start(take_over=True)
    centre, corner = (start.play(start.read_moves(name)[0]) for name in ("h8", "a1"))
    assert centre.move_name(decide("hard", centre).move) == "h8"
    assert corner.move_name(decide("hard", corner).move) != "a1"
