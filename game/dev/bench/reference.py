"""The 7x6 game in plain, slow Python, written straight from its definition.

It shares no code with the engine. The tests check the engine against it, and `bench search`
measures against it.
"""

import functools
import itertools
import math
from collections.abc import Callable

Cell = tuple[int, int]
Grid = tuple[tuple[int, ...], ...]
"""Seven columns, each holding its discs from the bottom up as 1 or 2."""

EMPTY_GRID: Grid = ((),) * 7
CELLS = list(itertools.product(range(7), range(6)))
STEPS = ((1, 0), (0, 1), (1, 1), (1, -1))


@functools.cache
def stretches(length: int) -> list[list[Cell]]:
    lines = (
        [(column + n * across, row + n * up) for n in range(length)]
        for column, row in CELLS
        for across, up in STEPS
    )
    return [line for line in lines if line[-1] in CELLS]


def at(grid: Grid, cell: Cell) -> int:
    """0 for an empty cell, and -1 off the board."""
    column, row = cell
    if not (0 <= column < 7 and 0 <= row < 6):
        return -1
    return grid[column][row] if row < len(grid[column]) else 0


def contents(grid: Grid, length: int) -> list[list[int]]:
    return [[at(grid, cell) for cell in line] for line in stretches(length)]


def drop(grid: Grid, column: int, player: int) -> Grid:
    return (*grid[:column], (*grid[column], player), *grid[column + 1 :])


def open_columns(grid: Grid) -> list[int]:
    return [column for column in (3, 2, 4, 1, 5, 0, 6) if len(grid[column]) < 6]


def fours(grid: Grid, player: int) -> int:
    return contents(grid, 4).count([player] * 4)


def final_score(grid: Grid, player: int, mode: str) -> int | None:
    """For `player`, or None while the game goes on."""
    empties = 42 - sum(map(len, grid))
    if mode == "points" and empties:
        return None
    windows = contents(grid, 4)
    margin = windows.count([player] * 4) - windows.count([3 - player] * 4)
    if mode == "points":
        return margin
    if margin:
        return (empties // 2 + 1) * (1 if margin > 0 else -1)
    return None if empties else 0


def defensive(grid: Grid, me: int) -> int:
    score = 2 * grid[3].count(me) + grid[2].count(me) + grid[4].count(me)
    for window in contents(grid, 4):
        if 3 - me not in window:
            score += (0, 0, 6, 20, 100)[window.count(me)]
        elif me not in window:
            score -= (0, 0, 6, 60, 150)[window.count(3 - me)]
    return score


def _runs(grid: Grid, player: int) -> int:
    weights = {4: 10, 3: 5, 2: 2}
    return sum(weights[n] * contents(grid, n).count([player] * n) for n in weights)


def _groups(grid: Grid, player: int) -> int:
    windows = contents(grid, 4)
    twos = windows.count([player, player, 0, 0]) + windows.count([0, 0, player, player])
    threes = windows.count([player] * 3 + [0]) + windows.count([0] + [player] * 3)
    return 10 * twos + 1000 * threes


def _quads(grid: Grid, player: int) -> int:
    return _groups(grid, player) + 100_000 * fours(grid, player)


def _positional(grid: Grid, player: int) -> int:
    return _quads(grid, player) + 10 * sum(each.count(player) for each in contents(grid, 4))


def _chains(grid: Grid, player: int) -> int:
    score = 0
    for (column, row), (across, up) in itertools.product(CELLS, STEPS):
        before, *line = (at(grid, (column + n * across, row + n * up)) for n in range(-1, 8))
        length = next(n for n, disc in enumerate(line) if disc != player)
        if length >= 4 and before != player:
            score += 130 * (length - 3)
        elif length and before != player:
            open_ends = (before == 0) + (line[length] == 0)
            score += ((0, 1, 3), (0, 4, 12), (0, 20, 60))[length - 1][open_ends]
    return score


def _net(count: Callable[[Grid, int], int]) -> Callable[[Grid, int], int]:
    return lambda grid, me: count(grid, me) - count(grid, 3 - me)


ESTIMATES = {
    "defensive": defensive,
    "runs": _net(_runs),
    "groups": _net(_groups),
    "quads": _net(_quads),
    "positional": _net(_positional),
    "chains": _net(_chains),
}


class Minimax:
    def __init__(self, me: int, mode: str, heuristic: str, *, pruning: bool) -> None:
        self.me, self.mode, self.pruning = me, mode, pruning
        self.estimate = ESTIMATES[heuristic]
        self.win = 10_000 if heuristic == "chains" else 100_000_000
        self.nodes = 0

    def value(
        self, grid: Grid, player: int, depth: int, alpha: float = -math.inf, beta: float = math.inf
    ) -> int:
        self.nodes += 1
        score = final_score(grid, self.me, self.mode)
        if score is not None:
            return score + (self.win if score > 0 else -self.win if score < 0 else 0)
        if depth == 0:
            return self.estimate(grid, self.me)
        values = []
        for column in open_columns(grid):
            values.append(
                self.value(drop(grid, column, player), 3 - player, depth - 1, alpha, beta)
            )
            if player == self.me:
                alpha = max(alpha, values[-1])
            else:
                beta = min(beta, values[-1])
            if self.pruning and alpha >= beta:
                break
        return max(values) if player == self.me else min(values)


@functools.lru_cache(maxsize=1 << 18)
def brute_force(grid: Grid, player: int, mode: str) -> int:
    """The exact score for `player`, who is to move, by trying everything."""
    score = final_score(grid, player, mode)
    if score is not None:
        return score
    return max(
        -brute_force(drop(grid, each, player), 3 - player, mode) for each in open_columns(grid)
    )


def grid_after(moves: list[int]) -> Grid:
    grid = EMPTY_GRID
    for ply, column in enumerate(moves):
        grid = drop(grid, column, 1 + ply % 2)
    return grid
