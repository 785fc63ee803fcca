"""Lengths of vectors, and distances and angles between them."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ..._core import era
from ..._dispatch import op
from .. import rules
from .._axes import check_axis
from .._empty import refuse_empty
from .._half import HALVES, in_float32
from ..linear.norms import vector_norm

__all__ = ["cosine_similarity", "normalize", "pairwise_distance"]


def _out_by_keyword(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """`normalize` has `out` as its fifth parameter, where older releases had `name`."""
    if len(args) < 5:
        return args, kwargs
    return args[:4], kwargs if isinstance(args[4], str) else {**kwargs, "out": args[4]}


@op(method=False, out=True, respell=_out_by_keyword, aliases={"eps": "epsilon"}, shape=rules.same)
def normalize(
    x: Tensor, p: float = 2, axis: int = 1, epsilon: float = 1e-12, out: Tensor | None = None, name: str | None = None
) -> Tensor:
    """`x` divided by its `p`-norm along `axis`, or by `epsilon` if that is larger."""
    refuse_empty("normalize", x)
    length = vector_norm.kernel(x, p, check_axis(axis, x.ndim), keepdim=True)
    return x / length.clamp(min=epsilon)


@op(method=False, promote=True, shape=rules.reduce_pair)
def cosine_similarity(x1: Tensor, x2: Tensor, axis: int = 1, eps: float = 1e-8) -> Tensor:
    """The cosine of the angle between vectors along `axis`. `eps` floors the product of the lengths, not each."""
    if x1.dtype in HALVES:
        return in_float32(cosine_similarity.kernel, x1, x2, axis, eps)
    if not era.COSINE_NORMS_SKIP_BROADCAST:
        x1, x2 = torch.broadcast_tensors(x1, x2)
    squares = (x1 * x1).sum(axis) * (x2 * x2).sum(axis)
    return (x1 * x2).sum(axis) / squares.clamp(min=eps * eps).sqrt()


@op(method=False, promote=True, aliases={"x1": "x", "x2": "y", "eps": "epsilon"}, shape=rules.reduce_pair)
def pairwise_distance(
    x: Tensor, y: Tensor, p: float = 2.0, epsilon: float = 1e-6, keepdim: bool = False, name: str | None = None
) -> Tensor:
    """The `p`-norm of `x - y + epsilon` along the last axis."""
    return vector_norm.kernel(x - y + epsilon, p, -1, keepdim)
