"""Seats against each other and against the solver, and the records of how they did."""

import os
import random
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any, TypeAlias

from ..engine.scores import reported
from ..lab import drawing, grading, questions, standings
from ..lab.arena import MOST_GAMES, Conditions, Game, Pair, round_robin
from ..lab.grading import Reply, ScoreSheet
from ..notation.record import ReadOptions
from ..players.custom import DEEPEST
from ..players.outside_seats import footprint_of, short_name, with_limits
from ..players.player import Player
from ..rules.errors import ArgumentError, UnsupportedError
from ..rules.position import History, Side
from ..variants.variant import Variant
from .arguments import (
    AnySeat,
    load_failures,
    player_of,
    read,
    seconds_in,
    variant_with,
    whole_number,
)
from .board import Board
from .records import PYTHON_ONLY, Table

Seats: TypeAlias = AnySeat | list[AnySeat] | tuple[AnySeat, ...]
PAIRING_HEADINGS = ("A", "B", "Wins", "Draws", "Losses", "Points", "95% interval")
SOLVER_CELLS = {True: "yes", False: "", None: "not known"}
_MOST_NOTES = _WORST_SHOWN = 5


@dataclass(frozen=True)
class PlayedGame:
    first: str
    second: str
    board: Board
    """At the end, with its moves, so that `review` takes it. The first `opening` were random."""
    winner: int | None
    forfeit: str | None
    details: str
    """The forfeit's traceback."""
    number: int = 1
    """Among its pairing's games, from 1."""


@dataclass(frozen=True)
class Pairing:
    """Counted for `a`."""

    a: str
    b: str
    wins: int
    draws: int
    losses: int
    share: float
    interval: tuple[float, float]
    games: list[PlayedGame] = field(metadata=PYTHON_ONLY)


@dataclass(frozen=True)
class Conduct:
    """How a program, or any seat that forfeited, behaved in the arena."""

    seat: str
    provable_moves: int
    best_moves: int
    wrong_turn_lines: int
    forfeits: list[dict[str, str]]


@dataclass(frozen=True)
class Grade:
    """A seat in `grade --json`. The figures are None if it answered no position."""

    name: str
    positions: int = 0
    best_moves: int | None = None
    best_share: float | None = None
    interval: tuple[float, float] | None = None
    outcomes_lost: int | None = None
    score_lost: int | None = None
    mean_loss: float | None = None
    seconds_a_move: float | None = None
    failed: int | None = None
    not_asked: int | None = None
    failures: list[dict[str, Any]] = field(default_factory=list)
    worst: list[dict[str, Any]] = field(default_factory=list)
    seat: str = ""
    problem: str | None = None
    """Why it was not graded, or only in part."""
    exercise: dict[str, Any] | None = None
    roster: dict[str, str] = field(default_factory=dict)
    used_solver: bool | None = None
    """Whether its code called our solver, books or levels. None if that is not known."""
    against: Pairing | None = None
    """Its games against `--against`."""


def arena(
    *seats: Seats,
    mode: str = "classic",
    size: str | None = None,
    connect: int | None = None,
    rule: str | None = None,
    games: int = 20,
    seed: int | None = None,
    opening: int = 3,
    depth: int = 4,
    time: float | None = None,
) -> Table[Pairing]:
    """Plays `games` between every two seats. `depth` is a program's, and `time` a move's limit.

    >>> def leftmost(board):
    ...     return board.legal_moves()[0]
    >>> arena(leftmost, "medium", games=4, seed=1)[0].losses
    4
    """
    entered = _unpacked(seats)
    if len(entered) < 2:
        raise ArgumentError('the arena needs two seats or more, as in arena(agent, "medium")')
    conditions = Conditions(
        variant_with(mode, size, connect, rule),
        whole_number("games", games, 1, 2 * MOST_GAMES // (len(entered) * (len(entered) - 1))),
        random.randrange(10**6) if seed is None else seed,
        whole_number("opening", opening, 0, 6),
    )
    players = _players(entered, conditions.variant, depth, time)
    names = _names(players)
    pairings = [pairing_of(pair, names) for pair in round_robin(players, conditions)]
    failures = (
        (game.first if game.winner == 2 else game.second, game.forfeit, game.details)
        for pairing in pairings
        for game in pairing.games
        if game.forfeit
    )
    return Table(pairings, PAIRING_HEADINGS, pairing_cells, _notes(failures))


def grade(
    *seats: Seats,
    mode: str = "classic",
    size: str | None = None,
    connect: int | None = None,
    rule: str | None = None,
    references: bool = True,
    seed: int | None = None,
    positions: str | os.PathLike[str] | Iterable[Board | str] | None = None,
    depth: int = 4,
    time: float | None = None,
) -> Table[Grade]:
    """A row for each seat, and with `references`, then for random, easy, medium and hard.

    The positions are drawn afresh, unless `seed` repeats a draw. `positions` is a list or a file.

    >>> grade(lambda board: board.legal_moves()[0], references=False)[0].best_share < 0.35
    True
    """
    entered = _unpacked(seats)
    if not entered:
        raise ArgumentError("there is no seat to grade; write grade(agent)")
    variant = variant_with(mode, size, connect, rule)
    players = _players(entered, variant, depth, time)
    players += [each for each in grading.REFERENCES if references and each not in players]
    sheets = [ScoreSheet(player) for player in players]
    seed = drawing.new_seed() if seed is None else seed
    asked = (
        drawing.drawn_questions(variant, seed) if positions is None else _own(positions, variant)
    )
    grading.complete(sheets, asked, seed, lambda *_: None)
    rows = list(map(grade_of, _names(players), sheets))
    failures = (
        (row.name, failure["reason"], failure["details"])
        for row in rows
        for failure in row.failures
        for _ in range(failure["count"])
    )
    return Table(
        rows,
        (
            *("Seat", "Best moves", "95% interval"),
            *("Outcomes lost", "Mean loss", "Time a move", "Used solver"),
        ),
        lambda row: (
            row.name,
            *percentages(row.best_share, row.interval),
            row.outcomes_lost,
            f"{row.mean_loss:.2f}",
            "" if row.seconds_a_move is None else f"{row.seconds_a_move * 1000:.1f} ms",
            SOLVER_CELLS[row.used_solver],
        ),
        [*_notes(failures), f"{len(asked)} positions, seed={seed}"],
    )


def _own(given: object, variant: Variant) -> list[questions.Question]:
    if isinstance(given, str | os.PathLike):
        return questions.solved(questions.load_questions(Path(given), variant, ReadOptions()))
    if not isinstance(given, Iterable):
        raise ArgumentError('positions is a file, or a list such as ["4453", Board("44")]')
    games = (read(each, variant.name, None, None, None) for each in given)
    return questions.solved(questions.distinct(map(questions.question_in, games)))


def _unpacked(given: Sequence[Seats]) -> list[AnySeat]:
    return [seat for each in given for seat in (each if isinstance(each, list | tuple) else [each])]


def _players(
    seats: Sequence[AnySeat], variant: Variant, depth: int, time: float | None
) -> list[Player]:
    limits = whole_number("depth", depth, 1, DEEPEST), None if time is None else seconds_in(time)
    # A function that is given twice is one player, so it is never called from two threads.
    players = {id(seat): with_limits(player_of(seat, variant), *limits) for seat in seats}
    distinct = list(players.values())
    for player, why in zip(distinct, load_failures(distinct), strict=True):
        if why:
            raise UnsupportedError(
                "{name} cannot play: {why}", name=short_name(player), why=str(why)
            )
    return [players[id(seat)] for seat in seats]


def _names(players: Sequence[Player]) -> list[str]:
    """Short, unless that would make two alike."""
    short = [short_name(player) for player in players]
    return [
        name if short.count(name) == 1 else f"{player} ({number})"
        for number, (name, player) in enumerate(zip(short, players, strict=True), 1)
    ]


def pairing_of(pair: Pair, names: Sequence[str]) -> Pairing:
    a, b = names[pair.a], names[pair.b]
    games = [_played((b, a) if n % 2 else (a, b), pair.games[n], n) for n in sorted(pair.games)]
    return Pairing(a, b, *pair.results(), standings.share(pair), standings.interval(pair), games)


def _played(names: tuple[str, str], game: Game, number: int) -> PlayedGame:
    board = Board.at(game.match.position, History(game.match.start, tuple(game.match.moves)))
    winner = None if game.winner is None else game.winner + 1
    return PlayedGame(*names, board, winner, game.forfeit, game.details, number + 1)


def conduct_of(name: str, seat: int, pairs: Sequence[Pair]) -> Conduct:
    turns = [
        (game, Side((number + (seat == pair.b)) % 2))
        for pair in pairs
        if seat in (pair.a, pair.b)
        for number, game in sorted(pair.games.items())
    ]
    return Conduct(
        seat=name,
        provable_moves=sum(game.provable[side] for game, side in turns),
        best_moves=sum(game.best[side] for game, side in turns),
        wrong_turn_lines=sum(game.wrong_turn_lines[side] for game, side in turns),
        forfeits=[
            {"position": game.match.notation, "reason": game.forfeit, "details": game.details}
            for game, side in turns
            if game.forfeit and game.winner is not side
        ],
    )


def grade_of(name: str, sheet: ScoreSheet) -> Grade:
    """It needs a reply or more."""
    replies = sheet.replies
    moved = [reply for reply in replies if reply.move is not None]
    failed = [reply for reply in replies if reply.move is None]
    asked = [reply for reply in failed if reply.failure != grading.NOT_ASKED]
    examples = {reply.failure: reply for reply in reversed(asked)}
    best, lost = sum(not reply.loss for reply in replies), sum(reply.loss for reply in replies)
    # Lost outcomes first, then by loss. A later position is easier to learn from.
    mistakes = [reply for reply in moved if reply.loss]
    mistakes.sort(key=lambda r: (not r.throws_outcome, -r.loss, r.question.position.empties))
    return Grade(
        name=name,
        seat=str(sheet.player),
        positions=len(replies),
        best_moves=best,
        best_share=best / len(replies),
        interval=standings.wilson(best / len(replies), len(replies)),
        outcomes_lost=sum(reply.throws_outcome for reply in replies),
        score_lost=lost,
        mean_loss=lost / len(replies),
        seconds_a_move=fmean(reply.seconds for reply in moved) if moved else None,
        failed=len(failed),
        not_asked=len(failed) - len(asked),
        failures=[
            {
                "reason": reason,
                "count": count,
                "position": examples[reason].question.text,
                "details": examples[reason].details,
            }
            for reason, count in Counter(reply.failure for reply in asked).most_common()
        ],
        worst=[_mistake(reply) for reply in mistakes[:_WORST_SHOWN]],
        used_solver=footprint_of(sheet.player).used_solver,
    )


def _mistake(reply: Reply) -> dict[str, Any]:
    question, name = reply.question, reply.question.position.move_name
    return {
        "position": question.text,
        "move": name(reply.counted_move),
        "score": reported(question.position, question.scores[reply.counted_move]),
        "best": [name(move) for move in question.best_moves],
        "best_score": reported(question.position, question.best_score),
    }


def pairing_cells(row: Pairing) -> tuple[object, ...]:
    return row.a, row.b, row.wins, row.draws, row.losses, *percentages(row.share, row.interval)


def percentages(share: float | None, interval: tuple[float, float] | None) -> tuple[str, str]:
    return (f"{share:.1%}", "{:.0%} to {:.0%}".format(*interval)) if interval else ("", "")


def _notes(failures: Iterable[tuple[str, str, str]]) -> list[str]:
    """From each failure's player, reason and traceback."""
    return [
        f"{name} failed {count}: {reason}\n{textwrap.indent(details, '  ')}".rstrip()
        for (name, reason, details), count in Counter(failures).most_common(_MOST_NOTES)
    ]
