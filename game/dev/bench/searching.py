"""How fast the depth-limited search is."""

import csv
import functools
import io
import itertools
import random
import statistics
import time
from pathlib import Path
from typing import NamedTuple

from ...engine.control import Control, interruptibly
from ...engine.minimax.deepening import Limits, deepen
from ...engine.minimax.searcher import Recipe
from ...notation.moves import read_game
from ...players.custom import Custom
from ...players.perfect import PERFECT
from ...players.player import Player, choose
from ...players.thinker import Thinker
from ...storage.atomic import write_atomically
from ...variants.analyser import solvable
from ...variants.modes import CLASSIC, FIVE, POINTS, searcher_for
from ...variants.variant import Variant
from . import reference
from .measuring import Report, duration, load_engine, timed

_DEEP_SEARCHES = (("-", 20), ("1", 19), ("36", 19), ("4453", 19))


def against_reference() -> Report:
    """Depth 8 beside the plain reference's alpha-beta, deep searches, and how soon one stops."""
    load_engine()
    report = Report(("Measure", "Result"))
    for variant, text in itertools.product((CLASSIC, POINTS), ("-", "4453")):
        moves, position = read_game(text, solvable(variant.start()))
        plain = reference.Minimax(1, variant.name, "defensive", pruning=True)
        expected, slow = timed(plain.value, reference.grid_after(moves), 1, 8)
        decisions = [choose(Custom(8), position, random.Random(), Control()) for _ in range(21)]
        fast = statistics.median(decision.seconds for decision in decisions)
        report.faults += decisions[0].value != expected
        report.add(
            f"Depth 8, {variant}, {text}",
            f"{duration(fast)} against {duration(slow)}: {slow / fast:,.0f} times as fast",
        )
    for text, depth in _DEEP_SEARCHES:
        started = time.process_time()
        decision = choose(Custom(depth), POINTS.read_position(text), random.Random(), Control())
        report.add(
            f"Depth {depth}, {POINTS}, {text}",
            f"{duration(time.process_time() - started)} of processor time, "
            f"{decision.nodes:,} nodes, value {decision.value}",
        )
    report.add("Slowest of 60 cancellations", duration(max(_cancellation(n) for n in range(60))))
    return report


def _cancellation(number: int) -> float:
    searches: list[tuple[Variant, str, Player]] = [
        (POINTS, "-", Custom(30)),
        (POINTS, "-", Custom(14, pruning=False)),
        (POINTS, "17", PERFECT),
        (FIVE, "h8,i9", Custom(12)),
        (FIVE, "h8,i9", Custom(seconds=10)),
    ]
    variant, text, seat = searches[number % len(searches)]
    position, thinker = variant.read_position(text), Thinker("bench")
    thinker.ask(lambda control: choose(seat, position, random.Random(), control))
    time.sleep(random.uniform(0.01, 0.1))
    return timed(thinker.close)[1]


class DepthRow(NamedTuple):
    pruning: bool
    depth: int
    nodes: int
    seconds: float


def depth_rows(variant: Variant, cap: float) -> list[DepthRow]:
    """From the empty board, deeper and deeper until a search passes `cap` seconds."""
    load_engine()
    position, rows = variant.read_position("h8" if variant is FIVE else "-"), []

    choose(Custom(1), position, random.Random(), Control())

    def measure(recipe: Recipe, control: Control) -> DepthRow | None:
        with control.budget(cap):
            searcher, started = searcher_for(recipe, position), time.perf_counter()
            deepen(searcher, position, Limits(recipe.depth), control)
            return DepthRow(
                recipe.pruning, recipe.depth, control.nodes, time.perf_counter() - started
            )
        return None

    for pruning in (False, True):
        for depth in range(1, position.empties + 1):
            run = functools.partial(measure, Recipe(depth, pruning=pruning))
            if not (row := interruptibly(run)):
                break
            if row.seconds < cap / 500:
                # A quick search is timed by its best of three, as one hiccup would swamp it.
                row = min(filter(None, (row, run(Control()), run(Control()))))
            rows.append(row)
    return rows


def depth_report(variant: Variant, cap: float, folder: Path) -> Report:
    """Also writes depth.csv and depth.png into `folder`."""
    rows, text = depth_rows(variant, cap), io.StringIO()
    csv.writer(text).writerows([DepthRow._fields, *rows])
    write_atomically(folder / "depth.csv", text.getvalue().encode())
    write_atomically(folder / "depth.png", _chart(rows, variant))
    report = Report(("Depth", "Nodes, no pruning", "Time", "Nodes, pruning", "Time"))
    cells = {(row.pruning, row.depth): (f"{row.nodes:,}", duration(row.seconds)) for row in rows}
    for depth in sorted({row.depth for row in rows}):
        report.add(depth, *cells.get((False, depth), ("", "")), *cells.get((True, depth), ("", "")))
    return report


def _chart(rows: list[DepthRow], variant: Variant) -> bytes:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4), layout="constrained")
    for axes, measure in zip(figure.subplots(1, 2), ("nodes", "seconds"), strict=True):
        for pruning, label, marker in (
            (False, "plain minimax", "s"),
            (True, "alpha-beta with a table", "o"),
        ):
            series = [row for row in rows if row.pruning == pruning]
            heights = [getattr(row, measure) for row in series]
            axes.semilogy([row.depth for row in series], heights, marker=marker, label=label)
        axes.set(
            xlabel="depth",
            ylabel=measure,
            title=f"{measure.capitalize()} for one move in {variant}",
        )
        axes.xaxis.get_major_locator().set_params(integer=True)
        axes.grid(alpha=0.3)
        axes.legend()
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=100)
    return picture.getvalue()
