"""Looks at a player's files before a contest: whether they load, and whether they have changed."""

import contextlib
import hashlib
import os
import shutil
from collections.abc import Sequence
from functools import partial

from ..engine.control import Control
from ..players.forfeit import Forfeit
from ..players.outside.file_code import FileCode
from ..players.player import Player
from ..players.program import Program, command_words
from ..players.python_seats import Agent, HeuristicSearch
from .workers import run_all


def load_failures(players: Sequence[Player | None]) -> list[Forfeit | None]:
    """Why each one's Python file cannot load, if so. This runs the files, each in a process."""
    failures: list[Forfeit | None] = [None] * len(players)

    def load(at: int, code: FileCode, control: Control) -> None:
        player = players[at]
        try:
            code.try_loading(player.seconds if isinstance(player, Agent) else 0, control)
        except Forfeit as forfeit:
            failures[at] = forfeit

    run_all([partial(load, at, code) for at, code in enumerate(map(_code_of, players)) if code])
    return failures


def _code_of(player: Player | None) -> FileCode | None:
    code = player.code if isinstance(player, Agent | HeuristicSearch) else None
    return code if isinstance(code, FileCode) else None


def fingerprint(player: Player | None) -> str:
    """Of the contents of the files that the seat names. Empty if it names none."""
    digests = []
    for path in filter(os.path.isfile, _files_of(player)):
        with contextlib.suppress(OSError), open(path, "rb") as file:
            digests.append(hashlib.file_digest(file, "sha256").digest())
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16] if digests else ""


def _files_of(player: Player | None) -> list[str]:
    if isinstance(player, Program):
        program, *arguments = command_words(player.command, player.folder or player.base)
        # An interpreter is no part of what was handed in.
        is_tool = shutil.which(os.path.basename(program)) == program
        return [program] * (not is_tool) + list(filter(os.path.isabs, arguments))
    code = _code_of(player)
    return [code.path] if code else []
