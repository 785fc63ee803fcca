"""The CUDA runtime itself."""

from __future__ import annotations

from typing import Any

import torch

from ..device import _choice

__all__ = ["CudaError", "check_error", "cudart", "is_initialized", "set_device"]

CudaError = torch.cuda.CudaError


def set_device(device: Any) -> None:
    """Choose the GPU that new tensors go to."""
    _choice.set_device(_choice.gpu(device) if isinstance(device, int) else device)


def is_initialized() -> bool:
    """Whether a GPU is ready for use. Paddle sets it up on import, so this is `is_available`."""
    return _choice.is_available()


def cudart() -> Any:
    """The bindings of the CUDA runtime API."""
    _choice.gpu(None)
    return torch.cuda.cudart()


def check_error(res: int) -> None:
    """Raise `CudaError` unless `res`, which a call of the runtime API returned, means success."""
    if int(res) != 0:
        raise CudaError(res)
