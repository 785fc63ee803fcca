"""Paddle's placement rule, applied after torch has refused a call, so that ordinary calls pay nothing for it.

An op with an operand on a GPU runs there. One that the GPU has no kernel for runs on the CPU, and its results go back.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Collection, Sequence
from typing import Any

import torch

from .._core import errors, nested, place
from .._core.torch_private import version
from .translate import is_ours

# The ops that have fallen back to the CPU. Each says so once.
ran_on_cpu: set[str] = set()


def may_help(error: Exception, arguments: Any) -> bool:
    """Whether another device might take the call that failed with this error."""
    is_torchs = error.__cause__ is not None or not is_ours(error)
    return is_torchs and not re.search("out of memory|ALLOC_FAILED", str(error)) and _gpu_of(arguments) is not None


def _gpu_of(arguments: Any) -> torch.device | None:
    """The first GPU that the call names or has an operand on, or else the one in use."""
    named = nested.find(torch.device, arguments)
    devices = [*named, *(tensor.device for tensor in nested.find(torch.Tensor, arguments)), place.default()]
    if any(device.type == "meta" for device in devices):
        return None
    return next((device for device in devices if device.type != "cpu"), None)


def run_again(
    error: Exception, kernel: Callable[..., Any], values: Sequence[Any], named: dict[str, Any], updated: Collection[Any]
) -> Any:
    """After `error`: the kernel's result with every operand on the GPU, or failing that on the CPU.

    `updated` are the operands that it writes unseen by their version count.
    """
    arguments = (values, named)
    gpu = _gpu_of(arguments)
    assert gpu is not None
    reason = str(error.__cause__ or error)
    devices = {tensor.device for tensor in nested.find(torch.Tensor, arguments)}
    if len(devices) > 1:
        try:
            return _run_on(gpu, kernel, arguments, updated, lambda result: result)
        except Exception as again:
            if not may_help(again, arguments):
                raise
            reason = str(again.__cause__ or again)
    home = place.CPU if devices == {place.CPU} and gpu not in nested.find(torch.device, arguments) else gpu
    arguments = nested.replace(torch.device, lambda _: place.CPU, arguments)
    with place.using(place.CPU):
        result = _run_on(place.CPU, kernel, arguments, updated, lambda result: place.send(result, home))
    if kernel.__name__ not in ran_on_cpu:
        ran_on_cpu.add(kernel.__name__)
        errors.warn(
            f"{kernel.__name__} ran on the CPU, because on {gpu.type} torch says: {textwrap.shorten(reason, 150)}"
        )
    return result


def _run_on(
    device: torch.device,
    kernel: Callable[..., Any],
    arguments: Any,
    updated: Collection[Any],
    deliver: Callable[[torch.Tensor], torch.Tensor],
) -> Any:
    """Run on copies, which pass gradients back, and store in each operand what the kernel wrote into its copy."""
    strays = {id(tensor): tensor for tensor in nested.find(torch.Tensor, arguments) if tensor.device != device}
    is_recording = torch.is_grad_enabled()
    with torch.inference_mode(False), torch.set_grad_enabled(is_recording):  # Inference tensors count no versions.
        copies = {key: place.copy_to(tensor, device) for key, tensor in strays.items()}
    versions = {key: version(copy) for key, copy in copies.items()}
    values, named = nested.replace(torch.Tensor, lambda tensor: copies.get(id(tensor), tensor), arguments)
    result = kernel(*values, **named)
    for key, copy in copies.items():
        if version(copy) != versions[key]:
            strays[key].copy_(copy)
        elif any(strays[key] is tensor for tensor in updated):
            strays[key].data.copy_(copy.detach())
    originals = {id(copy): strays[key] for key, copy in copies.items()}
    return nested.replace(
        torch.Tensor, lambda part: originals[id(part)] if id(part) in originals else deliver(part), result
    )
