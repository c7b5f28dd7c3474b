"""Round-robins between computer seats."""

import itertools
import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from ..engine.control import Control
from ..engine.oracle import shared_oracle
from ..players.forfeit import Forfeit
from ..players.outside_seats import get_ready, is_outside
from ..players.player import Player
from ..rules.drop import DropPosition
from ..rules.errors import FourfallError
from ..rules.position import Move, Side
from ..session.host import Event, Host
from ..session.match import Match
from ..session.series import Series
from ..variants.analyser import solvable
from ..variants.modes import CLASSIC
from ..variants.variant import Variant
from .workers import run_all

MOST_GAMES = 100_000
_GRADING_NODES = 1_000_000


@dataclass(frozen=True)
class Conditions:
    variant: Variant = CLASSIC
    games: int = 20
    """For each pair."""
    seed: int = 0
    opening_moves: int = 3


@dataclass
class Game:
    match: Match
    winner: Side | None = None
    forfeit: str | None = None
    provable: Counter[Side] = field(default_factory=Counter)
    """How many of an outside program's moves the solver could judge."""
    best: Counter[Side] = field(default_factory=Counter)
    wrong_turn_lines: Counter[Side] = field(default_factory=Counter)
    details: str = ""
    """What the player that forfeited left behind, such as a traceback."""


@dataclass
class Pair:
    """Results are counted for `a`, who moves first in the even-numbered games."""

    a: int
    b: int
    games: dict[int, Game] = field(default_factory=dict)

    def results(self) -> tuple[int, int, int]:
        """Wins, draws and losses."""
        draws = sum(game.winner is None for game in self.games.values())
        wins = sum(game.winner is Side(number % 2) for number, game in self.games.items())
        return wins, draws, len(self.games) - wins - draws


def openings(conditions: Conditions) -> list[list[Move]]:
    """One for each two games, none repeated while unused ones are easily found."""
    rng = random.Random(conditions.seed)
    pool = conditions.variant.opening_moves
    found: dict[tuple[Move, ...], None] = {}
    wanted = (conditions.games + 1) // 2
    for _ in range(20 * min(wanted, 5000)):
        position, moves = conditions.variant.start(), []
        for _ in range(conditions.opening_moves):
            moves.append(rng.choice([move for move in position.legal_moves() if move in pool]))
            position = position.play(moves[-1])
            if position.outcome():
                break
        else:
            found[tuple(moves)] = None
        if len(found) == wanted:
            break
    return [list(moves) for moves in itertools.islice(itertools.cycle(found), wanted)]


def play_game(match: Match, rng: random.Random, control: Control) -> Game:
    game = Game(match)

    def check_outside_move(_: Event) -> None:
        decision = match.decisions[-1]
        if decision and decision.position and decision.source == "program":
            game.wrong_turn_lines[decision.position.turn] += decision.wrong_turn_line
            _grade(game, solvable(decision.position), decision.move, control)

    host = Host(Series(match), chance=lambda _: rng)
    host.subscribe(check_outside_move)
    try:
        host.play_computers(control)
    except FourfallError as error:
        # A program that goes missing during the run costs only its own games.
        host.forfeit = Forfeit(str(error))
    game.details = getattr(host.forfeit, "details", "")
    game.winner = host.outcome.winner if host.outcome else None
    game.forfeit = str(host.forfeit) if host.forfeit else None
    return game


def _grade(game: Game, position: DropPosition, move: Move, control: Control) -> None:
    oracle = shared_oracle()
    with control.budget(nodes=_GRADING_NODES):
        was_best = oracle.keeps(position, move, oracle.score(position, control), control)
        game.provable[position.turn] += 1
        game.best[position.turn] += was_best


def round_robin(seats: Sequence[Player], conditions: Conditions) -> list[Pair]:
    """Every pair plays each opening from both sides."""
    for seat in seats:
        seat.check(conditions.variant)
    pairs = [Pair(a, b) for a, b in itertools.combinations(range(len(seats)), 2)]
    play_pairs(seats, pairs, conditions, lambda *_: None)
    return pairs


def play_pairs(
    seats: Sequence[Player],
    pairs: Sequence[Pair],
    conditions: Conditions,
    on_game: Callable[[Pair, int], None],
) -> None:
    """Play the games that `pairs` lack. If interrupted, they keep those that were finished."""
    starts = openings(conditions)
    if any(map(is_outside, seats)):
        run_all([partial(get_ready, conditions.variant)])

    def play(pair: Pair, number: int, control: Control) -> None:
        a, b = seats[pair.a], seats[pair.b]
        start = conditions.variant.start()
        match = Match(start, (b, a) if number % 2 else (a, b), starts[number // 2])
        rng = random.Random(f"{conditions.seed} {pair.a} {pair.b} {number}")
        pair.games[number] = play_game(match, rng, control)
        on_game(pair, number)

    # Round by round, so that a run that is cut short says something of every pair.
    schedule = [(pair, n) for n in range(conditions.games) for pair in pairs if n not in pair.games]
    run_all([partial(play, *each) for each in schedule])
