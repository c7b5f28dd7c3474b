"""Round-robins between computer seats."""

import itertools
import os
import random
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field

from game.engine.control import Control
from game.engine.solver.oracle import shared_oracle
from game.players.computer import choose
from game.players.program import Forfeit, ProgramTerms, command_words, program_move
from game.players.seats import Program, Seat, check_seat
from game.rules import five
from game.rules.drop import DropPosition
from game.rules.notation.moves import starting_position
from game.rules.position import Mode, Move, Side
from game.session.match import Match

_GRADING_NODES = 1_000_000
_FIVE_OPENING_CELLS = [five.move_at((x, y)) for x in range(4, 11) for y in range(4, 11)]


@dataclass(frozen=True)
class Conditions:
    mode: Mode = Mode.CLASSIC
    games: int = 20
    """For each pair."""
    seed: int = 0
    opening_moves: int = 3
    program: ProgramTerms = field(default_factory=ProgramTerms)


@dataclass
class Game:
    match: Match
    winner: Side | None = None
    forfeit: str | None = None
    provable: Counter[Side] = field(default_factory=Counter)
    """How many of an outside program's moves the solver could judge."""
    best: Counter[Side] = field(default_factory=Counter)
    wrong_turn_lines: Counter[Side] = field(default_factory=Counter)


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


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def openings(conditions: Conditions) -> list[list[Move]]:
    """One for each two games, none repeated while unused ones are easily found."""
    rng = random.Random(conditions.seed)
    pool = _FIVE_OPENING_CELLS if conditions.mode is Mode.FIVE else range(7)
    found: dict[tuple[Move, ...], None] = {}
    wanted = (conditions.games + 1) // 2
    for _ in range(20 * min(wanted, 5000)):
        position, moves = starting_position(conditions.mode), []
        for _ in range(conditions.opening_moves):
            moves.append(rng.choice([move for move in position.legal_moves() if move in pool]))
            position = position.play(moves[-1])
        found[tuple(moves)] = None
        if len(found) == wanted:
            break
    return [list(moves) for moves in itertools.islice(itertools.cycle(found), wanted)]


def play_game(match: Match, terms: ProgramTerms, rng: random.Random, control: Control) -> Game:
    game = Game(match)
    while not (outcome := match.outcome):
        seat, position = match.seat_to_move, match.position
        if isinstance(seat, Program) and isinstance(position, DropPosition):
            try:
                move, names_next = program_move(seat.command, position, terms, control)
            except Forfeit as forfeit:
                game.winner, game.forfeit = position.turn.other, str(forfeit)
                return game
            game.wrong_turn_lines[position.turn] += not names_next
            _grade(game, position, move, control)
            match.play(move)
        else:
            decision = choose(seat, position, rng, control)
            match.play(decision.move, decision)
    game.winner = outcome.winner
    return game


def _grade(game: Game, position: DropPosition, move: Move, control: Control) -> None:
    oracle = shared_oracle()
    with control.budget(nodes=_GRADING_NODES):
        was_best = oracle.keeps(position, move, oracle.score(position, control), control)
        game.provable[position.turn] += 1
        game.best[position.turn] += was_best


def round_robin(
    seats: list[Seat],
    conditions: Conditions,
    progress: Callable[[], None] = lambda: None,
    workers: int | None = None,
) -> list[Pair]:
    """Every pair plays each opening from both sides. `progress` is called after each game."""
    for seat in seats:
        check_seat(seat, conditions.mode, program=True)
        if isinstance(seat, Program):
            command_words(seat.command)
    pairs = [Pair(a, b) for a, b in itertools.combinations(range(len(seats)), 2)]
    starts = openings(conditions)
    schedule = [(pair, number, Control()) for pair in pairs for number in range(conditions.games)]

    def play(pair: Pair, number: int, control: Control) -> None:
        a, b = seats[pair.a], seats[pair.b]
        start = starting_position(conditions.mode)
        match = Match(start, (b, a) if number % 2 else (a, b), starts[number // 2])
        rng = random.Random(f"{conditions.seed} {pair.a} {pair.b} {number}")
        pair.games[number] = play_game(match, conditions.program, rng, control)

    # Threads suffice: the searches release the GIL, and the solver's table is shared.
    pool = ThreadPoolExecutor(workers or cores())
    try:
        for game in [pool.submit(play, *each) for each in schedule]:
            # On Windows, Ctrl-C cannot interrupt a wait that has no time-out.
            while not wait([game], timeout=0.2).done:
                pass
            game.result()
            progress()
    finally:
        for _, _, control in schedule:
            control.cancel()
        pool.shutdown(cancel_futures=True)
    return pairs
