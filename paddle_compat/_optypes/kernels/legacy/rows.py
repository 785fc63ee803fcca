"""Paddle 1's gather, whose gradient differs from the later one's."""

from __future__ import annotations

import torch
from torch import Tensor

from .... import tensor as ops
from ...._core import era
from ...._dispatch import op
from ...._ops import rules
from ...calls import Call, Scalar, call
from ...op_type import PROGRAM_DESC


@op(method=False, shape=rules.gather, moves=True)
def gather(input: Tensor, index: Tensor, overwrite: bool = True) -> Tensor:
    """The rows at `index`. With `overwrite`, a row that is taken several times gets only the last one's gradient."""
    rows: Tensor = ops.gather.kernel(input, index)
    if not (overwrite and rows.requires_grad):
        return rows
    index = index.flatten().long()
    turns = torch.arange(len(index), device=index.device)
    last = turns.new_zeros(len(input)).scatter_reduce_(0, index, turns, "amax")
    return rows.where((last[index] == turns).view(-1, *[1] * (rows.ndim - 1)), rows.detach())


@PROGRAM_DESC.kernel(names="gather")
def gather_by_release(X: Tensor, Index: Tensor, *, axis: Scalar, overwrite: bool) -> Call:
    if overwrite and era.GATHER_OP_OVERWRITES_GRADIENT and isinstance(axis, int) and not axis:
        return call(gather, X, Index, overwrite)
    return call(ops.gather, X, Index, axis)
