"""Convolution and pooling of COO tensors whose channels are a dense last axis.

Work and memory grow with the number of stored sites, not with the size of the grid.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from ..._core import errors
from ..graph.rows import reduce_rows
from ..spatial._geometry import explicit_margins, padding_algorithm, per_axis
from .entries import Entries, find, unravel
from .tensor import sparse_op

__all__ = ["conv2d", "conv3d", "max_pool3d", "subm_conv2d", "subm_conv2d_igemm", "subm_conv3d", "subm_conv3d_igemm"]

FORMATS = {2: "NHWC", 3: "NDHWC"}


class _Window(NamedTuple):
    sizes: Sequence[int]
    strides: Sequence[int]
    padding: Sequence[int]
    dilations: Sequence[int]


class _Links(NamedTuple):
    """The input entries and the output entries that they reach, one offset in the window after another."""

    sources: Tensor
    targets: Tensor
    counts: list[int]
    indices: Tensor
    sparse_shape: list[int]


def _check(x: Entries, rank: int, data_format: str) -> None:
    if data_format != FORMATS[rank]:
        raise ValueError(f"data_format must be {FORMATS[rank]!r}, but received {data_format!r}.")
    if len(x.shape) != rank + 2:
        raise ValueError(f"x must be {rank + 2}-D, but has shape {list(x.shape)}.")
    if x.is_csr or x.values.ndim != 2:
        raise errors.unimplemented(f"x must be in COO format with {rank + 1} sparse axes and dense channels.")


def _padding(padding: Any, rank: int) -> list[int]:
    if isinstance(padding, str):
        if padding_algorithm(padding) == "SAME":
            errors.warn("Paddle's sparse ops do not pad for padding='SAME', and neither do these. Give a number.")
        return [0] * rank
    before, after = zip(*explicit_margins(padding, rank, FORMATS[rank]))
    if before != after:
        raise errors.unimplemented(f"Sparse ops pad both ends of an axis alike, but received padding={padding}.")
    return list(before)


def _links(x: Entries, window: _Window, keeps_sites: bool = False) -> _Links:
    grid = [
        (length + 2 * pad - dilation * (size - 1) - 1) // stride + 1
        for length, size, stride, pad, dilation in zip(x.shape[1:-1], *window)
    ]
    if min(grid) < 1:
        raise errors.invalid_argument(f"A window of {list(window.sizes)} does not fit in the shape {list(x.shape)}.")
    shape = [x.shape[0], *grid]
    reached, is_inside = x.indices[:1], torch.ones_like(x.indices[:1], dtype=torch.bool)  # [offsets, entries]
    for along, limit, size, stride, pad, dilation in zip(x.indices[1:], grid, *window):
        shifted = along + pad - torch.arange(size, device=along.device)[:, None] * dilation
        sites = shifted // stride
        reached = (reached[:, None] * limit + sites).flatten(0, 1)
        is_inside = (is_inside[:, None] & (shifted >= 0) & (sites < limit) & (sites * stride == shifted)).flatten(0, 1)
    offsets, sources = is_inside.nonzero(as_tuple=True)
    if keeps_sites:
        targets, is_site = find(keys := x.keys().unique(), reached[offsets, sources])
        offsets, sources, targets = torch.stack([offsets, sources, targets])[:, is_site]
    else:
        keys, targets = reached[offsets, sources].unique(return_inverse=True)
    counts = offsets.bincount(minlength=len(reached)).tolist()
    return _Links(sources, targets, counts, unravel(keys, shape), shape)


def _convolve(
    rank: int,
    x: Entries,
    weight: Tensor,
    bias: Tensor | None,
    settings: tuple[Any, Any, Any],
    groups: int,
    data_format: str,
    submanifold: bool = False,
) -> Entries:
    stride, padding, dilation = settings
    if groups != 1:
        raise AssertionError(f"Sparse convolutions need groups=1, but received {groups}.")
    _check(x, rank, data_format)
    if weight.ndim != rank + 2 or weight.shape[-2] != x.shape[-1]:
        raise errors.invalid_argument(f"A weight of shape {list(weight.shape)} does not suit x of {list(x.shape)}.")
    sizes, dilations = weight.shape[:rank], per_axis(dilation, rank, "dilation")
    if not submanifold:
        window = _Window(sizes, per_axis(stride, rank, "stride"), _padding(padding, rank), dilations)
    elif all(size == 1 or (size % 2 and step == 1) for size, step in zip(sizes, dilations)):
        window = _Window(sizes, [1] * rank, [size // 2 for size in sizes], dilations)
    else:  # Paddle then changes the grid and looks the old sites up in it.
        raise errors.unimplemented("A submanifold convolution needs odd kernel sizes and no dilation.")
    links = _links(x, window, submanifold)
    values = x.values.new_zeros(links.indices.shape[1], weight.shape[-1])
    pairs = zip(x.values.index_select(0, links.sources).split(links.counts), weight.flatten(0, rank - 1))
    values.index_add_(0, links.targets, torch.cat([rows @ matrix for rows, matrix in pairs]))
    shape = [*links.sparse_shape, weight.shape[-1]]
    return x.moved(links.indices, values if bias is None else values + bias, shape, bias is None)


@sparse_op
def conv2d(
    x: Entries,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: int | Sequence[int] = 1,
    padding: int | Sequence[int] | str = 0,
    dilation: int | Sequence[int] = 1,
    groups: int = 1,
    data_format: str = "NHWC",
    name: str | None = None,
) -> Entries:
    """Convolve with a `[height, width, in, out]` weight, at each site whose window holds an entry."""
    return _convolve(2, x, weight, bias, (stride, padding, dilation), groups, data_format)


@sparse_op
def conv3d(
    x: Entries,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: int | Sequence[int] = 1,
    padding: int | Sequence[int] | str = 0,
    dilation: int | Sequence[int] = 1,
    groups: int = 1,
    data_format: str = "NDHWC",
    name: str | None = None,
) -> Entries:
    """Convolve with a `[depth, height, width, in, out]` weight, at each site whose window holds an entry."""
    return _convolve(3, x, weight, bias, (stride, padding, dilation), groups, data_format)


@sparse_op
def subm_conv2d(
    x: Entries,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: int | Sequence[int] = 1,
    padding: int | Sequence[int] | str = 0,
    dilation: int | Sequence[int] = 1,
    groups: int = 1,
    data_format: str = "NHWC",
    key: str | None = None,
    name: str | None = None,
) -> Entries:
    """Like `conv2d`, but only at the sites of `x`. As in Paddle, `stride` and `padding` have no effect."""
    return _convolve(2, x, weight, bias, (stride, padding, dilation), groups, data_format, submanifold=True)


@sparse_op
def subm_conv3d(
    x: Entries,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: int | Sequence[int] = 1,
    padding: int | Sequence[int] | str = 0,
    dilation: int | Sequence[int] = 1,
    groups: int = 1,
    data_format: str = "NDHWC",
    key: str | None = None,
    name: str | None = None,
) -> Entries:
    """Like `conv3d`, but only at the sites of `x`. As in Paddle, `stride` and `padding` have no effect."""
    return _convolve(3, x, weight, bias, (stride, padding, dilation), groups, data_format, submanifold=True)


# These name another GPU algorithm for the same result.
subm_conv2d_igemm, subm_conv3d_igemm = subm_conv2d, subm_conv3d


@sparse_op
def max_pool3d(
    x: Entries,
    kernel_size: int | Sequence[int],
    stride: int | Sequence[int] | None = None,
    padding: int | Sequence[int] | str = 0,
    ceil_mode: bool = False,
    data_format: str = "NDHWC",
    name: str | None = None,
) -> Entries:
    """The largest stored value in each window that has one. As in Paddle, `ceil_mode` has no effect."""
    _check(x, 3, data_format)
    sizes = per_axis(kernel_size, 3, "kernel_size")
    links = _links(x, _Window(sizes, per_axis(stride or sizes, 3, "stride"), _padding(padding, 3), [1, 1, 1]))
    values = reduce_rows(x.values.index_select(0, links.sources), links.targets, links.indices.shape[1], "max")
    return x.moved(links.indices, values, [*links.sparse_shape, x.shape[-1]], True)
