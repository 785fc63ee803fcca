"""Rules for ops that make new tensors."""

from __future__ import annotations

from typing import Any

import torch

from .... import tensor as ops
from ...._core import nested
from ...._core.tensor import Tensor
from ...._ir.record import holds_variable
from ...._ir.variable import Variable
from ...._ops.creation import fill, from_data, grids
from ....nn import functional as F
from ..graph import Dialect, Refusal
from .table import Legacy, Native, Size, Var, cast, constant, integer, integers, lowers, shape_of, size_of

_EXACT_IN_FLOAT64 = 2**53
_VALUES = {
    torch.int32: "int32_values", torch.int64: "int64_values", torch.float32: "fp32_values",
    torch.float64: "fp64_values",
}  # fmt: skip


def _literal(value: torch.Tensor, dialect: Dialect) -> Any:
    if value.is_complex():
        return ops.complex(constant(value.real.clone()), constant(value.imag.clone()))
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
    lengths = ops.expand(ops.unsqueeze(cast(x, torch.int64), -1), [*shape_of(x), size_of(steps, 0)])
    return cast(lengths > steps, result._dtype)


@lowers(ops.uniform, ops.rand)
def uniform(shape: Any, dtype: Any, result: Var, min: float = 0, max: float = 1) -> Any:
    return Native("uniform", integers(shape), min, max, dtype=result._dtype, seed=0)


@lowers(ops.gaussian, ops.randn, ops.standard_normal)
def gaussian(shape: Any, dtype: Any, result: Var, mean: float = 0, std: float = 1) -> Any:
    return Native("gaussian", integers(shape), mean=mean, std=std, dtype=result._dtype, seed=0)


@lowers(ops.randint)
def randint(low: int, high: int | None, shape: Any, dtype: Any, result: Var) -> Any:
    low, high = (0, low) if high is None else (low, high)
    return Native("randint", integers(shape), low=low, high=high, dtype=result._dtype, seed=0)


lowers(ops.bernoulli)(lambda x: cast(ops.rand(shape_of(x), x.dtype) < x, x._dtype))
lowers(ops.normal)(
    lambda mean, std, shape, result: (
        ops.randn(shape_of(mean + std) if holds_variable((mean, std)) else shape, result.dtype) * std + mean
    )
)
