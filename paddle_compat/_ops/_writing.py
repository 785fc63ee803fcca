"""Where Paddle writes values into a tensor in other ways than torch."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

import torch
from torch import Tensor

from .._core import place
from .._dispatch import Number

_WIDEST = {bool: torch.bool, int: torch.int64, complex: torch.complex128}


def scalar_for(x: Tensor, value: Number) -> Tensor:
    """A number in the dtype of `x`. It may overflow, as -1e9 does in float16, where torch would refuse it."""
    return place.send(torch.scalar_tensor(value, dtype=_WIDEST.get(type(value), torch.float64)).to(x.dtype), x.device)


@contextlib.contextmanager
def last_write_wins(x: Tensor) -> Iterator[None]:
    """On the CPU, Paddle keeps the last value for a repeated index. torch's threads race unless told not to."""
    if not x.is_cpu or torch.compiler.is_compiling() or torch.get_deterministic_debug_mode():
        yield
        return
    torch.set_deterministic_debug_mode("warn")
    try:
        yield
    finally:
        torch.set_deterministic_debug_mode("default")
