"""Paddle 3's low-level ops, as a view of the PIR table. Each takes its inputs and attributes by position.

Up to 2.3, this module was what is now `_legacy_C_ops`, so calls in that form are passed on.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from . import _legacy_C_ops
from ._core import inplace
from ._core.tensor import Tensor
from ._optypes import PIR, OpType, evaluate, written_operand

# Paddle returns more than the table gives, or less. What the table lacks is None.
_RESULT_COUNTS = {
    "batch_norm": 6, "sync_batch_norm": 6, "einsum": 3, "rnn": 3, "nll_loss": 2, "eigvalsh": 2, "rms_norm": 2,
    "median": 2, "nanmedian": 2, "huber_loss": 1,
}  # fmt: skip


def _function(name: str, op_type: OpType, written: int | None) -> Callable[..., Any]:
    count = _RESULT_COUNTS.get(op_type.name, len(op_type.outputs))

    def run(*args: Any) -> Any:
        if _legacy_C_ops.names_attributes(name, args):
            return getattr(_legacy_C_ops, name)(*args)
        result = evaluate(op_type.function(*args))
        results = dict(zip(op_type.outputs, result if len(op_type.outputs) > 1 else [result]))
        if written is not None and isinstance(args[written], Tensor):
            inplace.assign(args[written], results[0]._t)
            results[0] = args[written]
        return results[0] if count == 1 else tuple(map(results.get, range(count)))

    return run


def __getattr__(name: str) -> Callable[..., Any]:
    op_type = PIR.get(name) or PIR.get(name.removesuffix("_"))
    if op_type is None:
        if hasattr(_legacy_C_ops, name):
            return getattr(_legacy_C_ops, name)
        raise AttributeError(f"paddle_compat does not implement paddle._C_ops.{name}")
    function = globals()[name] = _function(name, op_type, written_operand(name))
    function.__name__ = function.__qualname__ = name
    return function


def __dir__() -> list[str]:
    return sorted(PIR)
