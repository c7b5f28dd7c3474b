"""Play every seat against every other, from varied openings, each from both sides."""

import argparse
import json
import random
import sys
from collections import Counter
from dataclasses import replace
from typing import Any

from game.cli import options
from game.cli.progress import progress_bar
from game.cli.tables import print_table
from game.cli.termination import unwinding_on_termination
from game.lab import standings
from game.lab.arena import Conditions, Pair, round_robin
from game.players.player import Player
from game.players.program import Program
from game.players.seats import check_player, parse_depth, parse_seat, parse_seconds
from game.rules.errors import UnsupportedError
from game.rules.position import Side
from game.variants.modes import CLASSIC

MOST_GAMES = 100_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    seat, defaults = options.checked(parse_seat), Conditions()
    parser.add_argument(
        "first", type=seat, metavar="SEAT", help=f"{options.SEAT_HELP}, or program=COMMAND"
    )
    parser.add_argument("others", type=seat, nargs="+", metavar="SEAT", help="its opponents")
    options.add_mode(parser, None)
    options.add_seed(parser)
    parser.add_argument("--json", action="store_true", help="print the results as one object")
    for flag, kind, default, metavar, meaning in (
        (
            "--games",
            options.whole_number(1, MOST_GAMES),
            defaults.games,
            "N",
            "games for each pair",
        ),
        (
            "--opening",
            options.whole_number(0, 6),
            defaults.opening_moves,
            "N",
            "random first moves",
        ),
        ("--depth", options.checked(parse_depth), Program.depth, "N", "a program's DEPTH"),
        (
            "--time",
            options.checked(parse_seconds),
            Program.seconds,
            "S",
            "a program's limit",
        ),
    ):
        parser.add_argument(
            flag,
            type=kind,
            default=default,
            metavar=metavar,
            help=f"{meaning} (default: {default:g})",
        )


def run(arguments: argparse.Namespace) -> int:
    seats = [arguments.first, *arguments.others]
    total = arguments.games * len(seats) * (len(seats) - 1) // 2
    if total > MOST_GAMES:
        raise UnsupportedError(f"that is {total:,} games, and the most is {MOST_GAMES:,}")
    if not arguments.variant and any(isinstance(seat, Program) for seat in seats):
        print("Playing classic. For Max-Connect4, add --mode points.", file=sys.stderr)
    conditions = Conditions(
        arguments.variant or CLASSIC,
        arguments.games,
        random.randrange(10**6) if arguments.seed is None else arguments.seed,
        arguments.opening,
    )
    terms = {"depth": arguments.depth, "seconds": arguments.time}
    seats = [replace(seat, **terms) if isinstance(seat, Program) else seat for seat in seats]
    seats = [check_player(seat, conditions.variant, outside=True) for seat in seats]
    # Outside programs have sessions of their own, so a signal to us does not reach them.
    with unwinding_on_termination(), progress_bar("Playing", total) as advance:
        pairs = round_robin(seats, conditions, advance)
    results = summarise(seats, conditions, pairs)
    if arguments.json:
        print(json.dumps(results))
    else:
        print_results(results)
    return 0


def summarise(seats: list[Player], conditions: Conditions, pairs: list[Pair]) -> dict[str, Any]:
    rated = sorted(zip(standings.ratings(pairs, len(seats)), map(str, seats), strict=True))
    return {
        "mode": conditions.variant.name,
        "seed": conditions.seed,
        "pairs": [
            {"a": str(seats[pair.a]), "b": str(seats[pair.b])}
            | dict(zip(("wins", "draws", "losses"), pair.results(), strict=True))
            | {"share": standings.share(pair), "interval": standings.interval(pair)}
            for pair in pairs
        ],
        "ratings": [{"seat": seat, "rating": rating} for rating, seat in reversed(rated)],
        "programs": [
            _program_report(seat, pairs)
            for seat in dict.fromkeys(seats)
            if isinstance(seat, Program)
        ],
    }


def _program_report(seat: Program, pairs: list[Pair]) -> dict[str, Any]:
    turns = [
        (game, side)
        for pair in pairs
        for _, game in sorted(pair.games.items())
        for side in Side
        if game.match.seats[side] == seat
    ]
    return {
        "seat": str(seat),
        "provable_moves": sum(game.provable[side] for game, side in turns),
        "best_moves": sum(game.best[side] for game, side in turns),
        "wrong_turn_lines": sum(game.wrong_turn_lines[side] for game, side in turns),
        "forfeits": [
            {"position": game.match.notation, "reason": game.forfeit}
            for game, side in turns
            if game.forfeit and game.winner is not side
        ],
    }


def print_results(results: dict[str, Any]) -> None:
    print(f"Mode {results['mode']}, seed {results['seed']}. Results are counted for A.")
    print_table(
        ("A", "B", "Wins", "Draws", "Losses", "Points", "95% interval"),
        [
            (
                *(pair[key] for key in ("a", "b", "wins", "draws", "losses")),
                f"{pair['share']:.1%}",
                "{:.0%} to {:.0%}".format(*pair["interval"]),
            )
            for pair in results["pairs"]
        ],
    )
    if len(results["ratings"]) > 2:
        print_table(("Seat", "Rating"), [tuple(row.values()) for row in results["ratings"]])
    for program in results["programs"]:
        best, provable = program["best_moves"], program["provable_moves"]
        print(program["seat"])
        if provable:
            print(f"  {best} of its {provable} provable moves were best.")
        if wrong := program["wrong_turn_lines"]:
            print(f"  {wrong} of its files did not name the right player to move.")
        examples = {forfeit["reason"]: forfeit["position"] for forfeit in program["forfeits"]}
        for reason, count in Counter(each["reason"] for each in program["forfeits"]).items():
            print(f"  Forfeited {count}, as after the moves {examples[reason]}: {reason}")
