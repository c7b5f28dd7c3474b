"""What is done, and said, when a saved file cannot be used."""

import itertools
import json
from collections.abc import Callable
from pathlib import Path

from ..text import storage as say
from ..text.errors import reason
from .error_log import log_error
from .in_use import once_free

Notify = Callable[[str], None]


def set_aside(path: Path, cause: Exception, notify: Notify) -> bool:
    """Move a damaged file to a name that is free. Gives whether that worked."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in itertools.count(1))
    try:
        kept = next(name for name in names if not name.exists())
        once_free(lambda: path.rename(kept))
    except OSError:
        notify(say.DAMAGED_AND_STUCK(file=path.name))
        return False
    log_error(path.parent, cause)
    if isinstance(cause, json.JSONDecodeError):
        notify(say.DAMAGED_AT(file=path.name, line=cause.lineno, kept=kept.name))
    else:
        notify(say.DAMAGED(file=path.name, kept=kept.name))
    return True


def report_failed_migration(path: Path, error: Exception, notify: Notify) -> None:
    log_error(path.parent, error)
    notify(say.NOT_MIGRATED(file=path.name))


def report_not_saving(error: BaseException, notify: Notify) -> None:
    notify(say.NOT_SAVING(reason=reason(error)))


def report_fault(folder: Path, error: BaseException, notify: Notify) -> None:
    """For a mistake in the program, as opposed to one in the data."""
    log_error(folder, error)
    notify(say.FAULT())
