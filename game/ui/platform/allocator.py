"""Keeps the memory of pictures that are gone from staying with the process."""

import contextlib
import ctypes
import sys

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3
_LARGE = 2 << 20


def return_large_blocks_when_freed() -> None:
    """Left alone, glibc learns to keep blocks of up to 32 MB, which at 4K wastes about 80 MB."""
    if sys.platform == "linux":
        # Other C libraries have no such call.
        with contextlib.suppress(OSError, AttributeError):
            set_option = ctypes.CDLL(None).mallopt
            set_option(_MMAP_THRESHOLD, _LARGE)
            set_option(_TRIM_THRESHOLD, 4 * _LARGE)
