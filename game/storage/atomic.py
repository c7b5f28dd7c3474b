"""Writing a file so that a crash leaves either the old one or the new one."""

import contextlib
import errno
import os
import secrets
import shutil
import stat
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from ..rules.errors import FileError

Result = TypeVar("Result")
BRIEF_SECONDS = 0.25
"""How long to wait for a file in use, where the work can be tried again later."""
_PAUSE_SECONDS = 0.01


def write_atomically(
    path: Path, data: bytes, *, patience: float = 2.0, private: bool = False
) -> None:
    """Follows a symbolic link, and keeps the permissions of a file that it replaces.

    `patience` is how many seconds to wait while another program has the file open.
    A `private` file can only ever be read by its owner.
    """
    refuse_read_only(path)
    target = Path(os.path.realpath(path))
    draft = target.parent / f".fourfall-{secrets.token_hex(6)}.tmp"
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe must not be replaced; a folder fails here with its own reason.
            path.write_bytes(data)
            return
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if not private:
            with contextlib.suppress(OSError):
                shutil.copymode(target, draft)
        once_free(lambda: draft.replace(target), patience)
    except OSError as error:
        raise FileError(
            "cannot write {path}: {why}", path=path, why=error.strerror or error
        ) from None
    finally:
        with contextlib.suppress(OSError):
            once_free(draft.unlink)


def check_writable(path: Path) -> None:
    """Refuse a plainly hopeless path before long work is spent on what it should hold."""
    if os.path.isdir(path):
        raise FileError("cannot write {path}: it is a folder", path=path)
    refuse_read_only(path)
    if os.path.exists(path) and not os.path.isfile(path):
        # A device or a pipe is written in place, whatever its folder allows.
        return
    folder = Path(os.path.realpath(path)).parent if os.path.islink(path) else path.parent
    if not os.path.isdir(folder):
        raise FileError(
            "cannot write {path}: there is no folder {folder}", path=path, folder=folder
        )
    if not os.access(folder, os.W_OK | os.X_OK):
        raise FileError("cannot write {path}: its folder is read-only", path=path)


def refuse_read_only(path: Path) -> None:
    """Replacing a file needs only its folder's permission, so the system would not object."""
    try:
        mode = path.stat().st_mode
    except OSError:
        return
    if not stat.S_ISREG(mode):
        # A device is written in place, and Windows gives NUL no permissions at all.
        return
    # The superuser has access to everything, but a file marked read-only is still meant to stay.
    if not mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH) or not os.access(path, os.W_OK):
        raise FileError("cannot write {path}: it is read-only", path=path)


def is_in_use(error: BaseException) -> bool:
    """Windows gives the same error for a file that is in use as for one that is forbidden."""
    if sys.platform == "win32" and isinstance(error, PermissionError):
        return True
    return isinstance(error, OSError) and error.errno == errno.EBUSY


def once_free(action: Callable[[], Result], seconds: float = BRIEF_SECONDS) -> Result:
    """Retries `action`: Windows will not move or remove a file that a virus scanner has open."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return action()
        except OSError as error:
            if not is_in_use(error) or time.monotonic() > deadline:
                raise
        time.sleep(_PAUSE_SECONDS)
