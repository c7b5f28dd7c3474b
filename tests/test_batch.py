"""The compiled rules, against the plain ones."""

import copy
import functools
import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from this_checkout import LOAD_PACKAGE

from fourfall import Batch, Board, FourfallError
from fourfall.rules.rules import read_rules
from fourfall.variants.variant import empty_board

DROPS = [
    "classic",
    "classic 4x4",
    "classic 8x7 connect 5",
    "classic 9x4 connect 3",
    "classic 12x10 connect 6",
    "points",
    "points 4x4",
    "points 12x10 connect 3",
    "popout",
    "popout 4x4",
    "popout 4x10 connect 6",
    "popout 12x10 connect 5",
]
STONES = ["five", "five standard 9x9", "five renju 9x9", "five renju 20x20"]


def play_beside_boards(mode, count, steps, choose):
    """Gives the finished games, each with its last mover's reward."""
    batch, start = Batch(count, seed=1, mode=mode), Board(mode=mode)
    boards, ended = [start] * count, []
    for _ in range(steps):
        assert batch.grids.tolist() == [board.rows() for board in boards]
        assert batch.turn.tolist() == [board.turn for board in boards]
        legal = [np.flatnonzero(row).tolist() for row in batch.legal]
        assert legal == [board.legal_moves() for board in boards]
        moves = choose(batch)
        rewards, done = batch.step(moves)
        for index, before in enumerate(boards):
            after = before.play(moves[index])
            reward = 0 if after.winner is None else 1 if after.winner == before.turn else -1
            assert (rewards[index], done[index]) == (reward, after.is_over)
            boards[index] = start if after.is_over else after
            ended += [(after, reward)] * after.is_over
    return ended


@pytest.mark.parametrize("mode", DROPS + STONES)
def test_a_batch_plays_as_boards_do(mode):
    count = 2 if "20x20" in mode else 12
    assert play_beside_boards(mode, count, 260, Batch.random_moves)


def test_a_batch_knows_every_ending_of_pop_out():
    ended = play_beside_boards("popout 4x4", 100, 150, Batch.random_moves)
    endings = {(reward, board.moves[-1] // 4) for board, reward in ended}
    assert endings >= {(1, 0), (1, 1), (-1, 1), (0, 0), (0, 1), (0, 2)}


@pytest.mark.parametrize("mode", DROPS)
def test_a_played_position_is_the_one_that_the_constructor_makes(mode):
    rng = random.Random(1)
    for _ in range(10):
        position = empty_board(read_rules(mode))
        while moves := position.legal_moves():
            position = position.play(rng.choice(moves))
            made = replace(position)
            assert (made, made.outcome()) == (position, position.outcome())


def test_random_moves_are_even_and_follow_the_seed():
    moves = Batch(7000, seed=1).random_moves()
    assert np.abs(np.bincount(moves) - 1000).max() < 120
    assert (moves == Batch(7000, seed=1).random_moves()).all()
    assert (moves != Batch(7000, seed=2).random_moves()).any()


def test_the_arrays_of_one_step_are_the_callers_own():
    batch = Batch(1)
    grids, twin = batch.grids, copy.deepcopy(batch)
    batch.legal[:] = False
    batch.step([3])
    batch.grids[:] = 9
    batch.step([3])
    twin.step([0])
    assert not grids.any() and batch.grids[0].tolist() == Board("44").rows()
    assert twin.grids[0].tolist() == Board("1").rows()


@pytest.mark.parametrize(
    "moves", [[3, 0], [3, 7], [3, -1], [3, 2**63], [3], 3, [3.0, 1.0], [[3], 1], None, [True] * 2]
)
def test_a_bad_step_is_refused_and_plays_nothing(moves):
    batch = Batch(2)
    for _ in range(6):
        batch.step([1, 0])
    with pytest.raises(FourfallError, match=r"on board 1|2 whole numbers"):
        batch.step(moves)
    batch.step([3, 3])
    assert batch.grids[0].tolist() == Board("2222224").rows()


@pytest.mark.parametrize(
    "call", [lambda: Batch(0), lambda: Batch(10**6, mode="five"), lambda: Board().playout("x")]
)
def test_bad_arguments_are_refused(call):
    with pytest.raises(FourfallError, match="whole number"):
        call()


def plain_playout(board, rng):
    while moves := board.legal_moves():
        board = board.play(rng.choice(moves))
    return board


@pytest.mark.parametrize("mode", [*DROPS, *STONES[1:3], "five 9x9 take-over"])
def test_playouts_end_as_often_each_way_as_plain_random_games(mode):
    rng = random.Random(2)
    for plies_back in (2, 5):
        moves = plain_playout(Board(mode=mode), rng).moves[:-plies_back]
        board = functools.reduce(Board.play, moves, Board(mode=mode))
        plain = Counter(plain_playout(board, rng).winner for _ in range(200))
        fast = Counter(map(board.playout, range(2000)))
        for winner in (1, 2, None):
            share = fast[winner] / 2000
            spread = (share * (1 - share) / 200) ** 0.5
            assert abs(plain[winner] / 200 - share) <= 4 * spread + 0.005


def test_a_playout_counts_the_repetitions_before_it():
    def draws(text):
        return sum(Board(text, "popout").playout(seed) is None for seed in range(3000))

    # Both boards are the same, and in the second, one of the eight moves draws.
    assert draws("1,2,p1") < 100 and 330 < draws("1,2,p1,p2,1,2,p1") < 520


def test_a_playout_follows_its_seed_or_else_the_random_module():
    def winners(seeds):
        random.seed(1)
        return [Board().playout(seed) for seed in seeds]

    assert winners(range(30)) == winners(np.arange(30)) != winners(range(-30, 0))
    assert winners([None] * 30) == winners([None] * 30) and len(set(winners([None] * 30))) > 1


def test_a_board_loads_no_compiler_until_it_plays_out():
    script = "import sys, fourfall; fourfall.Board('4').play(3); assert 'numba' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", LOAD_PACKAGE + script]).returncode == 0
