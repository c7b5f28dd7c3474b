"""Removes folders of compiled code that nobody uses any more.

Several machines and checkouts may share one cache, so each leaves its mark in the folder that
it uses. A folder goes when the last of them has moved on, or when it has lain idle for a month.
"""

import contextlib
import re
import shutil
import time
from pathlib import Path

_OURS = re.compile(r"kernels-[0-9a-f]{16}")
_IDLE_SECONDS = 30 * 24 * 60 * 60


def sweep(current: Path, user: str) -> None:
    """Mark `current` as the one folder that `user` needs, and clear up beside it."""
    mark = f"{user}.user"
    with contextlib.suppress(OSError):
        (current / mark).touch()
        for folder in list(current.parent.iterdir()):
            if folder != current and _OURS.fullmatch(folder.name) and not folder.is_symlink():
                _leave(folder, mark)


def _leave(folder: Path, mark: str) -> None:
    with contextlib.suppress(OSError):
        marks = [each.name for each in folder.glob("*.user")]
        if marks == [mark] or time.time() - _last_use(folder) > _IDLE_SECONDS:
            shutil.rmtree(folder)
        else:
            (folder / mark).unlink(missing_ok=True)


def _last_use(folder: Path) -> float:
    """Older versions leave no mark, but they read their receipts at every start."""
    marked = [each.stat().st_mtime for each in (folder, *folder.glob("*.user"))]
    return max(marked + [each.stat().st_atime for each in folder.glob("*.ready")])
