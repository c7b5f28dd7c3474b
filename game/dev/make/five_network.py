"""Makes the five-in-a-row network from nothing, in rounds: play games, and then fit to them.

Each round is kept in the work folder, so a run that is stopped goes on where it was.
"""

import io
import random
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from ...engine.five.weights import Weights, decode, encode, tables_of
from ...rules.rules import Rules
from ...storage.atomic import write_atomically
from .five_fitting import first_weights, fit
from .five_games import play_game

_GAMES = {"freestyle": 400, "renju": 100, "standard": 20}
_FIRST_NODES, _MOST_NODES = 200, 3000
_STEPS, _RATE = 600, 0.005
_LAST_STEPS = 12_000


def make_network(work: Path, rounds: int, seed: int, report: Callable[[str], None]) -> Weights:
    work.mkdir(parents=True, exist_ok=True)
    weights = first_weights(seed)
    for number in range(1, rounds + 1):
        kept = work / f"weights-{number}.npz"
        if not kept.exists():
            _play_round(work, number, weights, random.Random(f"{seed} {number}"))
            weights = _fitted(work, number, weights, _STEPS, report)
            write_atomically(kept, encode(weights))
        weights = decode(kept.read_bytes())
    return _fitted(work, rounds, weights, min(_LAST_STEPS, rounds * _STEPS), report)


def _play_round(work: Path, number: int, weights: Weights, rng: random.Random) -> None:
    nodes, samples = min(_FIRST_NODES * number, _MOST_NODES), {}
    for rule, games in _GAMES.items():
        rules, tables = replace(Rules.FIVE, rule=rule), tables_of(weights, rule)
        samples[rule] = np.concatenate([play_game(rules, tables, nodes, rng) for _ in range(games)])
    buffer = io.BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, **samples)
    write_atomically(work / f"games-{number}.npz", buffer.getvalue())


def _fitted(
    work: Path, number: int, weights: Weights, steps: int, report: Callable[[str], None]
) -> Weights:
    """The first third of the rounds were played too badly to learn from."""
    rounds = []
    for each in range(number // 3 + 1, number + 1):
        with np.load(work / f"games-{each}.npz") as games:
            rounds.append(dict(games))
    samples = [
        (replace(Rules.FIVE, rule=rule), np.concatenate([each[rule] for each in rounds]))
        for rule in _GAMES
    ]
    weights, losses = fit(weights, samples, steps, _RATE, np.random.default_rng(number))
    count = sum(len(each) for _, each in samples)
    report(f"Round {number}: {count:,} positions, losses {losses.value:.4f} and {losses.move:.3f}")
    return weights
