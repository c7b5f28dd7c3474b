"""Asks an outside program for a move, through the `one-move` command and board files."""

import contextlib
import itertools
import os
import re
import shlex
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, NamedTuple

from ..engine.control import Control
from ..notation.board_file import LARGEST_FILE, read_board, write_board
from ..rules.drop import DropPosition
from ..rules.errors import FourfallError, NotationError, UnsupportedError, quoted
from ..rules.position import Move
from ..variants.analyser import solvable
from ..variants.variant import Variant
from .forfeit import Forfeit
from .outside.footprint import Footprint
from .outside.processes import Child
from .player import Decision, Turn

_IS_WINDOWS = os.name == "nt"
# A single quote opens only at the start of a word or a value, and closes only at a word's end.
_WINDOWS_QUOTATION = re.compile(r"""(?<![^\s=])'(.*?)'(?!\S)|"([^"]*)["]""", re.S)
_WINDOWS_WORD = re.compile(rf"""(?:{_WINDOWS_QUOTATION.pattern}|[^\s"])+""", re.S)


def split_command(command: str) -> list[str]:
    r"""Raises ValueError. On Windows, the marks in C:\O'Neil are ordinary characters."""
    if not _IS_WINDOWS:
        return shlex.split(command)
    if _WINDOWS_WORD.sub("", command).strip():
        raise ValueError("No closing quotation")
    return [_WINDOWS_QUOTATION.sub(r"\1\2", word[0]) for word in _WINDOWS_WORD.finditer(command)]


def shell_word(text: str) -> str:
    """Quoted for the user to type. Windows's command prompt knows only double quotes."""
    if not _IS_WINDOWS:
        return shlex.quote(text)
    return text if re.fullmatch(r"[\w.:\\/-]+", text) else f'"{text}"'


INPUT, OUTPUT = "input.txt", "output.txt"
_MOST_ENTRIES, _LARGEST_COPY = 200, 256_000
_SCRIPT_ENDINGS = (".py", ".jar", ".java", ".js", ".rb", ".sh")


@dataclass(frozen=True)
class Program:
    """An outside program that speaks `one-move`."""

    prefix: ClassVar[str] = "program="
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
    footprint: Footprint = field(default_factory=Footprint, compare=False, repr=False)

    def __str__(self) -> str:
        return self._written(self.named)

    @property
    def stored_form(self) -> str:
        return self._written(self.named if self.folder else self.named | {"base"})

    @property
    def short_name(self) -> str:
        words = [word.strip("'\"") for word in self.command.split()] or [self.prefix]
        return Path(next((w for w in words if w.endswith(_SCRIPT_ENDINGS)), words[-1])).name

    def _written(self, keys: frozenset[str]) -> str:
        settings = {"depth": self.depth, "time": f"{self.seconds:g}", "base": self.base}
        given = [f"{key}={value}," for key, value in settings.items() if key in keys]
        folder = f"folder={self.folder}," if self.folder else ""
        return "".join([*given, folder, self.prefix, self.command])

    def check(self, variant: Variant) -> None:
        if not variant.is_standard:
            raise UnsupportedError("outside programs speak one-move, which has only the 7x6 board")
        self.check_command()

    def check_command(self) -> None:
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
            scratch, home = Path(name), home_of(words, base)
            files = [str(scratch / each) if self.folder else each for each in (INPUT, OUTPUT)]
            if not self.folder:
                _copy_neighbours(home, scratch)
            (scratch / INPUT).write_bytes(board_file)
            words += ["one-move", *files, str(self.depth)]
            variables = _environment(base, words)
            child = Child(words, self.folder or name, variables, footprint=self.footprint)
            try:
                if not child.wait(self.seconds, control):
                    raise Forfeit("it took more than {n:g} s", n=self.seconds)
            finally:
                child.kill()
            if child.process.returncode:
                raise child.crash()
            return Run(_contents(scratch / OUTPUT), child.output.decode(errors="replace"))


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
        # After -m comes the name of a module, which may well match a folder.
        is_path = word and before != "-m" and os.path.exists(anchored(word))
        return anchored(word) if is_path else word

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


def home_of(words: list[str], base: str) -> Path:
    """The program's own folder: that of its script or class path, or else of its executable."""
    for path in map(Path, words[1:]):
        if path.is_absolute() and os.path.exists(path):
            return path if path.is_dir() else path.parent
    is_tool = shutil.which(os.path.basename(words[0])) == words[0] or "-m" in words
    return Path(os.path.abspath(base)) if is_tool else Path(words[0]).parent


def _copy_neighbours(home: Path, scratch: Path) -> None:
    """Lets a program open what lies beside it. Small files are copies, so it cannot spoil them."""
    try:
        entries = [each for each in home.iterdir() if not each.name.startswith(".")]
    except OSError:
        return
    for entry in entries if len(entries) <= _MOST_ENTRIES else ():
        if entry.name.lower() in (INPUT, OUTPUT):
            continue
        with contextlib.suppress(OSError):
            if entry.is_file() and entry.stat().st_size <= _LARGEST_COPY:
                shutil.copy(entry, scratch / entry.name)
            else:
                _link(entry, scratch / entry.name)


def _link(source: Path, link: Path) -> None:
    """Windows keeps symbolic links from ordinary users, but allows them hard links."""
    with contextlib.suppress(OSError):
        link.symlink_to(source, source.is_dir())
    if link.exists():
        return
    if not source.is_dir():
        _hard_link_or_copy(source, link)
    elif _is_small(source):
        shutil.copytree(source, link, copy_function=_hard_link_or_copy)


def _hard_link_or_copy(source: Path | str, link: Path | str) -> None:
    try:
        os.link(source, link)
    except OSError:  # They are on different drives.
        shutil.copy(source, link)


def _is_small(folder: Path) -> bool:
    """It is linked again for every move, which a virtual environment is too large for."""
    return next(itertools.islice(folder.rglob("*"), _MOST_ENTRIES, None), None) is None


def _environment(base: str, command: list[str]) -> dict[str, str]:
    """Lets `java name` and `python -m name` find what they would in the user's folder."""
    return os.environ | {
        name: os.pathsep.join(filter(None, (base, os.environ.get(name))))
        for name in (("CLASSPATH", "PYTHONPATH") if "-m" in command else ("CLASSPATH",))
    }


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
