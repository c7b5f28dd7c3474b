"""Asks an outside program for a move, through the `one-move` command and board files."""

import os
import shutil
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..bootstrap import FOLDER
from ..engine.control import Control
from ..notation.board_file import LARGEST_FILE, read_board, write_board
from ..rules.drop import DropPosition
from ..rules.errors import FourfallError, NotationError, UnsupportedError, quoted
from ..rules.position import Move
from ..variants.modes import solvable
from ..variants.variant import Variant
from .command_line import split_command
from .decision import Decision
from .forfeit import Forfeit
from .outside.complaints import forfeit_for_exit
from .outside.processes import Child, keep_tail
from .player import Turn
from .program_folder import INPUT, OUTPUT, environment, furnish

PROGRAM_PREFIX = "program="
_SCRIPT_ENDINGS = (".py", ".jar", ".java", ".js", ".rb", ".sh")


@dataclass(frozen=True)
class Program:
    """An outside program that speaks `one-move`."""

    command: str
    depth: int = 4
    seconds: float = 10.0
    """For each move."""
    base: str = field(default_factory=os.getcwd, compare=False)
    """The folder that the command's relative paths start from."""
    named: frozenset[str] = frozenset()
    """Which of `depth`, `time` and `base` the seat itself gave."""
    folder: str | None = None
    """Where it runs, and its paths start from, if not in a scratch folder."""

    def __str__(self) -> str:
        return self._written(self.named)

    @property
    def stored_form(self) -> str:
        return self._written(self.named if self.folder else self.named | {"base"})

    @property
    def short_name(self) -> str:
        words = [word.strip("'\"") for word in self.command.split()] or [PROGRAM_PREFIX]
        return Path(next((w for w in words if w.endswith(_SCRIPT_ENDINGS)), words[-1])).name

    def _written(self, keys: frozenset[str]) -> str:
        settings = {"depth": self.depth, "time": f"{self.seconds:g}", "base": self.base}
        given = [f"{key}={value}," for key, value in settings.items() if key in keys]
        folder = f"folder={self.folder}," if self.folder else ""
        return "".join([*given, folder, PROGRAM_PREFIX, self.command])

    def check(self, variant: Variant) -> None:
        if not variant.has_board_files:
            raise UnsupportedError("outside programs speak one-move, which has only the 7x6 board")
        if self.folder and not os.path.isdir(self.folder):
            raise UnsupportedError("the folder {name} was not found", name=quoted(self.folder, 200))
        command_words(self.command, self.folder or self.base)

    def search_depth(self, variant: Variant) -> int:
        return 0

    def decide(self, turn: Turn) -> Decision:
        position = solvable(turn.position)
        ran = self.run(write_board(position), turn.control)
        move, names_next = _move_in(ran.output, position)
        return Decision(move, "program", wrong_turn_line=not names_next)

    def run(self, board_file: bytes, control: Control) -> "Run":
        """One `one-move`. Raises Forfeit if it crashes or is too slow."""
        base = self.folder or self.base
        try:
            words = command_words(self.command, base)
        except FourfallError as error:
            raise Forfeit("{why}", why=error) from None
        with tempfile.TemporaryDirectory(prefix="fourfall-", ignore_cleanup_errors=True) as name:
            scratch, home = Path(name), _home(words, base)
            files = [str(scratch / each) if self.folder else each for each in (INPUT, OUTPUT)]
            if not self.folder:
                furnish(scratch, home)
            (scratch / INPUT).write_bytes(board_file)
            words += ["one-move", *files, str(self.depth)]
            variables = environment(base, words)
            printed = _run(words, self.folder or name, variables, self.seconds, control)
            return Run(_contents(scratch / OUTPUT), printed)


class Run(NamedTuple):
    output: bytes | None
    """The file that it wrote."""
    printed: str


def command_words(command: str, base: str = ".") -> list[str]:
    """The command split as a shell would, with its relative paths made to work from anywhere."""
    try:
        words = split_command(command)
    except ValueError as error:
        raise NotationError(
            "cannot read the command {text}: {why}", text=quoted(command), why=error
        ) from None
    if not words:
        raise NotationError("program= needs a command, such as program='python3 maxconnect4.py'")

    def anchored(word: str) -> str:
        return os.path.abspath(os.path.join(base, os.path.expanduser(word)))

    def argument(before: str, word: str) -> str:
        # After -m comes the name of a module, which may well match a folder. So may a Java class.
        is_path = word and before != "-m" and os.path.exists(anchored(word))
        return anchored(word) if is_path and Path(anchored(word)).resolve() != FOLDER else word

    on_path = None if os.path.dirname(words[0]) else shutil.which(words[0])
    program = on_path or shutil.which(anchored(words[0]))
    if not program:
        name = quoted(words[0], 200)
        if os.path.exists(anchored(words[0])):
            raise UnsupportedError("the program {name} is not executable", name=name)
        raise UnsupportedError("the program {name} was not found", name=name)
    script = next((word for word in words[1:] if not word.startswith("-")), "")
    if script.endswith(_SCRIPT_ENDINGS) and not os.path.exists(anchored(script)):
        raise UnsupportedError("the file {file} was not found", file=quoted(script, 200))
    return [os.path.abspath(program), *map(argument, words, words[1:])]


def _home(words: list[str], base: str) -> Path:
    """The program's own folder: that of its script or class path, or else of its executable."""
    for path in map(Path, words[1:]):
        if path.is_absolute() and os.path.exists(path):
            return path if path.is_dir() else path.parent
    is_tool = shutil.which(os.path.basename(words[0])) == words[0] or "-m" in words
    return Path(os.path.abspath(base)) if is_tool else Path(words[0]).parent


def _run(
    words: list[str], folder: str, variables: dict[str, str], seconds: float, control: Control
) -> str:
    """Gives the last of what it printed."""
    child = Child(words, folder, variables, stdin=subprocess.DEVNULL)
    process = child.process
    printed, complaint = bytearray(), bytearray()
    readers = [
        threading.Thread(target=keep_tail, args=each, daemon=True)
        for each in ((process.stdout, printed), (process.stderr, complaint))
    ]
    deadline = time.monotonic() + seconds
    try:
        for reader in readers:
            reader.start()
        while process.poll() is None:
            control.check()
            if time.monotonic() > deadline:
                raise Forfeit("it took more than {n:g} s", n=seconds)
            time.sleep(0.005)
    finally:
        child.kill()
    for reader in readers:
        reader.join(timeout=1)
    if process.returncode:
        raise forfeit_for_exit(process.returncode, bytes(complaint))
    return printed.decode(errors="replace")


def _contents(output: Path) -> bytes | None:
    if not output.is_file():
        return None
    try:
        with output.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Forfeit("its output file cannot be read: {why}", why=error.strerror) from None


def _move_in(output: bytes | None, position: DropPosition) -> tuple[Move, bool]:
    if output is None:
        raise Forfeit("it wrote no output file")
    try:
        board, note = read_board(output)
    except NotationError as error:
        raise Forfeit("it wrote an illegal board: {why}", why=error) from None
    for move in position.legal_moves():
        if position.play(move).discs == board.discs:
            return move, not note and board.turn is not position.turn
    added = board.disc_count - position.disc_count
    if any(before & ~after for before, after in zip(position.discs, board.discs, strict=True)):
        fault = Forfeit("it moved or changed a disc")
    elif added == 1:
        fault = Forfeit("it played the other player's disc")
    else:
        fault = Forfeit("it added {n} discs, not one", n=added)
    raise Forfeit("it wrote an illegal board: {why}", why=fault)
