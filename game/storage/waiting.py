"""Files in which a game, a puzzle try or a lesson waits until the archive has taken it."""

import contextlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Generic, NamedTuple, TypeVar

from .documents import Document
from .fields import Fields
from .in_use import once_free
from .migrations import Format
from .trouble import Notify

Value = TypeVar("Value")


@dataclass(frozen=True)
class Kind(Generic[Value]):
    """One kind of write to the archive."""

    prefix: str
    format: Format[Value]
    name: Callable[[Fields], str]
    """Differs for entries that differ, so that no file replaces another."""
    add: Callable[[Connection, Value, float], None]
    """Also gets the entry's time. Two windows may both add an entry, which must count once."""


class Entry(NamedTuple):
    kind: Kind[Any]
    value: Any
    time: float
    path: Path


class Waiting:
    def __init__(self, folder: Path, notify: Notify) -> None:
        self._folder, self._notify = folder, notify

    def path(self, kind: Kind[Any], fields: Fields) -> Path:
        return self._folder / f"{kind.prefix}-{kind.name(fields)}.json"

    def put(self, kind: Kind[Any], fields: Fields) -> bool:
        return Document(self.path(kind, fields), kind.format, self._notify).write(fields)

    def remove(self, path: Path) -> None:
        """A file that stays does no harm: adding its entry again changes nothing."""
        with contextlib.suppress(OSError):
            once_free(path.unlink)

    def entries(self, kinds: Iterable[Kind[Any]]) -> list[Entry]:
        """Oldest first, since streaks depend on the order."""
        found = []
        for kind in kinds:
            with contextlib.suppress(OSError):
                for path in sorted(self._folder.glob(f"{kind.prefix}-*.json")):
                    # Another window may take the file at any moment.
                    with contextlib.suppress(OSError):
                        if (value := Document(path, kind.format, self._notify).read()) is not None:
                            found.append(Entry(kind, value, path.stat().st_mtime, path))
        return sorted(found, key=lambda entry: entry.time)
