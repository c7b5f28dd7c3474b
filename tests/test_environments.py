import copy
import importlib.util
import random
import subprocess
import sys

import numpy as np
import pytest
from support import ROOT
from this_checkout import LOAD_PACKAGE

import fourfall
from fourfall import Board, FourfallError

check_env = pytest.importorskip("gymnasium.utils.env_checker").check_env
zoo_tests = pytest.importorskip("pettingzoo.test")
MODES = ["classic", "points 5x4 connect 3", "popout", "classic 12x10", "five renju 9x9"]


# PettingZoo exempts its own board games from these by name.
@pytest.mark.filterwarnings("ignore:Observation (is not|space for each|numpy array is all zeros)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("mode", MODES)
def test_pettingzoos_own_checks(mode):
    zoo_tests.api_test(fourfall.env(mode=mode), num_cycles=150)
    zoo_tests.seed_test(lambda: fourfall.env(mode=mode), num_cycles=100)


def test_it_plays_as_connect_four_v3_does():
    from pettingzoo.classic.connect_four import connect_four

    ours, theirs, rng, endings = fourfall.env(), connect_four.env(), random.Random(1), set()
    assert ours.observation_spaces == theirs.observation_spaces
    assert ours.action_spaces == theirs.action_spaces
    for _ in range(40):
        ours.reset()
        theirs.reset()
        for agent, their_agent in zip(ours.agent_iter(), theirs.agent_iter(), strict=True):
            (seen, *rest), (their_seen, *their_rest) = ours.last(), theirs.last()
            assert (agent, rest) == (their_agent, their_rest)
            assert (seen["observation"] == their_seen["observation"]).all()
            if is_over := rest[1]:
                endings.add((rest[0], rest[2]))
            else:
                assert (seen["action_mask"] == their_seen["action_mask"]).all()
            action = None if is_over else rng.randrange(7)
            ours.step(action)
            theirs.step(action)
    assert endings == {(1, False), (-1, False), (-1, True), (0, True)}


@pytest.mark.parametrize("mode", MODES)
def test_an_observation_reads_back_as_its_board(mode):
    env, rng = fourfall.env(mode=mode), random.Random(1)
    env.reset()
    while moves := env.board.legal_moves():
        seen = env.last()[0]
        assert Board.from_grid(seen, mode) == env.board
        assert np.flatnonzero(seen["action_mask"]).tolist() == moves
        env = copy.deepcopy(env)
        env.step(rng.choice(moves))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("mode", "first"), list(zip(MODES, [True, None, False] * 2, strict=False)))
def test_gymnasiums_own_checks(mode, first, monkeypatch):
    monkeypatch.setattr("fourfall.environments.playing._MOVES_A_SECOND", 0)
    check_env(fourfall.gym_env("easy", mode=mode, first=first, screen_scaling=2))


def episode(env, seed, choose):
    _, info = env.reset(seed=seed)
    is_over = False
    while not is_over:
        assert env.board.turn == info["player"]
        assert np.flatnonzero(env.action_masks()).tolist() == env.board.legal_moves()
        _, reward, is_over, _, info = env.step(choose(env.board))
    return env.board, reward, info["player"]


def leftmost(board):
    return board.legal_moves()[0]


@pytest.mark.parametrize(
    "opponent", ["random", "depth=2", "rung=3", leftmost, ROOT / "docs/examples/careful.py"]
)
def test_any_seat_plays_either_side_and_follows_the_seed(opponent):
    env = fourfall.gym_env(opponent, first=None)
    games = [episode(env, seed, leftmost) for seed in range(6)]
    assert {player for _, _, player in games} == {1, 2}
    for board, reward, player in games:
        assert board.is_over and reward == {player: 1, 3 - player: -1, None: 0}[board.winner]
    assert episode(env, 3, leftmost) == games[3]


def test_an_illegal_move_loses_and_a_wrong_one_is_refused():
    env = fourfall.gym_env(leftmost)
    board, reward, _ = episode(env, 0, lambda _: 0)
    assert (board, reward) == (Board("111111"), -1)
    with pytest.raises(FourfallError, match="reset"):
        env.step(1)
    env.reset()
    for action in (7, -1, 1.5, "3", None):
        with pytest.raises(FourfallError, match="from 0 to 6"):
            env.step(action)


def test_it_renders_the_board_the_right_way_up():
    def picture(render_mode):
        env = fourfall.env(render_mode=render_mode, screen_scaling=3)
        env.reset()
        env.step(0)
        return env.render()

    assert picture("ansi") == str(Board("1"))
    red, green, _ = picture("rgb_array").astype(int).transpose(2, 0, 1)
    rows, columns = np.nonzero(red > green + 100)
    assert red.shape == (258, 297) and rows.min() > 190 and columns.max() < 70


def test_a_picture_needs_no_display():
    script = "import fourfall; fourfall.gym_env(mode='five', render_mode='rgb_array').render()"
    script = "import os; os.environ['SDL_VIDEODRIVER'] = 'none'\n" + LOAD_PACKAGE + script
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize(("make", "package"), [("env", "pettingzoo"), ("gym_env", "gymnasium")])
def test_a_missing_library_is_named(make, package, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: name != package)
    with pytest.raises(FourfallError, match=f"pip install {package}"):
        getattr(fourfall, make)()


def test_a_policy_sees_the_same_as_a_seat_as_in_training():
    seen = []

    def seat(board):
        seen.append(board.observation())
        return 2

    fourfall.best_move("4", player=seat)
    env = fourfall.env()
    env.reset()
    env.step(3)
    np.testing.assert_equal(seen, [env.last()[0]])
    assert seen[0]["observation"][5, 3].tolist() == [0, 1] and seen[0]["action_mask"].all()
    assert not Board("4").observation(1)["action_mask"].any()
