"""Versioned JSON files that are never lost: not to damage, a migration or a newer release."""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Generic, TypeVar

from ..rules.errors import FileError
from ..text import storage as say
from ..text.errors import reason
from .atomic import write_atomically
from .fields import MALFORMED, Fields
from .in_use import BRIEF_SECONDS, is_in_use, once_free
from .migrations import Format, MigrationError, NewerError
from .trouble import Notify, report_failed_migration, report_not_saving, set_aside

Value = TypeVar("Value")
_LARGEST = 1 << 20
_LOCK, _LOCK_SECONDS = ".saving.lock", 1


class Document(Generic[Value]):
    def __init__(self, path: Path, format: Format[Value], notify: Notify) -> None:
        self.path, self._format, self._notify = path, format, notify
        self.hands_off = False
        """Whether the last read met something that must not be replaced."""
        self._migration_failed = False

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        """Keeps other windows from saving between our read and our write.

        A lock that cannot be had does not stop the save, which would lose more.
        """
        # Slow to import, and not needed before the menu shows.
        from filelock import FileLock

        with contextlib.ExitStack() as stack:
            with contextlib.suppress(OSError, NotImplementedError):
                stack.enter_context(FileLock(self.path.with_name(_LOCK), _LOCK_SECONDS))
            yield

    def read(self) -> Value | None:
        """None if there is nothing usable. An old version is migrated in memory only."""
        self.hands_off = False
        try:
            with once_free(lambda: self.path.open("rb")) as file:
                stored = json.loads(file.read(_LARGEST))
            return self._format.load(stored)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except NewerError:
            self.hands_off = True
            self._notify(say.NEWER(file=self.path.name))
        except MigrationError as error:
            if not self._migration_failed:
                report_failed_migration(self.path, error, self._notify)
            self.hands_off = self._migration_failed = True
        except OSError as error:
            self.hands_off = True
            self._notify(say.CANNOT_READ(file=self.path.name, reason=reason(error)))
        except MALFORMED as error:
            self.hands_off = not set_aside(self.path, error, self._notify)
        return None

    def write(self, fields: Fields | None) -> bool:
        """None removes the file. Gives whether it worked."""
        # Another program may have put something there since we last looked.
        self.read()
        if self.hands_off:
            return False
        try:
            if fields is None:
                once_free(lambda: self.path.unlink(missing_ok=True))
            else:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                text = json.dumps(self._format.stamped(fields), indent=1, ensure_ascii=False)
                write_atomically(self.path, text.encode(errors="replace"), patience=BRIEF_SECONDS)
            return True
        except (OSError, FileError) as error:
            cause = (error.__context__ or error) if isinstance(error, FileError) else error
            # A folder that is forbidden refuses the draft, before there is anything to replace.
            if is_in_use(cause) and self._is_about_this_file(cause):
                self._notify(say.IN_USE(file=self.path.name))
            else:
                report_not_saving(cause, self._notify)
        return False

    def _is_about_this_file(self, error: BaseException) -> bool:
        named = getattr(error, "filename2", None) or getattr(error, "filename", None)
        return Path(named or "").name == self.path.name
