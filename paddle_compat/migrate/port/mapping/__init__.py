"""Paddle's API in plain torch, in the families of `_ops`. `_entry.py` says how an entry is written."""

from . import arithmetic, creation, dense, detection, layers, losses, manipulation, members, sequence, spatial
from ._entry import ENTRIES, Entry

__all__ = ["ENTRIES", "Entry"]
