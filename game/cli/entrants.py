"""Who takes part in `grade` and `arena`: seats from the command line, and a roster's."""

import argparse
import contextlib
import sys
import textwrap
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..api.arguments import load_failures
from ..lab.roster import LARGEST_ROSTER, Line, read_roster
from ..players.outside_seats import fingerprint, with_limits
from ..players.player import Player, Seat
from ..players.program import Program
from ..players.seats import check_player, parse_depth, parse_seat, parse_seconds
from ..rules.errors import FileError, FourfallError, NotationError
from ..storage.atomic import check_writable
from ..variants.modes import CLASSIC
from ..variants.variant import Variant
from . import options

_BEFORE_FINGERPRINT = " @"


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


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "seats",
        type=options.checked(parse_seat),
        nargs="*",
        metavar="SEAT",
        help=options.SEAT_HELP,
    )
    parser.set_defaults(refuse=parser.error)
    options.add_mode(parser, None)
    options.add_seed(parser)
    parser.add_argument("--json", action="store_true", help="print the results as one object")
    for flag, meaning in (
        ("--roster", "a CSV file with a name and a seat on each line"),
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
        default=Program.seconds,
        metavar="S",
        help=f"a program's or an agent's limit (default: {Program.seconds:g})",
    )


def check_outputs(roster: Path | None, *outputs: Path | None) -> None:
    taken = {roster.resolve()} if roster else set()
    for path in filter(None, outputs):
        check_writable(path)
        if path.resolve() in taken:
            raise FileError(f"{path} is given for two purposes, and one would overwrite the other")
        taken.add(path.resolve())


def seated(seat: Seat, arguments: argparse.Namespace) -> Entrant:
    """Raises FourfallError if it cannot play."""
    player = check_player(seat, arguments.variant or CLASSIC)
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


def from_roster(arguments: argparse.Namespace) -> list[Entrant]:
    seen: Counter[str] = Counter()
    entrants = []
    for line in _lines(arguments.roster) if arguments.roster else ():
        name = line.name or line.seat or f"line {line.number}"
        seen[name] += 1
        name += f" ({seen[name]})" * (seen[name] > 1)
        # A path starts from the roster's folder, or failing that from the working folder.
        with contextlib.chdir(arguments.roster.parent):
            beside = entered(line.seat, arguments, name)
        here = beside if beside.player else entered(line.seat, arguments, name)
        entrants.append(replace(here if here.player else beside, roster=line.others))
    return entrants


def _lines(path: Path) -> list[Line]:
    try:
        with path.open("rb") as file:
            return read_roster(file.read(LARGEST_ROSTER + 1))
    except (OSError, NotationError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise FileError(f"cannot read the roster {path}: {why}") from None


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


def keys(entrants: Sequence[Entrant]) -> list[str]:
    """What each is called in a results file: never twice, and the same until its files change."""
    seen: Counter[str] = Counter()
    found = []
    for entrant in entrants:
        key = entrant.seat if entrant.name == entrant.seat else f"{entrant.name}: {entrant.seat}"
        seen[key] += 1
        key += f" #{seen[key]}" * (seen[key] > 1)
        files = fingerprint(entrant.player)
        found.append(key + _BEFORE_FINGERPRINT + files if files else key)
    return found


def announce_changes(keyed: Iterable[tuple[str, Entrant]], kept_keys: Collection[str]) -> None:
    """Name those whose only kept results are for other contents of their files."""
    earlier = {key.rpartition(_BEFORE_FINGERPRINT)[0] for key in kept_keys} - {""}
    for key, entrant in keyed:
        if key not in kept_keys and key.rpartition(_BEFORE_FINGERPRINT)[0] in earlier:
            print(f"{entrant.name}: its file has changed, so it starts again.", file=sys.stderr)
