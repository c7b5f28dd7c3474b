"""The window in real time: frames, idleness, memory and start-up."""

import itertools
import statistics
import sys
import tempfile
import time
from collections.abc import Callable

import pygame

from ...engine.jit import loading
from ...notation.board_file import write_board
from ...players.custom import Custom
from ...players.ladder import RUNGS, Rung
from ...players.levels import HARD
from ...players.perfect import PERFECT
from ...players.player import HUMAN
from ...rules.drop import DropPosition
from ...rules.errors import FourfallError
from ...ui import routes
from ...ui.app import App
from ...ui.screens.tree.screen import TreeScreen
from ...ui.startup import opened_app
from ...variants.modes import CLASSIC, FIVE, POINTS, POPOUT, variant_named
from .driver import EVERY_SCREEN, Driver
from .measuring import (
    Report,
    duration,
    load_engine,
    megabytes_in_use,
    percentile,
    scratch_home,
    start_python,
)

_SECONDS = 12.0
_ONE_MOVE_FROM_A_WIN = "2334454557"


def run_for(app: App, seconds: float, each_frame: Callable[[], None] = lambda: None) -> list[float]:
    """The real loop. Gives the gaps between its frames."""
    stamps = [time.perf_counter()]

    def after_frame() -> None:
        stamps.append(time.perf_counter())
        app.running = stamps[-1] - stamps[0] < seconds
        each_frame()

    app.running = True
    app.run(after_frame)
    return [later - earlier for earlier, later in itertools.pairwise(stamps[1:])]


def _frame_cells(gaps: list[float]) -> tuple[str, ...]:
    rate, memory = 1 / statistics.mean(gaps), megabytes_in_use()
    return f"{rate:.1f}", duration(percentile(gaps, 0.99)), duration(max(gaps)), f"{memory:.0f} MB"


def window() -> Report:
    load_engine()
    report = Report(
        ("At 1280x800", "Frames a second", "99% of gaps", "Longest gap", "Memory", "Note")
    )
    with scratch_home(), opened_app() as app:
        driver = Driver(app)
        driver.resize(1280, 800)
        driver.open_game(CLASSIC, (HUMAN, HARD), "4453")
        run_for(app, 1)
        used = time.process_time()
        gaps = run_for(app, 5)
        share = (time.process_time() - used) / 5
        report.add("A still game: nothing drawn", *_frame_cells(gaps), f"{share:.1%} of a core")
        for name, variant, seat in (
            ("Hard v hard, points", POINTS, HARD),
            ("One endless search", POINTS, Custom(30)),
            ("The top opponents, five", FIVE, Rung(RUNGS)),
        ):
            driver.open_game(variant, (seat, seat))
            report.add(name, *_frame_cells(run_for(app, _SECONDS)), "")
        for searcher in (Custom(8, pruning=False), Custom(10)):
            report.add(f"Tree, {searcher}", *_tree_cells(driver, searcher))
        for variant in (CLASSIC, POINTS, POPOUT, variant_named("classic 8x7")):
            driver.open_game(variant, (PERFECT, HARD))
            report.add(f"Perfect v hard, {variant}", *_frame_cells(run_for(app, _SECONDS)), "")
        report.faults = len(app.errors)
    return report


def celebration() -> Report:
    """The win over the top of the ladder, from the last move until the confetti is down."""
    load_engine()
    report = Report(("At 1920x1080", "Frames a second", "99% of gaps", "Longest gap", "Memory"))
    with scratch_home(), opened_app() as app:
        driver = Driver(app)
        driver.resize(1920, 1080)
        for attempt in ("First time", "Again"):
            driver.open_game(CLASSIC, (HUMAN, PERFECT), _ONE_MOVE_FROM_A_WIN)
            run_for(app, 2)
            driver.press("5")
            report.add(attempt, *_frame_cells(run_for(app, 8)))
        report.faults = len(app.errors)
    return report


def idle(seconds: float) -> Report:
    """Each screen left alone, from the moment that it opens."""
    load_engine()
    report = Report((f"Left alone for {seconds:g} s", "Share of a core", "Memory"))
    with scratch_home(), opened_app() as app:
        driver = Driver(app)
        driver.resize(1280, 800)
        run_for(app, 3)
        for path in EVERY_SCREEN:
            app.navigator.from_home()
            driver.click(*path)
            driver.post(pygame.MOUSEMOTION, pos=(0, 0), rel=(0, 0), buttons=(0, 0, 0))
            used = time.process_time()
            run_for(app, seconds)
            share = (time.process_time() - used) / seconds
            report.add(" > ".join(("home", *path)), f"{share:.1%}", f"{megabytes_in_use():.0f} MB")
        report.faults = len(app.errors)
    return report


def _tree_cells(driver: Driver, seat: Custom) -> tuple[str, ...]:
    app, game = driver.app, driver.open_game(POINTS, (seat, HUMAN))
    driver.wait_until(lambda: game.match.moves)
    memory, started = megabytes_in_use(), time.perf_counter()
    app.navigator.open(routes.Tree(game.series))
    tree = app.screen
    assert isinstance(tree, TreeScreen)
    driver.wait_until(lambda: tree.explorer, step=0)
    opening, frames = time.perf_counter() - started, itertools.count()

    def explore() -> None:
        # Something happens at every frame, so that every frame is drawn.
        driver.post(pygame.MOUSEMOTION, pos=(0, 0), rel=(0, 0), buttons=(0, 0, 0))
        if tree.explorer and next(frames) % 10 == 0:
            tree.explorer.step()

    cells = _frame_cells(run_for(app, _SECONDS / 2, explore))
    return *cells, f"opens in {duration(opening)}, adds {megabytes_in_use() - memory:.0f} MB"


def _start_and_tell() -> None:
    with opened_app() as app:
        print("menu", flush=True)

        def stop_when_ready() -> None:
            app.running = not loading.is_loaded(sys.argv[1])

        app.run(stop_when_ready)
        print("engine", flush=True)


def _times_of_lines(*words: str, **environment: str) -> list[float]:
    """When each line came, and then when the process ended."""
    started = time.perf_counter()
    with start_python(*words, **environment) as child:
        times = [time.perf_counter() - started for _ in child.stdout or ()]
    if child.returncode:
        raise FourfallError(f"a child process failed with status {child.returncode}")
    return [*times, time.perf_counter() - started]


def startup() -> Report:
    """From the start of a new process; the median of five."""
    load_engine()
    report = Report(("Measure", "Time"))

    def cold(kernel: str) -> list[float]:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
            return _times_of_lines("dev.bench.smoothness", kernel, FOURFALL_CACHE=cache)

    with scratch_home() as home:
        board = home / "board.txt"
        board.write_bytes(write_board(DropPosition()))
        one_move = ("__main__", "one-move", str(board), str(home / "out.txt"), "10")
        first = [cold("search") for _ in range(5)]
        later = [_times_of_lines("dev.bench.smoothness", "search") for _ in range(5)]
        for name, runs, index in (
            ("First launch: the menu", first, 0),
            ("First launch: the search is ready", first, 1),
            ("First launch: every kernel is ready (one run)", [cold(loading.KERNELS[-1])], 1),
            ("Later launches: the menu", later, 0),
            ("Later launches: the search is ready", later, 1),
            (
                "one-move at depth 10, the whole process",
                [_times_of_lines(*one_move) for _ in range(5)],
                -1,
            ),
        ):
            report.add(name, duration(statistics.median(run[index] for run in runs)))
    return report


if __name__ == "__main__":
    _start_and_tell()
