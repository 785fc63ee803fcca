"""Named ranges in NVIDIA's profilers. Without CUDA they do nothing."""

import torch


def range_push(msg: str) -> None:
    """Open a range."""
    if torch.cuda.is_available():
        torch.cuda.nvtx.range_push(msg)


def range_pop() -> None:
    """Close the innermost range."""
    if torch.cuda.is_available():
        torch.cuda.nvtx.range_pop()
