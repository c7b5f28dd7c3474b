"""The fitting of five's network, and the verifier of its proofs."""

import random
from dataclasses import replace

import numpy as np
import pytest

from fourfall.dev.bench.five_verifier import Verifier
from fourfall.dev.make import five_fitting, five_network
from fourfall.dev.make.five_games import play_game
from fourfall.engine.control import Control
from fourfall.engine.five import engine
from fourfall.engine.five.prover import Prover
from fourfall.engine.five.weights import Weights, bundled_tables, bundled_weights
from fourfall.rules.five import FivePosition
from fourfall.rules.position import Side
from fourfall.rules.rules import FIVE_RULES, Rules


def samples(rule, games):
    rules, rng = replace(Rules.FIVE, rule=rule), random.Random(1)
    played = [play_game(rules, bundled_tables(rule), 200, rng) for _ in range(games)]
    return rules, np.concatenate(played)


def proven(position, nodes):
    control = Control()
    prover = Prover(position, position.turn, control, nodes)
    with control.budget(nodes=nodes):
        prover.search()
    return prover


@pytest.mark.parametrize("rule", FIVE_RULES)
def test_every_proof_from_its_own_games_passes_the_plain_verifier(rule):
    rules, played = samples(rule, 6)
    positions = [
        FivePosition(rules, each["stones"].tobytes(), Side(each["turn"])) for each in played
    ]
    random.Random(1).shuffle(positions)
    by_threats = 0
    for position in positions:
        prover = proven(position, 1500)
        if 5 <= prover.plies <= 11 and by_threats < 4:
            assert Verifier(position, prover.move).wins(prover.plies)
            by_threats += not prover.proof().by_fours
    assert by_threats


def test_the_verifier_refuses_a_win_that_is_not_forced_or_not_so_soon():
    position = FivePosition()
    for move in position.read_moves("h8 a1 i8 a15 j9 o1 j10 o15"):
        position = position.play(move)
    prover = proven(position, 5000)
    assert prover.plies == 5 and Verifier(position, prover.move).wins(5)
    assert not Verifier(position, prover.move).wins(3)
    early = FivePosition().play(112).play(113).play(127).play(97)
    assert not Verifier(early, lambda at, _: engine.best(at, Control(), nodes=0)[0].move).wins(9)


def test_the_slopes_are_those_of_the_losses():
    rules, batch = samples("renju", 2)
    weights = five_fitting.first_weights(1)
    slopes, _ = five_fitting.slopes_of(weights, rules, batch)

    def loss(layer, step):
        moved = weights._replace(**{layer: getattr(weights, layer) + step})
        losses = five_fitting.slopes_of(moved, rules, batch)[1]
        return len(batch) * (losses.value + five_fitting.POLICY_WEIGHT * losses.move)

    for layer, slope in zip(Weights._fields, slopes, strict=True):
        length = np.linalg.norm(slope)
        step = 0.003 * slope / length
        assert (loss(layer, step) - loss(layer, -step)) / 0.006 == pytest.approx(length, rel=0.05)


def test_the_bundled_network_predicts_games_far_better_than_a_fresh_one():
    rules, batch = samples("freestyle", 8)
    fitted, fresh = (
        five_fitting.slopes_of(weights, rules, batch)[1]
        for weights in (bundled_weights(), five_fitting.first_weights(1))
    )
    assert fitted.value < fresh.value - 0.03 and fitted.move < fresh.move / 2


def test_making_the_network_goes_on_from_the_rounds_that_it_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(five_network, "_GAMES", dict.fromkeys(FIVE_RULES, 1))
    monkeypatch.setattr(five_network, "_STEPS", 2)
    whole = five_network.make_network(tmp_path / "whole", 2, 1, print)
    five_network.make_network(tmp_path / "stopped", 1, 1, print)
    told = []
    resumed = five_network.make_network(tmp_path / "stopped", 2, 1, told.append)
    assert not any("Round 1" in line for line in told)
    assert all(map(np.array_equal, whole, resumed))
