"""The folder and the environment that an outside program runs in."""

import contextlib
import itertools
import os
import shutil
from pathlib import Path

from ..bootstrap import FOLDER

INPUT, OUTPUT = "input.txt", "output.txt"
_MOST_ENTRIES, _LARGEST_COPY = 200, 256_000


def furnish(scratch: Path, home: Path) -> None:
    """Lets a program open what lies beside it. Small files are copies, so it cannot spoil them."""
    try:
        entries = [each for each in home.iterdir() if not each.name.startswith(".")]
    except OSError:
        return
    for entry in entries if len(entries) <= _MOST_ENTRIES else ():
        if entry.name.lower() in (INPUT, OUTPUT) or entry.resolve() == FOLDER:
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


def environment(base: str, command: list[str]) -> dict[str, str]:
    """Lets `java name` and `python -m name` find what they would in the user's folder."""
    return os.environ | {
        name: os.pathsep.join(filter(None, (base, os.environ.get(name))))
        for name in (("CLASSPATH", "PYTHONPATH") if "-m" in command else ("CLASSPATH",))
    }
