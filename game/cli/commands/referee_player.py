"""Play one game of five in a row under the file-based tournament referee."""

import argparse
import os
import random
import re
from pathlib import Path

from ...players.seats import check_player
from ...rules.errors import FileError, NotationError, quoted
from ...storage.atomic import refuse_read_only
from ...variants.modes import FIVE
from .. import options
from ..referee_client import RefereeClient


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("team", metavar="TEAM", help="our name; TEAM.go announces our turn")
    options.add_player(parser)
    options.add_seed(parser)
    parser.add_argument("--dir", type=Path, default=Path(), help="the referee's folder")


def run(arguments: argparse.Namespace) -> int:
    seat = check_player(arguments.player, FIVE)
    if not re.fullmatch(r"[^\s/\\]{1,100}", arguments.team) or not arguments.team.isprintable():
        raise NotationError(
            f"{quoted(arguments.team)} cannot be a team name: it must be one word, with no slash"
        )
    if not os.path.isdir(arguments.dir):
        raise FileError(f"there is no folder {arguments.dir}")
    refuse_read_only(arguments.dir / "move_file")
    print(RefereeClient(arguments.team, arguments.dir, seat, random.Random(arguments.seed)).play())
    return 0
