"""Play every seat against every other, from varied openings, each from both sides."""

import argparse
import itertools
import json
import random
from collections import Counter
from pathlib import Path

from ...lab.arena import Conditions, Game, Pair, play_pairs
from ...players.player import Player
from ...players.seats import parse_seat
from ...rules.errors import UnsupportedError
from ...rules.position import Side
from ...session.match import Match
from ...variants.variant import Variant
from .. import arena_report, entrants, options
from ..progress import progress_bar
from ..results_file import Record, ResultsFile

MOST_GAMES = 100_000
_COUNTS = ("provable", "best", "wrong_turn_lines")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    entrants.add_arguments(parser)
    parser.add_argument(
        "--against",
        type=options.checked(parse_seat),
        metavar="SEAT",
        help="play each seat against this one, and not against each other",
    )
    parser.add_argument(
        "--games-csv", type=Path, metavar="FILE", help="write every game's moves and score"
    )
    parser.add_argument(
        "--games",
        type=options.whole_number(1, MOST_GAMES),
        default=Conditions.games,
        metavar="N",
        help=f"games for each pair (default: {Conditions.games})",
    )
    parser.add_argument(
        "--opening",
        type=options.whole_number(0, 6),
        default=Conditions.opening_moves,
        metavar="N",
        help=f"random first moves (default: {Conditions.opening_moves})",
    )


def run(arguments: argparse.Namespace) -> int:
    if not arguments.roster and len(arguments.seats) < (1 if arguments.against else 2):
        arguments.refuse("give two seats or more, or --roster FILE")
    entrants.check_outputs(arguments.roster, arguments.results, arguments.csv, arguments.games_csv)
    everyone = [entrants.seated(seat, arguments) for seat in arguments.seats]
    everyone += entrants.from_roster(arguments)
    if arguments.against:
        everyone.append(entrants.seated(arguments.against, arguments))
    everyone = entrants.loaded(everyone)
    variant = entrants.announce(everyone, arguments)
    if arguments.against and not everyone[-1].player:
        raise UnsupportedError("there is nobody to play against")
    playing = [each for each in everyone if each.player]
    players = [each.player for each in playing if each.player]
    pairs = _pairs(len(playing), arguments)
    kept, keys = ResultsFile(arguments.results), entrants.keys(playing)
    seed = kept.terms.get("seed") if arguments.seed is None else arguments.seed
    seed = seed if isinstance(seed, int) else random.randrange(10**6)
    conditions = Conditions(variant, arguments.games, seed, arguments.opening)
    by_keys = {(keys[pair.a], keys[pair.b]): pair for pair in pairs}
    kept_keys: set[str] = set()

    def restore(record: Record) -> None:
        kept_keys.update((str(record["a"]), str(record["b"])))
        pair, number = by_keys[record["a"], record["b"]], record["number"]
        if number in range(conditions.games):
            a, b = players[pair.a], players[pair.b]
            pair.games[int(number)] = _game(record, variant, (b, a) if number % 2 else (a, b))

    def report(is_complete: bool) -> None:
        results = arena_report.summarise(everyone, conditions, pairs) | {"complete": is_complete}
        if arguments.json:
            print(json.dumps(results))
        else:
            arena_report.print_results(results)
        if arguments.csv:
            arena_report.write_pairs(arguments.csv, results)
        if arguments.games_csv:
            arena_report.write_games(arguments.games_csv, playing, pairs)

    terms = {"command": "arena", "mode": variant.name, "seed": seed, "opening": arguments.opening}
    kept.begin(terms | {"depth": arguments.depth, "time": arguments.time}, restore)
    entrants.announce_changes(zip(keys, playing, strict=True), kept_keys)
    left = sum(conditions.games - len(pair.games) for pair in pairs)
    with kept.reporting(report), progress_bar("Playing", left) as advance:

        def keep(pair: Pair, number: int) -> None:
            game = _record(pair.games[number])
            kept.add({"a": keys[pair.a], "b": keys[pair.b], "number": number} | game)
            advance()

        play_pairs(players, pairs, conditions, keep)
    return 0


def _pairs(seats: int, arguments: argparse.Namespace) -> list[Pair]:
    """The seat that all play against is the last."""
    if seats < 2:
        raise UnsupportedError("fewer than two seats can play")
    total = arguments.games * (seats - 1 if arguments.against else seats * (seats - 1) // 2)
    if total > MOST_GAMES:
        raise UnsupportedError(f"that is {total:,} games, and the most is {MOST_GAMES:,}")
    if arguments.against:
        return [Pair(a, seats - 1) for a in range(seats - 1)]
    return [Pair(a, b) for a, b in itertools.combinations(range(seats), 2)]


def _record(game: Game) -> Record:
    return {
        "moves": game.match.notation,
        "winner": None if game.winner is None else game.winner + 1,
        "forfeit": game.forfeit,
        "details": game.details,
    } | {name: [getattr(game, name)[side] for side in Side] for name in _COUNTS}


def _game(record: Record, variant: Variant, seats: tuple[Player, Player]) -> Game:
    match = Match.written(variant, str(record["moves"]), seats)
    winner = None if record["winner"] is None else Side(record["winner"] - 1)
    forfeit = str(record["forfeit"]) if record["forfeit"] else None
    counts = (Counter({side: int(record[name][side]) for side in Side}) for name in _COUNTS)
    provable, best, wrong_turn_lines = counts
    return Game(match, winner, forfeit, provable, best, wrong_turn_lines, str(record["details"]))
