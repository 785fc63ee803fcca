"""For kernels that treat large CPU tensors apart, where torch's own way takes one element at a time or much memory."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.compiler import is_compiling, is_dynamo_compiling

from .._core.torch_private import is_transforming, run_backward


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


class Linear(torch.autograd.Function):
    """A linear `function` of `x`, whose gradient is what its `transpose` gives."""

    @staticmethod
    def forward(ctx: Any, function: Callable[[Tensor], Tensor], transpose: Any, x: Tensor) -> Tensor:
        ctx.function, ctx.transpose = function, transpose
        return function(x).detach()  # A view could not be written to.

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[None, None, Tensor]:
        return None, None, Linear.apply(ctx.transpose, ctx.function, gradients[0])

    @staticmethod
    def jvp(ctx: Any, *tangents: Any) -> Tensor:
        return ctx.function(tangents[2])


class InPieces(torch.autograd.Function):
    """`function(shared, *batches)` for so many samples at a time. Backward runs it again, so no temporary is kept."""

    @staticmethod
    def forward(ctx: Any, function: Callable[..., Tensor], size: int, shared: Tensor, *batches: Tensor) -> Tensor:
        ctx.function, ctx.size = function, size
        ctx.save_for_backward(shared, *batches)
        return torch.cat([function(shared, *pieces) for pieces in zip(*(batch.split(size) for batch in batches))])

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        (shared, *batches), is_recorded = ctx.saved_tensors, torch.is_grad_enabled()
        wanted = [at for at, is_needed in enumerate(ctx.needs_input_grad[2:]) if is_needed]
        parts: dict[int, list[Tensor]] = {at: [] for at in wanted}
        for start in range(0, len(gradients[0]), ctx.size):
            with torch.enable_grad():  # Through views, so that the hooks of the inputs do not run.
                seed, *pieces = (batch[start : start + ctx.size] for batch in (gradients[0], *batches))
                inputs = [shared.view_as(shared), *pieces]
                result = ctx.function(*inputs)
            found = run_backward([result], [seed], is_recorded, is_recorded, [inputs[at] for at in wanted])
            for at, part in zip(wanted, found):
                parts[at].append(part + parts[at].pop() if at == 0 and start else part)
        return None, None, *(torch.cat(parts[at]) if at in parts else None for at in range(1 + len(batches)))
