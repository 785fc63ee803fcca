"""Rules for reductions, scans, sorting and norms."""

from __future__ import annotations

import math
from typing import Any

import torch

from .... import linalg
from .... import tensor as ops
from ...._core import era
from ...._ops.dense.distance import dot_products
from ....nn import functional as F
from ..graph import Dialect, Refusal
from .table import END, Native, Size, Var, axes_of, axis_of, cast, integer, lowers, size_of


def _reduction(op_type: str) -> None:
    @lowers(getattr(ops, op_type))
    def rule(x: Var, axis: Any, keepdim: bool, result: Var, dialect: Dialect, dtype: Any = None) -> Any:
        x, axes = cast(x, result._dtype), sorted(axes_of(x, axis))
        if not x.ndim:
            return x
        if op_type not in ("all", "any") and x._dtype is torch.bool:
            return (ops.all if op_type in ("min", "amin", "prod") else ops.any)(x, axes, keepdim)
        if op_type in ("amax", "amin") and dialect is Dialect.FLUID:  # They differ only in the gradient of ties.
            return getattr(ops, op_type[1:])(x, axes, keepdim)
        if op_type == "logsumexp" and dialect is Dialect.FLUID:
            top = ops.max(x, axes, True)
            return ops.log(ops.sum(ops.exp(x - top), axes, keepdim=keepdim)) + ops.max(x, axes, keepdim)
        how = {"dtype": x._dtype} if op_type == "sum" else {}
        return Native(op_type, x, axis=axes, keepdim=keepdim, reduce_all=len(axes) == x.ndim, **how)


for _name in "sum mean max min amax amin prod all any logsumexp".split():
    _reduction(_name)
lowers(ops.count_nonzero)(lambda x, axis, keepdim: ops.sum(cast(x, torch.bool), axis, keepdim=keepdim))


@lowers(ops.argmax, ops.argmin)
def arg_extreme(x: Var, axis: int | None, keepdim: bool, dtype: Any, kernel: Any, result: Var) -> Any:
    function = getattr(ops, kernel.__name__)
    if axis is None:
        return ops.reshape(function(ops.flatten(x), 0, dtype=dtype), list(result._sizes))
    if keepdim and x.ndim > 1:
        return ops.unsqueeze(function(x, axis, dtype=dtype), axis)
    native = Native(kernel.__name__, x, axis_of(x, axis), keepdims=keepdim, flatten=False, dtype=torch.int64)
    return cast(native.giving(result._sizes, torch.int64), result._dtype)


@lowers(ops.sort, ops.argsort)
def sort(x: Var, axis: int, descending: bool, stable: bool, kernel: Any, dialect: Dialect) -> Any:
    if stable and dialect is not Dialect.PIR:
        raise Refusal(f"{dialect.value} has no stable sort")
    native = Native("argsort", x, axis=axis_of(x, axis), descending=descending, stable=stable)
    return native.giving_all((x._sizes, x._dtype), (x._sizes, torch.int64))[kernel.__name__ == "argsort"]


@lowers(ops.topk)
def topk(x: Var, k: Size, axis: int | None, largest: bool, sorted: bool, dialect: Dialect) -> Any:
    axis = -1 if axis is None or axis_of(x, axis) == x.ndim - 1 else axis
    if dialect is Dialect.FLUID and axis != -1:
        return [ops.moveaxis(one, -1, axis) for one in ops.topk(ops.moveaxis(x, axis, -1), k, -1, largest)]
    count = k if isinstance(k, int) else ops.reshape(cast(k, torch.int32), [1])
    return Native("topk", x, count, axis=axis, largest=largest, sorted=sorted or dialect is Dialect.FLUID)


@lowers(ops.cumsum)
def cumsum(x: Var, axis: int | None, dtype: Any, result: Var) -> Any:
    x = cast(ops.flatten(x) if axis is None else x, result._dtype)
    return Native("cumsum", x, axis_of(x, axis or 0), flatten=False, exclusive=False, reverse=False)


@lowers(ops.cumprod)
def cumprod(x: Var, dim: int | None, dtype: Any, result: Var) -> Any:
    x = cast(ops.flatten(x) if dim is None else x, result._dtype)
    return Native("cumprod", x, dim=axis_of(x, dim or 0), exclusive=False, reverse=False)


@lowers(ops.var)
def var(x: Var, axis: Any, unbiased: bool | None, keepdim: bool, correction: float) -> Any:
    count = math.prod(integer(size_of(x, at)) for at in axes_of(x, axis))
    freedom = cast(count, x._dtype) - (correction if unbiased is None else int(unbiased))
    squares = ops.sum(ops.square(x - ops.mean(x, axis, True)), axis, keepdim=keepdim)
    return squares / ops.clip(freedom, int(era.VARIANCE_OF_ONE_IS_ZERO))


lowers(ops.std)(lambda x, axis, unbiased, keepdim: ops.sqrt(ops.var(x, axis, unbiased, keepdim)))


@lowers(linalg.vector_norm)
def vector_norm(x: Var, p: float, axis: Any, keepdim: bool) -> Any:
    if math.isinf(p):
        return (ops.max if p > 0 else ops.min)(ops.abs(x), axis, keepdim)
    if p == 0:
        return cast(ops.count_nonzero(x, axis, keepdim), x._dtype)
    if p == 2:
        return ops.sqrt(ops.sum(ops.square(x), axis, keepdim=keepdim))
    return ops.sum(ops.abs(x) ** p, axis, keepdim=keepdim) ** (1 / p)


@lowers(linalg.norm)
def norm(x: Var, p: Any, axis: Any, keepdim: bool) -> Any:
    is_matrix = isinstance(axis, list) and len(axis) == 2 and p not in (None, "fro") and not era.NORM_IS_ENTRYWISE
    if p == "nuc" or is_matrix:
        return linalg.matrix_norm(x, p, [-2, -1] if axis is None else axis, keepdim)
    return vector_norm(x, 2 if p in (None, "fro") else p, axis, keepdim)


lowers(F.normalize)(lambda x, p, axis, epsilon: x / ops.clip(vector_norm(x, p, axis, True), epsilon))
lowers(F.pairwise_distance)(lambda x, y, p, epsilon, keepdim: vector_norm(x - y + epsilon, p, -1, keepdim))
lowers(ops.dist)(lambda x, y, p: vector_norm(x - y, p, None, False))


lowers(dot_products)(lambda x, y, axis: [ops.sum(one, axis) for one in (x * x, y * y, x * y)])


@lowers(F.cosine_similarity)
def cosine_similarity(x1: Var, x2: Var, axis: int, eps: float) -> Any:
    x1, x2 = ops.broadcast_tensors([x1, x2])
    return ops.sum(x1 * x2, axis) / ops.sqrt(ops.clip(ops.sum(x1 * x1, axis) * ops.sum(x2 * x2, axis), eps * eps))


lowers(ops.trace)(
    lambda x, offset, axis1, axis2, result: cast(ops.sum(ops.diagonal(x, offset, axis1, axis2), -1), result._dtype)
)
lowers(ops.cdist)(lambda x, y, p, compute_mode: vector_norm(ops.unsqueeze(x, -2) - ops.unsqueeze(y, -3), p, -1, False))


@lowers(ops.diff)
def diff(x: Var, n: int, axis: int, prepend: Var, append: Var) -> Any:
    x = ops.concat([part for part in (prepend, x, append) if part is not None], axis)
    for _ in range(n):
        x = ops.slice(x, [axis], [1], [END]) - ops.slice(x, [axis], [0], [-1])
    return x
