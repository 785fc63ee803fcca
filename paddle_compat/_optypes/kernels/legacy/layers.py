"""Op types of Paddle 1's layers that PIR has in another form or not at all."""

from __future__ import annotations

import torch

from .... import tensor as ops
from ...._core import errors
from ...._core.dtype import to_torch
from ...._dispatch import op
from ...._ops import rules
from ...._ops.creation import draws
from ....nn import functional as F
from ...calls import Call, DType, Scalar, Tensor, call
from ...op_type import PIR, PROGRAM_DESC
from .. import layers


def one_hot_rows(ids: Tensor, depth: Scalar, allow_out_of_range: bool) -> Tensor:
    """`ids` as float32 rows on a new last axis. An id that is allowed to be out of range gives a row of zeros."""
    if not allow_out_of_range:
        return F.one_hot(ids, depth)
    return ops.cast(ops.equal(ops.unsqueeze(ids, -1), ops.arange(0, depth, 1, ids.dtype)), "float32")


def _one_hot_as(ids: Tensor, depth: Scalar, allow_out_of_range: bool, dtype: DType) -> Tensor:
    return ops.cast(one_hot_rows(ids, depth, allow_out_of_range), dtype)


@PROGRAM_DESC.kernel()
def one_hot_v2(X: Tensor, *, depth: Scalar, dtype: DType, allow_out_of_range: bool) -> Call:
    if allow_out_of_range or to_torch(dtype) is not torch.float32:
        return call(_one_hot_as, X, depth, allow_out_of_range, dtype)
    return call(F.one_hot, X, depth)


@PROGRAM_DESC.kernel()
def one_hot(X: Tensor, depth_tensor: Scalar | None, *, depth: int, dtype: DType, **how: bool) -> Call:
    count = depth if depth_tensor is None else depth_tensor
    return one_hot_v2(layers.without_last_axis(X), depth=count, dtype=dtype, **how)


@PROGRAM_DESC.kernel()
@op(method=False, grad=False, shape=rules.signature("n _ -> n"))
def sampling_id(X: Tensor, min: float, max: float, seed: int) -> Tensor:
    """For each row of probabilities, the index at which their running sum passes a draw from [min, max)."""
    if X.ndim != 2:
        raise errors.invalid_argument(f"sampling_id takes a matrix, but received shape {list(X.shape)}.")
    drawn = draws.uniform([len(X), 1], X.dtype, min, max, device=X.device, seed=seed)
    return torch.searchsorted(X.cumsum(1), drawn, right=True)[:, 0].clamp(max=X.shape[1] - 1)


@PIR.kernel()
def lookup_table_dequant(w: Tensor, ids: Tensor) -> Tensor:
    """A row is its least and greatest value, and then a byte for each element."""
    rows = ops.gather_nd(w, ids)
    steps = ops.cast(ops.view(ops.clone(rows[..., 2:]), "uint8"), "float32")
    return steps * (rows[..., 1:2] - rows[..., :1]) / 256 + rows[..., :1]
