"""Some of torch's CPU kernels take one element at a time, and a few vectorized passes beat them on a large tensor."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.compiler import is_compiling, is_dynamo_compiling

from .._core.torch_private import is_transforming


def is_large(x: Tensor, least: int = 1 << 15) -> bool:
    """Whether this is a plain CPU tensor of so many elements, and no tracer wants to see the usual op."""
    return (
        not is_dynamo_compiling()
        and type(size := x.numel()) is int
        and size >= least
        and x.is_cpu
        and type(x) is Tensor
        and x.layout is torch.strided
        and not (is_compiling() or is_transforming())
    )


class Elementwise(torch.autograd.Function):
    """`function(x, *constants)`, which may work in place on its own temporaries.

    `chain(gradient, x, *constants)` multiplies by its slope. With `from_result`, that gets the result in place of `x`.
    """

    @staticmethod
    def forward(
        ctx: Any, function: Callable[..., Tensor], chain: Any, from_result: bool, x: Tensor, *constants: Tensor
    ) -> Tensor:
        result = function(x, *constants)
        ctx.chain, saved = chain, (result if from_result else x, *constants)
        ctx.save_for_backward(*saved)
        ctx.save_for_forward(*saved)
        return result

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        saved = ctx.saved_tensors
        return None, None, None, ctx.chain(gradients[0], *saved), *[None] * (len(saved) - 1)

    @staticmethod
    def jvp(ctx: Any, *tangents: Any) -> Tensor:
        return ctx.chain(tangents[3], *ctx.saved_tensors)
