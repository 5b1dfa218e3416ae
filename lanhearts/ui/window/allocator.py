"""Has the C library give large pictures back to the system when they are freed."""

import ctypes
import sys
from contextlib import suppress

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8  # from glibc's malloc.h


def return_freed_pictures() -> None:
    """Left to itself glibc keeps 30 MB of holes between 4K sprites, and more for each thread."""
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):  # another C library
            mallopt = ctypes.CDLL(None).mallopt
            mallopt(_MMAP_THRESHOLD, 450_000)  # more than any card at 1920x1080
            mallopt(_TRIM_THRESHOLD, 2_000_000)
            mallopt(_ARENA_MAX, 1)
