"""Boards and labelling, each beside a peer in the same run."""

import functools
import importlib
import importlib.util
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np

from ...api.batch import Batch
from ...api.board import Board
from ...api.labels import label
from ...bootstrap import python_command
from ...lab.workers import cores
from ...rules.errors import UnsupportedError
from ...variants.modes import CLASSIC
from ...variants.variant import Variant
from .measuring import Report, duration, timed

_BOARDS, _ROUNDS, _SECONDS_A_ROUND = 4096, 7, 0.1
_DISCS = range(8, 37)
_NEEDS_SEARCH = "55466554422442623"
Work = Callable[[], int]
"""Gives how many moves, games or steps it made."""


def _ours(mode: str, seed: int) -> dict[str, Work]:
    rng, start, batch = random.Random(seed), Board(mode=mode), Batch(_BOARDS, seed, mode=mode)
    numbers = np.random.default_rng(abs(seed))
    pairs = _pairs(start, Board.legal_moves, Board.play, seed)

    def moves() -> int:
        for board, move in pairs:
            board.play(move)
        return len(pairs)

    def game() -> int:
        board = start
        while not board.is_over:
            board = board.play(rng.choice(board.legal_moves()))
        return 1

    def playout() -> int:
        start.playout()
        return 1

    def steps(choose: Callable[[], Any]) -> int:
        batch.step(choose())
        return len(batch.grids)

    def by_numpy() -> Any:
        return (numbers.random(batch.legal.shape, np.float32) + batch.legal).argmax(axis=1)

    return {
        "Board.play": moves,
        "a random game in Python": game,
        "Board.playout": playout,
        "Batch, with random_moves": lambda: steps(batch.random_moves),
        "Batch, with moves from numpy": lambda: steps(by_numpy),
    }


def _open_spiel(seed: int) -> list[Work]:
    """The counterparts of `_ours`."""
    rng, rules = random.Random(seed), importlib.import_module("pyspiel").load_game("connect_four")
    start = rules.new_initial_state()
    pairs = _pairs(start, type(start).legal_actions, type(start).child, seed)

    def moves() -> int:
        for state, move in pairs:
            state.child(move)
        return len(pairs)

    def game() -> int:
        state = rules.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        return 1

    def steps() -> int:
        state, count = rules.new_initial_state(), 0
        while not state.is_terminal():
            state.observation_tensor()
            state.apply_action(rng.choice(state.legal_actions()))
            count += 1
        return count

    return [moves, game, game, steps, steps]


def _pairs(start: Any, legal: Any, play: Any, seed: int) -> list[tuple[Any, int]]:
    """The positions and moves of random games, which are the same for both libraries."""
    rng, position, pairs = random.Random(seed), start, []
    for _ in range(500):
        pairs.append((position, move := rng.choice(legal(position))))
        position = after if legal(after := play(position, move)) else start
    return pairs


def _seconds_each(work: Work) -> float:
    """In processor time. The clock is slow to read, so it is read less and less often."""
    started, calls, count = time.process_time(), 1, 0
    while (spent := time.process_time() - started) < _SECONDS_A_ROUND:
        for _ in range(calls):
            count += work()
        calls += calls // 4 + 1
    return spent / count


def boards(variant: Variant, seed: int) -> Report:
    """The two take turns, and each counts its best round."""
    has_peer = variant is CLASSIC and importlib.util.find_spec("pyspiel")
    peers = _open_spiel(seed) if has_peer else []
    report = Report(("One of", "Fourfall", *("open_spiel", "Times as fast") * bool(peers)))
    for index, (name, ours) in enumerate(_ours(str(variant), seed).items()):
        ours()
        rounds = [list(map(_seconds_each, (ours, *peers[index:][:1]))) for _ in range(_ROUNDS)]
        best = np.min(rounds, axis=0)
        ratio = (f"{each / best[0]:.2f}" for each in best[1:])
        report.add(name, *(f"{float(f'{each * 1e6:.3g}'):,g} µs" for each in best), *ratio)
    return report


def _random_game(rng: random.Random) -> str:
    discs = rng.choice(_DISCS)
    while True:
        board = Board.at(CLASSIC.empty_board)
        while not board.is_over and len(board.moves) < discs:
            board = board.play(rng.choice(board.legal_moves()))
        if not board.is_over:
            return "".join(map(board.move_name, board.moves))


def _scores(command: list[str], games: list[str], processes: int = 1) -> Any:
    """Shares the games among copies of a command that answers as `solve --columns` does."""
    with ExitStack() as stack:
        running = []
        for share in np.array_split(np.array(games), processes):
            source, sink = (stack.enter_context(tempfile.TemporaryFile("w+")) for _ in range(2))
            source.writelines(f"{game}\n" for game in share)
            source.seek(0)
            child = subprocess.Popen(command, stdin=source, stdout=sink, stderr=subprocess.DEVNULL)
            stack.enter_context(child)
            stack.callback(child.kill)
            running.append((child, sink))
        lines = list[str]()
        for child, sink in running:
            if child.wait():
                raise UnsupportedError(f"{' '.join(command)} failed")
            sink.seek(0)
            lines += sink
    return np.array([line.replace("x", "nan").split()[1:] for line in lines], float)


def labelling(games: list[str] | None, count: int, seed: int, peer: Path | None) -> Report:
    """Whole commands by the wall clock, with their start-up. `peer` is another Fourfall."""
    rng = random.Random(seed)
    games = games or [_random_game(rng) for _ in range(count)]
    program = [sys.executable] * (peer.suffix == ".py") + [str(peer.resolve())] if peer else []
    solve = [*(program or python_command("__main__")), "solve", "--columns"]
    ours = functools.partial(python_command, "dev.bench.learning")
    # Nobody's compiling counts.
    for command in (solve, ours()):
        _scores(command, [_NEEDS_SEARCH])
    headings = ("Time", "Times as fast", "Processor time", "Rows that differ")
    report, first = Report((f"{len(games):,} positions", *headings)), None
    for name, command, processes, reduced in (
        ("solve --columns", solve, 1, np.asarray),
        (f"solve --columns, in {cores()} processes", solve, cores(), np.asarray),
        ("label", ours(), 1, np.asarray),
        ("label, outcomes alone", ours("outcomes"), 1, np.sign),
    ):
        before = _childrens_seconds()
        scores, seconds = timed(_scores, command, games, processes)
        right, usual = first = first or (scores, seconds)
        wrong = int(np.sum(~np.isclose(scores, reduced(right), equal_nan=True).all(axis=1)))
        used = duration(_childrens_seconds() - before)
        report.add(name, duration(seconds), f"{usual / seconds:.2f}", used, wrong)
        report.faults += wrong
    return report


def _childrens_seconds() -> float:
    """Always 0 on Windows."""
    return os.times().children_user + os.times().children_system


if __name__ == "__main__":
    _games = sys.stdin.read().split()
    for _game, _row in zip(_games, label(_games, outcomes=len(sys.argv) > 1).tolist(), strict=True):
        print(_game, *_row)
