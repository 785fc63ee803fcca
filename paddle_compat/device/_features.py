"""What the installed torch and the GPUs can do."""

from __future__ import annotations

from typing import Any

import torch

from .._core.place import cpu_computes_bfloat16, is_compiled_with_cuda
from ._choice import gpu, is_available

__all__ = [
    "get_cudnn_version", "get_device_capability", "get_device_name", "get_device_properties", "is_bf16_supported",
    "is_compiled_with_cinn", "is_compiled_with_cuda", "is_compiled_with_custom_device", "is_compiled_with_distribute",
    "is_compiled_with_ipu", "is_compiled_with_mlu", "is_compiled_with_npu", "is_compiled_with_rocm",
    "is_compiled_with_xpu",
]  # fmt: skip


def is_compiled_with_rocm() -> bool:
    """Whether the GPUs are AMD's."""
    return is_available() and torch.version.hip is not None


def is_compiled_with_distribute() -> bool:
    """Whether processes can work together."""
    return torch.distributed.is_available()


def is_compiled_with_xpu() -> bool:
    """False: Kunlun XPU is not supported."""
    return False


def is_compiled_with_ipu() -> bool:
    """False: Graphcore IPU is not supported."""
    return False


def is_compiled_with_npu() -> bool:
    """False: Ascend NPU is not supported."""
    return False


def is_compiled_with_mlu() -> bool:
    """False: Cambricon MLU is not supported."""
    return False


def is_compiled_with_cinn() -> bool:
    """False: Paddle's compiler is not used."""
    return False


def is_compiled_with_custom_device(device_type: str) -> bool:
    """False: Paddle's device plug-ins are not loaded."""
    return False


def get_cudnn_version() -> int | None:
    """The version of cuDNN as one number, or None without it."""
    return torch.backends.cudnn.version() if torch.cuda.is_available() else None


def is_bf16_supported(including_emulation: bool = True) -> bool:
    """Whether the GPU computes in bfloat16. With none, as in Paddle, whether the CPU has AVX-512."""
    if torch.cuda.is_available():
        return torch.cuda.is_bf16_supported(including_emulation)
    return is_available() or cpu_computes_bfloat16()


def computes_bfloat16(device: torch.device) -> bool:
    """Whether a device has bfloat16 in its hardware."""
    if device.type == "cuda":
        return torch.version.hip is not None or torch.cuda.get_device_capability(device)[0] >= 8
    return device.type != "cpu" or cpu_computes_bfloat16()


def get_device_properties(device: Any = None) -> Any:
    """A GPU's `name`, `major`, `minor`, `total_memory` and `multi_processor_count`."""
    found = gpu(device)
    return torch.get_device_module(found).get_device_properties(found)


def get_device_name(device: Any = None) -> str:
    """The product name of a GPU."""
    return get_device_properties(device).name


def get_device_capability(device: Any = None) -> tuple[int, int]:
    """The major and minor compute capability of a GPU."""
    properties = get_device_properties(device)
    return properties.major, properties.minor
