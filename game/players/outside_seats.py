"""What the window and the commands ask of a seat that may run somebody's code."""

import contextlib
import hashlib
import os
import shutil
from dataclasses import replace
from pathlib import Path

from ..rules.errors import FileError, quoted
from .custom import Custom
from .outside import finding
from .outside.file_code import FileCode
from .player import Player, Seat
from .program import Program, command_words
from .python_seats import Agent, HeuristicSearch


def is_outside(seat: Seat) -> bool:
    """Whether it runs somebody's code. If the user did not just name it, ask first."""
    return isinstance(seat, Agent | HeuristicSearch | Program)


def short_name(seat: Seat) -> str:
    """Without folders or settings, such as `mine.py`."""
    if isinstance(seat, Agent | HeuristicSearch):
        return seat.code.short_name
    return seat.short_name if isinstance(seat, Program) else str(seat)


def stored_form(seat: Seat) -> str:
    """Text that means the same seat in any working folder."""
    return seat.stored_form if isinstance(seat, Program) else str(seat)


def reload(seat: Seat, *, only_if_changed: bool = False) -> None:
    """Its next move reads its file again. A program is started for each move anyway."""
    if isinstance(seat, Agent | HeuristicSearch):
        seat.code.reload(only_if_changed=only_if_changed)


def with_limits(player: Player, depth: int, seconds: float) -> Player:
    """Applies a command's `--depth` and `--time`, where the seat does not give its own."""
    if isinstance(player, Agent) and not player.names_time:
        return replace(player, seconds=seconds)
    if isinstance(player, Program):
        return replace(
            player,
            depth=player.depth if "depth" in player.named else depth,
            seconds=player.seconds if "time" in player.named else seconds,
        )
    return player


def seat_for_file(path: str | Path) -> Player:
    """The seat for a dropped file, which is read but not run. Raises FileError if it has none."""
    file, name = os.path.abspath(path), quoted(Path(path).name, 200)
    if not (file.lower().endswith(".py") and file.isprintable()):
        raise FileError("{file} is not a Python file", file=name)
    role = finding.role_of(finding.read_module(file))
    if not role:
        raise FileError(
            "{file} holds neither an agent nor a heuristic; "
            "define agent(board) or evaluate(board, me)",
            file=name,
        )
    code = FileCode(role, file)
    return Agent(code) if role == "agent" else HeuristicSearch(code, Custom())


def file_code_of(player: Player | None) -> FileCode | None:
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
    code = file_code_of(player)
    return [code.path] if code else []
