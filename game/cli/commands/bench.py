"""Run a benchmark. The status is 1 if it finds a wrong answer, but never for slowness."""

import argparse
import importlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ...dev.bench import coaching, five, learning, searching, solving, strength
from ...dev.bench.measuring import Report
from ...engine.jit.target import INSTRUCTION_SETS, compile_for
from ...players.custom import Custom
from ...players.seats import check_player, parse_depth, parse_seat, parse_seconds
from ...rules.errors import UnsupportedError
from ...storage.atomic import check_writable
from ...variants.analyser import NO_PROOFS
from ...variants.modes import CLASSIC, FIVE, POINTS, STANDARD_VARIANTS, VARIANTS
from ...variants.variant import Variant
from .. import options
from ..extras import MEASURING_BENCHMARKS, require_packages
from ..tables import print_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = "\n".join(f"  {name:11} {about}" for name, (about, _) in _BENCHMARKS.items())
    parser.add_argument("name", type=options.word, choices=_BENCHMARKS, metavar="NAME")
    parser.add_argument(
        "files", type=Path, nargs="*", metavar="FILE", help="a position on each line"
    )
    options.add_mode(parser, None)
    count = options.whole_number(1, 10_000_000)
    parser.add_argument(
        "--count", type=count, metavar="N", help="games, positions, moves, events or kills"
    )
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    parser.add_argument("--threads", type=options.whole_number(1, 64), default=1, metavar="N")
    parser.add_argument(
        "--peer",
        type=Path,
        metavar="PROGRAM",
        help="solver: another solver, which reads a line of moves and prints SCORE SECONDS; "
        "label: another Fourfall's command or run.py",
    )
    parser.add_argument(
        "--against",
        type=options.checked(parse_seat),
        default="hard",
        metavar="SEAT",
        help="duel: the opponent, such as pbrain=PROGRAM,time=0.2",
    )
    parser.add_argument(
        "--time",
        type=options.checked(parse_seconds),
        default=0.2,
        metavar="S",
        help="duel: our time for each move",
    )
    parser.add_argument(
        "--instructions",
        type=options.word,
        choices=INSTRUCTION_SETS,
        help="compile the engine for an older x86 processor",
    )
    parser.add_argument("--depth", type=options.checked(parse_depth), default=4, metavar="N")
    parser.add_argument(
        "--cap",
        type=options.checked(parse_seconds),
        default=60.0,
        metavar="S",
        help="depth: the time cap; idle: the time on each screen",
    )
    parser.add_argument(
        "--to", type=Path, default=Path(), metavar="DIR", help="depth: where its files go"
    )


def require_extras() -> None:
    require_packages(matplotlib="matplotlib", PIL="pillow", psutil="psutil")


def run(arguments: argparse.Namespace) -> int:
    if arguments.name in MEASURING_BENCHMARKS:
        require_extras()
    if arguments.instructions:
        compile_for(arguments.instructions)
        print(f"With {arguments.instructions} instructions:")
    report = _BENCHMARKS[arguments.name][1](arguments)
    print_table(report.headings, report.rows)
    return int(report.faults > 0)


def _solved_modes(given: argparse.Namespace) -> list[Variant]:
    if given.variant and not given.variant.has_solver:
        raise UnsupportedError(f"this benchmark needs a solver: {NO_PROOFS}")
    return [given.variant] if given.variant else list(STANDARD_VARIANTS)


def _books(given: argparse.Namespace) -> Report:
    if given.variant and not given.variant.is_standard:
        raise UnsupportedError("this benchmark checks the books of 7x6 classic and points")
    return solving.books(_solved_modes(given), given.count or 100, given.seed)


def _depth(given: argparse.Namespace) -> Report:
    for name in ("depth.csv", "depth.png"):
        check_writable(given.to / name)
    return searching.depth_report(given.variant or POINTS, given.cap, given.to)


def _solver(given: argparse.Namespace) -> Report:
    if not given.files:
        raise UnsupportedError("name a file whose lines are MOVES SCORE")
    return solving.solver(
        given.files, _solved_modes(given)[0], given.count, given.threads, given.peer
    )


def _label(given: argparse.Namespace) -> Report:
    if given.variant not in (None, CLASSIC):
        raise UnsupportedError("this benchmark labels 7x6 classic")
    cases = (solving.read_cases(path, CLASSIC, given.count) for path in given.files)
    games = [moves for each in cases for moves, position, _ in each if not position.outcome()]
    return learning.labelling(games, given.count or 5000, given.seed, given.peer)


def _five_of(given: argparse.Namespace) -> Variant:
    if not given.files or (given.variant and given.variant.rules.gravity):
        raise UnsupportedError("name a file of five-in-a-row games, one on each line")
    variant: Variant = given.variant or FIVE
    return variant


def _duel(given: argparse.Namespace) -> Report:
    variant = _five_of(given)
    peer = check_player(given.against, variant)
    return five.duel(given.files, variant, Custom(seconds=given.time), peer)


def _with_window(module: str) -> Any:
    """Imported late, so that the other benchmarks run without pygame."""
    return importlib.import_module(f"...dev.bench.{module}", __package__)


_BENCHMARKS: dict[str, tuple[str, Callable[[argparse.Namespace], Report]]] = {
    "search": (
        "depth 8 beside plain Python, deep searches, and cancelling",
        lambda _: searching.against_reference(),
    ),
    "depth": ("nodes and time by depth: a table, depth.csv and depth.png", _depth),
    "levels": (
        "each level against the one below",
        lambda a: strength.levels(
            [a.variant] if a.variant else list(VARIANTS.values()), a.count, a.seed
        ),
    ),
    "heuristics": (
        "a round-robin at equal depth",
        lambda a: strength.heuristics(_solved_modes(a), a.count or 200, a.seed, a.depth),
    ),
    "solver": ("the solver without books, beside BitBully if it is installed", _solver),
    "stream": (
        "a data set through solve, as UCI rows and as move strings",
        lambda a: solving.streaming(a.count or solving.UCI_ROWS, a.seed),
    ),
    "boards": (
        "Board, playout and Batch, beside open_spiel if it is installed",
        lambda a: learning.boards(a.variant or CLASSIC, a.seed),
    ),
    "label": ("label beside solve --columns, on random positions or a file's", _label),
    "proofs": ("prove and verify wins in five", lambda a: five.proofs(a.files, _five_of(a))),
    "duel": ("five's engine against another, from a file of openings", _duel),
    "books": ("solve a sample of the books afresh", _books),
    "perfect": (
        "Perfect's results and reply times",
        lambda a: strength.perfect(_solved_modes(a), a.count or 200, a.seed),
    ),
    "review": (
        "the time to review a game, and to analyse each position",
        lambda a: strength.review(a.count or 30, a.seed),
    ),
    "coach": (
        "the reasons for the turning moves of games between rungs",
        lambda a: coaching.coach(_solved_modes(a)[0], a.count or 200, a.seed),
    ),
    "window": ("frames, idleness and memory", lambda _: _with_window("smoothness").window()),
    "celebration": (
        "frames during the biggest win",
        lambda _: _with_window("smoothness").celebration(),
    ),
    "remote": (
        "the delay of a move to another device, with 100 onlookers",
        lambda a: _with_window("remote").remote(a.count or 500, a.seed),
    ),
    "idle": (
        "each screen left alone for --cap seconds",
        lambda a: _with_window("smoothness").idle(a.cap),
    ),
    "startup": (
        "the time to the menu and the engine",
        lambda _: _with_window("smoothness").startup(),
    ),
    "soak": (
        "a monkey at the controls",
        lambda a: _with_window("soak").soak(a.count or 200_000, a.seed),
    ),
    "kills": (
        "kill the game, and see what is kept",
        lambda a: _with_window("durability").kills(a.count or 100, a.seed),
    ),
    "archive": (
        "opening 10 and 10,000 saved games",
        lambda _: _with_window("durability").archive(),
    ),
}
