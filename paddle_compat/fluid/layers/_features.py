"""Features of positions and ids."""

from __future__ import annotations

from numbers import Integral
from typing import Any

from ..._optypes.kernels.legacy import features
from ._adapter import adapter

__all__ = ["add_position_encoding", "hash"]


@adapter
def add_position_encoding(input: Any, alpha: float, beta: float, name: str | None = None) -> Any:
    """`alpha * input + beta * encoding`, with sines in the first half of the width and cosines in the second."""
    return features.add_position_encoding(input, alpha, beta)


@adapter
def hash(input: Any, hash_size: int, num_hash: int = 1, name: str | None = None) -> Any:
    """`num_hash` hashes below `hash_size` for each row of ids, as [N, num_hash, 1]."""
    if not isinstance(hash_size, Integral) or not isinstance(num_hash, Integral):
        raise TypeError(f"hash_size and num_hash must be integers, but are {hash_size!r} and {num_hash!r}.")
    return features.hash(input, hash_size, num_hash)
