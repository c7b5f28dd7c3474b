"""Asks an outside program for a move, through the `one-move` command and board files."""

import contextlib
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from game.engine.control import Control
from game.players.decision import Decision
from game.players.player import Forfeit, Turn
from game.rules.drop import DropPosition
from game.rules.errors import NotationError, UnsupportedError, quoted
from game.rules.notation.board_file import LARGEST_FILE, read_board, write_board
from game.rules.position import Move
from game.variants.modes import solvable
from game.variants.variant import Variant

PROGRAM_PREFIX = "program="
_KEPT_ERROR_BYTES = 2000
_SCRIPT_ENDINGS = (".py", ".jar", ".java", ".js", ".rb", ".sh")


@dataclass(frozen=True)
class Program:
    """An outside program that speaks `one-move`."""

    command: str
    depth: int = 4
    seconds: float = 10.0
    """For each move."""

    def __str__(self) -> str:
        return PROGRAM_PREFIX + self.command

    def check(self, variant: Variant) -> None:
        if not variant.has_board_files:
            raise UnsupportedError("outside programs speak one-move, which has only the 7x6 board")
        command_words(self.command)

    def search_depth(self, variant: Variant) -> int:
        return 0

    def decide(self, turn: Turn) -> Decision:
        position, words = solvable(turn.position), command_words(self.command)
        with tempfile.TemporaryDirectory(prefix="fourfall-", ignore_cleanup_errors=True) as scratch:
            Path(scratch, "input.txt").write_bytes(write_board(position))
            arguments = ["one-move", "input.txt", "output.txt", str(self.depth)]
            _run([*words, *arguments], scratch, self.seconds, turn.control)
            move, names_next = _move_in(Path(scratch, "output.txt"), position)
        return Decision(move, "program", wrong_turn_line=not names_next)


def command_words(command: str) -> list[str]:
    """The command split as a shell would, with its relative paths made to work from anywhere."""
    try:
        words = shlex.split(command.replace("\\", "/") if os.name == "nt" else command)
    except ValueError as error:
        raise NotationError(f"cannot read the command {quoted(command)}: {error}") from None
    if not words:
        raise NotationError("program= needs a command, such as program='python3 maxconnect4.py'")
    program = shutil.which(os.path.expanduser(words[0])) or shutil.which(f"./{words[0]}")
    if not program:
        why = "is not executable" if os.path.exists(words[0]) else "was not found"
        raise UnsupportedError(f"the program {quoted(words[0], 200)} {why}")
    script = next((word for word in words[1:] if not word.startswith("-")), "")
    if script.endswith(_SCRIPT_ENDINGS) and not os.path.exists(os.path.expanduser(script)):
        raise UnsupportedError(f"the file {quoted(script, 200)} was not found")
    return [os.path.abspath(program), *map(_anchored, words, words[1:])]


def _anchored(before: str, word: str) -> str:
    path = os.path.expanduser(word)
    # After -m comes the name of a module, which may well match a folder.
    return os.path.abspath(path) if before != "-m" and os.path.exists(path) else word


def _environment() -> dict[str, str]:
    """Lets `java name` and `python -m name` find what they would in the user's folder."""
    return os.environ | {
        name: os.pathsep.join(filter(None, (os.getcwd(), os.environ.get(name))))
        for name in ("CLASSPATH", "PYTHONPATH")
    }


def _run(words: list[str], folder: str, seconds: float, control: Control) -> None:
    try:
        process = subprocess.Popen(
            words,
            cwd=folder,
            env=_environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
    except OSError as error:
        raise Forfeit(f"it could not be started: {error.strerror}") from None
    complaint = bytearray()
    reader = threading.Thread(target=_keep_tail, args=(process.stderr, complaint), daemon=True)
    reader.start()
    deadline = time.monotonic() + seconds
    try:
        while process.poll() is None:
            control.check()
            if time.monotonic() > deadline:
                raise Forfeit(f"it took more than {seconds:g} s")
            time.sleep(0.005)
    finally:
        _kill_with_children(process)
        reader.join(timeout=1)
    if process.returncode:
        last_line = complaint.decode(errors="replace").strip().rpartition("\n")[2]
        said = f": {quoted(last_line, 120)}" if last_line else ""
        raise Forfeit(f"it crashed with status {process.returncode}{said}")


def _keep_tail(stream: IO[bytes], tail: bytearray) -> None:
    with stream:
        while chunk := os.read(stream.fileno(), 65536):
            tail[:] = (tail + chunk)[-_KEPT_ERROR_BYTES:]


def _kill_with_children(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _move_in(output: Path, position: DropPosition) -> tuple[Move, bool]:
    if not output.is_file():
        raise Forfeit("it wrote no output file")
    try:
        with output.open("rb") as file:
            board, note = read_board(file.read(LARGEST_FILE + 1))
    except (OSError, NotationError) as error:
        raise Forfeit(f"it wrote an illegal board: {error}") from None
    for move in position.legal_moves():
        if position.play(move).discs == board.discs:
            return move, not note and board.turn is not position.turn
    added = board.disc_count - position.disc_count
    if any(before & ~after for before, after in zip(position.discs, board.discs, strict=True)):
        fault = "it moved or changed a disc"
    elif added == 1:
        fault = "it played the other player's disc"
    else:
        fault = f"it added {added} discs, not one"
    raise Forfeit(f"it wrote an illegal board: {fault}")
