"""Matrix products with sparse operands. Neither they nor their gradients make a sparse operand dense."""

from __future__ import annotations

import math

import torch
from torch import Tensor

from ..._core import errors
from .._positions import spans
from ..graph.edges import as_coo, dots_along, sum_along
from .arithmetic import merged
from .entries import Entries, ravel
from .tensor import sparse_op

__all__ = ["addmm", "masked_matmul", "matmul", "mv", "pca_lowrank"]


def _product_shape(x: tuple[int, ...], y: tuple[int, ...]) -> tuple[int, ...]:
    if len(x) < 2 or len(x) != len(y) or x[:-2] != y[:-2] or x[-1] != y[-2]:
        raise errors.invalid_argument(f"Matrices of shapes {list(x)} and {list(y)} cannot be multiplied.")
    return (*x[:-1], y[-1])


def _block_diagonal(x: Entries) -> Tensor:
    """The rows and columns of the entries, with the matrices of a batch set along one diagonal."""
    if x.values.ndim != 1:
        raise errors.unimplemented("Every axis of a sparse operand of a matrix product must be sparse.")
    *batch, rows, cols = x.shape
    return ravel(x.indices[:-2], batch) * x.indices.new_tensor([[rows], [cols]]) + x.indices[-2:]


def times_dense(x: Entries, y: Tensor) -> Tensor:
    """`x @ y` for a dense `y`."""
    shape = _product_shape(x.shape, tuple(y.shape))
    return sum_along(_block_diagonal(x), x.values, y.flatten(0, -2), math.prod(shape[:-1])).view(shape)


def _times_sparse(x: Entries, y: Entries) -> Entries:
    """Pairs each entry of `x` with the entries in the row of `y` that its column names."""
    if x.is_csr != y.is_csr:
        raise errors.unimplemented("Sparse operands must be both in COO or both in CSR format.")
    shape, y = _product_shape(x.shape, y.shape), y.coalesced()
    columns, rows = _block_diagonal(x)[1], _block_diagonal(y)[0]
    starts = torch.searchsorted(rows, columns)
    left, right = spans(starts, torch.searchsorted(rows, columns, right=True) - starts)
    indices = torch.cat([x.indices[:-1, left], y.indices[-1:, right]])
    return x.moved(indices, x.values[left] * y.values[right], shape).coalesced()


def sampled_product(x: Tensor, y: Tensor, mask: Entries) -> Entries:
    """`x @ y` at the positions that `mask` stores."""
    if _product_shape(tuple(x.shape), tuple(y.shape)) != mask.shape:
        raise errors.invalid_argument(f"The mask must have the product's shape, but has {list(mask.shape)}.")
    return mask.with_values(dots_along(_block_diagonal(mask), x.flatten(0, -2), y.mT.flatten(0, -2)))


@sparse_op
def matmul(x: Entries, y: Entries | Tensor, name: str | None = None) -> Entries | Tensor:
    """`x @ y`, which is sparse if `y` is. Batch axes must be equal."""
    return _times_sparse(x, y) if isinstance(y, Entries) else times_dense(x, y)


@sparse_op
def masked_matmul(x: Tensor, y: Tensor, mask: Entries, name: str | None = None) -> Entries:
    """The product of dense `x` and `y`, computed only at the positions that `mask` stores."""
    return sampled_product(x, y, mask)


@sparse_op
def mv(x: Entries, vec: Tensor, name: str | None = None) -> Tensor:
    """A sparse matrix times a dense vector."""
    if vec.ndim != 1:
        raise errors.invalid_argument(f"vec must be 1-D, but has shape {list(vec.shape)}.")
    return times_dense(x, vec.unsqueeze(1)).squeeze(1)


@sparse_op
def addmm(
    input: Entries | Tensor,
    x: Entries,
    y: Entries | Tensor,
    beta: float = 1.0,
    alpha: float = 1.0,
    name: str | None = None,
) -> Entries | Tensor:
    """`beta * input + alpha * x @ y`, where `input` and `y` are both dense or both sparse."""
    if isinstance(input, Entries) and isinstance(y, Entries):
        return merged(lambda left, right: beta * left + alpha * right, input.coalesced(), _times_sparse(x, y))
    if isinstance(input, Entries) or isinstance(y, Entries):
        raise errors.unimplemented("input and y must be both dense or both sparse.")
    return beta * input + alpha * times_dense(x, y)


@sparse_op
def pca_lowrank(
    x: Entries, q: int | None = None, center: bool = True, niter: int = 2, name: str | None = None
) -> tuple[Tensor, Tensor, Tensor]:
    """`U`, `S` and `V` of a randomised rank-`q` SVD of a sparse matrix, by default with its columns centred."""
    if len(x.shape) != 2 or x.values.ndim != 1:
        raise ValueError(f"x must be a sparse matrix, but has shape {list(x.shape)}.")
    if q is not None and not 0 <= q <= min(x.shape):
        raise ValueError(f"q must be in [0, {min(x.shape)}], but received {q}.")
    with torch.sparse.check_sparse_tensor_invariants(False):  # Left unsaid, torch warns about it.
        return torch.pca_lowrank(as_coo(x.indices, x.values, x.shape), q, center, niter)
