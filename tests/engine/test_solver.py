import functools
import random

import numba
import pytest
from support import (
    LAST_DISC_WINS,
    SOLVED_MODES,
    match_of,
    random_position,
    true_score,
    uneven_position,
)

from fourfall.engine.control import Control, Stopped
from fourfall.engine.minimax.deepening import Limits, deepen
from fourfall.engine.minimax.searcher import Recipe
from fourfall.engine.solver.solver import Solver
from fourfall.engine.solver.solver_table import bucket_of
from fourfall.engine.solver.weights import as_tables, fallback_weights
from fourfall.rules.rules import Rules
from fourfall.variants.modes import searcher_for

solver = functools.cache(Solver)


@pytest.mark.parametrize("mode", SOLVED_MODES)
@pytest.mark.parametrize("make", [random_position, uneven_position])
def test_late_positions_equal_brute_force(mode, make):
    for seed in range(60):
        position = make(mode, 32 + seed % 10, seed)
        assert solver(1).score(position) == true_score(position), position


@pytest.mark.parametrize("mode", SOLVED_MODES)
@pytest.mark.parametrize("make", [random_position, uneven_position])
def test_middle_games_equal_a_search_that_knows_none_of_the_bounds(mode, make):
    for seed in range(120):
        position = make(mode, 22 + seed % 8, seed)
        value = deepen(searcher_for(Recipe(20), position), position, Limits(42), Control()).value
        expected = abs(value) % 100_000_000 * (1 if value > 0 else -1)
        assert solver(1).score(position) == expected, position


@pytest.mark.parametrize("mode", SOLVED_MODES)
def test_threads_table_size_and_ordering_never_change_a_score(mode):
    untrained = Solver(4)
    untrained.networks = as_tables(fallback_weights())
    for seed in range(12):
        position = random_position(mode, 17, seed)
        scores = {
            each.score(position) for each in (solver(4), Solver(4, 3), solver(0.01), untrained)
        }
        assert len(scores) == 1


@pytest.mark.parametrize("threads", [1, 2])
def test_a_stopped_search_leaves_nothing_false_in_the_table(threads):
    position, interrupted = random_position(Rules.POINTS, 13, 0), Solver(4, threads)
    for nodes in range(50, 2000, 50):
        control = Control()
        with control.budget(nodes=nodes):
            interrupted.score(position, control)
    assert interrupted.score(position) == Solver(4).score(position)


def test_a_cancelled_solve_gives_no_score():
    control = Control()
    control.cancel()
    with pytest.raises(Stopped):
        solver(1).score(match_of("44").position, control)


def test_a_finished_game_has_its_real_score():
    assert solver(1).score(match_of(LAST_DISC_WINS).position) == -1
    assert solver(1).score(match_of("1212121").position) == -18


def test_a_bucket_implies_the_byte_that_its_entries_leave_out_whatever_the_stage():
    """Otherwise two positions that differ only in the last column could pass as one."""
    bucket = numba.njit(lambda code, bits, empties: bucket_of(code, bits, empties))
    rng = random.Random(0)
    for _ in range(500):
        code, bits = rng.getrandbits(64) - 2**63, rng.randint(8, 31)
        index = bucket(code, bits, rng.randint(1, 42)) // 4
        assert index % 256 == (code >> 56) % 256 and 0 <= index < 2**bits
