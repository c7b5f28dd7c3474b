"""Who takes part in `grade` and `arena`: seats from the command line, and a roster's."""

import argparse
import contextlib
import os
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from ..api.arguments import load_failures
from ..lab.arena import MOST_GAMES, Conditions
from ..lab.roster import LARGEST_ROSTER, Line, read_roster
from ..lab.submissions import read_submissions
from ..players.outside_seats import DEFAULT_SECONDS, reload, with_limits
from ..players.player import Player, Seat
from ..players.program import Program
from ..players.seats import check_player, parse_depth, parse_seat, parse_seconds
from ..rules.errors import FileError, FourfallError, NotationError, quoted
from ..storage.atomic import check_writable
from ..variants.modes import CLASSIC
from ..variants.variant import Variant
from . import options


@dataclass(frozen=True)
class Entrant:
    name: str
    seat: str
    player: Player | None = None
    problem: str = ""
    """Why there is no player."""
    details: str = ""
    """The problem's traceback."""
    roster: dict[str, str] = field(default_factory=dict)
    """Its cells in the roster's other columns."""


class Class(NamedTuple):
    entrants: list[Entrant]
    separator: str = ","
    """For the CSV files that answer its roster."""


def _seat(text: str) -> Seat:
    try:
        return parse_seat(text)
    except NotationError:
        if os.path.exists(text):
            raise NotationError(
                f"{quoted(text)} is not a seat; for a class's list or folder, give --roster"
            ) from None
        raise


def add_arguments(parser: argparse.ArgumentParser, against: str) -> None:
    """`against` says what that flag does."""
    parser.add_argument(
        "seats",
        type=options.checked(_seat),
        nargs="*",
        metavar="SEAT",
        help=options.SEAT_HELP,
    )
    parser.set_defaults(refuse=parser.error)
    options.add_mode(parser, None)
    options.add_seed(parser)
    parser.add_argument("--json", action="store_true", help="print the results as one object")
    for flag, meaning in (
        ("--roster", "a CSV file with a name and a seat on each line, or a folder of submissions"),
        ("--results", "keep results here as they come, and resume from those that it has"),
        ("--csv", "write the table for a spreadsheet"),
    ):
        parser.add_argument(flag, type=Path, metavar="FILE", help=meaning)
    parser.add_argument(
        "--depth",
        type=options.checked(parse_depth),
        default=Program.depth,
        metavar="N",
        help=f"a program's DEPTH (default: {Program.depth})",
    )
    parser.add_argument(
        "--time",
        type=options.checked(parse_seconds),
        metavar="S",
        help=f"a program's or an agent's limit (default: {DEFAULT_SECONDS:g}, or Kaggle's clock)",
    )
    parser.add_argument("--against", type=options.checked(parse_seat), metavar="SEAT", help=against)
    parser.add_argument(
        "--games",
        type=options.whole_number(1, MOST_GAMES),
        default=Conditions.games,
        metavar="N",
        help=f"games for each pair, or against that seat (default: {Conditions.games})",
    )


def terms(arguments: argparse.Namespace) -> dict[str, object]:
    """What all the results in one file must have in common, but for the seed."""
    mode = (arguments.variant or CLASSIC).name
    return {"mode": mode, "depth": arguments.depth, "time": arguments.time or DEFAULT_SECONDS}


def check_outputs(inputs: Iterable[Path | None], *outputs: Path | None) -> None:
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, outputs):
        check_writable(path)
        if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise FileError(f"cannot write a workbook such as {path}; name a .csv file")
        if path.resolve() in taken:
            raise FileError(f"{path} is given for two purposes, and one would overwrite the other")
        taken.add(path.resolve())


def seated(seat: Seat, arguments: argparse.Namespace) -> Entrant:
    """Raises FourfallError if it cannot play."""
    player = check_player(seat, arguments.variant or CLASSIC)
    reload(player, only_if_changed=True)
    player = with_limits(player, arguments.depth, arguments.time)
    return Entrant(str(seat), str(seat), player)


def entered(seat: Seat | str, arguments: argparse.Namespace, name: str = "") -> Entrant:
    """With its problem, if it cannot play."""
    try:
        if seat == "":
            raise NotationError("it has no seat")
        entrant = seated(parse_seat(seat) if isinstance(seat, str) else seat, arguments)
    except FourfallError as error:
        entrant = Entrant(str(seat), str(seat), problem=str(error))
    return replace(entrant, name=name or entrant.name)


def from_roster(arguments: argparse.Namespace) -> Class:
    if not (path := arguments.roster):
        return Class([])
    try:
        if path.is_dir():
            return Class(_numbered(_from_folder(arguments)))
        with path.open("rb") as file:
            lines, separator = read_roster(file.read(LARGEST_ROSTER + 1))
    except (OSError, FourfallError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise FileError(f"cannot read the roster {path}: {why}") from None
    entrants = _numbered(_from_line(line, arguments) for line in lines)
    return Class(entrants, ";" if separator == ";" else ",")


def _from_folder(arguments: argparse.Namespace) -> list[Entrant]:
    return [
        entered(player, arguments, name) if player else Entrant(name, "", problem=problem)
        for name, player, problem in read_submissions(arguments.roster)
    ]


def _from_line(line: Line, arguments: argparse.Namespace) -> Entrant:
    name = line.name or line.seat or f"line {line.number}"
    # A path starts from the roster's folder, or failing that from the working folder.
    with contextlib.chdir(arguments.roster.parent):
        beside = entered(line.seat, arguments, name)
    here = beside if beside.player else entered(line.seat, arguments, name)
    return replace(here if here.player else beside, roster=line.others)


def _numbered(entrants: Iterable[Entrant]) -> list[Entrant]:
    seen: Counter[str] = Counter()
    found = []
    for each in entrants:
        seen[each.name] += 1
        found.append(
            replace(each, name=each.name + f" ({seen[each.name]})" * (seen[each.name] > 1))
        )
    return found


def roster_cells(
    roster: Mapping[str, str], ours: Sequence[str], prefix: str = ""
) -> dict[str, str]:
    """Under titles that are not among our own columns."""
    titled = {prefix + title: cell for title, cell in roster.items()}
    return {f"{t} (roster)" if t.lower() in ours else t: cell for t, cell in titled.items()}


def loaded(entrants: Sequence[Entrant]) -> list[Entrant]:
    """One whose Python file cannot load cannot play."""
    failures = load_failures([each.player for each in entrants])
    return [
        replace(each, player=None, problem=str(why), details=why.details) if why else each
        for each, why in zip(entrants, failures, strict=True)
    ]


def announce(entrants: Sequence[Entrant], arguments: argparse.Namespace) -> Variant:
    """Say at once what the user may want to stop for. Gives the mode."""
    for entrant in entrants:
        if not entrant.player:
            print(f"{entrant.name} cannot play: {entrant.problem}", file=sys.stderr)
        if entrant.details:
            print(textwrap.indent(entrant.details.rstrip(), "  "), file=sys.stderr)
    if not arguments.variant and any(isinstance(each.player, Program) for each in entrants):
        print("Playing classic. For Max-Connect4, add --mode points.", file=sys.stderr)
    variant: Variant = arguments.variant or CLASSIC
    return variant
