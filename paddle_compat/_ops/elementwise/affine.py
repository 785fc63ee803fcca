"""A tensor scaled and shifted by constants."""

from __future__ import annotations

import torch
from torch import Tensor

from ... import _ir
from ..._core import errors
from ..._core import inplace as writes
from ..._core.dtype import is_inexact
from ..._core.inplace import unseen
from ..._core.scalars import beside
from ..._core.tensor import Tensor as PaddleTensor
from ..._core.tensor import describe
from ..._dispatch import attach, inplace, op
from .. import rules
from ._shared import filled

__all__ = [
    "increment", "scale", "scale_",
]  # fmt: skip


@op(rows="stored", shape=rules.same)
def scale(
    x: Tensor,
    scale: Tensor | float = 1.0,
    bias: float = 0.0,
    bias_after_scale: bool = True,
    act: str | None = None,
    name: str | None = None,
) -> Tensor:
    """`scale * x + bias`, or `scale * (x + bias)`, then the activation named `act`. Constants take the dtype of `x`."""
    return _scaled(x, scale, bias, bias_after_scale, act)


def _scale_into(
    x: Tensor,
    scale: Tensor | float = 1.0,
    bias: float = 0.0,
    bias_after_scale: bool = True,
    act: str | None = None,
    name: str | None = None,
) -> Tensor:
    memory = None if act else unseen(x)  # So only the copy, which then has nothing to move, counts as a write.
    return x.copy_(_scaled(x, scale, bias, bias_after_scale, act, memory))


def _scaled(
    x: Tensor, scale: Tensor | float, bias: float, bias_after_scale: bool, act: str | None, out: Tensor | None = None
) -> Tensor:
    factor, shift = beside(x, scale), beside(x, bias)
    if isinstance(scale, Tensor):
        factor = scale.detach().reshape(()).to(x, copy=True)
    if not is_inexact(x.dtype):
        factor, shift = filled(x, factor), filled(x, bias)
    result = torch.mul(x, factor, out=out) if bias_after_scale else torch.add(x, shift, out=out).mul_(factor)
    if bias and bias_after_scale:
        result.add_(shift)
    return result if act is None else _activate(result, act)


def _activate(x: Tensor, name: str) -> Tensor:
    from .. import activation, elementwise  # The latter is incomplete while this module loads.

    function = getattr(activation, name, None) or getattr(elementwise, name, None)
    if not hasattr(function, "kernel"):
        raise AttributeError(f"scale: there is no activation named {name!r}")
    return function.kernel(x)  # type: ignore[union-attr]


@op(method=False, shape=rules.same)
def _incremented(x: Tensor, value: float) -> Tensor:
    if x.numel() != 1:
        raise errors.invalid_argument(f"increment takes a tensor of one element, but got {describe(x)}.")
    return x + filled(x, value)


def increment(x: PaddleTensor, value: float = 1.0, name: str | None = None) -> PaddleTensor:
    """Add `value` to a tensor of one element, in place even if it is a trainable leaf or a static Variable."""
    if not isinstance(x, PaddleTensor):
        return _ir.record.record("increment", _incremented, (x, value), {}, into=x)
    result = _incremented(x, value)._t
    if x.is_leaf:
        x._copy_in(result, counted=True)
    else:
        writes.write(x, result)
    return x


scale_ = inplace(scale, into=_scale_into)
attach("increment", increment)
