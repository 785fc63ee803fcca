"""The partial inverse of max pooling."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from torch import Tensor

from ..._core import errors
from ..._core.tensor import describe
from ..._dispatch import op
from .. import rules
from ._geometry import FORMATS, channels_first, per_axis

__all__ = ["max_unpool1d", "max_unpool2d", "max_unpool3d"]

_op = op(method=False, shape=rules.unpool)


def _unpool(
    rank: int, x: Tensor, indices: Tensor, kernel: Any, stride: Any, padding: Any, data_format: str, output_size: Any
) -> Tensor:
    if data_format != FORMATS[rank][0]:
        raise ValueError(f"data_format must be {FORMATS[rank][0]!r}, but received {data_format!r}.")
    x = channels_first(x, data_format, rank)
    if indices.shape != x.shape or indices.is_floating_point():
        raise errors.invalid_argument(f"indices must be integers shaped like {describe(x)}, not {describe(indices)}.")
    kernel = per_axis(kernel, rank, "kernel_size")
    stride = kernel if stride is None else per_axis(stride, rank, "stride")
    sizes = [
        (size - 1) * step + width - 2 * margin
        for size, width, step, margin in zip(x.shape[2:], kernel, stride, per_axis(padding, rank, "padding"))
    ]
    if output_size is not None:
        wanted = per_axis(output_size[2:] if len(output_size) == x.ndim else output_size, rank, "output_size")
        if not x.is_meta and any(abs(size - usual) >= step for size, usual, step in zip(wanted, sizes, stride)):
            raise ValueError(f"output_size {wanted} must differ from {sizes} by less than the stride {stride}.")
        sizes = wanted
    empty = x.new_zeros(*x.shape[:2], math.prod(sizes))
    return empty.scatter_(2, indices.flatten(2).long(), x.flatten(2)).unflatten(2, sizes)


@_op
def max_unpool1d(
    x: Tensor,
    indices: Tensor,
    kernel_size: int | Sequence[int],
    stride: int | Sequence[int] | None = None,
    padding: int | Sequence[int] = 0,
    data_format: str = "NCL",
    output_size: Sequence[int] | None = None,
    name: str | None = None,
) -> Tensor:
    """Put the maxima of `max_pool1d` back where its mask says, with zeros elsewhere."""
    return _unpool(1, x, indices, kernel_size, stride, padding, data_format, output_size)


@_op
def max_unpool2d(
    x: Tensor,
    indices: Tensor,
    kernel_size: int | Sequence[int],
    stride: int | Sequence[int] | None = None,
    padding: int | Sequence[int] = 0,
    data_format: str = "NCHW",
    output_size: Sequence[int] | None = None,
    name: str | None = None,
) -> Tensor:
    """Put the maxima of `max_pool2d` back where its mask says, with zeros elsewhere."""
    return _unpool(2, x, indices, kernel_size, stride, padding, data_format, output_size)


@_op
def max_unpool3d(
    x: Tensor,
    indices: Tensor,
    kernel_size: int | Sequence[int],
    stride: int | Sequence[int] | None = None,
    padding: int | Sequence[int] = 0,
    data_format: str = "NCDHW",
    output_size: Sequence[int] | None = None,
    name: str | None = None,
) -> Tensor:
    """Put the maxima of `max_pool3d` back where its mask says, with zeros elsewhere."""
    return _unpool(3, x, indices, kernel_size, stride, padding, data_format, output_size)
