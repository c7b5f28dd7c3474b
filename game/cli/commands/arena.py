"""Play every seat against every other, from varied openings, each from both sides."""

import argparse
import itertools
import random
import textwrap
from collections import Counter
from pathlib import Path

from ...api.contests import (
    PAIRING_HEADINGS,
    Conduct,
    Pairing,
    conduct_of,
    pairing_cells,
    pairing_of,
)
from ...api.records import as_json, fields_of
from ...lab import standings
from ...lab.arena import Conditions, Pair
from ...players.program import Program
from ...rules.errors import UnsupportedError
from .. import entrants, options
from ..entrants import Entrant
from ..ledger import Games, Ledger, keyed, require_few_games
from ..results_file import Record, ResultsFile
from ..tables import print_table, write_csv

_PAIR_COLUMNS = ("a", "b", "wins", "draws", "losses", "share", "low", "high", "problem")
_GAME_COLUMNS = (
    *("first", "second", "game", "winner"),
    *("first_score", "second_score", "moves", "forfeit"),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    entrants.add_arguments(parser, "play each seat against this one, and not against each other")
    parser.add_argument(
        "--games-csv", type=Path, metavar="FILE", help="write every game's moves and score"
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
    entrants.check_outputs(
        [arguments.roster], arguments.results, arguments.csv, arguments.games_csv
    )
    everyone = [entrants.seated(seat, arguments) for seat in arguments.seats]
    listed, separator = entrants.from_roster(arguments)
    everyone += listed
    if arguments.against:
        everyone.append(entrants.seated(arguments.against, arguments))
    everyone = entrants.loaded(everyone)
    variant = entrants.announce(everyone, arguments)
    if arguments.against and not everyone[-1].player:
        raise UnsupportedError("there is nobody to play against")
    playing = [each for each in everyone if each.player]
    kept = ResultsFile(arguments.results)
    seed = kept.seed(arguments.seed, default=random.randrange(10**6))
    conditions = Conditions(variant, arguments.games, seed, arguments.opening)
    pairs, seats = _pairs(len(playing), arguments), keyed(playing)
    ledger = Ledger(kept, seats)
    games = Games(ledger, list(seats), pairs, conditions)

    def report(is_complete: bool) -> None:
        results = _results(everyone, conditions, [pair for pair in pairs if pair.games])
        if arguments.json:
            print(as_json(results | {"complete": is_complete}))
        else:
            _print_results(results)
        if arguments.csv:
            _write_pairs(arguments.csv, results, everyone, separator)
        if arguments.games_csv:
            _write_games(arguments.games_csv, results["pairs"], separator)

    terms = {"command": "arena", "seed": seed, "opening": arguments.opening}
    kept.begin(terms | entrants.terms(arguments))
    ledger.restore(games.restore)
    with kept.reporting(report):
        games.play()
    return 0


def _pairs(seats: int, arguments: argparse.Namespace) -> list[Pair]:
    """The seat that all play against is the last."""
    if seats < 2:
        raise UnsupportedError("fewer than two seats can play")
    if arguments.against:
        return [Pair(a, seats - 1) for a in range(seats - 1)]
    require_few_games(arguments.games * seats * (seats - 1) // 2)
    return [Pair(a, b) for a, b in itertools.combinations(range(seats), 2)]


def _results(everyone: list[Entrant], conditions: Conditions, pairs: list[Pair]) -> Record:
    """`pairs` number those who can play."""
    playing = [each for each in everyone if each.player]
    names = [each.name for each in playing]
    met = sorted({seat for pair in pairs for seat in (pair.a, pair.b)})
    renumbered = [Pair(met.index(pair.a), met.index(pair.b), pair.games) for pair in pairs]
    rated = zip(standings.ratings(renumbered, len(met)), (names[seat] for seat in met), strict=True)
    conducts = [conduct_of(name, seat, pairs) for seat, name in enumerate(names)]
    return {
        "mode": conditions.variant.name,
        "seed": conditions.seed,
        "pairs": [pairing_of(pair, names) for pair in pairs],
        "ratings": [{"seat": seat, "rating": elo} for elo, seat in sorted(rated, reverse=True)],
        "programs": [
            conduct
            for conduct, entrant in zip(conducts, playing, strict=True)
            if conduct.forfeits or type(entrant.player) is Program
        ],
        "absent": [{"name": e.name, "problem": e.problem} for e in everyone if not e.player],
    }


def _print_results(results: Record) -> None:
    print(f"Mode {results['mode']}, seed {results['seed']}. Results are counted for A.")
    print_table(PAIRING_HEADINGS, map(pairing_cells, results["pairs"]))
    if len(results["ratings"]) > 2:
        print_table(("Seat", "Rating"), [tuple(row.values()) for row in results["ratings"]])
    for conduct in results["programs"]:
        _print_conduct(conduct)
    for absent in results["absent"]:
        print(f"{absent['name']}\n  Did not play: {absent['problem']}")


def _print_conduct(conduct: Conduct) -> None:
    print(conduct.seat)
    if conduct.provable_moves:
        print(f"  {conduct.best_moves} of its {conduct.provable_moves} provable moves were best.")
    if conduct.wrong_turn_lines:
        print(f"  {conduct.wrong_turn_lines} of its files did not name the right player to move.")
    examples = {forfeit["reason"]: forfeit for forfeit in conduct.forfeits}
    for reason, count in Counter(each["reason"] for each in conduct.forfeits).items():
        print(f"  Forfeited {count}, as after the moves {examples[reason]['position']}: {reason}")
        if details := examples[reason]["details"]:
            print(textwrap.indent(details.rstrip(), "    "))


def _write_pairs(path: Path, results: Record, everyone: list[Entrant], separator: str) -> None:
    rows = [fields_of(p) | {"low": p.interval[0], "high": p.interval[1]} for p in results["pairs"]]
    absent = [{"a": each["name"], "problem": each["problem"]} for each in results["absent"]]
    rosters = {each.name: each.roster for each in everyone if each.roster}
    columns: list[str] = []
    for column in _PAIR_COLUMNS:
        columns.append(column)
        for row in rows + absent if column in ("a", "b") else ():
            roster = rosters.get(row.get(column, ""), {})
            cells = entrants.roster_cells(roster, _PAIR_COLUMNS, "b: " * (column == "b"))
            columns += [title for title in cells if title not in columns]
            row |= cells
    write_csv(path, columns, rows + absent, separator)


def _write_games(path: Path, pairings: list[Pairing], separator: str) -> None:
    rows = (
        fields_of(game)
        | {
            "game": game.number,
            "winner": game.winner and (game.first, game.second)[game.winner - 1],
            "first_score": game.board.points(1),
            "second_score": game.board.points(2),
            # With spaces, or a spreadsheet would round the columns as one long number.
            "moves": " ".join(map(game.board.move_name, game.board.moves)),
        }
        for pairing in pairings
        for game in pairing.games
    )
    write_csv(path, _GAME_COLUMNS, rows, separator)
