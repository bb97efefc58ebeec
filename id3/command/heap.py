"""On Linux, the C library keeps the memory that Python has freed unless it is told otherwise."""

import ctypes
import platform
import sys

M_ARENA_MAX = -8  # From malloc.h.


def share_one_heap() -> None:
    """Call this before any thread starts, or each gets a heap of its own that `trim_heap` cannot shrink."""
    if has_glibc():
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def trim_heap() -> None:
    if has_glibc():
        ctypes.CDLL(None).malloc_trim(0)


def has_glibc() -> bool:
    return sys.platform == "linux" and platform.libc_ver()[0] == "glibc"
