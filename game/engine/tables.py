"""Memory for transposition tables."""

import contextlib
import mmap
import sys

import numpy as np

from .control import Words

MEGABYTE = 1 << 20


def zeroed_words(size_in_bytes: int) -> Words:
    """Aligned to a page, and in huge pages where the system has them: look-ups are scattered."""
    if sys.platform == "linux" and hasattr(mmap, "MADV_HUGEPAGE"):
        memory = mmap.mmap(-1, size_in_bytes, flags=mmap.MAP_PRIVATE)
        with contextlib.suppress(OSError):
            memory.madvise(mmap.MADV_HUGEPAGE)
    else:
        memory = mmap.mmap(-1, size_in_bytes)
    return np.frombuffer(memory, np.int64)
