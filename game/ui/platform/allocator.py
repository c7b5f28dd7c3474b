"""Keeps the memory of a window that was once large from staying with the process."""

import contextlib
import ctypes
import sys


def return_freed_memory() -> None:
    """Left alone, glibc keeps the pages of freed pictures, which at 4K come to hundreds of MB."""
    if sys.platform == "linux":
        # Other C libraries have no such call.
        with contextlib.suppress(OSError, AttributeError):
            ctypes.CDLL(None).malloc_trim(0)
