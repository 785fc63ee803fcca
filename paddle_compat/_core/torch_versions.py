"""Everything that differs between the releases of torch that are supported, from 2.6 on."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import Any

import torch

from . import errors


def _is_at_least(release: str) -> bool:
    return tuple(map(int, torch.__version__.split(".")[:2])) >= tuple(map(int, release.split(".")))


# At -3 and 3 its gradient was that of the curve between them, and is now Paddle's: that of the straight parts.
HARDSWISH_HAS_OTHER_CORNERS = not _is_at_least("2.9")


def require(release: str, feature: str) -> None:
    """Refuse a feature that this torch is too old for."""
    if not _is_at_least(release):
        raise errors.unimplemented(f"{feature} needs torch {release} or later, but this is {torch.__version__}.")


def _compiles_outside_dynamo() -> bool:
    return torch.compiler.is_compiling() and not torch.compiler.is_dynamo_compiling()


is_exporting: Callable[[], bool] = getattr(torch.compiler, "is_exporting", _compiles_outside_dynamo)


def has_mkl_on_amd() -> bool:
    """Whether torch uses MKL on one of AMD's CPUs, where that takes slow paths. An older torch cannot tell."""
    name = torch.cpu.get_capabilities().get("cpu_name", "") if hasattr(torch.cpu, "get_capabilities") else ""
    return torch.backends.mkl.is_available() and "AMD" in name


def gradient_dtype(leaf: torch.Tensor) -> torch.dtype:
    """The dtype in which a leaf accumulates its gradient."""
    return getattr(leaf, "grad_dtype", None) or leaf.dtype


def selecting(device: torch.device) -> contextlib.AbstractContextManager[Any]:
    """Make a GPU torch's current one for a while."""
    if hasattr(torch.accelerator, "device_index"):
        return torch.accelerator.device_index(device.index)
    module = torch.get_device_module(device)
    return module.device(device) if hasattr(module, "device") else contextlib.nullcontext()


def call_allocator(name: str, *device: torch.device) -> Any:
    """Call a function of `torch.accelerator` on memory. Each kind of GPU had its own first."""
    own = torch.get_device_module(torch.accelerator.current_accelerator())
    found = getattr(torch.accelerator, name, None) or getattr(own, name.replace("get_memory", "mem_get"), None)
    if found is None:
        raise errors.unimplemented(f"torch {torch.__version__} has no {name} for this kind of GPU.")
    return found(*device)


def stream_address(stream: torch.Stream) -> int:
    """The address of the driver's own stream."""
    if hasattr(stream, "native_handle"):
        return stream.native_handle
    numbers = {name: getattr(stream, name) for name in ("stream_id", "device_index", "device_type")}
    return torch.cuda.Stream(**numbers).cuda_stream


def to_dlpack(value: torch.Tensor, stream: int | None, max_version: Any, dl_device: Any, copy: bool | None) -> Any:
    """`__dlpack__`. The protocol lets a producer answer with the older kind of capsule."""
    if _is_at_least("2.9"):
        return value.__dlpack__(stream=stream, max_version=max_version, dl_device=dl_device, copy=copy)
    if dl_device is not None and tuple(dl_device) != tuple(value.__dlpack_device__()):
        require("2.9", "DLPack export to another device")
    return (value.clone() if copy else value).__dlpack__(stream=stream)


def grace_period(seconds: int) -> dict[str, Any]:
    """The option of `LaunchConfig` for the time between SIGTERM and SIGKILL. Without it, that is 30 seconds."""
    from torch.distributed.launcher import LaunchConfig

    return {"shutdown_timeout": seconds} if hasattr(LaunchConfig, "shutdown_timeout") else {}
