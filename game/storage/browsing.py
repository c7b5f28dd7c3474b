"""Where a user's own files are, and which of them the window can open."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

import platformdirs

from ..rules.errors import FileError

_SUFFIXES = ("", ".py", ".txt", ".psq", ".sgf")
_GAME_FOLDER = Path(__file__).resolve().parents[2]


class Entry(NamedTuple):
    path: Path
    is_folder: bool


def documents_folder(home: Path) -> Path:
    """Where files are offered to be saved. A portable game keeps them in its `home`."""
    documents = platformdirs.user_documents_path()
    return home if os.environ.get("FOURFALL_HOME") or not documents.is_dir() else documents


def first_folder(home: Path) -> Path:
    """The one that the game was started from, unless that is the game's own or an accident."""
    try:
        here = Path.cwd()
    except OSError:
        return documents_folder(home)
    is_chosen = here != _GAME_FOLDER and not getattr(sys, "frozen", False)
    return here if is_chosen else documents_folder(home)


def typed_path(text: str, folder: Path = Path()) -> Path:
    """From `folder`, unless it is absolute. Windows puts quotes round a copied path."""
    return Path(os.path.abspath(folder / os.path.expanduser(text.strip().strip('"'))))


def entries(folder: Path) -> list[Entry]:
    """Code first, then games, then folders. Hidden ones are left out."""
    try:
        with os.scandir(folder) as listing:
            found = [
                Entry(Path(each.path), is_folder)
                for each in listing
                if not each.name.startswith((".", "__"))
                and ((is_folder := os.path.isdir(each)) or _can_open(each))
            ]
    except OSError as error:
        raise FileError(
            "cannot read {path}: {why}", path=folder, why=error.strerror or error
        ) from None
    return sorted(
        found, key=lambda each: (each.is_folder, not is_code(each.path), each.path.name.casefold())
    )


def is_code(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def _can_open(entry: os.DirEntry[str]) -> bool:
    return os.path.splitext(entry.name)[1].lower() in _SUFFIXES and os.path.isfile(entry)
