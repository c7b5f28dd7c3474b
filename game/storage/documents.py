"""Versioned JSON files that are never lost: not to damage, and not to a newer release."""

import itertools
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

from game.rules.errors import FileError, FourfallError
from game.rules.notation.encoding import decoded
from game.storage.atomic import write_atomically

Value = TypeVar("Value")
Notify = Callable[[str], None]
Fields = dict[str, Any]
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, RecursionError, FourfallError)
"""What reading well-formed JSON of the wrong shape can raise."""
_LARGEST = 1 << 20


def set_aside(path: Path, cause: Exception, notify: Notify) -> bool:
    """Move a damaged file to a name that is free. Gives whether that worked."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in itertools.count(1))
    try:
        kept = path.rename(next(name for name in names if not name.exists()))
    except OSError:
        notify(f"{path.name} is damaged and cannot be moved, so it is left alone.")
        return False
    why = f"{cause} is missing" if isinstance(cause, KeyError) else str(cause)[:70]
    notify(f"{path.name} was damaged ({why}), and is kept as {kept.name}.")
    return True


def newer_notice(path: Path) -> str:
    return f"{path.name} is from a newer Fourfall, so it is left alone and not updated."


def not_saving_notice(reason: object) -> str:
    return f"Playing without saving: {reason}."


class Document(Generic[Value]):
    def __init__(
        self, path: Path, version: int, parse: Callable[[Fields], Value], notify: Notify
    ) -> None:
        self._path, self._version, self._parse, self._notify = path, version, parse, notify
        self._hands_off = False

    def read(self) -> Value | None:
        """None if there is nothing usable."""
        self._hands_off = False
        try:
            with self._path.open("rb") as file:
                fields = json.loads(decoded(file.read(_LARGEST)))
            if checked(fields["version"], int, range(1, 10**9)) <= self._version:
                return self._parse(fields)
            self._hands_off = True
            self._notify(newer_notice(self._path))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._hands_off = True
            self._notify(not_saving_notice(f"cannot read {self._path.name}: {error.strerror}"))
        except MALFORMED as error:
            self._hands_off = not set_aside(self._path, error, self._notify)
        return None

    def write(self, fields: Fields | None) -> None:
        """None removes the file."""
        # Another program may have put something there since we last looked.
        self.read()
        if self._hands_off:
            return
        try:
            if fields is None:
                self._path.unlink(missing_ok=True)
                return
            self._path.parent.mkdir(parents=True, exist_ok=True)
            text = json.dumps({"version": self._version} | fields, indent=1, ensure_ascii=False)
            write_atomically(self._path, text.encode(errors="replace"))
        except OSError as error:
            self._notify(not_saving_notice(error.strerror))
        except FileError as error:
            self._notify(not_saving_notice(str(error).rpartition(": ")[2]))


def checked(value: Any, kind: type[Value], allowed: Any = None) -> Value:
    """`value`, if it has that type and is among `allowed`. 40.0 and " Easy" are forgiven."""
    if kind is int and isinstance(value, float) and value.is_integer():
        value = int(value)
    if allowed is not None and kind is str and isinstance(value, str):
        value = value.strip().lower()
    if type(value) is not kind or (allowed is not None and value not in allowed):
        raise ValueError(f"unexpected {value!r}")
    return value
