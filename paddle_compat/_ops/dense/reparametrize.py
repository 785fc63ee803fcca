"""Weights computed from other parameters, for `nn.utils` and `WeightNormParamAttr`."""

from __future__ import annotations

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core.inplace import unseen
from ..._dispatch import op
from .. import rules

_TINY = 1e-12


def _norms(x: Tensor, axis: int | None) -> Tensor:
    """The length of each slice along `axis`, or of all of `x`, in a shape that broadcasts to `x`."""
    others = [one for one in range(x.ndim) if one != axis]
    return torch.linalg.vector_norm(x, dim=others, keepdim=True) if others else x.abs()


@op(method=False, shape=lambda x, axis: () if axis is None else (x[axis],))
def slice_norms(x: Tensor, axis: int | None) -> Tensor:
    """The length of each slice along `axis`, or of all of `x`, kept just above zero."""
    norms = (_norms(x, axis).square() + _TINY).sqrt()
    return norms.reshape(() if axis is None else -1)


@op(method=False, shape=rules.same)
def weight_from_norms(direction: Tensor, lengths: Tensor, axis: int | None) -> Tensor:
    """`direction`, with each slice along `axis` scaled to its entry of `lengths`."""
    norms = _norms(direction, axis)
    return direction * (lengths.reshape(norms.shape) / (norms + _TINY))


@op(method=False, updates=("u", "v"), shape=rules.same)
def weight_of_unit_gain(
    weight: Tensor, u: Tensor, v: Tensor, axis: int, iterations: int, eps: float, training: bool
) -> Tensor:
    """`weight` over its largest singular value. In training, its singular vectors `u` and `v` are refined in place."""
    matrix = weight.movedim(axis, 0).reshape(weight.shape[axis], -1)
    with torch.no_grad():
        for _ in range(iterations if training else 0):
            unseen(v).copy_(F.normalize(u @ matrix, dim=0, eps=eps))
            unseen(u).copy_(F.normalize(matrix @ v, dim=0, eps=eps))
    return weight / (u.clone() @ (matrix @ v.clone()))  # The next call changes u and v, perhaps before backward.
