"""Spares each step from faulting its memory in again. Imports no torch.

These are settings of the whole process, so only the runner and the predictor ask for them.
"""

from __future__ import annotations

import ctypes
import os
import sys

ENVIRONMENT_VARIABLE = "PADDLE_COMPAT_KEEP_MEMORY"

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # From <malloc.h>.
# The first is the most that mallopt(3) allows. A larger block is mapped on its own, and is returned when it is freed.
_LARGEST_KEPT_BLOCK, _MOST_KEPT_BYTES = 32 << 20, 1 << 30


def _glibc() -> ctypes.CDLL | None:
    library = ctypes.CDLL(None) if sys.platform == "linux" else None
    return library if hasattr(library, "gnu_get_libc_version") else None


def _is_tuned_by_user() -> bool:
    variables = {"MALLOC_TRIM_THRESHOLD_", "MALLOC_MMAP_THRESHOLD_", "MALLOC_MMAP_MAX_", "MALLOC_TOP_PAD_"}
    return not variables.isdisjoint(os.environ) or "glibc.malloc." in os.environ.get("GLIBC_TUNABLES", "")


def _is_refused() -> bool:
    return os.environ.get(ENVIRONMENT_VARIABLE, "").strip().lower() in ("0", "false", "no", "off")


def use_huge_pages() -> None:
    """Have torch ask for them for tensors from 2 MB on, which then take far fewer faults. It reads this only once."""
    if not _is_refused() and os.path.exists("/sys/kernel/mm/transparent_hugepage"):
        os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")


def keep_freed_memory() -> None:
    """From now on, unless PADDLE_COMPAT_KEEP_MEMORY is 0 or malloc's own variables are set."""
    if _is_refused() or _is_tuned_by_user() or (glibc := _glibc()) is None:
        return
    # Either call stops glibc from raising the first threshold by itself, so the second alone would do harm.
    if glibc.mallopt(_M_MMAP_THRESHOLD, _LARGEST_KEPT_BLOCK):
        glibc.mallopt(_M_TRIM_THRESHOLD, _MOST_KEPT_BYTES)


def return_freed_memory() -> None:
    """Hand the pages that hold nothing back to the system."""
    if (glibc := _glibc()) is not None:
        glibc.malloc_trim(0)
