"""A folder of submissions as a roster: a Python file, or a folder, for each student."""

import ast
import os
import sys
from pathlib import Path
from typing import NamedTuple

from ..players.outside import finding
from ..players.outside.file_code import FileCode
from ..players.outside_seats import Agent, seat_for_file
from ..players.player import Player
from ..players.program import Program, shell_word
from ..rules.errors import FileError
from .roster import printable

_MOST_ENTRIES, _DEEPEST = 2000, 3
_USUAL_NAMES = ("agent", "submission", "main")
_NOT_WORK = ("__macosx", "__pycache__", "__init__.py", "venv", "env")
_ARCHIVE, _OTHER_CODE = "it is an archive; unpack it", "it is not Python; name it in a CSV roster"
_UNUSABLE = {
    **dict.fromkeys((".zip", ".7z", ".rar", ".tar", ".gz", ".tgz"), _ARCHIVE),
    **dict.fromkeys((".java", ".jar", ".c", ".cpp", ".js", ".exe"), _OTHER_CODE),
    **dict.fromkeys((".ipynb", ".py.txt"), "it is not a Python file; save it as one"),
}
_FAULTY = ast.Module([], [])
"""In place of a file that cannot be read. Loading it will say why."""


class Submission(NamedTuple):
    name: str
    player: Player | None
    problem: str = ""


def read_submissions(folder: Path) -> list[Submission]:
    """In the order of their names. It runs nobody's code."""
    entries, found = _entries(folder.absolute()), []
    imported = _imported(entries)
    for path in entries:
        name = printable(path.name if path.is_dir() else path.stem)
        if path.is_dir() or _is_python(path):
            # What an entry imports is a helper, unless it has an agent of its own.
            if path.stem in imported and not _has_role(path):
                continue
            try:
                found.append(Submission(name, _player(_main_file(path) if path.is_dir() else path)))
            except (FileError, OSError) as error:
                found.append(Submission(name, None, str(error)))
        elif why := next(
            (w for end, w in _UNUSABLE.items() if path.name.lower().endswith(end)), ""
        ):
            found.append(Submission(name, None, why))
    if not found:
        raise FileError("it holds no Python file and no folder")
    return found


def _entries(folder: Path) -> list[Path]:
    names = sorted(os.listdir(folder), key=lambda name: (name.casefold(), name))
    if len(names) > _MOST_ENTRIES:
        raise FileError(f"{folder.name} has more than {_MOST_ENTRIES:,} entries")
    return [folder / n for n in names if not n.startswith(".") and n.lower() not in _NOT_WORK]


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and path.is_file()


def _source(path: Path) -> ast.Module:
    try:
        return finding.read_module(str(path))
    except FileError:
        return _FAULTY


def _imported(paths: list[Path]) -> set[str]:
    nodes = [node for path in filter(_is_python, paths) for node in ast.walk(_source(path))]
    names = [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    names += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    return {name.partition(".")[0] for name in names}


def _has_role(path: Path) -> bool:
    return bool(finding.role_of(_source(path)))


def _is_program(path: Path) -> bool:
    nodes = ast.walk(_source(path))
    return any(isinstance(node, ast.Constant) and node.value == "one-move" for node in nodes)


def _may_play(path: Path) -> bool:
    return _has_role(path) or _is_program(path) or _source(path) is _FAULTY


def _main_file(folder: Path) -> Path:
    """An unpacked archive may have put it a few folders down."""
    level, levels = [folder], []
    for _ in range(_DEEPEST):
        level = [entry for each in level if each.is_dir() for entry in _entries(each)]
        levels.append(list(filter(_is_python, level)))
        if any(map(_may_play, levels[-1])):
            levels = [list(filter(_may_play, levels[-1]))]
            break
    if not (files := next(filter(None, levels), None)):
        raise FileError("it has no Python file; name a program in a CSV roster")
    imported = _imported(files)
    # Each test narrows the choice, unless no file passes it.
    for test in (
        lambda path: path.stem not in imported,
        lambda path: path.stem.lower() in _USUAL_NAMES,
    ):
        files = list(filter(test, files)) or files
    if len(files) > 1:
        names = ", ".join(printable(each.name) for each in files[:5])
        raise FileError(f"several files could be its agent ({names}); name one in a CSV roster")
    return files[0]


def _player(path: Path) -> Player:
    if _has_role(path):
        return seat_for_file(path)
    if _is_program(path):
        return Program(f"{shell_word(sys.executable)} {shell_word(str(path))}")
    return Agent(FileCode("agent", str(path)))
