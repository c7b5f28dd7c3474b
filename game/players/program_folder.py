"""The folder and the environment that an outside program runs in."""

import contextlib
import itertools
import os
import shutil
from pathlib import Path

OUR_PACKAGE = Path(__file__).resolve().parents[1]
INPUT, OUTPUT = "input.txt", "output.txt"
_MOST_ENTRIES, _LARGEST_COPY = 200, 256_000


def furnish(scratch: Path, home: Path) -> None:
    """Lets a program open what lies beside it. Small files are copies, so it cannot spoil them."""
    try:
        entries = [each for each in home.iterdir() if not each.name.startswith(".")]
    except OSError:
        return
    for entry in entries if len(entries) <= _MOST_ENTRIES else ():
        if entry.name.lower() in (INPUT, OUTPUT) or entry.resolve() == OUR_PACKAGE:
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


def environment(scratch: Path, home: Path, base: str) -> dict[str, str]:
    """Lets `java name` and `python -m name` find what they would in the user's folder."""
    first = {"CLASSPATH": [base], "PYTHONPATH": [*_path_to_their_game(scratch, home), base]}
    return os.environ | {
        name: os.pathsep.join(filter(None, (*folders, os.environ.get(name))))
        for name, folders in first.items()
    }


def _path_to_their_game(scratch: Path, home: Path) -> list[str]:
    """Python prefers our `game` to a folder of theirs that has no __init__.py, so it gets one."""
    theirs = home / "game"
    if not theirs.is_dir() or (theirs / "__init__.py").exists() or not any(theirs.rglob("*.py")):
        return []
    package = scratch / ".imports" / "game"
    package.mkdir(parents=True)
    (package / "__init__.py").write_text(f"__path__ = [{str(theirs)!a}]\n", "ascii")
    return [str(package.parent)]
