"""Metrics that a program computes."""

from __future__ import annotations

from typing import Any

from ... import tensor as ops
from ._adapter import adapter

__all__ = ["accuracy"]


@adapter
def accuracy(input: Any, label: Any, k: int = 1, correct: Any = None, total: Any = None) -> Any:
    """The share of rows whose label is among the `k` highest scores. The counts go to `correct` and `total`."""
    hits = ops.any(ops.topk(input, k)[1] == label.reshape([-1, 1]).astype("int64"), 1)
    for target, count in ((correct, ops.sum), (total, ops.numel)):
        if target is not None:
            ops.assign(count(hits).astype("int32").reshape([1]), target)
    return ops.mean(hits.astype("float32"))
