"""Ask each seat for a move in the same fixed positions, and compare with the exact scores."""

import argparse
import textwrap
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...api.contests import Grade, grade_of, percentages
from ...api.records import as_json, fields_of
from ...engine.control import Control
from ...lab import exercise
from ...lab.grading import REFERENCES, Reply, ScoreSheet, bundled_questions, complete
from ...lab.workers import run_all
from ...players.program import Program
from ...rules.errors import UnsupportedError
from ...variants.modes import CLASSIC, variant_named
from ...variants.variant import Variant
from .. import entrants
from ..entrants import Entrant
from ..progress import progress_bar
from ..results_file import Record, ResultsFile
from ..tables import print_table, write_csv

_COLUMNS = (
    *("name", "seat", "kind", "positions", "best_moves", "best_share", "low", "high"),
    *("outcomes_lost", "score_lost", "mean_loss", "seconds_a_move", "failed"),
    *exercise.CHECKS,
    *("deepest", "problem"),
)
_HEADINGS = (
    *("Seat", "Best moves", "95% interval"),
    *("Outcomes lost", "Score lost", "Failed", "Time a move"),
)
_MOST_FAILURES = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    entrants.add_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    if not arguments.seats and not arguments.roster:
        arguments.refuse("give a seat or more, or --roster FILE")
    bundled_questions(arguments.variant or CLASSIC)
    entrants.check_outputs(arguments.roster, arguments.results, arguments.csv)
    asked = [entrants.entered(seat, arguments) for seat in arguments.seats]
    asked = entrants.loaded(asked + entrants.from_roster(arguments))
    variant = entrants.announce(asked, arguments)
    if not any(each.player for each in asked):
        raise UnsupportedError("there is nobody to grade")
    references = [entrants.seated(player, arguments) for player in REFERENCES]
    kept = ResultsFile(arguments.results)
    marking = _Marking(asked, references, variant, kept)
    seed = kept.seed(arguments.seed, default=0)

    def report(is_complete: bool) -> None:
        rows = marking.rows()
        results = {
            "mode": variant.name,
            "seed": seed,
            "positions": len(marking.questions),
            "seats": rows[: len(asked)],
            "references": rows[len(asked) :],
            "complete": is_complete,
        }
        if arguments.json:
            print(as_json(results))
        else:
            _print_results(results)
        if arguments.csv:
            _write_rows(arguments.csv, results)

    terms = {"command": "grade", "mode": variant.name, "seed": seed}
    kept.begin(terms | {"depth": arguments.depth, "time": arguments.time}, marking.restore)
    marking.announce_changes()
    with kept.reporting(report):
        with progress_bar("Grading", marking.replies_left) as advance:
            marking.ask(seed, advance)
        with progress_bar("Checking programs", len(marking.unchecked)) as advance:
            marking.check_programs(advance)
    return 0


class _Marking:
    """Everybody's results so far, by the key that each has in the results file."""

    def __init__(
        self, asked: list[Entrant], references: list[Entrant], variant: Variant, kept: ResultsFile
    ) -> None:
        self.questions = {each.moves: each for each in bundled_questions(variant)}
        # A reference that is also asked for by name shares its key, and so is graded once.
        keys = entrants.keys(asked) + entrants.keys(references)
        self._entrants = list(zip(keys, asked + references, strict=True))
        self._sheets = {key: ScoreSheet(e.player) for key, e in self._entrants if e.player}
        self._checks: dict[str, Record] = {}
        self._kept = kept
        self._kept_keys: set[str] = set()

    @property
    def replies_left(self) -> int:
        return sum(len(self.questions) - len(each.replies) for each in self._sheets.values())

    @property
    def unchecked(self) -> dict[str, Program]:
        return {
            key: each.player
            for key, each in self._sheets.items()
            if isinstance(each.player, Program) and key not in self._checks and not each.is_hopeless
        }

    def restore(self, record: Record) -> None:
        self._kept_keys.add(str(record["seat"]))
        sheet = self._sheets[record["seat"]]
        if "exercise" in record:
            self._checks[record["seat"]] = exercise.checked_summary(record["exercise"])
            return
        question = self.questions[record["position"]]
        columns = {question.position.move_name(move): move for move in question.scores}
        move = None if record["move"] is None else columns[record["move"]]
        words = str(record["failure"]), str(record["details"])
        reply = Reply(question, move, float(record["seconds"]), *words, bool(record["wrong_turn"]))
        if all(each.question is not question for each in sheet.replies):
            sheet.replies.append(reply)

    def announce_changes(self) -> None:
        entrants.announce_changes(self._entrants, self._kept_keys)

    def ask(self, seed: int, advance: Callable[[], None]) -> None:
        keys = {id(sheet): key for key, sheet in self._sheets.items()}

        def keep(sheet: ScoreSheet, reply: Reply) -> None:
            position = reply.question.position
            self._kept.add(
                {
                    "seat": keys[id(sheet)],
                    "position": reply.question.moves,
                    "move": None if reply.move is None else position.move_name(reply.move),
                    "seconds": reply.seconds,
                    "failure": reply.failure,
                    "details": reply.details,
                    "wrong_turn": reply.wrong_turn_line,
                }
            )
            advance()

        complete(list(self._sheets.values()), list(self.questions.values()), seed, keep)

    def check_programs(self, advance: Callable[[], None]) -> None:
        def check(key: str, program: Program, control: Control) -> None:
            self._checks[key] = exercise.examine(program, self._sheets[key].replies, control)
            self._kept.add({"seat": key, "exercise": self._checks[key]})
            advance()

        run_all([partial(check, *each) for each in self.unchecked.items()])

    def rows(self) -> list[Grade]:
        return [replace(self._row(key, each), roster=each.roster) for key, each in self._entrants]

    def _row(self, key: str, entrant: Entrant) -> Grade:
        sheet = self._sheets.get(key)
        if not sheet or not sheet.replies:
            why = entrant.problem or "the run was stopped before its turn"
            return Grade(entrant.name, seat=entrant.seat, problem=why)
        problem, done, total = None, len(sheet.replies), len(self.questions)
        if done < total:
            problem = f"partial: the run was stopped after {done} of {total} positions"
        elif key in self.unchecked:
            problem = "partial: the run was stopped before the exercise's checks"
        return replace(
            grade_of(entrant.name, sheet), problem=problem, exercise=self._checks.get(key)
        )


def _print_results(results: Record) -> None:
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
            f"{title}: {checked['faults'][name] or 'right'}."
            for name, title in exercise.CHECKS.items()
        ]
        lines.append(f"{'Depth':>5}  Running time")
        lines += [
            f"{each['depth']:>5}  {each['failure'] or _duration(each['seconds'])}"
            for each in checked["depths"]
        ]
    return lines


def mistake_text(mistake: Record, counts_points: bool) -> str:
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


def _write_rows(path: Path, results: Record) -> None:
    kinds = (("seat", results["seats"]), ("reference", results["references"]))
    theirs = dict.fromkeys(title for row in results["seats"] for title in _roster_cells(row))
    flat = [_flat(row) | {"kind": kind} for kind, rows in kinds for row in rows]
    write_csv(path, [_COLUMNS[0], *theirs, *_COLUMNS[1:]], flat)


def _roster_cells(row: Grade) -> Record:
    """Under titles that are not ours too."""
    return {
        f"{title} (roster)" if title.lower() in _COLUMNS else title: cell
        for title, cell in row.roster.items()
    }


def _flat(row: Grade) -> Record:
    flat = fields_of(row) | dict(zip(("low", "high"), row.interval or (), strict=False))
    if row.failures:
        flat["problem"] = "; ".join(filter(None, (row.problem, row.failures[0]["reason"])))
    if checked := row.exercise:
        flat |= {name: fault or "right" for name, fault in checked["faults"].items()}
        reached = [each["depth"] for each in checked["depths"] if not each["failure"]]
        flat["deepest"] = max(reached, default=None)
    return flat | _roster_cells(row)
