"""Play one game of five in a row under the file-based tournament referee."""

import argparse
import logging
import os
import random
import re
import threading
import time
from dataclasses import replace
from pathlib import Path

from ...engine.control import Control
from ...engine.five.searchers import quick_move
from ...engine.jit import loading
from ...engine.jit.cache import is_compiled
from ...notation.encoding import decoded
from ...players.custom import Custom
from ...players.levels import MEDIUM
from ...players.player import Player, choose
from ...players.seats import check_player
from ...players.thinker import Thinker
from ...rules.errors import FileError, FourfallError, NotationError, quoted
from ...rules.five import FivePosition
from ...rules.position import Move
from ...rules.rules import Rules
from ...storage.atomic import refuse_read_only, write_atomically
from ...variants.modes import FIVE
from .. import options

_POLL_SECONDS = 0.025
# A file counts as whole once it has stood unchanged this long. An empty one means that we
# start, which loses the game if it is wrong, so it must stand longer.
_SETTLE_SECONDS = 0.15
_SETTLE_UNENDED_SECONDS = 1.0
_SEARCH_SECONDS = 5.0
_GIVE_UP_SECONDS = 6.5
_LAST_SECONDS = 2.0
_LONGEST_FILE = 4096
_MOVE = re.compile(r"(.+?)\s+([a-z])\s+(\d{1,2})", re.IGNORECASE | re.ASCII)
_log = logging.getLogger(__name__)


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


class RefereeClient:
    def __init__(self, team: str, folder: Path, seat: Player, rng: random.Random) -> None:
        if isinstance(seat, Custom):
            seconds = min(seat.seconds or _SEARCH_SECONDS, _SEARCH_SECONDS)
            seat = replace(seat, depth=seat.deepest, seconds=seconds)
        self._team, self._folder, self._seat, self._rng = team, folder, seat, rng
        self._position = FivePosition(Rules.FIVE.with_take_over(True))
        self._answered: str | None = None
        self._thinker = Thinker("referee")

    def play(self) -> str:
        """Play one game, and give the referee's last word."""
        self._get_ready()
        seen: tuple[str | None, str | None] = (None, None)
        since = time.monotonic()
        try:
            while True:
                has_turn = (self._folder / f"{self._team}.go").exists()
                now = (self._read("move_file") if has_turn else None, self._read("end_game"))
                if now != seen:
                    seen, since = now, time.monotonic()
                text, verdict = now
                if time.monotonic() - since >= _settling_time(text if verdict is None else verdict):
                    if verdict is not None:
                        return verdict.strip()
                    if text is not None and self._take_in(text.strip()):
                        self._answer()
                time.sleep(_POLL_SECONDS)
        finally:
            self._thinker.close()

    def _get_ready(self) -> None:
        """In the background, since a referee that does not wait for us must still be answered."""
        if not all(map(is_compiled, FIVE.kernels)):
            _log.warning("Compiling the engine, once. Start the referee when this says Ready.")
        loading.compile_in_background(FIVE.kernels)

        def load() -> None:
            for kernel in FIVE.kernels:
                loading.load(kernel, Control())
            _log.info("Ready.")

        threading.Thread(target=load, daemon=True).start()
        # A Python file is loaded too, and a first search sets up its tables.
        self._thinker.ask(
            lambda control: choose(self._seat, self._position, random.Random(), control)
        )

    def _read(self, name: str) -> str | None:
        try:
            with (self._folder / name).open("rb") as file:
                return decoded(file.read(_LONGEST_FILE))
        except OSError:
            return None

    def _take_in(self, text: str) -> bool:
        """Whether `text` begins a new turn. If so, its move is played on our board."""
        if not text:
            return not self._position.pieces()
        written = _MOVE.fullmatch(text)
        if not written or written[1].lower() == self._team.lower() or text == self._answered:
            return False
        self._answered = text
        try:
            (move,) = self._position.read_moves(written[2] + written[3])
            self._position = self._position.play(move)
        except FourfallError as error:
            _log.warning("Ignoring the opponent's move: %s", error)
            return False
        return not self._position.outcome()

    def _answer(self) -> None:
        move = self._think()
        self._position = self._position.play(move)
        name, path = self._position.move_name(move), self._folder / "move_file"
        if (self._folder / "end_game").exists():
            return
        before = path.stat().st_mtime if path.exists() else 0
        line = f"{self._team} {name[0]} {name[1:]}\n".encode()
        try:
            write_atomically(path, line)
        except FileError:
            refuse_read_only(path)
            # Windows will not replace a file that the referee has open.
            path.write_bytes(line)
        if path.stat().st_mtime <= before:
            # The referee goes by this time, and some file systems keep it coarsely.
            os.utime(path, (before + 2, before + 2))
        _log.info("Played %s", name)

    def _think(self) -> Move:
        position = self._position
        request = self._thinker.ask(
            lambda control: choose(self._seat, position, self._rng, control)
        )
        request.finished.wait(_GIVE_UP_SECONDS)
        self._thinker.cancel()
        if request.result:
            return request.result.move
        if request.error:
            why = f"The player failed ({request.error})"
        elif loading.is_compiling():
            why = "The referee began before the engine was ready"
        else:
            why = f"The search gave no move in {_GIVE_UP_SECONDS:g} s"
        # Its kernel is the first to be compiled.
        spare = self._thinker.ask(lambda control: choose(MEDIUM, position, self._rng, control))
        spare.finished.wait(_LAST_SECONDS)
        self._thinker.cancel()
        source = MEDIUM if spare.result else "a one-move look-ahead"
        _log.warning("%s, so this move is from %s.", why, source)
        return spare.result.move if spare.result else quick_move(position)


def _settling_time(text: str | None) -> float:
    """`h 1` may be the start of `h 12`, and an empty file the start of anything."""
    may_grow = text is not None and (not text.strip() or text.endswith(" 1"))
    return _SETTLE_UNENDED_SECONDS if may_grow else _SETTLE_SECONDS
