"""Large float32 products with a matrix, on AMD's CPUs. torch gives them to MKL, which leaves AVX-512 unused there."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor
from torch.compiler import is_compiling

from ..._core.torch_private import is_transforming, onednn
from ..._core.torch_versions import has_mkl_on_amd

_MULTIPLICATIONS = 2**23  # Below this, or with a thinner side, setting the kernel up costs more than it gains.
_THINNEST_SIDE = 16
_SMALLEST_MATRIX = 64 * 64
IS_HELD_BACK = has_mkl_on_amd() and torch.backends.cpu.get_cpu_capability() == "AVX512"


def _gains(x: Tensor, matrix: Tensor, bias: Tensor | None) -> bool:
    operands = (x, matrix) if bias is None else (x, matrix, bias)
    return (
        x.is_cpu
        and matrix.ndim == 2
        and type(x) is Tensor
        and x.shape[-1:] == matrix.shape[:1]
        and x.numel() * matrix.shape[1] >= _MULTIPLICATIONS
        and all(type(one) is Tensor and one.dtype is torch.float32 and one.layout is torch.strided for one in operands)
        and min(*matrix.shape, x.numel() // len(matrix)) >= _THINNEST_SIDE
        and onednn.is_usable()
        and not is_transforming()
        and not torch.is_autocast_enabled("cpu")
    )


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, matrix: Tensor, bias: Tensor | None) -> Tensor:
        ctx.save_for_backward(x if ctx.needs_input_grad[1] else None, matrix if ctx.needs_input_grad[0] else None)
        ctx.save_for_forward(x, matrix)
        transposed = matrix.T if matrix.is_contiguous() else matrix.T.contiguous()
        return onednn.linear(x, transposed, None if bias is None else bias.contiguous(), "none", [], "")

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        (x, matrix), rows = ctx.saved_tensors, gradients[0].flatten(0, -2)
        return (
            None if matrix is None else product(gradients[0], matrix.T),
            None if x is None else product(x.flatten(0, -2).T, rows),
            rows.sum(0) if ctx.needs_input_grad[2] else None,
        )

    @staticmethod
    def jvp(ctx: Any, *tangents: Any) -> Tensor:
        x, matrix = ctx.saved_tensors
        change = tangents[0] @ matrix + x @ tangents[1]
        return change if tangents[2] is None else change + tangents[2]


def product(x: Tensor, matrix: Tensor, bias: Tensor | None = None) -> Tensor:
    """`x @ matrix + bias`, on oneDNN where that is quicker."""
    is_large = IS_HELD_BACK and type(size := matrix.numel()) is int and size >= _SMALLEST_MATRIX
    if is_large and not is_compiling() and _gains(x, matrix, bias):
        return _Product.apply(x, matrix, bias)
    if bias is None:
        return torch.matmul(x, matrix)
    # Not F.linear, whose result is a view: writing into that one in place would lose the gradient's path.
    return torch.addmm(bias, x, matrix) if x.ndim == 2 else torch.matmul(x, matrix).add_(bias)
