"""Rules for ops that make new tensors."""

from __future__ import annotations

import math
from typing import Any

import torch

from .... import tensor as ops
from ...._core import nested
from ...._core.tensor import Tensor
from ...._ir.variable import Variable, holds_variable
from ...._ops.creation import fill, from_data, grids, matrices
from ....nn import functional as F
from ..graph import Dialect, Refusal
from .table import Legacy, Native, Size, Var, cast, constant, integer, integers, known_size, lowers, shape_of, size_of

_EXACT_IN_FLOAT64 = 2**53
_VALUES = {
    torch.int32: "int32_values", torch.int64: "int64_values", torch.float32: "fp32_values",
    torch.float64: "fp64_values",
}  # fmt: skip


def _literal(value: torch.Tensor, dialect: Dialect) -> Any:
    if value.is_complex():
        return ops.complex(constant(value.real.clone()), constant(value.imag.clone()))
    if value.isnan().any():
        return _literal(value.masked_fill(value.isnan(), 0), dialect) + 0 / _literal(
            (~value.isnan()).to(value.dtype), dialect
        )
    numbers, sizes = value.flatten().tolist(), list(value.shape)
    if len(set(numbers)) <= 1 and (value.is_floating_point() or all(abs(one) <= _EXACT_IN_FLOAT64 for one in numbers)):
        return ops.full(sizes, numbers[0] if numbers else 0, value.dtype)
    kept = (torch.int64, torch.float32) if dialect is Dialect.FLUID else (torch.int64, torch.float32, torch.float64)
    dtype = value.dtype if value.dtype in kept else torch.float32 if value.is_floating_point() else torch.int32
    if value.dtype is torch.float64 and dtype is torch.float32:  # Paddle 1.8 stores no float64: two halves make one.
        high = value.float()
        low = (value - high.double()).float().nan_to_num(0, 0, 0)
        return cast(_literal(high, dialect), value.dtype) + cast(_literal(low, dialect), value.dtype)
    if dialect is Dialect.PIR:
        native = Native("assign_value_", ops.zeros(sizes, dtype), shape=sizes, dtype=dtype, values=numbers)
    else:
        native = Legacy("assign_value", shape=sizes, dtype=dtype, **{_VALUES[dtype]: numbers})
    return cast(native.giving(sizes, dtype), value.dtype)


@lowers(from_data._constant)
def to_tensor(given: dict[str, Any], result: Var, dialect: Dialect) -> Any:
    def stacked(data: Any) -> Var:
        if isinstance(data, (list, tuple)):
            return ops.stack([stacked(item) for item in data])
        return cast(data if isinstance(data, Variable) else ops.to_tensor(data, result.dtype), result._dtype)

    if holds_variable(given["data"]):
        return stacked(given["data"])
    data = nested.replace(Tensor, lambda tensor: tensor._t, given["data"])
    return _literal(from_data._constant.kernel(data, result._dtype, torch.device("cpu")).detach(), dialect)


@lowers(ops.full)
def full(shape: Any, fill_value: Any, dtype: Any, result: Var, dialect: Dialect) -> Any:
    sizes, dtype = integers(shape), result._dtype
    value = float(fill_value) if isinstance(fill_value, str) else fill_value
    if dtype.is_complex and not holds_variable(value):
        return ops.complex(*(ops.full(sizes, part, dtype.to_real()) for part in (value.real, value.imag)))
    if holds_variable((sizes, value)):
        if dialect is not Dialect.PIR and dtype is torch.bool:
            return ops.full(sizes, cast(cast(value, dtype), torch.int32), torch.int32).astype("bool")
        return Native("full_with_tensor", ops.reshape(cast(value, dtype), [1]), sizes, dtype=dtype)
    if math.isnan(value) and dialect is Dialect.PIR:  # Paddle 3 cannot read that number, even from its own files.
        return ops.zeros(sizes, dtype) / 0
    if not (dtype.is_floating_point or abs(value) <= _EXACT_IN_FLOAT64):
        raise Refusal(f"Paddle cannot fill {result.dtype} with {value} exactly")
    value = float(value) if dtype.is_floating_point else int(bool(value) if dtype is torch.bool else value)
    # The text keeps every digit, but Paddle 1.8 cannot read an infinity from it.
    text = repr(value) if abs(value) < float("inf") else ""
    return Native("full", shape=sizes, value=value, str_value=text, dtype=dtype)


@lowers(fill._fill_constant)
def fill_constant(shape: Any, dtype: Any, value: Any, device: Any, result: Var) -> Any:
    return ops.full(shape, value, result._dtype)


def _fills_with(number: int, by_shape: list[Any], like: list[Any], new: list[Any]) -> None:
    lowers(*by_shape)(lambda shape, dtype, result: ops.full(shape, number, result._dtype))
    lowers(*like)(lambda x, result, dtype=None: ops.full(shape_of(x), number, result._dtype))
    lowers(*new)(lambda x, size, dtype, result: ops.full(size, number, result._dtype))


_fills_with(0, [fill.zeros, fill.empty], [fill.zeros_like, fill.empty_like], [fill.new_zeros, fill.new_empty])
_fills_with(1, [fill.ones], [fill.ones_like], [fill.new_ones])
lowers(fill.full_like)(lambda x, fill_value, dtype, result: ops.full(shape_of(x), fill_value, result._dtype))
lowers(fill.new_full)(lambda x, size, fill_value, dtype, result: ops.full(size, fill_value, result._dtype))
lowers(from_data.clone)(lambda x: x)


@lowers(ops.arange)
def arange(start: Size, end: Size, step: Size, dtype: Any, result: Var) -> Any:
    bounds = (0, start, step) if end is None else (start, end, step)
    return Native("arange", *(ops.reshape(cast(bound, result._dtype), [1]) for bound in bounds), dtype=result._dtype)


@lowers(ops.linspace)
def linspace(start: Size, stop: Size, num: Size, dtype: Any, result: Var) -> Any:
    first, last = (ops.reshape(cast(cast(end, result._dtype), torch.float64), [1]) for end in (start, stop))
    gaps = ops.maximum(cast(integer(num) - 1, torch.float64), cast(1, torch.float64))
    return cast(first + cast(ops.arange(integer(num)), torch.float64) * (last - first) / gaps, result._dtype)


@lowers(ops.eye)
def eye(num_rows: Size, num_columns: Size, dtype: Any, result: Var) -> Any:
    rows, columns = (
        ops.arange(integer(count)) for count in (num_rows, num_rows if num_columns is None else num_columns)
    )
    return cast(ops.unsqueeze(rows, 1) == ops.expand(columns, [size_of(rows, 0), size_of(columns, 0)]), result._dtype)


@lowers(grids._meshgrid)
def meshgrid(vectors: list[Var], indexing: str) -> Any:
    order = [1, 0, *range(2, len(vectors))] if indexing == "xy" and len(vectors) > 1 else list(range(len(vectors)))
    flat = [ops.reshape(vector, [-1]) for vector in vectors]
    sizes = [size_of(flat[at], 0) for at in order]
    return [ops.expand(ops.reshape(x, [-1 if at == own else 1 for at in order]), sizes) for own, x in enumerate(flat)]


lowers(ops.tril)(lambda x, diagonal: Native("tril", x, diagonal=diagonal, lower=True))
lowers(ops.triu)(lambda x, diagonal: Native("triu", x, diagonal=diagonal, lower=False))


@lowers(F.one_hot)
def one_hot(x: Var, num_classes: Size) -> Any:
    if isinstance(num_classes, int) and num_classes > 0 and x.ndim:
        return Native("one_hot", x, num_classes)
    count = ops.max(x) + 1 if isinstance(num_classes, int) and num_classes < 0 else num_classes
    return cast(ops.unsqueeze(x, -1) == ops.arange(integer(count), dtype=x.dtype), torch.float32)


@lowers(F.sequence_mask)
def sequence_mask(x: Var, maxlen: Size, dtype: Any, result: Var) -> Any:
    longest = ops.max(x) if maxlen is None or (isinstance(maxlen, int) and maxlen < 0) else maxlen
    steps = ops.arange(integer(longest))
    lengths = ops.expand(ops.unsqueeze(x, -1), [*shape_of(x), size_of(steps, 0)])
    return cast(lengths > cast(steps, x._dtype), result._dtype)


@lowers(ops.uniform, ops.rand)
def uniform(shape: Any, dtype: Any, result: Var, min: float = 0, max: float = 1, seed: int = 0) -> Any:
    return Native("uniform", integers(shape), min, max, dtype=result._dtype, seed=seed)


@lowers(ops.gaussian, ops.randn, ops.standard_normal)
def gaussian(shape: Any, dtype: Any, result: Var, mean: float = 0, std: float = 1, seed: int = 0) -> Any:
    return Native("gaussian", integers(shape), mean=mean, std=std, dtype=result._dtype, seed=seed)


@lowers(ops.randint)
def randint(low: int, high: int | None, shape: Any, dtype: Any, result: Var) -> Any:
    low, high = (0, low) if high is None else (low, high)
    return Native("randint", integers(shape), low=low, high=high, dtype=result._dtype, seed=0)


lowers(ops.binomial)(lambda count, prob: Native("binomial", *ops.broadcast_tensors([cast(count, prob._dtype), prob])))
lowers(ops.bernoulli)(lambda x: cast(ops.rand(shape_of(x), x.dtype) < x, x._dtype))
lowers(ops.normal)(
    lambda mean, std, shape, result: (
        ops.randn(shape_of(mean + std) if holds_variable((mean, std)) else shape, result.dtype) * std + mean
    )
)
lowers(ops.log_normal)(lambda mean, std, shape: ops.exp(ops.normal(mean, std, shape)))
lowers(ops.rand_like)(lambda input, dtype, result: ops.rand(shape_of(input), result.dtype))
lowers(ops.randn_like)(lambda x, dtype, result: ops.randn(shape_of(x), result.dtype))
lowers(ops.randint_like)(lambda x, low, high, dtype, result: cast(ops.randint(low, high, shape_of(x)), result._dtype))
lowers(ops.logspace)(
    lambda start, stop, num, base, dtype, result: cast(
        ops.pow(cast(base, torch.float64), ops.linspace(start, stop, num, "float64")), result._dtype
    )
)


@lowers(ops.range)
def closed_range(start: Size, end: Size, step: Size, dtype: Any, result: Var) -> Any:
    first, last, stride = (
        cast(bound, torch.float64) for bound in ((0, start, step) if end is None else (start, end, step))
    )
    count = integer(ops.floor((last - first) / stride)) + 1
    return cast(cast(ops.arange(count), torch.float64) * stride + first, result._dtype)


@lowers(ops.tril_indices, ops.triu_indices)
def triangle_indices(row: int, col: int | None, offset: int, dtype: Any, kernel: Any) -> Any:
    return constant(kernel(row, col, offset, dtype))


@lowers(ops.vander)
def vander(x: Var, n: int | None, increasing: bool) -> Any:
    columns = [ops.ones_like(x)]
    for _ in range((known_size(x, 0) if n is None else n) - 1):
        columns.append(columns[-1] * x)
    return ops.stack(columns if increasing else columns[::-1], 1)


@lowers(ops.block_diag)
def block_diag(inputs: list[Var], result: Var) -> Any:
    blocks = [cast(ops.atleast_2d(one), result._dtype) for one in inputs]
    widths = [integer(size_of(one, 1)) for one in blocks]
    rows = [
        [block if at == own else ops.zeros([size_of(block, 0), width], result.dtype) for at, width in enumerate(widths)]
        for own, block in enumerate(blocks)
    ]
    return ops.concat([ops.concat(row, 1) for row in rows])


@lowers(ops.cartesian_prod)
def cartesian_prod(x: list[Var]) -> Any:
    return x[0] if len(x) == 1 else ops.stack([ops.flatten(one) for one in ops.meshgrid(*x)], 1)


@lowers(ops.combinations)
def combinations(x: Var, r: int, with_replacement: bool) -> Any:
    places = torch.combinations(torch.arange(known_size(x, 0)), r, with_replacement)
    return ops.gather_nd(x, constant(places.unsqueeze(-1)))


lowers(matrices._diag_embed)(
    lambda input, offset, dim1, dim2: Native("diag_embed", input, offset=offset, dim1=dim1, dim2=dim2)
)


@lowers(fill.fill_, fill.zero_)
def fill_(x: Var, value: Size = 0) -> Any:
    return ops.full(shape_of(x), value, x._dtype)
