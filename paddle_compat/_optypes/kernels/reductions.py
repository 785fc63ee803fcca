"""Op types that reduce, scan, sort and search."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ... import linalg
from ... import tensor as ops
from ..._core import errors
from ..calls import Call, DType, IntArray, Scalar, Tensor, call, or_none
from ..op_type import PIR

PIR.same(ops, "mean_all=mean trace dist searchsorted bincount renorm")
PIR.same(ops, "topk kthvalue mode cummax cummin", results=2)


def _reduction(function: Callable[..., Tensor]) -> Callable[..., Call]:
    def reduce(x: Tensor, axis: IntArray = (), keepdim: bool = False, reduce_all: bool = False) -> Call:
        return call(function, x, None if reduce_all else or_none(axis), keepdim=keepdim)

    return reduce


for _name in ("mean", "max", "min", "amax", "amin", "prod", "any", "all", "logsumexp"):
    PIR.kernel(names=_name, ignores="out_dtype")(_reduction(getattr(ops, _name)))


@PIR.kernel()
def sum(x: Tensor, axis: IntArray = (), dtype: DType = None, keepdim: bool = False, reduce_all: bool = False) -> Call:
    return call(ops.sum, x, None if reduce_all else or_none(axis), dtype, keepdim)


@PIR.kernel()
def nansum(x: Tensor, axis: IntArray = (), dtype: DType = None, keepdim: bool = False) -> Call:
    return call(ops.nansum, x, or_none(axis), dtype, keepdim)


@PIR.kernel(ignores="out_dtype")
def frobenius_norm(x: Tensor, axis: IntArray = (), keep_dim: bool = False, reduce_all: bool = False) -> Call:
    return call(linalg.vector_norm, x, 2.0, None if reduce_all else or_none(axis), keep_dim)


@PIR.kernel()
def p_norm(
    x: Tensor,
    porder: float = 2.0,
    axis: int = -1,
    epsilon: float = 1e-12,
    keepdim: bool = False,
    asvector: bool = False,
) -> Call:
    return call(linalg.vector_norm, x, porder, None if asvector else axis, keepdim)  # epsilon only guards a gradient.


@PIR.kernel()
def squared_l2_norm(x: Tensor) -> Tensor:
    return ops.reshape(ops.sum(ops.square(x)), [1])


@PIR.kernel(ignores="is_test")
def norm(x: Tensor, axis: int, epsilon: float = 1e-10) -> tuple[Tensor, Tensor]:
    lengths = ops.sqrt(ops.sum(ops.square(x), axis, keepdim=True) + epsilon)
    return x / lengths, lengths


def _middle(x: Tensor, function: Callable[..., Any], axes: Sequence[int], keepdim: bool, mode: str) -> Tensor:
    result = function(x, axes[0] if len(axes) == 1 else axes or None, keepdim, mode)
    return result[0] if isinstance(result, tuple) else result


@PIR.kernel("out")
def median(x: Tensor, axis: Sequence[int] = (), keepdim: bool = True, mode: str = "avg") -> Call:
    return call(_middle, x, ops.median, axis, keepdim, mode)


@PIR.kernel("out")
def nanmedian(x: Tensor, axis: Sequence[int] = (), keepdim: bool = True, mode: str = "avg") -> Call:
    return call(_middle, x, ops.nanmedian, axis, keepdim, mode)


@PIR.kernel()
def histogram(
    input: Tensor, weight: Tensor | None = None, bins: int = 100, min: float = 0, max: float = 0, density: bool = False
) -> Call:
    return call(ops.histogram, input, bins, min, max, weight, density)


@PIR.kernel()
def argmax(x: Tensor, axis: Scalar, keepdims: bool = False, flatten: bool = False, dtype: DType = None) -> Call:
    return call(ops.argmax, x, None if flatten else axis, keepdims, dtype or "int64")


@PIR.kernel()
def argmin(x: Tensor, axis: Scalar, keepdims: bool = False, flatten: bool = False, dtype: DType = None) -> Call:
    return call(ops.argmin, x, None if flatten else axis, keepdims, dtype or "int64")


@PIR.kernel()
def argsort(x: Tensor, axis: int = -1, descending: bool = False, stable: bool = False) -> tuple[Tensor, Tensor]:
    order = ops.argsort(x, axis, descending, stable)
    return ops.take_along_axis(x, order, axis, broadcast=False) if x.ndim else ops.clone(x), order


def _scan_variant(
    x: Tensor, scan: Callable[..., Tensor], start: float, axis: Scalar, exclusive: bool, reverse: bool
) -> Tensor:
    """A scan from the far end, or one that leaves out each element itself and so begins with `start`."""
    x, axis = (ops.flatten(x), 0) if axis is None else (x, int(axis))
    out = ops.cast(scan(ops.flip(x, axis) if reverse else x, axis), x.dtype)
    if exclusive:
        first = ops.full_like(ops.slice(out, [axis], [0], [1]), start)
        out = ops.concat([first, ops.slice(out, [axis], [0], [-1])], axis)
    return ops.flip(out, axis) if reverse else out


@PIR.kernel()
def cumsum(x: Tensor, axis: Scalar = -1, flatten: bool = False, exclusive: bool = False, reverse: bool = False) -> Call:
    if exclusive or reverse:
        return call(_scan_variant, x, ops.cumsum, 0, None if flatten else axis, exclusive, reverse)
    return call(ops.cumsum, x, None if flatten else axis, x.dtype)


@PIR.kernel()
def cumprod(x: Tensor, dim: int, exclusive: bool = False, reverse: bool = False) -> Call:
    if exclusive or reverse:
        return call(_scan_variant, x, ops.cumprod, 1, dim, exclusive, reverse)
    return call(ops.cumprod, x, dim)


@PIR.kernel()
def logcumsumexp(
    x: Tensor, axis: int = -1, flatten: bool = False, exclusive: bool = False, reverse: bool = False
) -> Call:
    if exclusive or reverse:
        return call(_scan_variant, x, ops.logcumsumexp, float("-inf"), None if flatten else axis, exclusive, reverse)
    return call(ops.logcumsumexp, x, None if flatten else axis)


@PIR.kernel()
def unique(
    x: Tensor,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: Sequence[int] = (),
    dtype: DType = "int64",
    is_sorted: bool = True,
) -> Call:
    if not is_sorted:
        raise errors.unimplemented("The op type unique does not take is_sorted=False here.")
    return call(ops.unique, x, True, True, True, axis[0] if axis else None, dtype)


@PIR.kernel()
def unique_consecutive(
    x: Tensor,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: Sequence[int] = (),
    dtype: DType = "int64",
) -> Call:
    return call(ops.unique_consecutive, x, True, True, axis[0] if axis else None, dtype)
