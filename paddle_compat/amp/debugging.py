"""Finds where values stop being finite, and counts the ops that run in each precision."""

from __future__ import annotations

import collections
import contextlib
import enum
import functools
import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch

from .._alias.namespaces import resolver as _resolver
from .._core import errors, mode, nested, place
from .._core.tensor import Tensor, describe, wrap
from ._lists import op_types_of

_SHORT_NAMES = {torch.float16: "fp16", torch.bfloat16: "bf16", torch.float32: "fp32", torch.float64: "fp64"}
_COLUMNS = (torch.float16, torch.bfloat16, torch.float32)


class DebugMode(enum.Enum):
    """Which tensors to report. Only the first mode also raises."""

    CHECK_NAN_INF_AND_ABORT = 0
    CHECK_NAN_INF = 1
    CHECK_ALL_FOR_OVERFLOW = 2  # Also those that float16 cannot hold.
    CHECK_ALL = 3


def _check(
    value: torch.Tensor, op_type: str, var_name: str, debug_mode: DebugMode, report: Callable[[str], Any] = print
) -> tuple[torch.Tensor, torch.Tensor]:
    value = value.detach().to_dense()
    counts = torch.stack([value.isnan().sum(), value.isinf().sum(), (value == 0).sum()])
    numbers = value[~value.isnan()]
    extremes = (numbers.max(), numbers.min()) if numbers.numel() else (value.mean(),) * 2
    summary = torch.stack([*extremes, value.mean()]).float()
    (nans, infs, zeros), (largest, smallest, mean) = counts.tolist(), summary.tolist()
    where = (
        f"[device={place.name_of(value.device)}, op={op_type}, tensor={var_name}, dtype={_SHORT_NAMES[value.dtype]}]"
    )
    figures = f"num_zero={zeros}, max={largest:e}, min={smallest:e}, mean={mean:e}"
    overflows = max(largest, -smallest) > torch.finfo(torch.float16).max
    if nans or infs:
        report(f"[PRECISION] [ERROR] in {where}, numel={value.numel()}, num_nan={nans}, num_inf={infs}, {figures}")
        if debug_mode is DebugMode.CHECK_NAN_INF_AND_ABORT:
            raise errors.precondition_not_met(f"There are NAN or INF (num_nan={nans}, num_inf={infs}) in {where}.")
    elif debug_mode is DebugMode.CHECK_ALL or (debug_mode is DebugMode.CHECK_ALL_FOR_OVERFLOW and overflows):
        report(f"[PRECISION] in {where}, numel={value.numel()}, {figures}")
    return counts, summary


def check_numerics(
    tensor: Tensor, op_type: str, var_name: str, debug_mode: DebugMode = DebugMode.CHECK_NAN_INF_AND_ABORT
) -> tuple[Tensor, Tensor]:
    """Report on a tensor, and return its counts of NaN, infinity and zero, and its maximum, minimum and mean."""
    if tensor._t.dtype not in _SHORT_NAMES:
        raise errors.not_found(f"check_numerics takes a floating-point tensor, not {describe(tensor._t)}.")
    counts, summary = _check(tensor._t, op_type, var_name, debug_mode)
    return wrap(counts), wrap(summary)


def check_layer_numerics(func: Callable[..., Any]) -> Callable[..., Any]:
    """Decorates a layer's `forward`, to raise when an input or a result is not finite."""

    def check(values: Any, layer: Any, side: str) -> None:
        for tensor in nested.find(Tensor, values):
            if tensor._t.dtype in _SHORT_NAMES:
                check_numerics(tensor, type(layer).__name__, side)

    @functools.wraps(func)
    def checked(self: Any, *args: Any, **kwargs: Any) -> Any:
        if not args:
            raise RuntimeError("No arguments found.")
        if not isinstance(args[0], Tensor):
            raise RuntimeError("First input of this layer must be tensor.")
        check(args, self, "input")
        result = func(self, *args, **kwargs)
        check(result, self, "output")
        return result

    return checked


class TensorCheckerConfig:
    """What `enable_tensor_checker` looks at. `debug_step` is a range [first, end) of calls to it, counted from 1."""

    current_step_id = 0

    def __init__(
        self,
        enable: bool,
        debug_mode: DebugMode = DebugMode.CHECK_NAN_INF_AND_ABORT,
        output_dir: str | None = None,
        checked_op_list: Sequence[str] | None = None,
        skipped_op_list: Sequence[str] | None = None,
        debug_step: Sequence[int] | None = None,
        stack_height_limit: int = 1,
    ) -> None:
        if debug_step is not None and not (len(debug_step) == 2 and debug_step[0] < debug_step[1]):
            raise AssertionError(f"debug_step must be [first, end) with first < end, but is {debug_step}")
        self.enable, self.debug_mode, self.output_dir = enable, debug_mode, output_dir
        self.checked_op_list, self.skipped_op_list, self.debug_step = checked_op_list, skipped_op_list, debug_step

    def update_and_check_step_id(self) -> bool:
        """Count one step, and say whether to check it."""
        TensorCheckerConfig.current_step_id += 1
        return self.enable and (self.debug_step is None or self.current_step_id in range(*self.debug_step))

    def _report(self, line: str) -> None:
        if self.output_dir is None:
            return print(line)
        os.makedirs(self.output_dir, exist_ok=True)
        with open(os.path.join(self.output_dir, f"worker_{os.getpid()}.log"), "a", encoding="utf-8") as log:
            print(line, file=log)

    def _watch(self, name: str, values: Sequence[Any], result: Any) -> None:
        names = {name, op_types_of(name)[-1]}
        is_chosen = not self.checked_op_list or not names.isdisjoint(self.checked_op_list)
        if not is_chosen or not names.isdisjoint(self.skipped_op_list or ()) or name.startswith("empty"):
            return
        for tensor in nested.find(torch.Tensor, result):
            self._inspect(name, tensor)
            if tensor.grad_fn is not None:
                tensor.grad_fn.register_hook(lambda gradients, _: self._inspect(f"{name}_grad", gradients))

    def _inspect(self, name: str, values: Any) -> None:
        for tensor in nested.find(torch.Tensor, values):
            if _watchers.get("checker") == self._watch and tensor.dtype in _SHORT_NAMES and not tensor.is_meta:
                _check(tensor, name, "", self.debug_mode, self._report)


_watchers: dict[str, Callable[[str, Sequence[Any], Any], None]] = {}
_calls: dict[str, collections.Counter[Any]] = collections.defaultdict(collections.Counter)


def _watch_all(name: str, values: Sequence[Any], result: Any) -> None:
    for watcher in _watchers.values():
        watcher(name, values, result)


def _set_watcher(purpose: str, watcher: Callable[[str, Sequence[Any], Any], None] | None) -> None:
    _watchers.pop(purpose, None)
    if watcher is not None:
        _watchers[purpose] = watcher
    mode.current.watch = _watch_all if _watchers else None


def enable_tensor_checker(checker_config: TensorCheckerConfig) -> None:
    """Check the results and gradients of the ops that follow."""
    _set_watcher("checker", checker_config._watch if checker_config.update_and_check_step_id() else None)


def disable_tensor_checker() -> None:
    """Stop checking."""
    _set_watcher("checker", None)


def _count(name: str, values: Sequence[Any], result: Any) -> None:
    first = next(nested.find(torch.Tensor, (values, result)), None)
    _calls[name][first.dtype if first is not None and first.dtype in _COLUMNS else None] += 1


def enable_operator_stats_collection() -> None:
    """Count the calls of each op by dtype."""
    _calls.clear()
    _set_watcher("statistics", _count)


def disable_operator_stats_collection() -> None:
    """Stop counting, and print the table."""
    if "statistics" not in _watchers:
        return
    _set_watcher("statistics", None)
    print(f"<{' op list ':-^120}>")
    titles = [f"{f' {title} Calls ':-^17}" for title in ("FP16", "BF16", "FP32", "Other")]
    print(f"<{' Op Name ':-^40} | {' | '.join(titles)}>")
    for name, calls in sorted(_calls.items()):
        print(f"  {name:<40}|  " + "|  ".join(f"{calls[dtype]:<17}" for dtype in (*_COLUMNS, None)))
    print(f"<{f' op count: {len(_calls)} ':-^120}>\n")


@contextlib.contextmanager
def collect_operator_stats() -> Iterator[None]:
    """Count the calls of each op inside the block, and print the table at its end."""
    enable_operator_stats_collection()
    try:
        yield
    finally:
        disable_operator_stats_collection()


__getattr__ = _resolver(__name__)
