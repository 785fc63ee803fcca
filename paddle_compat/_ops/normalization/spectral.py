"""The op behind `nn.SpectralNorm`. `nn.functional` does not have it."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._dispatch import op
from .. import rules


@op(method=False, shape=rules.same)
def spectral_norm(
    weight: Tensor, u: Tensor, v: Tensor, dim: int = 0, power_iters: int = 1, eps: float = 1e-12
) -> Tensor:
    """`weight` over its largest singular value, by power iteration from `u` and `v`, which are left unchanged."""
    matrix = weight.movedim(dim, 0).reshape(weight.shape[dim], -1)
    with torch.no_grad():
        for _ in range(power_iters):
            v = u @ matrix
            v = v / (v.norm() + eps)
            u = matrix @ v
            u = u / (u.norm() + eps)
    return weight / (u @ matrix @ v)
