"""Norms, and the distances and condition numbers made of them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core import era, errors
from ..._core.inplace import defensive_copy
from ..._core.tensor import describe
from ..._dispatch import Axes, op
from .. import rules
from .._empty import refuse_empty
from .._half import HALVES, in_float32

__all__ = ["cdist", "dist", "norm", "pdist"]

_MATRIX_ORDERS = ("fro", "nuc", 1, -1, 2, -2, math.inf, -math.inf)
_COMPUTE_MODES = ("use_mm_for_euclid_dist_if_necessary", "use_mm_for_euclid_dist", "donot_use_mm_for_euclid_dist")


def _extreme_size(x: Tensor, largest: bool, axes: list[int] | None, keepdim: bool) -> Tensor:
    """The infinity norms, for which torch's `vector_norm` is several times slower."""
    sizes, extreme = x.abs(), torch.amax if largest else torch.amin
    result = extreme(sizes, axes or (), keepdim)
    if not result.requires_grad or len(axes or ()) > 1:
        return defensive_copy(result)
    # Here Paddle gives each tie the whole gradient, and torch shares it out.
    ties = (sizes == extreme(sizes.detach(), axes or (), keepdim=True)).sum(axes, keepdim)
    return result + (ties - 1) * (result - result.detach()).nan_to_num()


@op(method=False, out=True, aliases={"ord": "p"}, shape=rules.reduce)
def vector_norm(
    x: Tensor,
    p: float = 2.0,
    axis: Axes = None,
    keepdim: bool = False,
    name: str | None = None,
    *,
    dtype: torch.dtype | None = None,
) -> Tensor:
    """The p-norm of the elements along some axes, or of all. `p=0` counts those that are not zero."""
    if isinstance(p, str):
        raise ValueError(f"The order of a vector norm is a number, but received {p!r}")
    if dtype is not None:
        x = x.to(dtype)
    axes = [axis] if isinstance(axis, int) else list(axis or ()) or None
    if x.numel() == 0:  # Zero for every order, where torch refuses those that have no identity.
        p = 1
    if math.isinf(p):
        return _extreme_size(x, p > 0, axes, keepdim)
    return defensive_copy(torch.linalg.vector_norm(x, p, axes, keepdim))


@op(method=False, shape=rules.reduce)
def matrix_norm(
    x: Tensor,
    p: float | str = "fro",
    axis: Sequence[int] = [-2, -1],
    keepdim: bool = False,
    name: str | None = None,
) -> Tensor:
    """The norm of the matrices along two axes: "fro", "nuc", or the one induced by p = ±1, ±2 or ±inf."""
    if not isinstance(axis, (list, tuple)) or len(axis) != 2:
        raise ValueError(f"A matrix norm needs two axes, but received {axis}")
    if p not in _MATRIX_ORDERS:
        raise ValueError(f"The order of a matrix norm is 'fro', 'nuc', ±1, ±2 or ±inf, but received {p!r}")
    if p == "fro" or x.numel() == 0:
        return vector_norm.kernel(x, 2, axis, keepdim)
    return torch.linalg.matrix_norm(x, p, axis, keepdim)


def _is_matrix_norm(p: float | str | None, axis: Axes) -> bool:
    if p == "nuc":
        return True
    if isinstance(axis, int) or axis is None or len(axis) != 2:
        return False
    return not (era.NORM_IS_ENTRYWISE or (era.NORM_TAKES_ANY_ORDER and p is not None and p not in _MATRIX_ORDERS))


def _out_by_keyword(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """`norm` has `out` as its fifth parameter, where releases before 3.2 had `name`."""
    if len(args) < 5:
        return args, kwargs
    return args[:4], {**kwargs, **dict(zip(("name" if isinstance(args[4], str) else "out", "dtype", "name"), args[4:]))}


@op(out=True, respell=_out_by_keyword, aliases={"ord": "p", "A": "x"}, shape=rules.reduce)
def norm(
    x: Tensor,
    p: float | str | None = None,
    axis: Axes = None,
    keepdim: bool = False,
    out: Tensor | None = None,
    dtype: torch.dtype | None = None,
    name: str | None = None,
) -> Tensor:
    """`matrix_norm` over two axes and `vector_norm` otherwise. With no `p`, two axes give the spectral norm."""
    if axis is not None:
        refuse_empty("norm", x)
    if dtype is not None:
        x = x.to(dtype)
    if p == "fro" and not isinstance(axis, int) and len(axis or ()) > 2:
        raise ValueError(f"The Frobenius norm takes at most two axes, but received {axis}")
    if _is_matrix_norm(p, axis):
        return matrix_norm.kernel(x, 2 if p is None else p, list(range(x.ndim)) if axis is None else axis, keepdim)
    return vector_norm.kernel(x, 2 if p is None or p == "fro" else p, axis, keepdim)


@op(shape=rules.signature("... _ _ -> ..."))
def cond(x: Tensor, p: float | str | None = None, name: str | None = None) -> Tensor:
    """The condition number of each matrix in a matrix norm, by default the spectral one."""
    if x.ndim < 2 or not (p is None or p in _MATRIX_ORDERS):
        raise ValueError(f"cond takes matrices and the order of a matrix norm, but received {describe(x)} and {p!r}")
    if p in (None, 2, -2):
        return torch.linalg.cond(x, p)
    if x.shape[-1] != x.shape[-2]:
        raise ValueError(f"cond with p={p!r} needs square matrices, but received {describe(x)}")
    return matrix_norm.kernel(x, p) * matrix_norm.kernel(torch.linalg.inv(x), p)


@op(shape=rules.all_broadcast)
def dist(x: Tensor, y: Tensor, p: float = 2, name: str | None = None) -> Tensor:
    """The p-norm of all of `x - y`."""
    if x.dtype is not y.dtype:
        raise errors.invalid_argument(f"dist needs one dtype, but received {describe(x)} and {describe(y)}.")
    difference = x - y
    if p == 0:  # torch passes no gradient through a count, and Paddle zeros.
        return vector_norm.kernel(difference.detach(), p) + difference.flatten()[:0].sum()
    return vector_norm.kernel(difference, p)


@op(shape=rules.signature("... m k, ... n k -> ... m n"))
def cdist(
    x: Tensor,
    y: Tensor,
    p: float = 2.0,
    compute_mode: str = "use_mm_for_euclid_dist_if_necessary",
    name: str | None = None,
) -> Tensor:
    """The p-norm distance from each row of `x` to each row of `y`."""
    if x.dtype in HALVES:
        return in_float32(cdist.kernel, x, y, p, compute_mode)
    if compute_mode not in _COMPUTE_MODES:
        raise ValueError(f"compute_mode must be one of {_COMPUTE_MODES}, but received {compute_mode!r}")
    if min(x.ndim, y.ndim) < 2 or x.shape[-1] != y.shape[-1] or p < 0:
        raise AssertionError(f"cdist needs equally long rows and p >= 0, not {describe(x)}, {describe(y)} and p={p}")
    return defensive_copy(torch.cdist(defensive_copy(x), defensive_copy(y), p, compute_mode))


@op(method=False, shape=rules.signature("n _ -> f(n)"))
def pdist(x: Tensor, p: float = 2.0, name: str | None = None) -> Tensor:
    """The p-norm distance of each pair of rows, in the order of the upper triangle."""
    if x.ndim != 2:
        raise AssertionError(f"pdist takes a matrix, but received {describe(x)}")
    if p >= 0 and not x.is_meta and x.numel() and x.dtype in (torch.float32, torch.float64):
        return defensive_copy(torch.nn.functional.pdist(defensive_copy(x), p))
    first, second = torch.triu_indices(len(x), len(x), 1, device=x.device)
    return vector_norm.kernel(x[first] - x[second], p, -1)
