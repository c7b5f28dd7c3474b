"""The solver without books, the books themselves, and a data set piped through `solve`."""

import contextlib
import functools
import importlib.util
import logging
import random
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ...bootstrap import python_command
from ...engine.control import Control, interruptibly
from ...engine.oracle import Oracle
from ...engine.scores import reported
from ...engine.solver.book import Book, bundled_book
from ...engine.solver.solver import Solver
from ...notation.arrays import write_uci
from ...notation.encoding import decoded
from ...rules.drop import DropPosition
from ...rules.errors import FileError, FourfallError
from ...rules.position import urgent_moves
from ...variants.modes import CLASSIC, read_solvable, variant_of
from ...variants.variant import Variant
from .measuring import Report, duration, timed

_LARGEST_FILE = 16 << 20
_log = logging.getLogger(__name__)
Case = tuple[str, DropPosition, int]
Solve = Callable[[Case], tuple[int, float]]
"""Gives the score, and the seconds that it took."""


def read_cases(path: Path, variant: Variant, limit: int | None) -> list[Case]:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > _LARGEST_FILE:
        raise FileError(f"{path} is larger than 16 MB")
    cases = []
    for number, line in enumerate(decoded(data).replace("\x1a", "").splitlines(), 1):
        try:
            if line.strip():
                moves, score = line.split()[:2]
                cases.append((moves, read_solvable(moves, variant), int(score)))
        except ValueError as error:
            why = error if isinstance(error, FourfallError) else "expected MOVES SCORE"
            raise FileError(f"{path}, line {number}: {why}") from None
    if not cases:
        raise FileError(f"{path} has no positions")
    return cases[:limit]


def _ours(variant: Variant, threads: int, control: Control) -> Solve:
    solver = Oracle(books=False, threads=threads).solver(control, variant.rules)

    def solve(case: Case) -> tuple[int, float]:
        solver.clear()
        score, seconds = timed(solver.score, case[1], control)
        return reported(case[1], score), seconds

    return solve


def _bitbully() -> Solve:
    core: Any = importlib.import_module("bitbully.bitbully_core")
    solver = core.BitBullyCore()

    def solve(case: Case) -> tuple[int, float]:
        board = core.BoardCore()
        board.setBoard(case[1].read_moves(case[0].strip("-")))
        solver.resetTranspositionTable()
        return timed(solver.mtdf, board, 0)

    return solve


def _program(path: Path, case: Case) -> tuple[int, float]:
    """It is given a line of moves, and prints the score and then the seconds that it took."""
    ran = subprocess.run([path.resolve()], input=f"{case[0]}\n", capture_output=True, text=True)
    try:
        score, seconds = ran.stdout.split()[:2]
        return int(score), float(seconds)
    except ValueError:
        raise FileError(f"{path} did not print a score and a time for {case[0]}") from None


def solver(
    paths: list[Path], variant: Variant, limit: int | None, threads: int, peer: Path | None = None
) -> Report:
    """The solvers take each position in turn, from an empty table. Emptying it is not timed."""
    files = [(path.stem, read_cases(path, variant, limit)) for path in paths]
    report = Report(
        ("Set", "Positions", "Solver", "Wrong", "Mean nodes", "Mean time", "Against one thread")
    )
    for name, cases in files:
        interruptibly(functools.partial(_compare, report, name, cases, threads, peer))
    return report


def _compare(
    report: Report, name: str, cases: list[Case], threads: int, peer: Path | None, control: Control
) -> None:
    variant = variant_of(cases[0][1])
    solvers = {"1 thread": _ours(variant, 1, control)}
    if threads > 1:
        solvers[f"{threads} threads"] = _ours(variant, threads, control)
    if variant is CLASSIC and importlib.util.find_spec("bitbully"):
        solvers["BitBully"] = _bitbully()
    if peer:
        solvers[peer.name] = functools.partial(_program, peer)
    totals = {label: [0.0, 0.0, 0.0] for label in solvers}
    for case in cases:
        for label, solve in solvers.items():
            counted = control.nodes
            score, seconds = solve(case)
            if score != case[2]:
                _log.warning("%s: %s scores %s as %d, not %d", name, label, case[0], score, case[2])
            found = (score != case[2], control.nodes - counted, seconds)
            totals[label] = [a + b for a, b in zip(totals[label], found, strict=True)]
    for label, (wrong, nodes, seconds) in totals.items():
        report.faults += int(wrong)
        mean_nodes = f"{nodes / len(cases):,.0f}" if nodes else ""
        ratio = f"{seconds / totals['1 thread'][2]:.2f} times the time"
        report.add(
            name, len(cases), label, int(wrong), mean_nodes, duration(seconds / len(cases)), ratio
        )


def books(variants: list[Variant], count: int, seed: int) -> Report:
    """Solves a sample of each bundled book afresh."""
    report = Report(("Book", "Positions", "Solved afresh", "Disputed"))
    for variant in variants:
        book = bundled_book(variant.rules)
        wrong = interruptibly(functools.partial(check_sample, book, Solver(), count, seed))
        report.faults += len(wrong) + (len(book) == 0)
        report.add(variant, f"{len(book):,}", min(count, len(book)), len(wrong))
    return report


def check_sample(
    book: Book, solver: Solver, count: int, seed: int, control: Control
) -> list[DropPosition]:
    """The sampled positions whose score the solver disputes, from an empty table."""
    wrong = []
    for index in random.Random(seed).sample(range(len(book)), min(count, len(book))):
        position = book.position_at(index)
        solver.clear()
        if book.score(position) != solver.score(position, control):
            wrong.append(position)
    return wrong


UCI_ROWS = 67_557
_DISCS = 8
_WARM_UP_ROWS = 20


def streaming(count: int, seed: int) -> Report:
    """The forms run side by side, so that a busy machine slows both alike."""
    report = Report(("Form", "Rows", "Processor time", "Ratio", "MB at a tenth", "Most MB after"))
    games = _positions(count, random.Random(seed))
    forms = {
        "move strings": list(games.values()),
        "UCI rows": [f"{write_uci(position)},win" for position in games],
    }
    with tempfile.TemporaryDirectory(prefix="fourfall-") as folder:
        # The first run may have to compile the solver.
        _watch([_Run(Path(folder, "warm"), forms["move strings"][:_WARM_UP_ROWS])])
        runs = [_Run(Path(folder, name), rows) for name, rows in forms.items()]
        _watch(runs)
        scores = [run.answers.read_text().split()[1::2] for run in runs]
    for name, run in zip(forms, runs, strict=True):
        later = run.megabytes[len(run.megabytes) // 10 :] or [0]
        ratio = f"{run.seconds / max(runs[0].seconds, 1e-9):.2f}"
        report.add(name, len(games), duration(run.seconds), ratio, later[0], max(later))
    report.faults = int(scores[0] != scores[1] or len(scores[0]) != len(games))
    return report


def _positions(count: int, rng: random.Random) -> dict[DropPosition, str]:
    """Like the UCI data's: 8 discs, nobody has won, and the next move is not forced."""
    games: dict[DropPosition, str] = {}
    while len(games) < min(count, UCI_ROWS):
        position = DropPosition()
        moves: list[int] = []
        while len(moves) < _DISCS and (legal := position.legal_moves()):
            moves.append(rng.choice(legal))
            position = position.play(moves[-1])
        if not position.outcome() and not urgent_moves(position):
            games[position] = position.write_moves(moves)
    return games


class _Run:
    def __init__(self, path: Path, rows: list[str]) -> None:
        path.write_text("".join(f"{row}\n" for row in rows))
        self.answers = path.with_suffix(".out")
        self.seconds = 0.0
        self.megabytes: list[int] = []
        with path.open() as source, self.answers.open("w") as sink:
            self.process = subprocess.Popen(
                python_command("__main__", "solve"),
                stdin=source,
                stdout=sink,
                stderr=subprocess.DEVNULL,
            )


def _watch(runs: list[_Run]) -> None:
    import psutil

    try:
        while running := [run for run in runs if run.process.poll() is None]:
            for run in running:
                with contextlib.suppress(psutil.Error):
                    process = psutil.Process(run.process.pid)
                    run.seconds = sum(process.cpu_times()[:2])
                    run.megabytes.append(process.memory_info().rss >> 20)
            time.sleep(0.1)
    finally:
        for run in runs:
            run.process.kill()
            run.process.wait()
