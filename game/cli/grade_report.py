"""Grades, as tables and as CSV."""

import textwrap
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..api.contests import Grade, percentages
from ..api.records import fields_of
from ..lab.exercise import CHECKS
from ..variants.modes import variant_named
from .tables import print_table, write_csv

Row = dict[str, Any]
_COLUMNS = (
    *("name", "seat", "kind", "positions", "best_moves", "best_share", "low", "high"),
    *("outcomes_lost", "score_lost", "mean_loss", "seconds_a_move", "failed"),
    *CHECKS,
    *("deepest", "problem"),
)
_HEADINGS = (
    *("Seat", "Best moves", "95% interval"),
    *("Outcomes lost", "Score lost", "Failed", "Time a move"),
)
_MOST_FAILURES = 3


def print_results(results: Row) -> None:
    mode, total = results["mode"], results["positions"]
    print(f"Mode {mode}: {total} positions in which the move matters.")
    seats = results["seats"]
    references = [
        replace(row, name=f"({row.name})")
        for row in results["references"]
        if row.positions and row not in seats
    ]
    print_table(_HEADINGS, [_cells(row, total) for row in seats + references])
    for row in seats:
        if lines := _remarks(row, variant_named(mode).rules.counts_points):
            print(row.name, *(textwrap.indent(line, "  ") for line in lines), "", sep="\n")
    if worst := next((row.worst[0] for row in seats if row.worst), None):
        print(
            f"To see why: fourfall explain --mode {mode} --move {worst['move']} {worst['position']}"
        )
        print(f"To play from there: fourfall play --mode {mode} --moves {worst['position']}")


def _cells(row: Grade, total: int) -> tuple[object, ...]:
    if not row.positions:
        return (row.name, "not graded", *[""] * 5)
    share, interval = percentages(row.best_share, row.interval)
    return (
        row.name,
        share + f" of {row.positions}" * (row.positions < total),
        interval,
        row.outcomes_lost,
        row.score_lost,
        row.failed,
        _duration(row.seconds_a_move),
    )


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{int(seconds < 0.01)}f} ms"


def _remarks(row: Grade, counts_points: bool) -> list[str]:
    if not row.positions:
        return [f"Not graded: {row.problem}"]
    lines = []
    for failure in row.failures[:_MOST_FAILURES]:
        lines.append(f"Failed {failure['count']}, as at {failure['position']}: {failure['reason']}")
        if failure["details"]:
            lines.append(textwrap.indent(failure["details"].rstrip(), "  "))
    if others := sum(failure["count"] for failure in row.failures[_MOST_FAILURES:]):
        lines.append(f"Failed {others} for other reasons, which --json lists.")
    if row.not_asked:
        lines.append(f"It was not asked the other {row.not_asked}, which count as failed.")
    lines += [mistake_text(each, counts_points) for each in row.worst]
    if checked := row.exercise:
        lines += [
            f"{title}: {checked['faults'][name] or 'right'}." for name, title in CHECKS.items()
        ]
        lines.append(f"{'Depth':>5}  Running time")
        lines += [
            f"{each['depth']:>5}  {each['failure'] or _duration(each['seconds'])}"
            for each in checked["depths"]
        ]
    return lines


def mistake_text(mistake: Row, counts_points: bool) -> str:
    def outcome(score: int) -> str:
        if not score:
            return "draws"
        margin = f" by {abs(score)} four{'s' * (abs(score) > 1)}"
        return ("wins" if score > 0 else "loses") + margin * counts_points

    return (
        f"At {mistake['position']} it played column {mistake['move']}, "
        f"which {outcome(mistake['score'])}; "
        f"column {' or '.join(mistake['best'])} {outcome(mistake['best_score'])}."
    )


def write_rows(path: Path, results: Row) -> None:
    kinds = (("seat", results["seats"]), ("reference", results["references"]))
    theirs = dict.fromkeys(title for row in results["seats"] for title in _roster_cells(row))
    flat = [_flat(row) | {"kind": kind} for kind, rows in kinds for row in rows]
    write_csv(path, [_COLUMNS[0], *theirs, *_COLUMNS[1:]], flat)


def _roster_cells(row: Grade) -> Row:
    """Under titles that are not ours too."""
    return {
        f"{title} (roster)" if title.lower() in _COLUMNS else title: cell
        for title, cell in row.roster.items()
    }


def _flat(row: Grade) -> Row:
    flat = fields_of(row) | dict(zip(("low", "high"), row.interval or (), strict=False))
    if row.failures:
        flat["problem"] = "; ".join(filter(None, (row.problem, row.failures[0]["reason"])))
    if checked := row.exercise:
        flat |= {name: fault or "right" for name, fault in checked["faults"].items()}
        reached = [each["depth"] for each in checked["depths"] if not each["failure"]]
        flat["deepest"] = max(reached, default=None)
    return flat | _roster_cells(row)
