"""Passing messages along the edges of a graph."""

from __future__ import annotations

from collections.abc import Callable

import torch
from torch import Tensor

from ..._core import errors
from ..._core.tensor import describe
from ..._dispatch import op
from .. import rules
from .._large import is_large
from .._positions import are_within
from .edges import extreme_along, sum_along
from .rows import means, reduce_rows

__all__ = ["send_u_recv", "send_ue_recv", "send_uv"]

_MESSAGES: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "add": torch.add,
    "sub": torch.sub,
    "mul": torch.mul,
    "div": torch.div,
}
_LINEAR = ("sum", "mean")
_REDUCTIONS = (*_LINEAR, "max", "min")


def _edges(src_index: Tensor, dst_index: Tensor) -> tuple[Tensor, Tensor]:
    are_vectors = all(ends.shape[1:] in ((), (1,)) and not ends.is_floating_point() for ends in (src_index, dst_index))
    if not are_vectors or src_index.numel() != dst_index.numel():
        raise errors.invalid_argument(
            f"src_index and dst_index must be integer vectors of one length, "
            f"but are {describe(src_index)} and {describe(dst_index)}."
        )
    return src_index.flatten().long(), dst_index.flatten().long()


def _combine(x: Tensor, y: Tensor, message_op: str) -> Tensor:
    """The axes after the first broadcast. Paddle treats a vector as a column."""
    if message_op not in _MESSAGES:
        raise ValueError(f"message_op must be one of {list(_MESSAGES)}, but received {message_op!r}.")
    if len(x) != len(y) or x.dtype is not y.dtype:
        raise errors.invalid_argument(f"Each edge needs a row of one dtype from {describe(x)} and {describe(y)}.")
    rank = max(x.ndim, y.ndim, 2)
    x, y = (side.reshape(len(side), *[1] * (rank - side.ndim), *side.shape[1:]) for side in (x, y))
    return _MESSAGES[message_op](x, y)


def _receivers(x: Tensor, reduce_op: str, out_size: int | None) -> int:
    if reduce_op not in _REDUCTIONS:
        raise ValueError(f"reduce_op must be one of {list(_REDUCTIONS)}, but received {reduce_op!r}.")
    return out_size if out_size is not None and out_size > 0 else len(x)


def _are_many(x: Tensor, sources: Tensor, targets: Tensor, nodes: int) -> bool:
    """Whether to take the ways for many edges, in which the messages need no memory."""
    if not (x.dtype in (torch.float32, torch.float64) and is_large(sources, 4096)):
        return False
    in_range = map(are_within, (sources, targets), (len(x), nodes))
    return x.is_cpu and targets.is_cpu and x.shape[1:].numel() >= 16 and all(in_range)


def _product(x: Tensor, weights: Tensor, sources: Tensor, targets: Tensor, reduce_op: str, nodes: int) -> Tensor:
    total = sum_along(torch.stack([targets, sources]), weights, x.flatten(1), nodes).view(nodes, *x.shape[1:])
    return total if reduce_op == "sum" else means(total, targets)


@op(method=False, shape=rules.messages)
def send_u_recv(
    x: Tensor,
    src_index: Tensor,
    dst_index: Tensor,
    reduce_op: str = "sum",
    out_size: int | None = None,
    name: str | None = None,
) -> Tensor:
    """Each node reduces the rows of `x` at the sources of its incoming edges. One that has none gets zeros."""
    (sources, targets), nodes = _edges(src_index, dst_index), _receivers(x, reduce_op, out_size)
    if not _are_many(x, sources, targets, nodes):
        return reduce_rows(x.index_select(0, sources), targets, nodes, reduce_op)
    if reduce_op in _LINEAR:
        return _product(x, x.new_ones(len(sources)), sources, targets, reduce_op, nodes)
    return extreme_along(torch.stack([targets, sources]), x.flatten(1), nodes, reduce_op).view(nodes, *x.shape[1:])


@op(method=False, shape=rules.messages)
def send_ue_recv(
    x: Tensor,
    y: Tensor,
    src_index: Tensor,
    dst_index: Tensor,
    message_op: str = "add",
    reduce_op: str = "sum",
    out_size: int | None = None,
    name: str | None = None,
) -> Tensor:
    """Like `send_u_recv`, with each message first combined with its edge's row of `y`."""
    (sources, targets), nodes = _edges(src_index, dst_index), _receivers(x, reduce_op, out_size)
    is_weighted = message_op == "mul" and y.dtype is x.dtype and y.ndim <= x.ndim and y.shape[1:].numel() == 1
    if is_weighted and reduce_op in _LINEAR and y.shape[:1] == sources.shape and _are_many(x, sources, targets, nodes):
        return _product(x, y.flatten(), sources, targets, reduce_op, nodes)
    return reduce_rows(_combine(x.index_select(0, sources), y, message_op), targets, nodes, reduce_op)


@op(method=False, shape=rules.edges)
def send_uv(
    x: Tensor, y: Tensor, src_index: Tensor, dst_index: Tensor, message_op: str = "add", name: str | None = None
) -> Tensor:
    """For each edge, the row of `x` at its source combined with the row of `y` at its destination."""
    sources, targets = _edges(src_index, dst_index)
    return _combine(x.index_select(0, sources), y.index_select(0, targets), message_op)
