"""Layers on variable-length sequences (LoD), which lie one after another in the rows of a variable."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..._core import errors, nested
from ..._ir.variable import Variable
from ..._ops import lod
from ..._ops.lod.windows import POOL_TYPES
from ._building import building, known_size

__all__ = [
    "sequence_concat",
    "sequence_conv",
    "sequence_enumerate",
    "sequence_expand",
    "sequence_expand_as",
    "sequence_first_step",
    "sequence_last_step",
    "sequence_pad",
    "sequence_pool",
    "sequence_reshape",
    "sequence_reverse",
    "sequence_scatter",
    "sequence_slice",
    "sequence_softmax",
    "sequence_unpad",
]


def _check_input(x: Any, layer: str) -> None:
    if next(nested.find(Variable, x), None) is None:
        raise TypeError(f"{layer} takes Variables of a static graph, but received {type(x).__name__}")


def _layer(op: Callable[..., Any], name: str | None, *args: Any) -> Any:
    _check_input(args[0], op.__name__)
    with building(op.__name__, name) as layer:
        return nested.replace(Variable, layer.named, op(*args))


def sequence_conv(
    input: Variable,
    num_filters: int,
    filter_size: int = 3,
    filter_stride: int = 1,
    padding: bool = True,
    padding_start: int | None = None,
    bias_attr: Any = None,
    param_attr: Any = None,
    act: str | None = None,
    name: str | None = None,
) -> Variable:
    """A convolution along each sequence. A step's window starts `padding_start` steps from it, or is centred on it."""
    _check_input(input, "sequence_conv")
    if filter_stride != 1:
        raise errors.invalid_argument(f"sequence_conv only has a filter_stride of 1, but received {filter_stride}.")
    start = -(filter_size // 2) if padding_start is None else padding_start
    with building("sequence_conv", name) as layer:
        weight = layer.create_parameter(param_attr, [filter_size * known_size(input, 1), num_filters], input.dtype)
        bias = layer.create_parameter(bias_attr, [num_filters], input.dtype, is_bias=True)
        out = lod.sequence_conv(input, weight, start, filter_size)
        return layer.finish(out if bias is None else out + bias, act, bias is not None)


def sequence_pool(input: Variable, pool_type: str, is_test: bool = False, pad_value: float = 0.0) -> Variable:
    """One row for each sequence: its "average", "sum", "sqrt" (the sum over √length), "max", "last" or "first"."""
    if pool_type.lower() not in POOL_TYPES:
        raise errors.invalid_argument(f"pool_type must be one of {POOL_TYPES}, but is {pool_type!r}.")
    return _layer(lod.sequence_pool, None, input, pool_type.lower(), pad_value)


def sequence_first_step(input: Variable) -> Variable:
    """The first row of each sequence."""
    return sequence_pool(input, "first")


def sequence_last_step(input: Variable) -> Variable:
    """The last row of each sequence."""
    return sequence_pool(input, "last")


def sequence_softmax(input: Variable, use_cudnn: bool = False, name: str | None = None) -> Variable:
    """A softmax over each sequence of single numbers."""
    return _layer(lod.sequence_softmax, name, input)


def sequence_concat(input: Sequence[Variable], name: str | None = None) -> Variable:
    """Each sequence of the first input, continued by the matching sequences of the others."""
    return _layer(lod.sequence_concat, name, input)


def sequence_expand(x: Variable, y: Variable, ref_level: int = -1, name: str | None = None) -> Variable:
    """Each sequence of `x`, or each row if it has none, repeated by the lengths at level `ref_level` of `y`."""
    return _layer(lod.sequence_expand, name, x, y, ref_level)


def sequence_expand_as(x: Variable, y: Variable, name: str | None = None) -> Variable:
    """Each row of `x`, repeated into a sequence as long as the matching one of `y`."""
    return _layer(lod.sequence_expand_as, name, x, y)


def sequence_pad(
    x: Variable, pad_value: Variable, maxlen: int | None = None, name: str | None = None
) -> tuple[Variable, Variable]:
    """The sequences as `[batch, maxlen, ...]`, and their lengths. `pad_value` is one number or one row."""
    out, lengths = _layer(lod.sequence_pad, name, x, pad_value, None if maxlen == -1 else maxlen)
    lengths.stop_gradient = True
    return out, lengths


def sequence_unpad(x: Variable, length: Variable, name: str | None = None) -> Variable:
    """The first `length` steps of each sample of `[batch, time, ...]`, as sequences."""
    return _layer(lod.sequence_unpad, name, x, length)


def sequence_reverse(x: Variable, name: str | None = None) -> Variable:
    """Each sequence backwards."""
    return _layer(lod.sequence_reverse, name, x)


def sequence_slice(input: Variable, offset: Variable, length: Variable, name: str | None = None) -> Variable:
    """`length[i]` steps of sequence `i`, from its step `offset[i]` on."""
    return _layer(lod.sequence_slice, name, input, offset, length)


def sequence_reshape(input: Variable, new_dim: int) -> Variable:
    """The numbers of each sequence, in rows of `new_dim`."""
    return _layer(lod.sequence_reshape, None, input, new_dim)


def sequence_scatter(input: Variable, index: Variable, updates: Variable, name: str | None = None) -> Variable:
    """`input`, with sequence `i` of `updates` added to row `i`, at the columns in sequence `i` of `index`."""
    return _layer(lod.sequence_scatter, name, input, index, updates)


def sequence_enumerate(input: Variable, win_size: int, pad_value: int = 0, name: str | None = None) -> Variable:
    """The `win_size` ids from each one on, with `pad_value` past the end of its sequence."""
    return _layer(lod.sequence_enumerate, name, input, win_size, pad_value)
