"""Trains the solver's move-ordering networks on the solver's own searches.

It walks down the proofs of random positions, measures what each move costs to search, and
teaches the network to put a cheap winning move first. Each run starts from fresh weights but
measures with the present ones, so repeating it improves them.
"""

import functools
import random
import time
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...engine.control import Control
from ...engine.jit.network import HIDDEN
from ...engine.scores import evident_score
from ...engine.solver.describe import describe_moves
from ...engine.solver.move_order import FEATURES
from ...engine.solver.solver import Solver
from ...rules.bits import COLUMNS
from ...rules.drop import DropPosition
from ...rules.rules import Rules

Floats = NDArray[np.float32]

_FEWEST_DISCS = {Rules.CLASSIC: 5, Rules.POINTS: 7}
_MOST_DISCS = 15
_FEWEST_EMPTIES = 7
_BRANCHES = 2
_COLUMN_ODDS = (1, 1.5, 2, 3, 2, 1.5, 1)
_STEPS = 15_000
_BATCH = 256
_DECAY = 0.2


class Sample(NamedTuple):
    empties: int
    seen: NDArray[np.int8]
    cost: NDArray[np.float64]
    """Nodes to search each column; 0 where the solver would not search it."""
    succeeds: NDArray[np.bool_]


def collect(mode: Rules, seconds: float, seed: int) -> list[Sample]:
    """Samples from proofs, with the time shared evenly among the roots' disc counts."""
    rng = random.Random(seed)
    spent = dict.fromkeys(range(_FEWEST_DISCS[mode], _MOST_DISCS + 1), 0.0)
    samples: list[Sample] = []
    while sum(spent.values()) < seconds:
        discs = min(spent, key=spent.__getitem__)
        started = time.process_time()
        root = _random_position(mode, discs, rng)
        score = _fresh_solver(root).score(root)
        for target in (score, score + 1):
            samples.extend(_walk(root, target, rng))
        spent[discs] += time.process_time() - started
    return samples


def _sensible_moves(position: DropPosition) -> list[int]:
    moves = position.legal_moves()
    if position.rules.counts_points:
        return moves
    return [move for move in moves if evident_score(position.play(move)) is None]


def _random_position(mode: Rules, discs: int, rng: random.Random) -> DropPosition:
    position = DropPosition(mode)
    while position.disc_count < discs:
        moves = _sensible_moves(position)
        if moves:
            position = position.play(rng.choices(moves, [_COLUMN_ODDS[each] for each in moves])[0])
        else:
            position = DropPosition(mode)
    return position


@functools.cache
def _solver_of(megabytes: float) -> Solver:
    return Solver(megabytes)


def _fresh_solver(position: DropPosition) -> Solver:
    # Clearing a large table would take longer than a small search does.
    solver = _solver_of(2.0 ** min(5, (position.empties - 30) * 2 // 3))
    solver.clear()
    return solver


def _walk(position: DropPosition, target: int, rng: random.Random) -> Iterator[Sample]:
    if position.empties <= _FEWEST_EMPTIES:
        return
    seen, bounds = np.zeros((COLUMNS, FEATURES), np.int64), np.zeros((COLUMNS, 2), np.int64)
    to_come = target - position.margin()
    board = (position.own, position.other, position.empty)
    describe_moves(seen, bounds, position.rules.counts_points, *board, to_come)
    moves = [move for move in _sensible_moves(position) if bounds[move, 1] >= to_come]
    if not moves or bounds[moves, 0].max() >= to_come:
        return
    cost, succeeds = np.zeros(COLUMNS), np.zeros(COLUMNS, bool)
    for move in moves:
        child, control = position.play(move), Control()
        succeeds[move] = -_fresh_solver(child).bound(child, 1 - target, control) >= target
        cost[move] = control.nodes
    if succeeds.any() and len(moves) > 1:
        yield Sample(position.empties, seen.astype(np.int8), cost, succeeds)
    # Follow the solver: a cheap move where one suffices, and costly ones where all are needed.
    odds = succeeds / (cost + 1) ** 2 if succeeds.any() else cost.copy()
    for _ in range(1 if succeeds.any() else min(_BRANCHES, len(moves))):
        move = rng.choices(range(COLUMNS), odds.tolist())[0]
        odds[move] = 0
        yield from _walk(position.play(move), 1 - target, rng)


def _regrets(cost: NDArray[np.float64], succeeds: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """The log of how much dearer each first choice is than the best, and each sample's weight."""
    best = np.where(succeeds, cost, np.inf).min(axis=1, keepdims=True)
    logs = (np.log(cost + 1) * succeeds).sum(axis=1, keepdims=True)
    second_try = (best + np.exp(logs / succeeds.sum(axis=1, keepdims=True))) / 2
    regret = np.log((np.where(succeeds, cost, cost + second_try) + 2) / (best + 2))
    weight = np.log(second_try + 2)
    return regret.astype(np.float32), (weight / weight.mean()).astype(np.float32)


def _softmax(scores: Floats, allowed: NDArray[np.bool_]) -> Floats:
    scores = np.where(allowed, scores, -1e9)
    odds: Floats = np.exp(scores - scores.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def fit(samples: list[Sample], steps: int = _STEPS) -> Floats:
    """One network in the kernel's layout, by Adam on the expected regret."""
    seen = np.array([sample.seen for sample in samples])
    cost = np.array([sample.cost for sample in samples])
    regret, weight = _regrets(cost, np.array([sample.succeeds for sample in samples]))
    searched = cost > 0
    mean = seen[searched].mean(axis=0).astype(np.float32)
    spread = seen[searched].std(axis=0).astype(np.float32) + 0.3

    rng = np.random.default_rng(0)
    layers = [
        rng.normal(0, 0.1, shape).astype(np.float32)
        for shape in ((FEATURES, HIDDEN), HIDDEN, HIDDEN)
    ]
    weights, biases, output = layers
    momenta = [np.zeros_like(layer) for layer in layers]
    variances = [np.zeros_like(layer) for layer in layers]
    for step in range(steps):
        batch = rng.integers(len(samples), size=_BATCH)
        moves = searched[batch]
        inputs = (seen[batch][moves] - mean) / spread
        hidden = np.maximum(inputs @ weights + biases, 0)
        ranks = np.zeros(moves.shape, np.float32)
        ranks[moves] = hidden @ output
        chosen = _softmax(ranks, moves)
        # A little cross-entropy keeps the gradient alive once the choice is confident.
        ideal = _softmax(-4 * regret[batch], moves)
        expected = (chosen * regret[batch]).sum(axis=1, keepdims=True)
        slope = chosen * (regret[batch] - expected) + 0.1 * (chosen - ideal)
        slope = (slope * weight[batch])[moves][:, None]
        back = slope * output * (hidden > 0)
        gradients = (inputs.T @ back, back.sum(axis=0), (slope * hidden).sum(axis=0))
        rate = 0.01 * (1 - step / steps)
        for layer, momentum, variance, gradient in zip(
            layers, momenta, variances, gradients, strict=True
        ):
            momentum += 0.1 * (gradient - momentum)
            variance += 0.01 * (gradient**2 - variance)
            layer -= rate * (momentum / (np.sqrt(variance) + 1e-6) + _DECAY * layer)
    return np.vstack([weights / spread[:, None], biases - (mean / spread) @ weights, output])


def train(mode: Rules, seconds: float, seed: int) -> Floats:
    """The two networks of a mode."""
    samples = collect(mode, seconds, seed)
    return np.array([fit([each for each in samples if each.empties % 2 == odd]) for odd in (0, 1)])
