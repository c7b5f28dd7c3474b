"""Versioned JSON: checking its values, migrating it, and keeping it in a file."""

import itertools
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from ..rules.errors import FileError, FourfallError
from ..text import storage as say
from ..text.common import reason
from .atomic import BRIEF_SECONDS, is_in_use, once_free, write_atomically
from .error_log import Notices

Value = TypeVar("Value")
Fields = dict[str, Any]
MALFORMED = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    OverflowError,
    RecursionError,
    FourfallError,
)
"""What reading data of the wrong shape can raise."""
_LARGEST_FILE = 1 << 20


def checked(value: Any, kind: type[Value], allowed: Any = None) -> Value:
    """`value`, if it has that type and is among `allowed`. 40.0, "40", " Easy" are forgiven."""
    if kind is int and isinstance(value, str) and value.strip().isdecimal():
        value = int(value)
    if kind is int and isinstance(value, float) and value.is_integer():
        value = int(value)
    if allowed is not None and kind is str and isinstance(value, str):
        value = value.strip().lower()
    if type(value) is not kind or (allowed is not None and value not in allowed):
        raise ValueError(f"unexpected {value!r}")
    return value


def checked_id(text: str) -> str:
    """It may become a file's name."""
    if not re.fullmatch(r"[0-9A-Za-z]{1,40}", text):
        raise ValueError("the id is not letters and digits")
    return text


class NewerError(Exception):
    """The data is from a later release."""


class MigrationError(Exception):
    """A step failed. The fault may be the step's, so the data is not taken for damaged."""


@dataclass
class Format(Generic[Value]):
    parse: Callable[[Fields], Value]
    """Reads the latest version only."""
    steps: dict[int, Callable[[Fields], Fields]]
    """`steps[n]` turns version n into version n + 1. The first version is 1."""

    @property
    def version(self) -> int:
        return max(self.steps, default=0) + 1

    def stamped(self, fields: Fields) -> Fields:
        return {"version": self.version} | fields

    def load(self, stored: Any) -> Value:
        """Raises NewerError, MigrationError, or for damage one of MALFORMED."""
        version = checked(stored["version"], int, range(1, 10**9))
        if version > self.version:
            raise NewerError
        if version == self.version:
            return self.parse(stored)
        try:
            for number in range(version, self.version):
                stored = self.steps[number](stored) | {"version": number + 1}
            return self.parse(stored)
        except NewerError:
            raise
        except Exception as error:
            raise MigrationError from error


class JsonFile(Generic[Value]):
    """A file that is never lost to damage, a failed migration or a newer release."""

    def __init__(self, path: Path, format: Format[Value], notices: Notices) -> None:
        self.path, self._format, self._notices = path, format, notices
        self.is_protected = False
        """Whether the last read found something that must not be overwritten."""

    def read(self) -> Value | None:
        """None if there is nothing usable. An old version is migrated in memory only."""
        self.is_protected, name = False, self.path.name
        try:
            with once_free(lambda: self.path.open("rb")) as file:
                stored = json.loads(file.read(_LARGEST_FILE))
            return self._format.load(stored)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except NewerError:
            self._notices.once(say.NEWER(file=name))
        except MigrationError as error:
            self._notices.once(say.NOT_MIGRATED(file=name), error)
        except OSError as error:
            self._notices.once(say.CANNOT_READ(file=name, reason=reason(error)))
        except MALFORMED as error:
            if set_aside(self.path, error, self._notices):
                return None
        self.is_protected = True
        return None


def write_json(path: Path, fields: Fields, notices: Notices, *, private: bool = False) -> bool:
    """Gives whether it worked."""
    text = json.dumps(fields, indent=1, ensure_ascii=False)
    try:
        write_atomically(
            path, text.encode(errors="replace"), patience=BRIEF_SECONDS, private=private
        )
    except FileError as error:
        cause = error.__context__ or error
        # Only the final rename has a second file. An earlier refusal is the folder's.
        if is_in_use(cause) and getattr(cause, "filename2", None):
            notices.once(say.IN_USE(file=path.name))
        else:
            notices.once(say.NOT_SAVING(reason=reason(cause)))
        return False
    return True


def set_aside(path: Path, cause: Exception, notices: Notices) -> bool:
    """Move a damaged file to a name that is free. Gives whether that worked."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in itertools.count(1))
    try:
        kept = next(name for name in names if not name.exists())
        once_free(lambda: path.rename(kept))
    except OSError:
        notices.once(say.DAMAGED_AND_STUCK(file=path.name))
        return False
    if isinstance(cause, json.JSONDecodeError):
        notices.once(say.DAMAGED_AT(file=path.name, line=cause.lineno, kept=kept.name), cause)
    else:
        notices.once(say.DAMAGED(file=path.name, kept=kept.name), cause)
    return True
