"""The five-in-a-row engine against the plain rules."""

import random
import threading
from dataclasses import replace

import numpy as np
import pytest

from fourfall.engine.control import Control, Stopped
from fourfall.engine.five import engine, patterns
from fourfall.engine.five.notes import WIDTH
from fourfall.engine.five.root import Root, table_for
from fourfall.engine.jit import loading
from fourfall.rules.five import FivePosition
from fourfall.rules.position import Side
from fourfall.rules.rules import Rules

RULES = ("freestyle", "standard", "renju")


def empty(rule="freestyle", size=15):
    return FivePosition(replace(Rules.FIVE, rule=rule, width=size, height=size))


def board(black, white, rule="freestyle", turn=Side.FIRST):
    start = empty(rule)
    pieces = {
        start.landing(move): side
        for side, names in zip(Side, (black, white), strict=True)
        for move in start.read_moves(names)
    }
    return start.with_pieces(pieces, turn)


def crowded(rule, seed, size=9, black=0.6):
    """An unfinished position with many shapes, and more of Black's."""
    rng, position = random.Random(seed), empty(rule, size)
    stones = bytearray(position.stones)
    for move in rng.sample(range(size * size), rng.randint(size * size // 5, size * size // 2)):
        side = Side(rng.random() > black)
        if not replace(position, stones=bytes(stones)).lines_made_by(side, move):
            stones[move] = side + 1
    return replace(position, stones=bytes(stones))


def root_of(position):
    loading.load(engine.KERNEL, Control())
    return Root.of(position, table_for(1), None)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("size", [9, 14, 20])
def test_the_tables_find_the_same_fives_as_the_rules(rule, size):
    seen = 0
    for seed in range(8):
        position = crowded(rule, seed, size)
        root = root_of(position)
        for side in Side:
            threats = root.board[1][side * patterns.SPOTS + root.spots]
            fives = np.flatnonzero(threats >= patterns.FIVE).tolist()
            assert fives == position.completing_moves(side)
            seen += len(fives)
    assert seen


def test_the_search_offers_exactly_the_moves_that_renju_allows():
    forbidden = 0
    for seed in range(400):
        position = crowded("renju", seed, black=0.75)
        if any(position.completing_moves(side) for side in Side):
            continue
        found = engine.best(position, Control(), nodes=0, count=position.rules.cells)
        assert sorted(each.move for each in found) == position.legal_moves()
        forbidden += len(position.forbidden())
    assert forbidden > 50


@pytest.mark.parametrize("rule", RULES)
def test_the_sums_kept_stone_by_stone_are_those_of_the_whole_board(rule):
    from fourfall.engine.five.notes import CEILING, POOL_SCALE, UNIT

    def summed(position):
        root = root_of(position)
        free = root.spots[np.frombuffer(position.stones, np.uint8) == 0]
        lines = root.network[0].reshape(-1, WIDTH)[root.board[0].reshape(-1, 4)[free]]
        return lines.sum(axis=1).clip(0, CEILING * UNIT).sum(axis=0) * POOL_SCALE / UNIT

    position = crowded(rule, 1, 15)
    kept = root_of(position).network[2][:WIDTH]
    assert kept.any() and np.allclose(kept, summed(position) - summed(empty(rule)))


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("size", [9, 20])
def test_it_plays_a_whole_legal_game_and_its_lines_are_legal(rule, size):
    position = empty(rule, size)
    while not position.outcome():
        (found,) = engine.best(position, Control(), nodes=300)
        ahead = position
        for move in found.line:
            ahead = ahead.play(move)
        position = position.play(found.move)
    assert len(position.pieces()) > 8


def test_it_takes_a_five_and_otherwise_blocks_one():
    position = board("h8 i8 j8 k8", "g8 a1 a2 a3 a4")
    assert position.move_name(engine.best(position, Control(), nodes=0)[0].move) == "l8"
    position = board("h8 i8 j8", "a1 a2 a3 a4")
    assert position.move_name(engine.best(position, Control(), nodes=0)[0].move) == "a5"


def test_a_node_limit_repeats_and_several_moves_come_best_first():
    position = board("h8 i9", "h9 g7")
    found = engine.best(position, Control(), nodes=20_000, count=4)
    engine.best(position, Control(), seconds=0.01)
    assert found == engine.best(position, Control(), nodes=20_000, count=4)
    assert len({each.move for each in found}) == 4
    assert [each.chance for each in found] == sorted((each.chance for each in found), reverse=True)


def test_a_search_with_no_limit_ends_when_it_is_cancelled():
    control, position = Control(), board("h8", "h9")
    with pytest.raises(Stopped):
        for _ in engine.think(position, control):
            if control.depth == 8:
                threading.Timer(0.01, control.cancel).start()


def test_six_in_a_row_wins_only_where_the_rule_says():
    black, white = "c8 d8 e8 g8 h8", "b8 i8 a1 a3 o15"
    wins = {
        rule: engine.prove_win(board(black, white, rule), Control(), nodes=2000) for rule in RULES
    }
    assert wins["freestyle"].plies == 1 and not wins["standard"] and not wins["renju"]


def test_white_wins_by_a_four_whose_block_is_forbidden():
    black, white = "g8 i8 h7 h9 c3", "d4 e5 f6"
    proof = engine.prove_win(board(black, white, "renju", Side.SECOND), Control(), nodes=9000)
    assert (proof.plies, proof.by_fours) == (3, True)
    assert not engine.prove_win(board(black, white, turn=Side.SECOND), Control(), nodes=9000)


def test_a_double_three_is_proven_lost_and_a_single_one_is_not():
    position = board("h8 i8 j8 j9 j10", "a1 a15 o1 o15", turn=Side.SECOND)
    proof = engine.prove_loss(position, Control(), nodes=50_000)
    for move in proof.line:
        position = position.play(move)
    assert proof.plies == 4 and position.outcome().winner is Side.FIRST
    position = board("h8 i8 j8", "h9 i9", turn=Side.SECOND)
    assert not engine.prove_loss(position, Control(), nodes=50_000)
