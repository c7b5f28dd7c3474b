import itertools
import random

import numpy as np
import pytest
from support import crowded_five, decide, match_of

from fourfall.engine.control import Control
from fourfall.engine.five import chains, grid
from fourfall.engine.five.heuristics import chain_points
from fourfall.engine.five.searchers import chain_arrays, quick_move
from fourfall.engine.minimax.deepening import Limits, deepen
from fourfall.engine.minimax.searcher import Recipe
from fourfall.rules.five import FivePosition
from fourfall.rules.position import Side
from fourfall.rules.rules import Rules, read_rules
from fourfall.variants.modes import searcher_for

EMPTY = FivePosition()
cell_of, move_at, on_board = EMPTY.landing, EMPTY.move_at, Rules.FIVE.has_cell
LEVELS = ["easy", "medium", "hard", "depth=2,heuristic=chains"]


def recount(owners):
    """Chains by owner, length and open ends, from nothing but a dict of cells."""
    counts = np.zeros((2, 7, 3), np.int64)
    for (x, y), (across, down) in itertools.product(owners, ((1, 0), (0, 1), (1, 1), (1, -1))):
        before, length = (x - across, y - down), 0
        while owners.get(after := (x + length * across, y + length * down)) == owners[x, y]:
            length += 1
        if owners.get(before) != owners[x, y]:
            open_ends = sum(on_board(end) and end not in owners for end in (before, after))
            counts[owners[x, y] - 1, min(length, 6), open_ends] += 1
    return counts.ravel()


def plain_minimax(position, me, depth):
    if outcome := position.outcome():
        return (10_001 + position.empties // 2) * (1 if outcome.winner is me else -1)
    owners = {cell: 1 if side is me else 2 for cell, side in position.pieces().items()}
    if depth == 0:
        return max(-9999, min(int(recount(owners) @ chain_points("freestyle")), 9999))
    beside = {(x + i, y + j) for x, y in owners for i in (-1, 0, 1) for j in (-1, 0, 1)}
    cells = filter(on_board, beside - owners.keys())
    values = [plain_minimax(position.play(move_at(cell)), me, depth - 1) for cell in cells]
    return max(values) if position.turn is me else min(values)


@pytest.mark.parametrize("seed", range(6))
def test_incremental_chains_equal_a_recount_through_moves_and_undos(seed):
    rng, arrays, owners, estimate = random.Random(seed), chain_arrays(Rules.FIVE), {}, 0
    corner = rng.choice((0, 7))
    for _ in range(250):
        cell = (corner + rng.randrange(8), corner + rng.randrange(8))
        spot = grid.spot_of(cell)
        if cell not in owners:
            owners[cell] = rng.choice((1, 1, 2))
            estimate += chains.change(arrays, spot, owners[cell], 1)
        elif rng.random() < 0.5:
            estimate += chains.change(arrays, spot, owners.pop(cell), -1)
        assert arrays[2].tolist() == recount(owners).tolist()
        assert estimate == recount(owners) @ chain_points("freestyle")


@pytest.mark.parametrize("stones", [1, 2, 7, 12, 17])
def test_depth_two_is_the_plain_player_with_ties_to_the_centre(stones):
    position = crowded_five(stones, 0)
    decision = decide("depth=2,heuristic=chains", position)
    tried = searcher_for(Recipe(2), position).moves(position)
    values = {move: plain_minimax(position.play(move), position.turn, 1) for move in tried}
    assert decision.value == plain_minimax(position, position.turn, 2) == values[decision.move]
    distances = [
        sum(abs(n - 7) for n in cell_of(move)) for move in values if values[move] == decision.value
    ]
    assert sum(abs(n - 7) for n in cell_of(decision.move)) == min(distances)


@pytest.mark.parametrize("stones", [1, 4, 9, 14])
def test_pruning_and_the_table_never_change_a_value(stones):
    position = crowded_five(stones, 1)
    plain, pruned = (
        deepen(searcher_for(Recipe(3, "chains", pruning), position), position, Limits(3), Control())
        for pruning in (False, True)
    )
    assert (plain.value, sorted(plain.moves)) == (pruned.value, sorted(pruned.moves))


@pytest.mark.parametrize(
    ("moves", "answers"),
    [
        ("h8,a1,i8,a2,k8,a3,l8,a4", {"j8"}),
        ("h8,a1,i8,c1,k8,e1,l8", {"j8"}),
        ("h8,a1,i8,c1,j8,e1,k8", {"g8", "l8"}),
        ("h8,a1,h9,a2,j8,a3,j9,a4", {"a5"}),
    ],
)
def test_every_level_takes_a_five_and_blocks_one(moves, answers):
    position = match_of(moves, Rules.FIVE).position
    played = [quick_move(position), *(decide(level, position).move for level in LEVELS)]
    assert {position.move_name(move) for move in played} <= answers


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize(
    ("moves", "answers"),
    [("h8,a1,i8,c1,j8", {"g8", "k8"}), ("h8,a1,i9,c1,k11", {"g7", "j10", "l12"})],
)
def test_an_open_three_is_answered(level, moves, answers):
    assert FivePosition().move_name(decide(level, moves, Rules.FIVE).move) in answers


@pytest.mark.parametrize("label", ["five renju 9x9", "five standard 9x9", "five renju 20x20"])
@pytest.mark.parametrize("seed", range(8))
def test_the_kernel_plays_by_the_rule_on_any_board(label, seed):
    rng, position = random.Random(seed), FivePosition(read_rules(label))
    far = position.rules.width - 1
    for _ in range(24):
        side, cell = Side(rng.random() < 0.25), (far - rng.randrange(7), far - rng.randrange(7))
        if not position.lines_made_by(side, position.move_at(cell)):
            position = position.with_pieces(position.pieces() | {cell: side}, Side.FIRST)
    control = Control()
    searcher = searcher_for(Recipe(1, pruning=False), position)
    value = searcher.value(position, 1, -(10**6), 10**6, control)
    moves = searcher.moves(position)
    assert control.nodes == 1 + len(moves)
    assert value == max(searcher.value(position.play(m), 0, 0, 0, Control()) for m in moves)


@pytest.mark.parametrize("rule", ["standard", "renju"])
def test_no_level_takes_an_overline_for_a_win(rule):
    position = match_of("c8,a1,d8,a3,e8,a5,g8,a7,h8,a9", read_rules(f"five {rule}")).position
    for level in LEVELS:
        decision = decide(level, position)
        assert not decision.proven and position.move_name(decision.move) != "f8"
