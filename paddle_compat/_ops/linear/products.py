"""Matrix and vector products."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor

from ..._core import errors
from ..._core.dtype import to_torch
from ..._core.inplace import defensive_copy
from ..._core.tensor import describe
from ..._dispatch import inplace, op
from .. import rules
from .._axes import check_axis
from ._large_products import product

__all__ = [
    "addmm", "addmm_", "baddbmm", "baddbmm_", "bmm", "cross", "dot", "ger", "inner", "kron", "matmul",
    "matrix_transpose", "mm", "mv", "outer", "vecdot",
]  # fmt: skip

_FIRST_AXIS_OF_THREE = 9  # Paddle's stand-in for None in `cross`.


def _misfit(rule: str, x: Tensor, y: Tensor) -> ValueError:
    return errors.invalid_argument(f"{rule}, but received {describe(x)} and {describe(y)}.")


def _multiplies(left: torch.dtype, right: torch.dtype) -> bool:
    """Whether Paddle multiplies matrices of these two different dtypes."""
    return left.is_complex or right.is_complex or (left is torch.float32 and right in (torch.int32, torch.int64))


@op(out=True, shape=rules.matmul)
def matmul(
    x: Tensor, y: Tensor, transpose_x: bool = False, transpose_y: bool = False, name: str | None = None
) -> Tensor:
    """The matrix product, batched over leading axes. A real and a complex matrix give a complex one."""
    if transpose_x and x.ndim > 1:
        x = x.mT
    if transpose_y and y.ndim > 1:
        y = y.mT
    if x.dtype is not y.dtype and _multiplies(x.dtype, y.dtype):
        common = torch.promote_types(x.dtype, y.dtype)
        x, y = x.to(common), y.to(common)
    return product(x, y)


@op(shape=rules.matmul)
def mm(input: Tensor, mat2: Tensor, name: str | None = None) -> Tensor:
    """`matmul` without the transposes. Unlike torch's, it takes vectors and batches."""
    return matmul.kernel(input, mat2)


@op(out=True, aliases={"mat2": "y"}, shape=rules.signature("b m k, b k n -> b m n"))
def bmm(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The products of two equally long stacks of matrices."""
    return x.bmm(y)


@op(shape=rules.matmul)
def mv(x: Tensor, vec: Tensor, name: str | None = None) -> Tensor:
    """A matrix times a vector."""
    return x.mv(vec)


@op(out=True, aliases={"tensor": "y"}, shape=lambda x, y: rules.alike(x, y)[:-1])
def dot(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The sum of products of two vectors, or of each pair of rows. Nothing is conjugated."""
    if x.ndim not in (1, 2) or x.shape != y.shape:
        raise errors.precondition_not_met(
            f"dot takes 1-D or 2-D tensors of one shape, not {describe(x)}, {describe(y)}."
        )
    if x.dtype is not y.dtype:
        raise _misfit("dot takes two tensors of one dtype", x, y)
    return x.dot(y) if x.ndim == 1 else (x * y).sum(-1, dtype=x.dtype)


@op(method=False, promote=True, shape=rules.reduce_pair)
def vecdot(x: Tensor, y: Tensor, axis: int = -1, name: str | None = None) -> Tensor:
    """The sum of `conj(x) * y` along an axis."""
    return (defensive_copy(x).conj() * y).sum(axis)


@op(shape=rules.inner)
def inner(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The sums of products over the last axis of both. A side with one element just scales the other."""
    if x.numel() == 1 or y.numel() == 1:
        return x * y
    return torch.inner(x, y)


@op(out=True, promote=True, aliases={"vec2": "y"}, shape=rules.outer)
def outer(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The table of all products. Both sides are flattened first."""
    return torch.outer(x.reshape(-1), y.reshape(-1))


ger = outer


@op(shape=rules.kron)
def kron(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The Kronecker product: a block `a * y` for each element `a` of `x`."""
    if x.dtype is not y.dtype and not (x.is_complex() or y.is_complex()):
        raise _misfit("kron takes two tensors of one dtype", x, y)
    return torch.kron(x.contiguous(), y.contiguous())


@op(promote=True, shape=rules.cross)
def cross(x: Tensor, y: Tensor, axis: int | None = 9, name: str | None = None) -> Tensor:
    """The cross product along an axis of size 3, by default the first."""
    if x.shape != y.shape or 3 not in x.shape:
        raise _misfit("cross takes two tensors of one shape that has an axis of size 3", x, y)
    if axis is None or axis == _FIRST_AXIS_OF_THREE:
        axis = x.shape.index(3)
    return torch.linalg.cross(x, y, dim=check_axis(axis, x.ndim))


def _check_addend(input: Tensor, x: Tensor, y: Tensor, rank: int) -> None:
    """Paddle checks these shapes in Python, so the error has no code."""
    if x.ndim != rank or y.ndim != rank or x.shape[:-2] != y.shape[:-2] or x.shape[-1] != y.shape[-2]:
        raise ValueError(f"x and y must be {rank}-D and fit a product, but received {describe(x)} and {describe(y)}")
    product = [*x.shape[:-1], y.shape[-1]]
    fits = all(size in (1, wanted) for size, wanted in zip(reversed(input.shape), reversed(product)))
    if input.ndim not in (rank - 1, rank) or not fits:
        raise ValueError(f"input must be {rank - 1}-D or {rank}-D and broadcast to {product}, not {describe(input)}")


@op(shape=rules.product_with_addend)
def addmm(
    input: Tensor, x: Tensor, y: Tensor, beta: float = 1.0, alpha: float = 1.0, name: str | None = None
) -> Tensor:
    """`beta * input + alpha * (x @ y)` for matrices."""
    _check_addend(input, x, y, 2)
    return torch.addmm(input, x, y, beta=beta, alpha=alpha)


@op(shape=rules.product_with_addend)
def baddbmm(
    input: Tensor, x: Tensor, y: Tensor, beta: float = 1.0, alpha: float = 1.0, name: str | None = None
) -> Tensor:
    """`beta * input + alpha * (x @ y)` for stacks of matrices. A 2-D `input` holds one row for each matrix."""
    if input.ndim == 2:
        input = input.unsqueeze(1)
    _check_addend(input, x, y, 3)
    return torch.baddbmm(input, x, y, beta=beta, alpha=alpha)


@op(shape=rules.matrix_chain)
def multi_dot(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """The product of a chain of matrices, in the cheapest order. The first and last may be vectors."""
    return torch.linalg.multi_dot(x)


@op(view=True, shape=rules.matrix_transpose)
def matrix_transpose(x: Tensor, name: str | None = None) -> Tensor:
    """A view with the last two axes swapped."""
    if x.ndim < 2:
        raise ValueError(f"matrix_transpose needs at least 2 axes, but received {describe(x)}")
    return x.mT


@op(method=False, grad=False, shape=rules.matmul)
def fp8_fp8_half_gemm_fused(
    x: Tensor,
    y: Tensor,
    transpose_x: bool = False,
    transpose_y: bool = False,
    bias: Tensor | None = None,
    scale: float = 1.0,
    output_dtype: str = "float16",
    act: str = "identity",
    name: str | None = None,
) -> Tensor:
    """`act(scale * (x @ y) + bias)` for float8 matrices, summed in float32 and given in half precision."""
    kind = to_torch(output_dtype)
    if kind not in (torch.float16, torch.bfloat16):
        raise ValueError("output_dtype must be float16 or bfloat16")
    if act not in ("identity", "relu", "gelu"):
        raise errors.invalid_argument(f"act must be 'identity', 'relu' or 'gelu', but received {act!r}.")
    product = scale * matmul.kernel(x.float(), y.float(), transpose_x, transpose_y)
    if bias is not None:
        product = product + bias
    return (product if act == "identity" else getattr(torch.nn.functional, act)(product)).to(kind)


addmm_ = inplace(addmm, reshapes=True)
baddbmm_ = inplace(baddbmm, reshapes=True)
