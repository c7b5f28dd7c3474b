"""The solver, without books, on files of `MOVES SCORE` lines."""

import functools
import importlib.util
import logging
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ...engine.control import Control, interruptibly
from ...engine.jit import loading
from ...engine.solver.book import Book, bundled_book
from ...engine.solver.solver import Solver
from ...notation.encoding import decoded
from ...rules.drop import DropPosition
from ...rules.errors import FileError, FourfallError
from ...variants.modes import CLASSIC, read_solvable, variant_of
from ...variants.variant import Variant
from .measuring import Report, duration, timed

_LARGEST_FILE = 16 << 20
_log = logging.getLogger(__name__)
Case = tuple[str, DropPosition, int]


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
                moves, score = line.split()
                cases.append((moves, read_solvable(moves, variant), int(score)))
        except ValueError as error:
            why = error if isinstance(error, FourfallError) else "expected MOVES SCORE"
            raise FileError(f"{path}, line {number}: {why}") from None
    if not cases:
        raise FileError(f"{path} has no positions")
    return cases[:limit]


def _ours(threads: int, control: Control) -> Callable[[Case], tuple[int, float]]:
    solver = Solver(128, threads)

    def solve(case: Case) -> tuple[int, float]:
        solver.clear()
        return timed(solver.score, case[1], control)

    return solve


def _peer() -> Callable[[Case], tuple[int, float]]:
    core: Any = importlib.import_module("bitbully.bitbully_core")
    solver = core.BitBullyCore()

    def solve(case: Case) -> tuple[int, float]:
        board = core.BoardCore()
        board.setBoard(case[1].read_moves(case[0].strip("-")))
        solver.resetTranspositionTable()
        return timed(solver.mtdf, board, 0)

    return solve


def solver(paths: list[Path], variant: Variant, limit: int | None, threads: int) -> Report:
    """The solvers take each position in turn, from an empty table. Emptying it is not timed."""
    files = [(path.stem, read_cases(path, variant, limit)) for path in paths]
    loading.load("solver", Control())
    report = Report(
        ("Set", "Positions", "Solver", "Wrong", "Mean nodes", "Mean time", "Against one thread")
    )
    for name, cases in files:
        interruptibly(functools.partial(_compare, report, name, cases, threads))
    return report


def _compare(report: Report, name: str, cases: list[Case], threads: int, control: Control) -> None:
    solvers = {"1 thread": _ours(1, control)}
    if threads > 1:
        solvers[f"{threads} threads"] = _ours(threads, control)
    if variant_of(cases[0][1]) is CLASSIC and importlib.util.find_spec("bitbully"):
        solvers["BitBully"] = _peer()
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
