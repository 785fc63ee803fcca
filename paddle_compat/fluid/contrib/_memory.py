"""An estimate of a program's memory."""

from __future__ import annotations

import math

from ..._ir.program import Program

__all__ = ["memory_usage"]


def memory_usage(program: Program, batch_size: int) -> tuple[float, float, str]:
    """Bounds on the size of all the ops' results, and their unit. The batch size stands for each first unknown size."""
    if not isinstance(program, Program):
        raise TypeError(f"memory_usage takes a Program, but received {type(program).__name__}")
    if batch_size <= 0:
        raise ValueError(f"The batch size must be positive, but is {batch_size}.")
    results = {one.name: one for step in program.global_block().instructions for one in step.outputs}
    size: float = sum(
        abs(math.prod(one._sizes)) * (batch_size if -1 in one._sizes else 1) * one._dtype.itemsize
        for one in results.values()
    )
    power = (size > 1024) + (size > 1024**2)
    return size * 1.05 / 1024**power, size * 1.1 / 1024**power, ("B", "KB", "MB")[power]
