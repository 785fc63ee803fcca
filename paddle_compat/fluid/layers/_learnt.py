"""Layers that make their own parameters. Most are those of `static.nn`, some under older argument names."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...static import nn
from ...static.nn import batch_norm, conv2d
from ...static.nn._dense import without_last_axis

__all__ = ["batch_norm", "conv2d", "embedding", "fc"]


def fc(
    input: Any,
    size: int,
    num_flatten_dims: int = 1,
    param_attr: Any = None,
    bias_attr: Any = None,
    act: str | None = None,
    name: str | None = None,
) -> Any:
    """A linear layer on the axes from `num_flatten_dims` on. Several inputs each get a weight, and are summed."""
    return nn.fc(input, size, num_flatten_dims, param_attr, bias_attr, act, name)


def embedding(
    input: Any,
    size: Sequence[int],
    is_sparse: bool = False,
    is_distributed: bool = False,
    padding_idx: int | None = None,
    param_attr: Any = None,
    dtype: Any = "float32",
) -> Any:
    """The rows of a new table at the ids `input`, whose last axis of length 1 the rows take the place of."""
    return nn.embedding(without_last_axis(input), size, is_sparse, is_distributed, padding_idx, param_attr, dtype)
