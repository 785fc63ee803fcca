"""Every way to pick elements from vectors."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core import errors
from ..._core.tensor import describe
from ..._dispatch import op
from .. import rules

__all__ = ["cartesian_prod", "combinations", "meshgrid"]


def require_one_dtype(tensors: Sequence[Tensor]) -> None:
    """Refuse an empty list, or one with several dtypes."""
    if len({tensor.dtype for tensor in tensors}) != 1:
        received = ", ".join(map(describe, tensors))
        raise errors.invalid_argument(f"One or more tensors of one dtype are needed, but received [{received}].")


@op(method=False, shape=rules.grids)
def _meshgrid(vectors: Sequence[Tensor], indexing: str) -> list[Tensor]:
    require_one_dtype(vectors)
    grids = [grid.clone(memory_format=torch.contiguous_format) for grid in torch.meshgrid(*vectors, indexing=indexing)]
    if torch.is_grad_enabled() and any(vector.requires_grad for vector in vectors):
        return [grid if grid.requires_grad else grid.requires_grad_() for grid in grids]  # As in Paddle: all or none.
    return grids


def meshgrid(*args: Any, name: str | None = None, indexing: str | None = None) -> list[Any]:
    """One grid for each vector, which repeats it along the other axes. `indexing="xy"` swaps the first two axes."""
    if indexing not in (None, "ij", "xy"):
        raise ValueError(f"indexing must be 'ij' or 'xy', but received {indexing!r}")
    return _meshgrid(args[0] if len(args) == 1 and isinstance(args[0], (list, tuple)) else args, indexing or "ij")


@op(method=False, shape=rules.cartesian)
def cartesian_prod(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """One row for each way to pick an element from every vector. A single vector comes back as it is."""
    require_one_dtype(x)
    if any(vector.ndim != 1 for vector in x):
        raise ValueError(f"cartesian_prod takes vectors, but received the shapes {[list(one.shape) for one in x]}")
    return torch.cartesian_prod(*x)


@op(shape=rules.signature("n -> f(n) f()"))
def combinations(x: Tensor, r: int = 2, with_replacement: bool = False, name: str | None = None) -> Tensor:
    """One row for each way to pick `r` elements of the vector `x`, in order."""
    if x.ndim != 1:
        raise TypeError(f"combinations takes a vector, but x has the shape {list(x.shape)}")
    if not isinstance(r, int) or r < 0:
        raise ValueError(f"r must be a non-negative int, but received {r}")
    if x.is_meta and r > 0:  # torch picks through a mask, whose count shape inference cannot know.
        return x.new_empty(math.comb(len(x) + (r - 1 if with_replacement else 0), r), r)
    return x[torch.combinations(torch.arange(len(x), device=x.device), r, with_replacement)]
