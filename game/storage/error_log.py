"""Where unexpected errors are written down."""

import contextlib
import time
import traceback
from pathlib import Path

from ..version import __version__

_LARGEST_LOG = 1 << 20


def log_error(folder: Path, error: BaseException) -> Path | None:
    """Gives the log's path, or None if it cannot be written."""
    path = folder / "errors.log"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LARGEST_LOG:
            # A log that is open elsewhere cannot be moved on Windows, but can still grow.
            with contextlib.suppress(OSError):
                path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"\n{time.strftime('%Y-%m-%d %H:%M:%S')} Fourfall {__version__}\n")
            traceback.print_exception(error, file=log)
    except OSError:
        return None
    return path
