"""Where compiled kernels are kept."""

import atexit
import contextlib
import functools
import hashlib
import importlib.metadata
import os
import re
import shutil
import sys
import tempfile
import time
import zlib
from pathlib import Path

import platformdirs

from ...bootstrap import FOLDER
from ..compiled import SOURCES
from .target import target

_OUR_FOLDERS = re.compile(r"kernels-[0-9a-f]{16}")
_IDLE_SECONDS = 30 * 24 * 60 * 60


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def folder_name(package: Path = FOLDER) -> str:
    """A digest of everything that the compiled code depends on.

    Numba does not notice a change to a callee in another file. It does recompile when a file's
    time or the processor changes, which would spoil the checksums.
    """
    sources = [
        ((package / each).read_bytes(), (package / each).stat().st_mtime) for each in SOURCES
    ]
    tools = [importlib.metadata.version(each) for each in ("numba", "llvmlite")]
    return f"kernels-{_digest(package, __name__, sources, sys.version, tools, target())}"


@functools.cache
def cache_folder() -> Path:
    """A writable folder for this code on this processor."""
    folder = cache_root() / folder_name()
    if _is_writable(folder):
        return folder
    spare = tempfile.mkdtemp(prefix="fourfall-")
    atexit.register(shutil.rmtree, spare, ignore_errors=True)
    return Path(spare, folder.name)


@functools.cache
def remove_old_folders(current: Path) -> None:
    """Mark `current` as used today, and remove those beside it that have lain idle for a month."""
    with contextlib.suppress(OSError):
        os.utime(current)
        for folder in list(current.parent.iterdir()):
            is_idle = time.time() - folder.lstat().st_mtime > _IDLE_SECONDS
            if is_idle and _OUR_FOLDERS.fullmatch(folder.name):
                shutil.rmtree(folder, ignore_errors=True)


def cache_root() -> Path:
    chosen = os.environ.get("FOURFALL_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("fourfall", appauthor=False)


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def _receipt(kernel: str) -> Path:
    return cache_folder() / f"{kernel}.ready"


def _checksum(path: Path) -> str:
    return f"{path.name} {zlib.crc32(path.read_bytes())}"


def mark_compiled(kernel: str) -> None:
    """Note what the cache holds now, so that damage to it can be seen."""
    with contextlib.suppress(OSError):
        draft = _receipt(kernel).with_suffix(f".{os.getpid()}")
        draft.write_text("\n".join(map(_checksum, cache_folder().glob("*/*.nb[ci]"))), "utf-8")
        draft.replace(_receipt(kernel))


def is_compiled(kernel: str) -> bool:
    """Damaged machine code could crash the process, so a cache that has changed is discarded."""
    if not os.path.exists(_receipt(kernel)):
        return False
    with contextlib.suppress(OSError, ValueError):
        noted = set(_receipt(kernel).read_text("utf-8").splitlines())
        if noted and noted <= set(map(_checksum, cache_folder().glob("*/*.nb[ci]"))):
            return True
    shutil.rmtree(cache_folder(), ignore_errors=True)
    return False
