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
from .._large import is_large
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


def _products(x: Tensor, y: Tensor, axis: int) -> tuple[Tensor, ...]:
    return tuple((one * other).sum(axis) for one, other in ((x, x), (y, y), (x, y)))


class _Products(torch.autograd.Function):
    """Backward takes two passes over each side, where torch's would take five."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, y: Tensor, axis: int) -> tuple[Tensor, ...]:
        ctx.axis = axis
        ctx.save_for_backward(x, y)
        ctx.save_for_forward(x, y)
        return _products(x, y, axis)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        (x, y), (*squares, mixed) = ctx.saved_tensors, (one.unsqueeze(ctx.axis) for one in gradients)
        sides = zip((x, y), (y, x), squares, ctx.needs_input_grad)
        return *(
            (other * mixed).addcmul_(own, by, value=2) if wanted else None for own, other, by, wanted in sides
        ), None

    @staticmethod
    def jvp(ctx: Any, *tangents: Any) -> tuple[Tensor, ...]:
        (x, y), (dx, dy, _) = ctx.saved_tensors, tangents
        return tuple(one.sum(ctx.axis) for one in (2 * x * dx, 2 * y * dy, x * dy + y * dx))


@op(method=False, shape=lambda x, y, axis: [rules.reduce_pair(*pair, axis) for pair in ((x, x), (y, y), (x, y))])
def dot_products(x: Tensor, y: Tensor, axis: int) -> tuple[Tensor, ...]:
    """Along an axis, those of `x` with itself, of `y` with itself, and of `x` with `y`."""
    gains = is_large(x) and x.shape == y.shape and x.dtype is y.dtype and x.is_floating_point()
    return _Products.apply(x, y, axis) if gains else _products(x, y, axis)


@op(method=False, promote=True, shape=rules.reduce_pair)
def cosine_similarity(x1: Tensor, x2: Tensor, axis: int = 1, eps: float = 1e-8) -> Tensor:
    """The cosine of the angle between vectors along `axis`. `eps` floors the product of the lengths, not each."""
    if x1.dtype in HALVES:
        return in_float32(cosine_similarity.kernel, x1, x2, axis, eps)
    if not era.COSINE_NORMS_SKIP_BROADCAST:
        x1, x2 = torch.broadcast_tensors(x1, x2)
    first, second, mixed = dot_products.kernel(x1, x2, axis)
    return mixed / (first * second).clamp(min=eps * eps).sqrt()


@op(method=False, promote=True, aliases={"x1": "x", "x2": "y", "eps": "epsilon"}, shape=rules.reduce_pair)
def pairwise_distance(
    x: Tensor, y: Tensor, p: float = 2.0, epsilon: float = 1e-6, keepdim: bool = False, name: str | None = None
) -> Tensor:
    """The `p`-norm of `x - y + epsilon` along the last axis."""
    return vector_norm.kernel(x - y + epsilon, p, -1, keepdim)
