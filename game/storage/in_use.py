"""Windows will not replace, move or remove a file that is open, as in a virus scanner."""

import errno
import sys
import time
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")
BRIEF_SECONDS = 0.25
"""The wait where the window may be held up, and the work can be tried again later."""
_PAUSE_SECONDS = 0.01


def is_in_use(error: BaseException) -> bool:
    """Windows gives the same error for a file that is in use as for one that is forbidden."""
    if sys.platform == "win32" and isinstance(error, PermissionError):
        return True
    return isinstance(error, OSError) and error.errno == errno.EBUSY


def once_free(action: Callable[[], Result], seconds: float = BRIEF_SECONDS) -> Result:
    """Repeats `action` for as long as it finds its file in use, up to `seconds`."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return action()
        except OSError as error:
            if not is_in_use(error) or time.monotonic() > deadline:
                raise
        time.sleep(_PAUSE_SECONDS)
