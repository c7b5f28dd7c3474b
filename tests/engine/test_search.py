import pytest
from support import SOLVED_MODES, decide, grid_of, random_position, true_score, uneven_position

from fourfall.dev.bench import reference
from fourfall.engine.control import Control
from fourfall.engine.minimax.deepening import Limits, deepen
from fourfall.engine.minimax.heuristics import HEURISTICS
from fourfall.engine.minimax.searcher import Recipe
from fourfall.rules.rules import Rules
from fourfall.variants.modes import POINTS, searcher_for


def every_method(position, depth, heuristic):
    searchers = [
        searcher_for(Recipe(depth, heuristic, pruning), position, textbook=textbook)
        for pruning, textbook in ((False, False), (True, True), (True, False))
    ]
    findings = [deepen(each, position, Limits(depth), Control()) for each in searchers]
    return [(finding.value, sorted(finding.moves)) for finding in findings]


@pytest.mark.parametrize("mode", SOLVED_MODES)
@pytest.mark.parametrize("heuristic", HEURISTICS)
@pytest.mark.parametrize(("discs", "depth"), [(0, 1), (7, 2), (14, 3), (25, 4), (37, 6)])
def test_values_and_best_moves_equal_the_reference(mode, heuristic, discs, depth):
    position = (uneven_position if discs == 14 else random_position)(mode, discs, heuristic)
    me = position.turn + 1
    plain = reference.Minimax(me, str(mode), heuristic, pruning=False)
    values = {
        move: plain.value(grid_of(position.play(move)), 3 - me, depth - 1)
        for move in position.legal_moves()
    }
    best = max(values.values())
    expected = (best, [move for move in values if values[move] == best])
    assert every_method(position, depth, heuristic) == [expected] * 3


@pytest.mark.parametrize("mode", SOLVED_MODES)
@pytest.mark.parametrize("discs", range(0, 36, 3))
def test_pruning_table_and_ordering_never_change_a_deep_value(mode, discs):
    for heuristic in ("defensive", "positional"):
        plain, *others = every_method(random_position(mode, discs, heuristic), 8, heuristic)
        assert others == [plain, plain]


def test_node_counts_show_when_the_search_has_changed():
    # All sequences of up to 8 moves, less those that overfill a column.
    assert decide("depth=8,pruning=off", "-", Rules.POINTS).nodes == 6_725_251
    assert decide("depth=8", "-", Rules.POINTS).nodes < 10_000


@pytest.mark.parametrize("depth", [4, 8, 12, 16, 18])
def test_the_cost_that_is_shown_follows_the_search(depth):
    shown, _ = POINTS.growth[True].cost(depth)
    assert 0.5 < shown / decide(f"depth={depth}", "-", Rules.POINTS).nodes < 2


@pytest.mark.parametrize("mode", SOLVED_MODES)
def test_a_search_to_the_end_is_the_true_result(mode):
    for seed in range(8):
        position = random_position(mode, 34, seed)
        decision, score = decide("depth=20", position), true_score(position)
        assert decision.proven
        assert decision.value == score + 100_000_000 * ((score > 0) - (score < 0))


@pytest.mark.parametrize("mode", SOLVED_MODES)
def test_the_solver_stands_in_for_a_long_search_with_the_same_value(mode):
    position = random_position(mode, 21, 1)
    searched = deepen(searcher_for(Recipe(21), position), position, Limits(21), Control())
    decision = decide("depth=42", position)
    assert (decision.source, decision.value) == ("solver", searched.value)
    assert decision.move in searched.moves


def test_a_time_limit_gives_the_value_of_the_depth_that_was_finished():
    timed = decide("time=0.05", "44", Rules.POINTS)
    assert 1 <= timed.depth < 40
    assert decide(f"depth={timed.depth}", "44", Rules.POINTS).value == timed.value
