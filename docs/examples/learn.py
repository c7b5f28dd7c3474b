"""A small network learns from solved positions, plots its grade, and then plays you."""

import os

# Threads would only slow matrices this small.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

import fourfall

POSITIONS, STEPS, HIDDEN = 12_000, 4096, 64
rng = np.random.default_rng(0)
shapes = (84, HIDDEN), (2 * HIDDEN, HIDDEN), (HIDDEN, 1)
weights = [rng.standard_normal(shape, np.float32) / shape[0] ** 0.5 for shape in shapes]

# Each row marks four cells in a line.
WINDOWS = np.array(
    [
        np.isin(range(42), [7 * (row + n * down) + column + n * across for n in range(4)])
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        for row in range(6 - 3 * down)
        for column in range(7)
        if 0 <= column + 3 * across < 7
    ],
    np.float32,
)


def features(grids, turn):
    """For each column: the ones, twos and threes of both sides that its empty cells are in."""
    cells, turn = grids.reshape(-1, 42), turn[:, None]
    empty, own, other = cells == 0, (cells == turn) @ WINDOWS.T, (cells == 3 - turn) @ WINDOWS.T
    sides = (own, other), (other, own)
    planes = [((a == n) & (b == 0)) @ WINDOWS * empty for a, b in sides for n in (1, 2, 3)]
    planes = np.sqrt(np.stack([*planes, empty], axis=2)).reshape(-1, 6, 7, 7)[:, ::-1]
    # Seen from the bottom row, and from where the next disc lands.
    rows = np.arange(6)[:, None] + (grids > 0).sum(axis=1, keepdims=True)
    raised = np.take_along_axis(planes, rows[..., None] % 6, axis=1)
    return np.concatenate([planes, raised], axis=3).transpose(0, 2, 1, 3).reshape(-1, 7, 84)


def forward(x):
    """One network looks at each column. A second sees it beside the whole board, and rates it."""
    column = np.maximum(x @ weights[0], 0)
    both = np.concatenate([column, column.mean(axis=1, keepdims=True).repeat(7, axis=1)], axis=2)
    hidden = np.maximum(both @ weights[1], 0)
    return column, both, hidden, (hidden @ weights[2])[..., 0]


def gradients(x, scores):
    """Of minus the log of the chance that it picks a best move."""
    column, both, hidden, ratings = forward(x)
    chances = np.exp(ratings - ratings.max(axis=1, keepdims=True)) * ~np.isnan(scores) + 1e-20
    best = chances * (scores == np.nanmax(scores, axis=1, keepdims=True))
    last = (chances / chances.sum(1, keepdims=True) - best / best.sum(1, keepdims=True))[..., None]
    middle = last * weights[2].T * (hidden > 0)
    own, shared = np.split(middle @ weights[1].T, 2, axis=2)
    first = (own + shared.mean(axis=1, keepdims=True)) * (column > 0)
    layers = (x, first), (both, middle), (hidden, last)
    return [np.tensordot(given, blame, ((0, 1), (0, 1))) / len(x) for given, blame in layers]


def network(board):
    ratings = forward(features(board.grid()[None], np.array([board.turn])))[-1][0]
    return max(board.legal_moves(), key=lambda move: ratings[move])


def plot(name, seat):
    share = fourfall.grade(seat, references=False, seed=1)[0].best_share
    print(f"{name:>10} |{'#' * round(50 * share):50}| {share:.0%}", flush=True)


def learn(positions=POSITIONS, steps=STEPS):
    data = fourfall.dataset(positions, seed=1)
    x, scores = features(data["grids"], data["turn"]), data["scores"]
    speeds = [np.zeros_like(each) for each in weights]
    print("The share of best moves, in the positions of `fourfall grade --seed 1`:")
    plot("untrained", network)
    for step in range(1, steps + 1):
        rows = rng.integers(positions, size=64)
        slopes = gradients(x[rows], scores[rows])
        for weight, speed, slope in zip(weights, speeds, slopes, strict=True):
            speed[:] = 0.9 * speed + slope + 5e-4 * weight
            weight -= 0.03 * (1 - step / steps) * speed
        if step.bit_count() == 1:  # at steps 1, 2, 4, 8 and so on
            plot(f"step {step}", network)
    for level in ("easy", "medium", "hard"):
        plot(level, level)


if __name__ == "__main__":
    learn()
    fourfall.play(network)
