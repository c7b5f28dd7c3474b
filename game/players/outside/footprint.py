"""What somebody's code has been seen to use: which files, and whether Fourfall's own engine."""

import contextlib
import hashlib
import itertools
import os
import re
import site
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ...bootstrap import FOLDER, asset
from ...engine.jit.cache import cache_root

_CODE_ENDINGS = (".py", ".pyd", ".so", ".dll", ".class", ".jar", ".java", ".js", ".rb", ".sh")
_MOST_NEIGHBOURS, _MOST_STEPS, _MOST_TEXT = 2000, 20, 1 << 20
Digests = dict[str, str | None]
"""For each path. None where there is no file."""


class Footprint:
    def __init__(self) -> None:
        self.used_solver = False
        self.written: set[str] = set()
        self._files: dict[str, tuple[object, str | None]] = {}

    def add(self, paths: Iterable[str]) -> None:
        """Each is taken as it is when it is first named."""
        for path in paths:
            if path not in self._files:
                self._files[path] = _stamp(path), digest(path)

    def changed(self) -> set[str]:
        files = self._files.copy()
        return {path for path, (stamp, _) in files.items() if _stamp(path) != stamp} - self.written

    def digests(self) -> Digests:
        """Without its own logs and caches: what it wrote, and data that changed as it ran."""
        outputs = self.written.union(itertools.filterfalse(is_code, self.changed()))
        return {path: each[1] for path, each in self._files.copy().items() if path not in outputs}


def is_code(path: str) -> bool:
    return path.endswith(_CODE_ENDINGS)


def digest(path: str) -> str | None:
    if os.path.isfile(path):
        with contextlib.suppress(OSError), open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]
    return None


def _stamp(path: str) -> object:
    with contextlib.suppress(OSError):
        status = os.stat(path)
        return status.st_mtime_ns, status.st_size
    return None


def mentioned_files(home: Path, command: str) -> list[str]:
    """Those under `home` that the command names, or that a file so found names, and so on.

    It needs nothing to run, so it serves for any language, and finds a module that was missing.
    """

    def entries(folder: Path) -> list[Path]:
        with contextlib.suppress(OSError):
            return list(itertools.islice(folder.iterdir(), _MOST_NEIGHBOURS))
        return []

    def is_mentioned(path: Path) -> bool:
        name = os.fsencode(path.stem if is_code(path.name) else path.name)
        return name in text and bool(re.search(rb"(?<!\w)%b(?!\w)" % re.escape(name), text))

    text, left, found = os.fsencode(f"{command} __init__ __main__"), {*entries(home)}, list[str]()
    for _ in range(_MOST_STEPS):
        named = sorted(filter(is_mentioned, left))
        if not named or len(found) > _MOST_NEIGHBOURS:
            break
        left = left.difference(named).union(*map(entries, named))
        for path in filter(os.path.isfile, named):
            found.append(str(path))
            with contextlib.suppress(OSError), path.open("rb") as file:
                text += b" " + file.read(_MOST_TEXT * is_code(path.name))
    return found


class FileWatch:
    """Inside their process: sees the files that it opens, apart from Python's and our own."""

    def __init__(self) -> None:
        libraries = map(sysconfig.get_path, ("stdlib", "platstdlib", "purelib", "platlib"))
        ours = FOLDER, asset(""), cache_root()
        others = site.getusersitepackages(), *site.getsitepackages(), "/proc", "/sys", "/dev"
        self._ignored = tuple(os.path.join(str(each), "") for each in (*libraries, *ours, *others))
        self._seen: set[tuple[str, bool]] = set()
        self._opened: list[tuple[str, bool]] = []
        self._modules = 0
        sys.addaudithook(self._hear)

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            path, _, flags = arguments
            with contextlib.suppress(OSError):
                writes = bool(flags & (os.O_CREAT | os.O_WRONLY))
                self._opened.append((os.path.abspath(os.fsdecode(path)), writes))

    def news(self) -> list[tuple[str, bool]]:
        """Each path, and whether it was written."""
        paths, self._opened = self._opened, []
        if self._modules != len(sys.modules):
            # An extension, or a module whose bytecode is cached, is loaded without being opened.
            self._modules = len(sys.modules)
            files = (
                getattr(each, "__dict__", {}).get("__file__") for each in [*sys.modules.values()]
            )
            paths += [(os.path.abspath(each), False) for each in files if isinstance(each, str)]
        fresh = set(paths) - self._seen
        self._seen |= fresh
        return [(p, w) for p, w in fresh if not (p.startswith(self._ignored) or "__pycache__" in p)]
