"""The solvers and the search on random rules, against plain searches of the rules themselves."""

import functools
import random
from dataclasses import replace

import pytest
from support import decide, random_rules

from fourfall.engine.control import Control, Stopped
from fourfall.engine.general.solver import GeneralSolver, PopSolver
from fourfall.engine.minimax.evaluation import terms
from fourfall.engine.minimax.searcher import INFINITY, Recipe
from fourfall.engine.oracle import Oracle
from fourfall.engine.scores import evident_score, reported, score_from_plies
from fourfall.engine.solver.book import bundled_book
from fourfall.engine.solver.solver import Solver
from fourfall.rules.rules import Rules, read_rules
from fourfall.variants.modes import POPOUT, variant_for, variant_named
from fourfall.variants.variant import empty_board


def calm_position(rules, rng, plies):
    """Nobody gives a line away, for that many plies or for as long as that can be done."""
    position = empty_board(rules)
    for _ in range(plies):
        moves = position.legal_moves()
        options = map(position.play, rng.sample(moves, len(moves)))
        calm = next((each for each in options if evident_score(each) is None), None)
        if not calm:
            break
        position = calm
    return position


def late_position(rules, rng, empties):
    tries = (calm_position(rules, rng, rules.cells - empties) for _ in range(30))
    return next((each for each in tries if each.empties == empties), None)


@functools.cache
def brute_force(position):
    if position.outcome():
        return evident_score(position)
    return max(-brute_force(position.play(move)) for move in position.legal_moves())


@pytest.mark.parametrize("seed", range(40))
def test_the_general_solver_is_exact(seed):
    rng, position = random.Random(seed), None
    while not position:
        rules = random_rules(rng, modes=("classic", "points"))
        position = (
            late_position(rules, rng, 8)
            if rules.cells < 20 * rules.connect - 35 or rules.counts_points
            else None
        )
    solver = GeneralSolver(1)
    for each in (position, *map(position.play, position.legal_moves())):
        assert solver.score(each) == brute_force(each)


@pytest.mark.parametrize("size", [(6, 5), (8, 7), (9, 6)])
def test_the_solver_compiled_for_a_size_agrees_with_the_general_one(size):
    rules, rng = Rules(*size), random.Random(1)
    tuned, general, scores = Solver(4, rules=rules), GeneralSolver(4), set()
    for number in range(250):
        position = calm_position(rules, rng, rules.cells - 22 + number % 16)
        if position.empties <= 26:
            scores.add(score := general.score(position))
            assert tuned.score(position) == score
    assert len(scores) > 10


@pytest.mark.parametrize(
    ("label", "score"), [("4x4", 0), ("5x4", 0), ("6x4", -1), ("4x4 connect 3", 4)]
)
def test_small_boards_from_the_start(label, score):
    assert Oracle().score(variant_named(f"classic {label}").start(), Control()) == score


def wins_within(position, plies):
    side = position.turn

    def is_won(here, left):
        if outcome := here.outcome():
            return outcome.winner is side
        results = (is_won(here.play(move), left - 1) for move in here.legal_moves())
        return left > 0 and (any if here.turn is side else all)(results)

    return is_won(position, plies)


@pytest.mark.parametrize("seed", range(12))
def test_pop_out_wins_are_found_at_their_depth(seed):
    rng = random.Random(seed)
    rules = Rules(4 + seed % 2, 4, connect=3 + seed % 3 // 2, pops=True)
    solver = PopSolver(1)
    for plies in range(1, 40, 4):
        position = calm_position(rules, rng, plies)
        for moves in (2, 3):
            assert solver.wins_within(position, moves, Control()) == wins_within(
                position, 2 * moves - 1
            )


def test_a_win_that_would_repeat_a_position_a_third_time_is_none():
    solver, differences = PopSolver(1), 0
    for seed in range(300):
        rng = random.Random(seed)
        position = calm_position(Rules(4, 4, connect=3, pops=True), rng, 3 + seed % 4)
        if solver.wins_within(position, 3, Control()):
            # As if every position after the next move had come up twice.
            earlier = tuple(position.play(move).discs for move in position.legal_moves()[:3])
            repeated = type(position)(
                position.rules, position.discs, position.turn, False, earlier * 2
            )
            found = solver.wins_within(repeated, 3, Control())
            assert found == wins_within(repeated, 5)
            differences += not found
        if differences == 3:
            break
    assert differences == 3


def test_the_first_player_wins_pop_out_in_21_plies_and_the_book_says_so():
    start, solver = POPOUT.start(), PopSolver()
    assert not solver.wins_within(start, 10, Control()) and solver.wins_within(start, 11, Control())
    assert bundled_book(Rules.POPOUT).score(start) == 21
    assert reported(start, score_from_plies(start, 21)) == 21


@pytest.mark.parametrize("opponent", ["random", "medium", "hard"])
def test_the_top_opponent_wins_pop_out_by_starting(opponent):
    position, plies = POPOUT.start(), 0
    while not position.outcome():
        decision = decide(opponent if position.turn else "perfect", position, seed=plies)
        position, plies = position.play(decision.move), plies + 1
    assert position.outcome().winner == 0 and plies <= 21


def plain_value(position, side, heuristic, depth):
    if outcome := position.outcome():
        return outcome.score_for(side) * (heuristic.win + abs(evident_score(position)))
    if not depth:
        return sum(term.points for term in terms(heuristic, position, side))
    values = (
        plain_value(position.play(move), side, heuristic, depth - 1)
        for move in position.legal_moves()
    )
    return (max if position.turn is side else min)(values)


@pytest.mark.parametrize("seed", range(36))
def test_every_method_finds_the_minimax_value(seed):
    rng = random.Random(seed)
    variant = variant_for(random_rules(rng))
    heuristic = list(variant.heuristics.values())[seed % 6]
    position = calm_position(variant.rules, rng, rng.randrange(variant.rules.cells))
    depth = 2 if variant.rules.cells > 36 else 3
    expected = plain_value(position, position.turn, heuristic, depth)

    def value(depth, *, pruning=True, textbook=False):
        searcher = variant.searcher(
            Recipe(depth, heuristic.name, pruning), position, textbook=textbook
        )
        return searcher.value(position, depth, -INFINITY, INFINITY, Control())

    assert value(depth) == value(depth, pruning=False) == value(depth, textbook=True) == expected
    assert value(6) == value(6, textbook=True)


@pytest.mark.parametrize("label", ["classic 12x10 connect 6", "points 4x4 connect 3", "popout 5x4"])
def test_every_rung_makes_a_legal_move(label):
    position = calm_position(read_rules(label), random.Random(0), 9)
    for rung in range(1, 13):
        assert decide(f"rung={rung}", position).move in position.legal_moves()


def test_a_budget_inside_another_ends_with_either():
    control = Control()
    with control.budget(nodes=10):
        with control.budget(nodes=3):
            control.count_node(3)
            control.check()
        with pytest.raises(Stopped), control.budget(nodes=100):
            control.count_node(7)
            control.check()
    control.check()


@pytest.mark.parametrize("before", ["", "7,7,p7,p7,", "7,6,p7,"])
def test_a_pop_that_loses_by_itself_loses_in_one_ply(before):
    rules = Rules(connect=3, pops=True)
    start = variant_for(rules).read_position(before + "5")
    mine, theirs = start.turn, start.turn.other
    pieces = {(0, 0): mine, (0, 1): theirs, (1, 0): theirs, (2, 0): theirs}
    position = replace(start, discs=start.with_pieces(pieces, mine).discs)
    assert reported(position, -evident_score(position.play(7))) == -1
    assert reported(position, -evident_score(position.play(6))) == -2
