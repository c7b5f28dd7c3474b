"""How often the coach has a plain reason, how long it is, and how soon it is ready."""

import random
from collections import Counter
from collections.abc import Iterator

from ...coach.diagram import played
from ...coach.reasons import Reason, explain
from ...coach.review import Label, Review
from ...engine.control import Control
from ...engine.oracle import shared_oracle
from ...engine.scores import evident_score
from ...lab.arena import play_game
from ...players.ladder import RUNGS, Rung
from ...rules.position import Move, Position
from ...session.match import Match
from ...variants.analyser import solvable
from ...variants.variant import Variant
from .measuring import Report, duration, load_engine, percentile, timed

_READY_SECONDS = 0.3
# Proofs of earlier `points` moves can take minutes.
_POINTS_FROM_PLY = 13


def turning_moves(variant: Variant, games: int, seed: int) -> Iterator[tuple[Position, Move]]:
    """The moves that changed the outcome, in games between each rung and the next."""
    rng = random.Random(seed)
    for number in range(games):
        lower = number % (RUNGS - 1) + 1
        first, second = rng.sample([Rung(lower), Rung(lower + 1)], 2)
        match = Match(variant.start(), (first, second))
        play_game(match, rng, Control())
        start = _POINTS_FROM_PLY * variant.rules.counts_points
        review = Review(match.positions[start:], match.moves[start:])
        review.run(Control())
        for position, move, judged in zip(
            review.positions, review.moves, review.judgements, strict=False
        ):
            if judged and judged.label in (Label.MISTAKE, Label.BLUNDER):
                yield position, move


def _line_is_true(reason: Reason) -> bool:
    """Whether it ends the game with the score that the reason gives."""
    end = solvable(played(reason.position, reason.line))
    sign = 1 if end.turn is reason.position.turn else -1
    return bool(end.outcome()) and evident_score(end) == sign * (reason.score or 0)


def _from_cold(position: Position, move: Move | None) -> tuple[Reason, float]:
    shared_oracle().solver(Control(), position.rules).clear()
    return timed(explain, position, Control(), move)


def coach(variant: Variant, games: int, seed: int) -> Report:
    """Explains each move that changed the outcome, and the best move in its place."""
    load_engine()
    turns = list(turning_moves(variant, games, seed))
    report = Report(("Measure", "Played moves", "Best moves"))
    columns = []
    for is_played in (True, False):
        answers = [_from_cold(position, move if is_played else None) for position, move in turns]
        reasons, times = [each for each, _ in answers], [seconds for _, seconds in answers]
        # Where time is limited, a reason may come without a line.
        with_lines = [each for each in reasons if variant.is_solved or each.line[1:]]
        report.faults += sum(
            not _line_is_true(each) for each in with_lines if each.best_score is not None
        )
        columns.append(_figures(reasons, times))
    for measure in columns[0] | columns[1]:
        report.add(measure, *(column.get(measure, 0) for column in columns))
    return report


def _figures(reasons: list[Reason], times: list[float]) -> dict[str, object]:
    figures: dict[str, object] = {"reasons": len(reasons)}
    if not reasons:
        return figures
    ready = sum(each <= _READY_SECONDS for each in times) / len(times)
    figures |= {
        "with a true line to the end": sum(map(_line_is_true, reasons)),
        f"ready within {_READY_SECONDS} s": f"{ready:.1%}",
        "median time": duration(percentile(times, 0.5)),
        "95% within": duration(percentile(times, 0.95)),
        "slowest": duration(max(times)),
    }
    if draws := [reason for reason in reasons if reason.score == 0]:
        figures |= {
            "drawn": len(draws),
            "drawn, with a plain proof": sum(bool(each.hold) for each in draws),
            "drawn, with that or another move's win": sum(
                bool(each.hold or each.otherwise) for each in draws
            ),
        }
    wins = [reason.win for reason in reasons if reason.win]
    if wins:
        lengths = [win.winners_moves for win in wins]
        figures |= {
            "won or lost": sum(bool(reason.score) for reason in reasons),
            "ending in a plain proof": len(wins),
            "winner's moves to it: median": percentile(lengths, 0.5),
            "winner's moves to it: 90%": percentile(lengths, 0.9),
        }
        patterns = Counter(win.proof.pattern for win in wins)
        figures |= {f"ending in {pattern}": count for pattern, count in patterns.most_common()}
    return figures
