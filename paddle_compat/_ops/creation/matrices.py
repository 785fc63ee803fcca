"""Matrices with a structure: identity, diagonal, triangular and Vandermonde."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core import dtype as dtypes
from ..._core import errors, place
from ..._core.tensor import Tensor as PaddleTensor
from ..._dispatch import inplace, op
from ..._ir.variable import Variable
from .. import rules
from ..members._attach import member
from ._factories import factory
from .from_data import assign
from .grids import require_one_dtype

__all__ = [
    "block_diag", "diag", "diag_embed", "diagflat", "eye", "tril", "tril_", "tril_indices", "triu", "triu_",
    "triu_indices", "vander",
]  # fmt: skip


def _matrix_size(rows: Any, columns: Any) -> tuple[int, int]:
    size = rows, rows if columns is None else columns
    if not all(isinstance(count, int) and count >= 0 for count in size):
        raise TypeError(f"The numbers of rows and columns must be non-negative ints, but received {size}.")
    return size


@factory(out=True, aliases={"n": "num_rows", "m": "num_columns"}, shape=rules.eye)
def eye(
    num_rows: int, num_columns: int | None = None, dtype: torch.dtype | None = None, name: str | None = None
) -> Tensor:
    """A matrix with ones on its diagonal."""
    return torch.eye(
        *_matrix_size(num_rows, num_columns), dtype=dtype or dtypes.default_for_fills(), device=place.default()
    )


@op(shape=rules.diag)
def diag(x: Tensor, offset: int = 0, padding_value: float = 0, name: str | None = None) -> Tensor:
    """The diagonal of a matrix, or a square matrix with the vector `x` on a diagonal and `padding_value` elsewhere."""
    if x.ndim > 2:
        raise errors.invalid_argument(f"diag takes a vector or a matrix, but x has the shape {list(x.shape)}.")
    if x.ndim == 2:
        return x.diagonal(offset)
    side = x.numel() + abs(offset)
    result = x.new_full((side, side), padding_value)
    result.diagonal(offset).copy_(x)
    return result


@op(shape=rules.diag_flat)
def diagflat(x: Tensor, offset: int = 0, name: str | None = None) -> Tensor:
    """A square matrix with all the elements of `x` on a diagonal."""
    return torch.diagflat(x, offset)


@op(method=False, grad=False, shape=rules.diag_embed)
def _diag_embed(input: Tensor, offset: int, dim1: int, dim2: int) -> Tensor:
    if not all(-input.ndim - 1 <= dim <= input.ndim for dim in (dim1, dim2)):
        raise errors.out_of_range(f"dim1={dim1} and dim2={dim2} must be axes of a result of rank {input.ndim + 1}.")
    return torch.diag_embed(input, offset, dim1, dim2)


@member
def diag_embed(input: Any, offset: int = 0, dim1: int = -2, dim2: int = -1) -> Any:
    """Put the last axis of `input` on the diagonals of new matrices, which span `dim1` and `dim2`.

    As in Paddle, no gradient passes through it.
    """
    return _diag_embed(input if isinstance(input, (PaddleTensor, Variable)) else assign(input), offset, dim1, dim2)


@op(shape=rules.blocks)
def block_diag(inputs: Sequence[Tensor], name: str | None = None) -> Tensor:
    """A matrix with the inputs along its diagonal. A vector counts as one row."""
    require_one_dtype(inputs)
    if any(block.ndim > 2 for block in inputs):
        raise ValueError(f"block_diag takes at most 2 axes, but received {[list(block.shape) for block in inputs]}")
    return torch.block_diag(*inputs)


@op(out=True, shape=rules.same)
def tril(x: Tensor, diagonal: int = 0, name: str | None = None) -> Tensor:
    """Each matrix with zeros above a diagonal."""
    return torch.tril(x, diagonal)


@op(out=True, shape=rules.same)
def triu(x: Tensor, diagonal: int = 0, name: str | None = None) -> Tensor:
    """Each matrix with zeros below a diagonal."""
    return torch.triu(x, diagonal)


tril_ = inplace(tril)
triu_ = inplace(triu)


@op(grad=False, shape=rules.signature("-> 2 f()"))
def tril_indices(row: int, col: int | None, offset: int = 0, dtype: torch.dtype = "int64") -> Tensor:  # type: ignore[assignment]
    """The rows and the columns of the elements on and below a diagonal."""
    return torch.tril_indices(*_matrix_size(row, col), offset, dtype=dtypes.to_torch(dtype), device=place.default())


@op(grad=False, shape=rules.signature("-> 2 f()"))
def triu_indices(row: int, col: int | None = None, offset: int = 0, dtype: torch.dtype = "int64") -> Tensor:  # type: ignore[assignment]
    """The rows and the columns of the elements on and above a diagonal."""
    return torch.triu_indices(*_matrix_size(row, col), offset, dtype=dtypes.to_torch(dtype), device=place.default())


@op(shape=lambda x, n: (x[0], x[0] if n is None else n))
def vander(x: Tensor, n: int | None = None, increasing: bool = False, name: str | None = None) -> Tensor:
    """A matrix whose `n` columns are powers of the vector `x`, the highest first unless `increasing`."""
    if x.ndim != 1:
        raise ValueError(f"vander takes a vector, but x has the shape {list(x.shape)}.")
    n = len(x) if n is None else n
    if n < 0:
        raise ValueError(f"n must be non-negative, but received {n}.")
    # torch.vander has no gradient, and torch.linalg.vander needs two columns.
    powers = x.new_ones(len(x), min(n, 1))
    if n > 1:
        powers = torch.cat([powers, x[:, None].repeat(1, n - 1).cumprod(1, dtype=x.dtype)], dim=1)
    return powers if increasing else powers.flip(1)
