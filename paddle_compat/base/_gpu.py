"""The part of `core` that only Paddle's GPU builds have. Packages read it once `is_compiled_with_cuda()` holds."""

from __future__ import annotations

from typing import Any

import torch

from ..cuda import nvtx
from ..device import _choice, _features, _memory

__all__ = [
    "cuda_empty_cache", "cudnn_version", "get_cublas_switch", "get_cuda_current_device_id", "get_cuda_device_count",
    "get_cudnn_switch", "get_device_properties", "gpu_memory_available", "is_bfloat16_supported",
    "nvprof_disable_record_event", "nvprof_enable_record_event", "nvprof_init", "nvprof_nvtx_pop", "nvprof_nvtx_push",
    "nvprof_start", "nvprof_stop", "set_cublas_switch", "set_cuda_current_device_id", "set_cudnn_switch",
]  # fmt: skip

cuda_empty_cache = _memory.empty_cache
get_cuda_current_device_id = _choice.current_device
get_cuda_device_count = _choice.device_count
get_device_properties = _features.get_device_properties
nvprof_nvtx_push, nvprof_nvtx_pop = nvtx.range_push, nvtx.range_pop


def set_cuda_current_device_id(device_id: int) -> None:
    """Choose the GPU that the driver's calls go to."""
    torch.accelerator.set_device_index(_choice.gpu(device_id))


def cudnn_version() -> int:
    """The version of cuDNN as one number, or 0 without it."""
    return _features.get_cudnn_version() or 0


def gpu_memory_available() -> int:
    """The free bytes of the GPU in use."""
    return _memory.mem_get_info()[0]


def is_bfloat16_supported(place: Any) -> bool:
    """Whether the place computes in bfloat16 natively."""
    return _features.computes_bfloat16(_choice.resolve(place))


def set_cublas_switch(active: bool) -> None:
    """Choose whether float32 products may round their inputs to TF32, on the GPUs that have it."""
    torch.backends.cuda.matmul.allow_tf32 = bool(active)


def get_cublas_switch() -> bool:
    """Whether float32 products may use TF32."""
    return bool(torch.backends.cuda.matmul.allow_tf32)


def set_cudnn_switch(active: bool) -> None:
    """Choose whether float32 convolutions and recurrent layers may use TF32."""
    torch.backends.cudnn.allow_tf32 = bool(active)


def get_cudnn_switch() -> bool:
    """Whether float32 convolutions may use TF32."""
    return bool(torch.backends.cudnn.allow_tf32)


def nvprof_start() -> None:
    """Have an attached NVIDIA profiler begin to collect."""
    if torch.cuda.is_available():
        torch.cuda.profiler.start()


def nvprof_stop() -> None:
    """Have an attached NVIDIA profiler stop collecting."""
    if torch.cuda.is_available():
        torch.cuda.profiler.stop()


def nvprof_init(output_file: str, output_mode: str, config_file: str) -> None:
    """Since CUDA 11 the profiler's own command line says where it writes, and this changes nothing."""


_op_ranges: list[Any] = []


def nvprof_enable_record_event() -> None:
    """Show each op as a range in NVIDIA's profilers."""
    if torch.cuda.is_available() and not _op_ranges:
        _op_ranges.append(torch.autograd.profiler.emit_nvtx().__enter__())


def nvprof_disable_record_event() -> None:
    """Stop showing each op as a range."""
    if _op_ranges:
        _op_ranges.pop().__exit__(None, None, None)
