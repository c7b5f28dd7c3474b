"""Fits the five-in-a-row network to positions from its own games, by Adam."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...engine.five import patterns, sums
from ...engine.five.notes import CHANNELS, POOL_SCALE, WIDTH
from ...engine.five.weights import FEATURES, SHAPES, Floats, Weights, kinds_of
from ...rules.rules import Rules

BATCH = 512
_POINTS = Rules.FIVE.cells
POLICY_WEIGHT = 0.15
_DECAY = 0.02

SAMPLE = np.dtype([("stones", "u1", _POINTS), ("turn", "u1"), ("move", "u1"), ("chance", "f2")])
"""A 15x15 position, the move that a search chose there, and how the side to move fared."""


def first_weights(seed: int) -> Weights:
    rng = np.random.default_rng(seed)
    spreads = (0.2, 0.05, 0.15, 0.2, 0.03, 0.05)
    return Weights(
        *(rng.normal(0, *each).astype("f4") for each in zip(spreads, SHAPES, strict=True))
    )


class Losses(NamedTuple):
    value: float
    move: float


def _layer(inputs: Floats, layer: Floats) -> Floats:
    return np.asarray(inputs @ layer[:-1] + layer[-1])


def _back(inputs: Floats, layer: Floats, slopes: Floats) -> tuple[Floats, Floats]:
    """The slopes by the layer, and by its inputs."""
    return np.vstack([inputs.T @ slopes, slopes.sum(axis=0)]), slopes @ layer[:-1].T


def slopes_of(weights: Weights, rules: Rules, batch: NDArray[np.void]) -> tuple[Weights, Losses]:
    # The empty board goes first, since each pool is taken relative to it.
    batch = np.concatenate([np.zeros(1, SAMPLE), batch])
    count, all_kinds = len(batch), kinds_of(rules.rule)
    kinds = np.empty(count * _POINTS * 8, np.int32)
    is_seen = np.zeros(len(all_kinds.features), np.int32)
    stones, turns = (batch[field].astype(np.int32).ravel() for field in ("stones", "turn"))
    spots, board = patterns.spots_of(rules.width), patterns.board_arrays(rules)
    sums.describe(board, all_kinds.of_pattern, spots, stones, turns, kinds, is_seen)
    seen = np.flatnonzero(is_seen)
    features = np.zeros((len(seen), FEATURES), np.float32)
    for rows in all_kinds.features[seen].T:
        features[np.arange(len(seen)), rows] += 1
    units = np.maximum(_layer(features, weights.features), 0)
    table = np.zeros((len(is_seen), CHANNELS), np.float32)
    table[seen] = _layer(units, weights.channels)

    pools, expected = np.empty((2, count, WIDTH), np.float32)
    ranks = np.full((count, _POINTS), POOL_SCALE, np.float32)
    sums.pool(table.ravel(), kinds, ranks.ravel(), pools.ravel())
    pools -= pools[0].copy()
    first = np.maximum(_layer(pools, weights.first), 0)
    second = np.maximum(_layer(first, weights.second), 0)
    odds, wanted = _layer(second, weights.value), _layer(first, weights.policy)
    sums.rank(table.ravel(), kinds, wanted.ravel(), ranks.ravel())
    by_rank = np.exp(np.maximum(ranks - ranks.max(axis=1, keepdims=True), -30))
    by_rank /= by_rank.sum(axis=1, keepdims=True)
    played, chance = (np.arange(count), batch["move"]), batch["chance"].astype("f4")[:, None]
    losses = Losses(
        float((np.logaddexp(0, odds) - chance * odds)[1:].mean()),
        float(-np.log(by_rank[played][1:]).mean()),
    )

    by_rank[played] -= 1
    by_rank *= POLICY_WEIGHT
    by_odds = (1 + np.tanh(odds / 2)) / 2 - chance
    by_odds[0] = by_rank[0] = 0
    sums.pool(table.ravel(), kinds, by_rank.ravel(), expected.ravel())
    value, by_second = _back(second, weights.value, by_odds)
    policy, by_first = _back(first, weights.policy, expected)
    second_layer, more = _back(first, weights.second, by_second * (second > 0))
    first_layer, by_pool = _back(pools, weights.first, (by_first + more) * (first > 0))
    by_pool *= POOL_SCALE
    by_pool[0] = -by_pool.sum(axis=0)
    by_row = np.zeros_like(table)
    sums.spread(
        table.ravel(), kinds, *(each.ravel() for each in (by_pool, wanted, by_rank, by_row))
    )
    channels, by_units = _back(units, weights.channels, by_row[seen])
    by_units *= units > 0
    by_feature = np.vstack([features.T @ by_units, by_units.sum(axis=0)])
    return Weights(by_feature, channels, first_layer, second_layer, policy, value), losses


def fit(
    start: Weights,
    samples: Sequence[tuple[Rules, NDArray[np.void]]],
    steps: int,
    rate: float,
    rng: np.random.Generator,
) -> tuple[Weights, Losses]:
    """The losses are the means over the last tenth of the steps."""
    weights = Weights(*(layer.copy() for layer in start))
    momenta, variances = ([np.zeros_like(layer) for layer in weights] for _ in range(2))
    sizes, losses = np.array([len(each) for _, each in samples]), []
    for step in range(steps):
        rules, some = samples[rng.choice(len(samples), p=sizes / sizes.sum())]
        slopes, loss = slopes_of(weights, rules, some[rng.integers(len(some), size=BATCH)])
        losses.append(loss)
        pace = rate * min((step + 1) / 50, 1) * (1 - step / steps)
        for layer, momentum, variance, slope in zip(
            weights, momenta, variances, slopes, strict=True
        ):
            momentum += 0.1 * (slope - momentum)
            variance += max(0.01, 1 / (step + 1)) * (slope**2 - variance)
            layer -= pace * (momentum / (np.sqrt(variance) + 1e-4) + _DECAY * layer)
    return weights, Losses(*np.mean(losses[-max(steps // 10, 1) :], axis=0))
