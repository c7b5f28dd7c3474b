"""Write random positions and the exact score of each move, as the arrays grids, turn and scores.

After Ctrl-C, the same command carries on.
"""

import argparse
import re
import sys
from pathlib import Path

from ...api.labels import MOST_POSITIONS, dataset
from ...players.seats import parse_seconds
from ...rules.errors import NotationError, quoted
from .. import options


def _discs(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"\s*([0-9]{1,4})(?:\s*[-–]\s*([0-9]{1,4}))?\s*", text)):
        raise NotationError(f"{quoted(text)} is not a number of discs, or a range such as 8-20")
    return int(found[1]), int(found[2] or found[1])


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_mode(parser)
    parser.add_argument(
        "--count",
        type=options.whole_number(1, MOST_POSITIONS),
        required=True,
        metavar="N",
        help="how many positions",
    )
    parser.add_argument(
        "--out", type=Path, required=True, metavar="FILE.npz", help="the file to write"
    )
    parser.add_argument(
        "--discs",
        type=options.checked(_discs),
        metavar="A-B",
        help="the discs on a board (default: 8-36 in classic 7x6; elsewhere, 6 to 24 empty cells)",
    )
    parser.add_argument(
        "--outcomes", action="store_true", help="only 1, 0 or -1 for a win, draw or loss: faster"
    )
    parser.add_argument(
        "--time",
        type=options.checked(parse_seconds),
        metavar="S",
        help="leave out a position with no proof in this many seconds, and draw another "
        "(default: 1 in popout)",
    )
    options.add_seed(parser)


def run(arguments: argparse.Namespace) -> int:
    try:
        dataset(
            arguments.count,
            out=arguments.out,
            discs=arguments.discs,
            seed=arguments.seed,
            mode=str(arguments.variant),
            outcomes=arguments.outcomes,
            time=arguments.time,
        )
    except KeyboardInterrupt:
        print("\nStopped. Run the same command to carry on.", end="", file=sys.stderr)
        raise
    print(f"Wrote {arguments.count:,} positions of {arguments.variant} to {arguments.out}")
    return 0
