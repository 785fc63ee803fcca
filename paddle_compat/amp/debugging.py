"""Finds where values stop being finite, and counts the ops that run in each precision."""

from __future__ import annotations

import collections
import contextlib
import functools
import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch

from .._alias.namespaces import resolver as _resolver
from .._core import errors, nested, place
from .._core.numerics import SHORT_NAMES, Checker, DebugMode, check, set_watcher, watchers
from .._core.tensor import Tensor, describe, wrap
from ._lists import op_types_of

_COLUMNS = (torch.float16, torch.bfloat16, torch.float32)


def check_numerics(
    tensor: Tensor, op_type: str, var_name: str, debug_mode: DebugMode = DebugMode.CHECK_NAN_INF_AND_ABORT
) -> tuple[Tensor, Tensor]:
    """Report on a tensor, and return its counts of NaN, infinity and zero, and its maximum, minimum and mean."""
    if tensor._t.dtype not in SHORT_NAMES:
        raise errors.not_found(f"check_numerics takes a floating-point tensor, not {describe(tensor._t)}.")
    counts, summary = check(tensor._t, op_type, var_name, debug_mode)
    return wrap(counts), wrap(summary)


def check_layer_numerics(func: Callable[..., Any]) -> Callable[..., Any]:
    """Decorates a layer's `forward`, to raise when an input or a result is not finite."""

    def check(values: Any, layer: Any, side: str) -> None:
        for tensor in nested.find(Tensor, values):
            if tensor._t.dtype in SHORT_NAMES:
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
        with open(
            os.path.join(self.output_dir, f"worker_{place.get_device().replace(':', '.')}.log"), "a", encoding="utf-8"
        ) as log:
            print(line, file=log)

    def _includes(self, name: str) -> bool:
        names = {name, op_types_of(name)[-1]}
        is_chosen = not self.checked_op_list or not names.isdisjoint(self.checked_op_list)
        return is_chosen and names.isdisjoint(self.skipped_op_list or ())


_calls: dict[str, collections.Counter[Any]] = collections.defaultdict(collections.Counter)


def enable_tensor_checker(checker_config: TensorCheckerConfig) -> None:
    """Check the results and gradients of the ops that follow."""
    checker = Checker(checker_config.debug_mode, checker_config._report, checker_config._includes)
    set_watcher("checker", checker if checker_config.update_and_check_step_id() else None)


def disable_tensor_checker() -> None:
    """Stop checking."""
    set_watcher("checker", None)


def _count(name: str, values: Sequence[Any], result: Any) -> None:
    first = next(nested.find(torch.Tensor, (values, result)), None)
    _calls[name][first.dtype if first is not None and first.dtype in _COLUMNS else None] += 1


def enable_operator_stats_collection() -> None:
    """Count the calls of each op by dtype."""
    _calls.clear()
    set_watcher("statistics", _count)


def disable_operator_stats_collection() -> None:
    """Stop counting, and print the table."""
    if "statistics" not in watchers:
        return
    set_watcher("statistics", None)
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
