"""An arena's results: as an object, as tables and as CSV."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ..lab import standings
from ..lab.arena import Conditions, Game, Pair
from ..players.program import Program
from ..rules.position import Side
from .entrants import Entrant
from .spreadsheet import write_csv
from .tables import print_table

_PAIR_COLUMNS = ("a", "b", "wins", "draws", "losses", "share", "low", "high", "problem")
_GAME_COLUMNS = (
    *("first", "second", "game", "winner"),
    *("first_score", "second_score", "moves", "forfeit"),
)


def summarise(
    everyone: Sequence[Entrant], conditions: Conditions, pairs: list[Pair]
) -> dict[str, Any]:
    """`pairs` number those who can play."""
    playing = [each for each in everyone if each.player]
    names, pairs = [each.name for each in playing], [pair for pair in pairs if pair.games]
    met = sorted({seat for pair in pairs for seat in (pair.a, pair.b)})
    renumbered = [Pair(met.index(pair.a), met.index(pair.b), pair.games) for pair in pairs]
    ratings = standings.ratings(renumbered, len(met))
    rated = sorted(zip(ratings, (names[seat] for seat in met), strict=True))
    turns: dict[str, list[tuple[Game, Side]]] = {name: [] for name in names}
    for seats, _, game in _games(pairs):
        for side in Side:
            turns[names[seats[side]]].append((game, side))
    reports = {name: _conduct(name, played) for name, played in turns.items()}
    programs = {each.name for each in playing if isinstance(each.player, Program)}
    return {
        "mode": conditions.variant.name,
        "seed": conditions.seed,
        "pairs": [
            {"a": names[pair.a], "b": names[pair.b]}
            | dict(zip(("wins", "draws", "losses"), pair.results(), strict=True))
            | {"share": standings.share(pair), "interval": standings.interval(pair)}
            for pair in pairs
        ],
        "ratings": [{"seat": seat, "rating": rating} for rating, seat in reversed(rated)],
        "programs": [
            each for name, each in reports.items() if name in programs or each["forfeits"]
        ],
        "absent": [{"name": e.name, "problem": e.problem} for e in everyone if not e.player],
    }


def _games(pairs: list[Pair]) -> Iterator[tuple[tuple[int, int], int, Game]]:
    """Each game with its seats, first player first, and its number."""
    for pair in pairs:
        for number, game in sorted(pair.games.items()):
            yield (pair.b, pair.a) if number % 2 else (pair.a, pair.b), number, game


def _conduct(name: str, turns: list[tuple[Game, Side]]) -> dict[str, Any]:
    return {
        "seat": name,
        "provable_moves": sum(game.provable[side] for game, side in turns),
        "best_moves": sum(game.best[side] for game, side in turns),
        "wrong_turn_lines": sum(game.wrong_turn_lines[side] for game, side in turns),
        "forfeits": [
            {"position": game.match.notation, "reason": game.forfeit, "details": game.details}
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
        examples = {forfeit["reason"]: forfeit for forfeit in program["forfeits"]}
        for reason, count in Counter(each["reason"] for each in program["forfeits"]).items():
            print(
                f"  Forfeited {count}, as after the moves {examples[reason]['position']}: {reason}"
            )
            if details := examples[reason]["details"]:
                print(textwrap.indent(details.rstrip(), "    "))
    for absent in results["absent"]:
        print(f"{absent['name']}\n  Did not play: {absent['problem']}")


def write_pairs(path: Path, results: dict[str, Any]) -> None:
    rows = [p | {"low": p["interval"][0], "high": p["interval"][1]} for p in results["pairs"]]
    absent = [{"a": each["name"], "problem": each["problem"]} for each in results["absent"]]
    write_csv(path, _PAIR_COLUMNS, rows + absent)


def write_games(path: Path, playing: Sequence[Entrant], pairs: list[Pair]) -> None:
    rows = []
    for seats, number, game in _games(pairs):
        names, position = [playing[seat].name for seat in seats], game.match.position
        winner = "" if game.winner is None else names[game.winner]
        scores = [len(position.lines(side)) for side in Side]
        # With spaces, or a spreadsheet would round the columns as one long number.
        moves = " ".join(map(position.move_name, game.match.moves))
        cells = (*names, number + 1, winner, *scores, moves, game.forfeit)
        rows.append(dict(zip(_GAME_COLUMNS, cells, strict=True)))
    write_csv(path, _GAME_COLUMNS, rows)
