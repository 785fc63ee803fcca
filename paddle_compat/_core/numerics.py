"""Watches the ops that run for values that are not finite, for `FLAGS_check_nan_inf` and `amp.debugging`."""

from __future__ import annotations

import dataclasses
import enum
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import torch

from . import errors, mode, nested, place

Watcher: TypeAlias = Callable[[str, Sequence[Any], Any], None]

SHORT_NAMES = {torch.float16: "fp16", torch.bfloat16: "bf16", torch.float32: "fp32", torch.float64: "fp64"}


class DebugMode(enum.Enum):
    """Which tensors to report. Only the first mode also raises."""

    CHECK_NAN_INF_AND_ABORT = 0
    CHECK_NAN_INF = 1
    CHECK_ALL_FOR_OVERFLOW = 2  # Also those that float16 cannot hold.
    CHECK_ALL = 3


def check(
    value: torch.Tensor, op_type: str, var_name: str, debug_mode: DebugMode, report: Callable[[str], Any] = print
) -> tuple[torch.Tensor, torch.Tensor]:
    """Report a tensor as the mode asks. Gives the counts of NaN, infinity and zero, and the max, min and mean."""
    value = value.detach().to_dense()
    counts = torch.stack([value.isnan().sum(), value.isinf().sum(), (value == 0).sum()])
    numbers = value[~value.isnan()]
    extremes = (numbers.max(), numbers.min()) if numbers.numel() else (value.mean(),) * 2
    summary = torch.stack([*extremes, value.mean()]).float()
    (nans, infs, zeros), (largest, smallest, mean) = counts.tolist(), summary.tolist()
    where = f"[device={place.name_of(value.device)}, op={op_type}, tensor={var_name}, dtype={SHORT_NAMES[value.dtype]}]"
    figures = f"num_zero={zeros}, max={largest:e}, min={smallest:e}, mean={mean:e}"
    overflows = max(largest, -smallest) > torch.finfo(torch.float16).max
    if nans or infs:
        report(f"[PRECISION] [ERROR] in {where}, numel={value.numel()}, num_nan={nans}, num_inf={infs}, {figures}")
        if debug_mode is DebugMode.CHECK_NAN_INF_AND_ABORT:
            raise errors.precondition_not_met(f"There are NAN or INF (num_nan={nans}, num_inf={infs}) in {where}.")
    elif debug_mode is DebugMode.CHECK_ALL or (debug_mode is DebugMode.CHECK_ALL_FOR_OVERFLOW and overflows):
        report(f"[PRECISION] in {where}, numel={value.numel()}, {figures}")
    return counts, summary


@dataclasses.dataclass(eq=False)
class Checker:
    """A watcher that checks the results and the gradients of the ops that it `includes`."""

    debug_mode: DebugMode
    report: Callable[[str], Any] = print
    includes: Callable[[str], bool] = bool

    def __call__(self, name: str, values: Sequence[Any], result: Any) -> None:
        for tensor in nested.find(torch.Tensor, result) if self.includes(name) and "empty" not in name else ():
            self._inspect(name, tensor)
            if tensor.grad_fn is not None:
                tensor.grad_fn.register_hook(lambda gradients, _: self._inspect(f"{name}_grad", gradients))

    def _inspect(self, name: str, values: Any) -> None:
        for tensor in nested.find(torch.Tensor, values) if self in watchers.values() else ():
            if tensor.dtype in SHORT_NAMES and not tensor.is_meta and tensor.numel():
                check(tensor, name, "", self.debug_mode, self.report)


watchers: dict[str, Watcher] = {}


def _watch_all(name: str, values: Sequence[Any], result: Any) -> None:
    for watcher in watchers.values():
        watcher(name, values, result)


def set_watcher(purpose: str, watcher: Watcher | None) -> None:
    """Start, replace or stop the watcher that serves a purpose."""
    watchers.pop(purpose, None)
    if watcher is not None:
        watchers[purpose] = watcher
    mode.current.watch = _watch_all if watchers else None
