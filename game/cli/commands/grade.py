"""Ask each seat for a move in the same freshly drawn positions, and compare with proven scores."""

import argparse
import sys
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...api.contests import SOLVER_CELLS, Grade, grade_of, pairing_of, percentages
from ...api.progress import progress_bar
from ...api.records import as_json, fields_of
from ...engine.control import Control
from ...lab import drawing, exercise, questions
from ...lab.arena import Conditions, Pair
from ...lab.grading import REFERENCES, Reply, ScoreSheet, complete
from ...lab.questions import Question
from ...lab.workers import run_all
from ...players.program import Program, shell_word
from ...rules.errors import FileError, FourfallError, UnsupportedError
from ...rules.rules import Rules
from ...variants.modes import CLASSIC, variant_named
from ...variants.variant import Variant
from .. import entrants, options
from ..entrants import Entrant
from ..ledger import Games, Ledger, keyed
from ..results_file import Record, ResultsFile, skipping_damage
from ..tables import print_table, write_csv

_COLUMNS = (
    *("name", "seat", "kind", "positions", "best_moves", "best_share", "low", "high"),
    *("outcomes_lost", "score_lost", "mean_loss", "seconds_a_move", "failed"),
    *exercise.CHECKS,
    *("deepest", "problem", "used_solver"),
)
_AGAINST_COLUMNS = ("against", "wins", "draws", "losses", "share")
_HEADINGS = (
    *("Seat", "Best moves", "95% interval"),
    *("Outcomes lost", "Score lost", "Failed", "Time a move", "Used solver"),
)
_MOST_FAILURES = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    entrants.add_arguments(parser, "also play each seat against this one, and add its share")
    parser.add_argument(
        "--positions", type=Path, metavar="FILE", help="grade on these, one on each line"
    )
    options.add_reading(parser)


def run(arguments: argparse.Namespace) -> int:
    if not arguments.seats and not arguments.roster:
        arguments.refuse("give a seat or more, or --roster FILE")
    variant = arguments.variant or CLASSIC
    inputs = arguments.roster, arguments.positions
    entrants.check_outputs(inputs, arguments.results, arguments.csv)
    kept = ResultsFile(arguments.results)
    seed = kept.seed(arguments.seed, default=drawing.new_seed())
    terms = {"command": "grade", "seed": seed} | entrants.terms(arguments)
    kept.check(terms)
    own = arguments.positions and questions.load_questions(
        arguments.positions, variant, options.read_options(arguments)
    )
    listed, separator = entrants.from_roster(arguments)
    asked = [entrants.entered(seat, arguments) for seat in arguments.seats] + listed
    rivals = [entrants.seated(arguments.against, arguments)] if arguments.against else []
    asked, rivals = entrants.loaded(asked), entrants.loaded(rivals)
    entrants.announce(asked + rivals, arguments)
    if not any(each.player for each in asked):
        raise UnsupportedError("there is nobody to grade")
    if not all(each.player for each in rivals):
        raise UnsupportedError("there is nobody to play against")
    references = [entrants.seated(player, arguments) for player in REFERENCES]
    conditions = Conditions(variant, arguments.games, seed)
    chosen = _questions(own, kept, variant, seed)
    marking = _Marking(chosen, asked, references, rivals, conditions, kept)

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
            _write_rows(arguments.csv, results, separator)

    kept.begin(terms, positions=list(marking.questions))
    marking.restore()
    with kept.reporting(report):
        with progress_bar("Grading", marking.replies_left) as advance:
            marking.ask(seed, advance)
        with progress_bar("Checking programs", len(marking.unchecked)) as advance:
            marking.check_programs(advance)
        marking.games.play()
    return 0


def _questions(
    own: list[Question] | None, kept: ResultsFile, variant: Variant, seed: int
) -> Sequence[Question]:
    """A run that resumes keeps its positions."""
    chosen = _kept_questions(kept, variant, seed) if kept.head else own
    if not chosen:
        with progress_bar("Drawing positions", 1):
            return drawing.drawn_questions(variant, seed)
    if own and {each.text for each in own} != {each.text for each in chosen}:
        raise FileError(f"{kept.path} was made with other positions; name another results file")
    with progress_bar("Solving", sum(not each.scores for each in chosen)) as advance:
        return questions.solved(chosen, advance)


def _kept_questions(kept: ResultsFile, variant: Variant, seed: int) -> list[Question]:
    if kept.head["version"] > 1:
        try:
            texts = kept.head["positions"]
            return questions.distinct(questions.question_named(text, variant) for text in texts)
        except (FourfallError, KeyError, TypeError):
            raise FileError(
                f"the positions in {kept.path} are damaged; name another file"
            ) from None
    # Version 1 has only the positions that were answered, so any others are drawn.
    print(f"{kept.path} has positions whose answers were once published.", file=sys.stderr)
    found: dict[str, Question] = {}
    for record in kept.records:
        with skipping_damage():
            if (text := record["position"]) not in found:
                found[text] = questions.question_named(text, variant)
    for each in drawing.drawn_questions(variant, seed) if len(found) < drawing.WANTED else ():
        if len(found) < drawing.WANTED:
            found.setdefault(each.text, each)
    return list(found.values())


class _Marking:
    """Everybody's results so far, by the key that each has in the results file."""

    def __init__(
        self,
        chosen: Sequence[Question],
        asked: list[Entrant],
        references: list[Entrant],
        rivals: list[Entrant],
        conditions: Conditions,
        kept: ResultsFile,
    ) -> None:
        """`rivals` has the seat that all play against, if there is one."""
        self.questions = {each.text: each for each in chosen}
        self._asked, others = keyed(asked), keyed(references)
        # A reference that is also asked for by name shares its key, and so is graded once.
        self._entrants = [*self._asked.items(), *others.items()]
        self._sheets = {key: ScoreSheet(e.player) for key, e in self._entrants if e.player}
        self._checks: dict[str, Record] = {}
        against = keyed(rivals)
        self._ledger = Ledger(kept, against | others | self._asked)
        playing = [key for key, each in self._asked.items() if each.player and rivals]
        self._pairs = {key: Pair(at, len(playing)) for at, key in enumerate(playing)}
        self.games = Games(self._ledger, [*playing, *against], [*self._pairs.values()], conditions)
        self._names = [*(self._asked[key].name for key in playing), *(e.name for e in rivals)]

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

    def restore(self) -> None:
        self._ledger.restore(self._restore)

    def _restore(self, record: Record) -> None:
        if "seat" not in record:
            self.games.restore(record)
            return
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

    def ask(self, seed: int, advance: Callable[[], None]) -> None:
        keys = {id(sheet): key for key, sheet in self._sheets.items()}

        def keep(sheet: ScoreSheet, reply: Reply) -> None:
            key, position = keys[id(sheet)], reply.question.position
            record = {
                "seat": key,
                "position": reply.question.text,
                "move": None if reply.move is None else position.move_name(reply.move),
                "seconds": reply.seconds,
                "failure": reply.failure,
                "details": reply.details,
                "wrong_turn": reply.wrong_turn_line,
            }
            # The moves of `hard` would be most of a key, and the references are quick to ask again.
            if key in self._asked:
                self._ledger.add(record)
            advance()

        complete(list(self._sheets.values()), list(self.questions.values()), seed, keep)

    def check_programs(self, advance: Callable[[], None]) -> None:
        def check(key: str, program: Program, control: Control) -> None:
            self._checks[key] = exercise.examine(program, self._sheets[key].replies, control)
            self._ledger.add({"seat": key, "exercise": self._checks[key]})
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
        pair = self._pairs.get(key)
        if done < total:
            problem = f"partial: the run was stopped after {done} of {total} positions"
        elif key in self.unchecked:
            problem = "partial: the run was stopped before the exercise's checks"
        elif pair and len(pair.games) < self.games.conditions.games:
            problem = f"partial: the run was stopped after {len(pair.games)} of its games"
        return replace(
            grade_of(entrant.name, sheet),
            problem=problem,
            exercise=self._checks.get(key),
            used_solver=self._ledger.used_solver(key),
            against=pairing_of(pair, self._names) if pair and pair.games else None,
        )


def _print_results(results: Record) -> None:
    mode, total = results["mode"], results["positions"]
    print(f"Mode {mode}, seed {results['seed']}: {total} position{'s' * (total > 1)}.")
    seats = results["seats"]
    references = [
        replace(row, name=f"({row.name})")
        for row in results["references"]
        if row.positions and row not in seats
    ]
    rival = next((row.against.b for row in seats if row.against), None)
    headings = [*_HEADINGS, *[f"Against {rival}"] * bool(rival)]
    print_table(headings, [_cells(row, total)[: len(headings)] for row in seats + references])
    for row in seats:
        if lines := _remarks(row, variant_named(mode).rules):
            print(row.name, *(textwrap.indent(line, "  ") for line in lines), "", sep="\n")
    if worst := next((row.worst[0] for row in seats if row.worst), None):
        mode, position = shell_word(mode), shell_word(worst["position"])
        print(f"To see why: fourfall explain --mode {mode} --move {worst['move']} {position}")
        print(f"To play from there: fourfall play --mode {mode} --moves {position}")


def _cells(row: Grade, total: int) -> tuple[object, ...]:
    if not row.positions:
        return (row.name, "not graded", *[""] * 7)
    share, interval = percentages(row.best_share, row.interval)
    return (
        row.name,
        share + f" of {row.positions}" * (row.positions < total),
        interval,
        row.outcomes_lost,
        row.score_lost,
        row.failed,
        _duration(row.seconds_a_move),
        SOLVER_CELLS[row.used_solver],
        f"{row.against.share:.1%}" if row.against else "",
    )


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{int(seconds < 0.01)}f} ms"


def _remarks(row: Grade, rules: Rules) -> list[str]:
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
    lines += [mistake_text(each, rules) for each in row.worst]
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


def mistake_text(mistake: Record, rules: Rules) -> str:
    def outcome(score: int) -> str:
        if not score:
            return "draws"
        margin = f" by {abs(score)} four{'s' * (abs(score) > 1)}"
        return ("wins" if score > 0 else "loses") + margin * rules.counts_points

    if not rules.gravity:
        return (
            f"At {mistake['position']} it played {mistake['move']}, which loses to a run of fours; "
            f"{' or '.join(mistake['best'])} avoids that."
        )
    best = outcome(mistake["best_score"])
    if best == outcome(mistake["score"]):
        best += " sooner" if mistake["score"] > 0 else " later"
    return (
        f"At {mistake['position']} it played column {mistake['move']}, "
        f"which {outcome(mistake['score'])}; "
        f"column {' or '.join(mistake['best'])} {best}."
    )


def _write_rows(path: Path, results: Record, separator: str) -> None:
    kinds = (("seat", results["seats"]), ("reference", results["references"]))
    theirs = dict.fromkeys(title for row in results["seats"] for title in _roster_cells(row))
    flat = [_flat(row) | {"kind": kind} for kind, rows in kinds for row in rows]
    games = _AGAINST_COLUMNS * any(row.against for row in results["seats"])
    write_csv(path, [_COLUMNS[0], *theirs, *_COLUMNS[1:], *games], flat, separator)


def _roster_cells(row: Grade) -> Record:
    return entrants.roster_cells(row.roster, _COLUMNS + _AGAINST_COLUMNS)


def _flat(row: Grade) -> Record:
    flat = fields_of(row) | dict(zip(("low", "high"), row.interval or (), strict=False))
    if row.against:
        flat |= fields_of(row.against) | {"against": row.against.b}
    if row.failures:
        flat["problem"] = "; ".join(filter(None, (row.problem, row.failures[0]["reason"])))
    if checked := row.exercise:
        flat |= {name: fault or "right" for name, fault in checked["faults"].items()}
        reached = [each["depth"] for each in checked["depths"] if not each["failure"]]
        flat["deepest"] = max(reached, default=None)
    return flat | _roster_cells(row)
