"""Seats against each other, against the solver, and against you."""

import random
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..rules.errors import ArgumentError, UnsupportedError
from ..rules.position import Side
from .arguments import AnySeat, player_of, read, seat_of, seconds_in, whole_number
from .board import Board, variant_for
from .tables import Table

if TYPE_CHECKING:
    from ..lab.arena import Game, Pair
    from ..players.player import Player
    from ..variants.variant import Variant

_MOST_GAMES = 100_000
_MOST_NOTES = 5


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
    games: list[PlayedGame]


@dataclass(frozen=True)
class Grade:
    """The keys of a seat in `grade --json`."""

    name: str
    positions: int
    best_moves: int
    best_share: float
    interval: tuple[float, float]
    outcomes_lost: int
    score_lost: int
    mean_loss: float
    seconds_a_move: float | None
    failed: int
    not_asked: int
    failures: list[dict[str, Any]]
    worst: list[dict[str, Any]]


def arena(
    *seats: "AnySeat | list[AnySeat] | tuple[AnySeat, ...]",
    mode: str = "classic",
    games: int = 20,
    seed: int | None = None,
    opening: int = 3,
    depth: int = 4,
    time: float = 10,
) -> Table[Pairing]:
    """Plays `games` between every two seats. `depth` is a program's, and `time` a move's limit.

    >>> def leftmost(board):
    ...     return board.legal_moves()[0]
    >>> arena(leftmost, "medium", games=4, seed=1)[0].losses
    4
    """
    from ..lab.arena import Conditions, round_robin

    entered = _unpacked(seats)
    if len(entered) < 2:
        raise ArgumentError('the arena needs two seats or more, as in arena(agent, "medium")')
    conditions = Conditions(
        variant_for(mode),
        whole_number("games", games, 1, 2 * _MOST_GAMES // (len(entered) * (len(entered) - 1))),
        random.randrange(10**6) if seed is None else seed,
        whole_number("opening", opening, 0, 6),
    )
    players = _players(entered, conditions.variant, depth, time)
    names = _names(players)
    pairings = [_pairing(pair, names) for pair in round_robin(players, conditions)]
    failures = (
        (game.first if game.winner == 2 else game.second, game.forfeit, game.details)
        for pairing in pairings
        for game in pairing.games
        if game.forfeit
    )
    return Table(
        pairings,
        ("A", "B", "Wins", "Draws", "Losses", "Points", "95% interval"),
        lambda row: (
            *(row.a, row.b, row.wins, row.draws, row.losses),
            *_percentages(row.share, row.interval),
        ),
        _notes(failures),
    )


def grade(
    *seats: "AnySeat | list[AnySeat] | tuple[AnySeat, ...]",
    mode: str = "classic",
    references: bool = True,
    seed: int = 0,
    depth: int = 4,
    time: float = 10,
) -> Table[Grade]:
    """A row for each seat, and with `references`, then for random, easy, medium and hard.

    >>> grade(lambda board: board.legal_moves()[0], references=False)[0].best_share < 0.3
    True
    """
    from ..lab import grading

    entered = _unpacked(seats)
    if not entered:
        raise ArgumentError("there is no seat to grade; write grade(agent)")
    variant = variant_for(mode)
    players = _players(entered, variant, depth, time)
    players += [each for each in grading.REFERENCES if references and each not in players]
    graded = grading.grade(players, variant, seed=seed)
    summaries: list[dict[str, Any]] = [
        each.summary() | {"name": name} for each, name in zip(graded, _names(players), strict=True)
    ]
    rows = [Grade(**{key: each[key] for key in Grade.__annotations__}) for each in summaries]
    failures = (
        (row.name, failure["reason"], failure["details"])
        for row in rows
        for failure in row.failures
        for _ in range(failure["count"])
    )
    return Table(
        rows,
        ("Seat", "Best moves", "95% interval", "Outcomes lost", "Mean loss", "Time a move"),
        lambda row: (
            row.name,
            *_percentages(row.best_share, row.interval),
            row.outcomes_lost,
            f"{row.mean_loss:.2f}",
            "" if row.seconds_a_move is None else f"{row.seconds_a_move * 1000:.1f} ms",
        ),
        _notes(failures),
    )


def play(
    opponent: AnySeat = "medium",
    *,
    you: AnySeat = "human",
    first: bool = True,
    board: Board | str = "-",
    mode: str | None = None,
) -> None:
    """Opens the window, and returns when it closes. `first` is whether `you` are player 1."""
    from ..players.player import HUMAN
    from ..players.seats import check_seat
    from ..session.match import Match
    from ..session.series import Series
    from ..ui.main import open_window

    reading = read(board, mode)
    mine, theirs = (check_seat(seat_of(each), reading.variant) for each in (you, opponent))
    seats = (mine, theirs) if first else (theirs, mine)
    first_player = int(seats[0] is not HUMAN and seats[1] is HUMAN)
    match = Match(reading.start, seats, reading.moves)
    open_window(Series(match, first_player, given=tuple(reading.moves)))


def _unpacked(
    given: "Sequence[AnySeat | list[AnySeat] | tuple[AnySeat, ...]]",
) -> "list[AnySeat]":
    return [seat for each in given for seat in (each if isinstance(each, list | tuple) else [each])]


def _players(
    seats: Sequence[AnySeat], variant: "Variant", depth: int, time: float
) -> "list[Player]":
    from ..lab.submissions import load_failures
    from ..players.custom import DEEPEST
    from ..players.outside_seats import short_name, with_limits

    limits = whole_number("depth", depth, 1, DEEPEST), seconds_in(time)
    # A function that is given twice is one player, so it is never called from two threads.
    players = {id(seat): with_limits(player_of(seat, variant), *limits) for seat in seats}
    distinct = list(players.values())
    for player, why in zip(distinct, load_failures(distinct), strict=True):
        if why:
            raise UnsupportedError(
                "{name} cannot play: {why}", name=short_name(player), why=str(why)
            )
    return [players[id(seat)] for seat in seats]


def _names(players: "Sequence[Player]") -> list[str]:
    """Short, unless that would make two alike."""
    from ..players.outside_seats import short_name

    short = [short_name(player) for player in players]
    return [
        name if short.count(name) == 1 else f"{player} ({number})"
        for number, (name, player) in enumerate(zip(short, players, strict=True), 1)
    ]


def _pairing(pair: "Pair", names: list[str]) -> Pairing:
    from ..lab import standings

    a, b = names[pair.a], names[pair.b]
    games = [_played(*((b, a) if n % 2 else (a, b)), pair.games[n]) for n in sorted(pair.games)]
    return Pairing(a, b, *pair.results(), standings.share(pair), standings.interval(pair), games)


def _played(first: str, second: str, game: "Game") -> PlayedGame:
    board = Board.at(game.match.start)
    for move in game.match.moves:
        board = board.play(move)
    winner = None if game.winner is None else 1 if game.winner is Side.FIRST else 2
    return PlayedGame(first, second, board, winner, game.forfeit, game.details)


def _percentages(share: float, interval: tuple[float, float]) -> tuple[str, str]:
    return f"{share:.1%}", "{:.0%} to {:.0%}".format(*interval)


def _notes(failures: Iterable[tuple[str, str, str]]) -> list[str]:
    """From each failure's player, reason and traceback."""
    return [
        f"{name} failed {count}: {reason}\n{textwrap.indent(details, '  ')}".rstrip()
        for (name, reason, details), count in Counter(failures).most_common(_MOST_NOTES)
    ]
