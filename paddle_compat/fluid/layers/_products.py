"""Products of vectors and matrices, and distances."""

from __future__ import annotations

from typing import Any

from ... import tensor as ops
from ..._optypes import evaluate
from ..._optypes.kernels import reductions
from ..._optypes.kernels.legacy import arithmetic, images, losses
from ._adapter import adapter, written

__all__ = ["addmm", "bmm", "cos_sim", "cross", "dist", "dot", "fsp_matrix", "kron", "l2_normalize", "matmul", "mul"]

bmm, dist = map(adapter, (ops.bmm, ops.dist))


@adapter
def matmul(
    x: Any, y: Any, transpose_x: bool = False, transpose_y: bool = False, alpha: float = 1.0, name: str | None = None
) -> Any:
    """`alpha * x @ y`. A vector counts as a row on the left and a column on the right, also when it is transposed."""
    return arithmetic.scaled_matmul(x, y, transpose_x, transpose_y, alpha)


@adapter
def mul(x: Any, y: Any, x_num_col_dims: int = 1, y_num_col_dims: int = 1, name: str | None = None) -> Any:
    """The product of `x` and `y` as matrices, whose rows are the first `*_num_col_dims` axes of each."""
    return evaluate(arithmetic.mul(x, y, x_num_col_dims=x_num_col_dims, y_num_col_dims=y_num_col_dims))


@adapter
def addmm(input: Any, x: Any, y: Any, alpha: float = 1.0, beta: float = 1.0, name: str | None = None) -> Any:
    """`alpha * x @ y + beta * input`."""
    return ops.addmm(input, x, y, beta, alpha)


@adapter
def dot(x: Any, y: Any, name: str | None = None) -> Any:
    """The inner products along the last axis, which is kept."""
    return ops.unsqueeze(ops.dot(x, y), -1) if x.ndim > 1 else ops.dot(x, y)


@adapter
def cross(input: Any, other: Any, dim: int | None = None) -> Any:
    """The cross product along `dim`, by default the first axis of length 3."""
    return ops.cross(input, other) if dim is None else ops.cross(input, other, dim)


@adapter
def kron(x: Any, y: Any, out: Any = None, name: str | None = None) -> Any:
    """The Kronecker product."""
    return written(ops.kron(x, y), out)


@adapter
def cos_sim(X: Any, Y: Any) -> Any:
    """The cosine between each row of `X` and that of `Y`, or its only row, as [N, 1]."""
    return losses.cos_sim(X, Y)[0]


@adapter
def l2_normalize(x: Any, axis: int | None, epsilon: float = 1e-12, name: str | None = None) -> Any:
    """`x / sqrt(sum(x ** 2) + epsilon)` along `axis`."""
    return reductions.norm(x, 0 if x.ndim == 1 else 1 if axis is None else axis, epsilon)[0]


@adapter
def fsp_matrix(x: Any, y: Any) -> Any:
    """For each pair of a channel of `x` and one of `y`, the mean of their product over the image."""
    return images.fsp(x, y)
