"""Where compiled kernels are kept."""

import functools
import hashlib
import importlib.metadata
import os
import sys
import tempfile
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent


@functools.cache
def cache_folder() -> Path:
    """A writable folder named after everything that the compiled code depends on.

    Numba does not notice a change to a callee in another file, hence the digest.
    """
    digest = hashlib.sha256()
    for source in [*sorted(_PACKAGE.glob("engine/kernels/*.py")), _PACKAGE / "rules/bits.py"]:
        digest.update(source.read_bytes())
    digest.update(f"{_PACKAGE} {sys.version} {importlib.metadata.version('numba')}".encode())
    folder = cache_root() / f"kernels-{digest.hexdigest()[:16]}"
    if _is_writable(folder):
        return folder
    return Path(tempfile.mkdtemp(prefix="fourfall-"))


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
