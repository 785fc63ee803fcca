"""Sampling at given coordinates, which run from -1 to 1 on each axis."""

from __future__ import annotations

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import errors
from ..._core.tensor import describe
from ..._dispatch import Shape, op
from .. import rules

__all__ = ["affine_grid", "grid_sample"]


@op(method=False, shape=rules.affine_grid)
def affine_grid(theta: Tensor, out_shape: Shape, align_corners: bool = True, name: str | None = None) -> Tensor:
    """The grid that makes `grid_sample` apply the affine maps `theta` and give a result of `out_shape`."""
    rank = len(out_shape) - 2
    if rank not in (2, 3) or theta.shape[1:] != (rank, rank + 1):
        raise errors.invalid_argument(f"theta {describe(theta)} does not suit the out_shape {out_shape}.")
    return torch.affine_grid_generator(theta, [theta.shape[0], *out_shape[1:]], align_corners)


@op(method=False, shape=rules.samples)
def grid_sample(
    x: Tensor,
    grid: Tensor,
    mode: str = "bilinear",
    padding_mode: str = "zeros",
    align_corners: bool = True,
    name: str | None = None,
) -> Tensor:
    """The values of images or volumes at the points of `grid`, whose last axis is `(x, y)` or `(x, y, z)`."""
    if mode not in ("bilinear", "nearest"):
        raise errors.invalid_argument(f"mode must be 'bilinear' or 'nearest', but received {mode!r}.")
    if padding_mode not in ("zeros", "border", "reflection"):
        raise errors.invalid_argument(
            f"padding_mode must be 'zeros', 'border' or 'reflection', but received {padding_mode!r}."
        )
    return F.grid_sample(x, grid, mode, padding_mode, align_corners)
