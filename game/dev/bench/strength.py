"""How strong the players are, and how long they take."""

import itertools
import math
import random
from collections import defaultdict
from dataclasses import dataclass

from ...coach.analysis import Analysis
from ...coach.review import Review
from ...engine.control import Control
from ...engine.minimax.heuristics import HEURISTICS
from ...engine.oracle import shared_oracle
from ...lab import standings
from ...lab.arena import Conditions, Game, Pair, play_game, round_robin
from ...players.custom import Custom
from ...players.ladder import Rung, ladder
from ...players.levels import EASY, HARD, MEDIUM, RANDOM
from ...players.perfect import PERFECT
from ...players.player import Decision, Player, Seat, Turn
from ...rules.bits import CELLS
from ...rules.position import Side
from ...session.match import Match
from ...variants.modes import CLASSIC, FIVE, POINTS
from ...variants.variant import Variant
from .measuring import Report, duration, load_engine, megabytes_in_use, percentile, timed

_NOTICES = 0.6
_COLUMN_WEIGHTS = (1, 2, 3, 4, 3, 2, 1)


@dataclass(frozen=True)
class Child:
    """Often finishes a line, or else often blocks one.

    Otherwise it drops a disc near the middle, or in five adds a stone to its longest line.
    """

    def __str__(self) -> str:
        return "child"

    def check(self, variant: Variant) -> None:
        """It is meant for 7x6 and for five."""

    def search_depth(self, variant: Variant) -> int:
        return 0

    def decide(self, turn: Turn) -> Decision:
        position, rng = turn.position, turn.rng
        for side in (position.turn, position.turn.other):
            if (columns := position.completing_moves(side)) and rng.random() < _NOTICES:
                return Decision(rng.choice(columns), "chance")
        if not position.rules.gravity:
            for gaps in range(2, position.rules.connect):
                if lines := list(position.open_windows(position.turn, gaps)):
                    return Decision(position.move_at(rng.choice(rng.choice(lines)[1])), "chance")
            return Decision(position.moves_centre_first()[0], "chance")
        moves = position.legal_moves()
        (move,) = rng.choices(moves, [_COLUMN_WEIGHTS[move] for move in moves])
        return Decision(move, "chance")


CHILD = Child()


_LEVELS: tuple[Player, ...] = (RANDOM, EASY, MEDIUM, HARD)
_STAGES = ((7, "0 to 7 discs"), (11, "8 to 11 discs"), (CELLS, "12 or more discs"))


def _reply_times(games: list[Game], seat: Seat) -> list[float]:
    return [
        decision.seconds
        for game in games
        for decision, position in zip(game.match.decisions, game.match.positions, strict=False)
        if decision and game.match.seats[position.turn] == seat
    ]


def score_cells(pair: Pair) -> tuple[str, str]:
    low, high = standings.interval(pair)
    return "-".join(
        map(str, pair.results())
    ), f"{standings.share(pair):.1%} ({low:.0%} to {high:.0%})"


def levels(variants: list[Variant], games: int | None, seed: int) -> Report:
    """Each level against the one below, then each step of the ladder with the rating it gives."""
    load_engine()
    report = Report(("Mode", "Match", "W-D-L", "Points (95% interval)", "Slowest reply", "Rating"))
    for variant in variants:
        matches: list[tuple[Player, Player]] = list(itertools.pairwise(_LEVELS))
        level_games, step_games = (100, 100) if variant is FIVE else (200, 400)
        for weaker, stronger in matches:
            if (weaker, stronger) not in _steps(variant):
                pair = _played(stronger, weaker, Conditions(variant, games or level_games, seed))
                report.add(variant, *_match_cells(stronger, weaker, pair), "")
        rating = float(ladder(variant)[0].rating)
        for weaker, stronger in _steps(variant):
            pair = _played(stronger, weaker, Conditions(variant, games or step_games, seed))
            rating += rating_gap(standings.share(pair), len(pair.games))
            report.add(variant, *_match_cells(stronger, weaker, pair), int(round(rating, -1)))
        if variant in (CLASSIC, FIVE):
            wins, draws, losses = child_results(games or step_games, seed, variant)
            won = f"wins {wins / (wins + draws + losses):.1%}"
            report.add(variant, f"{CHILD} v {Rung(1)}", f"{wins}-{draws}-{losses}", won, "", "")
    return report


def _steps(variant: Variant) -> list[tuple[Player, Player]]:
    return list(itertools.pairwise(opponent.seat for opponent in ladder(variant)))


def _played(stronger: Player, weaker: Player, conditions: Conditions) -> Pair:
    (pair,) = round_robin([stronger, weaker], conditions)
    return pair


def _match_cells(stronger: Player, weaker: Player, pair: Pair) -> tuple[str, ...]:
    slowest = max(_reply_times(list(pair.games.values()), stronger))
    return f"{stronger} v {weaker}", *score_cells(pair), duration(slowest)


def rating_gap(share: float, games: int) -> float:
    """On the Elo scale. A clean sweep counts as if one game were drawn, to keep it finite."""
    share = min(max(share, 0.5 / games), 1 - 0.5 / games)
    return 400 * math.log10(share / (1 - share))


def child_results(games: int, seed: int, variant: Variant = CLASSIC) -> tuple[int, int, int]:
    """The child's wins, draws and losses against rung 1, moving first on the empty board."""
    seats = (CHILD, Rung(1))
    winners = [_game(variant, seats, seed * games + n).winner for n in range(games)]
    return winners.count(Side.FIRST), winners.count(None), winners.count(Side.SECOND)


def heuristics(variants: list[Variant], games: int, seed: int, depth: int) -> Report:
    """Each cell is the row's share of the points against the column."""
    names = list(HEURISTICS)
    report = Report(("Mode", "Heuristic", "Rating", *names))
    for variant in variants:
        pairs = round_robin(
            [Custom(depth, name) for name in names], Conditions(variant, games, seed)
        )
        shares = {(pair.a, pair.b): standings.share(pair) for pair in pairs}
        shares |= {(b, a): 1 - share for (a, b), share in shares.items()}
        for rating, a in sorted(
            zip(standings.ratings(pairs, len(names)), itertools.count()), reverse=True
        ):
            cells = (f"{shares[a, b]:.0%}" if a != b else "" for b in range(len(names)))
            report.add(variant, names[a], rating, *cells)
    return report


def perfect(variants: list[Variant], games: int, seed: int) -> Report:
    """From the empty board, one game at a time, Perfect moving first in half of them."""
    load_engine()
    report = Report(
        ("Mode", "Against", "First: W-D-L", "Second: W-D-L", "95% of replies", "Slowest", "Memory")
    )
    opponents: tuple[Player, ...] = (HARD, RANDOM)
    for variant, opponent in itertools.product(variants, opponents):
        played = [
            _game(variant, (opponent, PERFECT) if n % 2 else (PERFECT, opponent), seed + n)
            for n in range(games)
        ]
        results = [
            [
                [game.winner for game in played[side::2]].count(each)
                for each in (side, None, side.other)
            ]
            for side in Side
        ]
        report.faults += results[0][2] + (results[1][2] if variant is POINTS else results[0][1])
        times = _reply_times(played, PERFECT)
        report.add(
            variant,
            opponent,
            *("-".join(map(str, counts)) for counts in results),
            duration(percentile(times, 0.95)),
            duration(max(times)),
            f"{megabytes_in_use():.0f} MB",
        )
    return report


def _game(
    variant: Variant, seats: tuple[Seat, Seat], seed: int, opening: tuple[int, ...] = ()
) -> Game:
    match = Match(variant.start(), seats, opening)
    return play_game(match, random.Random(seed), Control())


def review(games: int, seed: int) -> Report:
    """Games between medium and hard. Each review, and each analysis, begins with an empty table."""
    load_engine()
    report = Report(("Mode", "Proving", "Count", "Median", "95% within", "Slowest"))
    rng, oracle = random.Random(seed), shared_oracle()

    def seconds(work: Review | Analysis) -> float:
        oracle.solver(Control()).clear()
        return timed(work.run, Control())[1]

    for variant in (CLASSIC, POINTS):
        times: dict[str, list[float]] = defaultdict(list)
        for number in range(games):
            seats = (MEDIUM, HARD) if number % 2 else (HARD, HARD)
            match = _game(variant, seats, seed + number, tuple(rng.choices(range(7), k=2))).match
            whole = Review(match.positions, match.moves)
            times["a whole review"].append(seconds(whole))
            report.faults += whole.pending
            for discs, position in enumerate(match.positions[:-1]):
                stage = next(name for most, name in _STAGES if discs <= most)
                times[f"all columns, {stage}"].append(seconds(Analysis(position)))
        for name, taken in times.items():
            shares = (duration(percentile(taken, share)) for share in (0.5, 0.95, 1))
            report.add(variant, name, len(taken), *shares)
    return report
