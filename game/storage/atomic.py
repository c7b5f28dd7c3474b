"""Writing a file so that a crash leaves either the old one or the new one."""

import contextlib
import os
import secrets
import shutil
from pathlib import Path

from game.rules.errors import FileError


def write_atomically(path: Path, data: bytes) -> None:
    """Follows a symbolic link, and keeps the permissions of a file that it replaces."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".fourfall-{secrets.token_hex(6)}.tmp"
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe must not be replaced; a folder fails here with its own reason.
            path.write_bytes(data)
            return
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise FileError(
            "cannot write {path}: {why}", path=path, why=error.strerror or error
        ) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def check_writable(path: Path) -> None:
    """Refuse a plainly hopeless path before long work is spent on what it should hold."""
    if os.path.isdir(path):
        raise FileError("cannot write {path}: it is a folder", path=path)
    if not os.path.isdir(path.parent):
        raise FileError(
            "cannot write {path}: there is no folder {folder}", path=path, folder=path.parent
        )
