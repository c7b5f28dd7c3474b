"""Makes the opening books."""

import threading
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from ...engine.control import Control
from ...engine.general import solver as general
from ...engine.jit import loading
from ...engine.scores import reported
from ...engine.solver import twelve_disc_book
from ...engine.solver.book import book_key, position_of
from ...engine.solver.solver import Solver
from ...rules.drop import DropPosition
from ...rules.errors import FileError
from ...rules.pop import PopPosition
from ...rules.rules import Rules

CLASSIC_DISCS = 7
POINTS_DISCS = 8
_JOURNAL_HEADER = "fourfall-points-journal 2"

Scores = dict[int, int]
"""By `book_key`."""
Report = Callable[[int, int], None]
"""Takes the positions done and needed."""

_NODES_WORTH_A_BOOK = 20_000


def classic_scores(control: Control) -> Scores:
    """Every position of up to seven discs, backed up from the 12-disc book."""
    book = twelve_disc_book.installed_book()
    if not book:
        raise FileError("the classic book is made from bitbully-databases, which cannot be read")
    solver = Solver()
    layers = book.layers(
        np.array([book_key(DropPosition())]),
        0,
        lambda key: solver.score(position_of(Rules.CLASSIC, key), control),
    )
    return {
        int(key): int(score)
        for keys, scores in layers[: CLASSIC_DISCS + 1]
        for key, score in zip(keys, scores, strict=True)
    }


class Journal:
    """Solved positions, a checked line each, so that a kill loses only those in hand."""

    def __init__(self, folder: Path, name: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.scores: Scores = {}
        for path in sorted(folder.glob("*.journal")):
            self._read(path)
        self._path = folder / f"{name}.journal"
        self._lock = threading.Lock()
        self._append(f"\n{_JOURNAL_HEADER}")

    def add(self, key: int, score: int) -> None:
        record = f"{key} {score}"
        with self._lock:
            self.scores[key] = score
            self._append(f"{record} #{zlib.crc32(record.encode())}")

    def _append(self, line: str) -> None:
        with self._path.open("a", encoding="ascii") as file:
            file.write(f"{line}\n")

    def _read(self, path: Path) -> None:
        for line in path.read_text("ascii", errors="replace").splitlines():
            record, _, checksum = line.strip().partition(" #")
            key, _, score = record.partition(" ")
            if checksum == str(zlib.crc32(record.encode())) and " " not in score:
                self.scores[int(key)] = int(score)


def _replies(key: int) -> list[int]:
    position = position_of(Rules.POINTS, key)
    return [book_key(position.play(move)) for move in position.legal_moves()]


def points_layers(start: DropPosition, discs: int) -> list[list[int]]:
    """The keys at each number of discs from `start` on. Sorting keeps like positions together."""
    layers = [[book_key(start)]]
    for _ in range(start.disc_count, discs):
        layers.append(sorted({reply for key in layers[-1] for reply in _replies(key)}))
    return layers


def solve_into(
    journal: Journal,
    keys: list[int],
    solver: Solver,
    control: Control,
    report: Report,
    threads: int,
) -> None:
    """Solve those that the journal lacks."""

    def solve(key: int) -> None:
        control.check()
        journal.add(key, solver.score(position_of(Rules.POINTS, key), control))

    missing = [key for key in keys if key not in journal.scores]
    with ThreadPoolExecutor(threads) as pool:
        for done, _ in enumerate(pool.map(solve, missing), len(keys) - len(missing) + 1):
            report(done, len(keys))


def shard_of(keys: list[int], index: int, shards: int) -> list[int]:
    return keys[len(keys) * index // shards : len(keys) * (index + 1) // shards]


def backed_up(layers: list[list[int]], solved: Scores) -> Scores:
    """The last layer's scores, and from them all the earlier ones, with no search."""
    scores = {key: solved[key] for key in layers[-1]}
    for layer in reversed(layers[:-1]):
        for key in layer:
            scores[key] = max(-scores[reply] for reply in _replies(key))
    return scores


def popout_scores(control: Control) -> dict[int, int]:
    """The first player's quickest win against every defence, as far as it is slow to prove.

    The scores are in plies, because a Pop Out position may come up at any point of a game.
    """
    loading.load(general.KERNEL, control)
    solver, scores, waiting = general.PopSolver(), {}, [PopPosition()]
    while waiting:
        position, counted = waiting.pop(), control.nodes
        if book_key(position) in scores:
            continue
        solver.clear()
        score = solver.score(position, control)
        if control.nodes - counted < _NODES_WORTH_A_BOOK:
            continue
        children = map(position.play, position.moves_centre_first())
        after = next(each for each in children if solver.bound(each, 1 - score, control) <= -score)
        scores[book_key(position)] = reported(position, score)
        scores[book_key(after)] = reported(after, -score)
        waiting += map(after.play, after.legal_moves())
    return scores
