"""Layers that make their own parameters: products, lookups and the learnt slope."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ... import tensor as ops
from ..._core import errors
from ..._ir.spelling import as_op
from ...nn import functional as F
from ...nn.initializer import Constant
from ._building import building, known_size

__all__ = ["bilinear_tensor_product", "embedding", "fc", "prelu", "sparse_embedding"]


def fc(
    x: Any,
    size: int,
    num_flatten_dims: int = 1,
    weight_attr: Any = None,
    bias_attr: Any = None,
    activation: str | None = None,
    name: str | None = None,
) -> Any:
    """A linear layer on the axes from `num_flatten_dims` on. Several inputs each get a weight, and are summed."""
    inputs = list(x) if isinstance(x, (list, tuple)) else [x]
    attrs = list(weight_attr) if isinstance(weight_attr, (list, tuple)) else [weight_attr]
    if len(attrs) not in (1, len(inputs)):
        raise ValueError(f"fc has {len(inputs)} inputs, but {len(attrs)} weight attributes.")
    with building("fc", name) as layer:
        terms = []
        for one, attr in zip(inputs, attrs * len(inputs)):
            if not hasattr(one, "ndim") or not ops.is_floating_point(one):
                raise TypeError(f"fc takes floating-point Variables, but received {one!r}")
            first = one.ndim - 1 if num_flatten_dims == -1 else num_flatten_dims
            if not 0 < first < one.ndim:
                raise errors.invalid_argument(f"fc cannot keep {first} axes of an input of shape {list(one.shape)}.")
            weight = layer.create_parameter(attr, [known_size(one, slice(first, None)), size], one.dtype)
            terms.append((one, weight, first))
        bias = layer.create_parameter(bias_attr, [size], inputs[0].dtype, is_bias=True)

        def product(one: Any, weight: Any, first: int, bias: Any = None) -> Any:
            with as_op(
                "mul", X=one, Y=weight, x_num_col_dims=first, plus=None if bias is None else (bias, first)
            ) as op:
                flat = ops.flatten(one, first)  # Also a matrix, which may be fed more axes.
                op.outputs["Out"] = layer.named(F.linear(flat, weight, bias), bias is not None)
            return op.outputs["Out"]

        if len(terms) == 1:
            return layer.activated(product(*terms[0], bias), activation)
        parts = [product(*term) for term in terms]
        with as_op("sum", X=parts) as op:
            out = op.outputs["Out"] = layer.named(ops.add_n(parts))
        return layer.activated(out if bias is None else layer.named(ops.add(out, bias)), activation)


def embedding(
    input: Any,
    size: Sequence[int],
    is_sparse: bool = False,
    is_distributed: bool = False,
    padding_idx: int | None = None,
    param_attr: Any = None,
    dtype: Any = "float32",
) -> Any:
    """The rows of a new table of shape `size` at the ids `input`. The row `padding_idx` reads as zeros."""
    with building("embedding") as layer:
        table = layer.create_parameter(param_attr, size, dtype)
        if is_sparse:
            table._has_sparse_gradient = True
        return layer.finish(F.embedding(input, table, padding_idx, sparse=is_sparse))


def sparse_embedding(
    input: Any,
    size: Sequence[int],
    padding_idx: int | None = None,
    is_test: bool = False,
    entry: Any = None,
    table_class: str = "MemorySparseTable",
    param_attr: Any = None,
    dtype: Any = "float32",
    slot: int | None = None,
) -> Any:
    """An embedding of ids with a last axis of 1. The table is an ordinary one, not a parameter server's."""
    if entry is not None:
        raise errors.unimplemented("sparse_embedding cannot admit ids by `entry`, which needs a parameter server.")
    if 0 in input.shape or len(size) != 2:
        raise ValueError(f"sparse_embedding cannot look up ids of {list(input.shape)} in a table of {list(size)}.")
    with building("sparse_embedding") as layer:
        table = layer.create_parameter(param_attr, size, dtype)
        return layer.finish(F.embedding(without_last_axis(input), table, padding_idx, sparse=True))


def without_last_axis(ids: Any) -> Any:
    """Ids without the last axis of length 1 that the ops of Paddle 1 ask for."""
    if ids.ndim < 1 or ids.shape[-1] not in (1, -1):
        raise errors.invalid_argument(f"The last axis of the ids must have length 1, but they are {list(ids.shape)}.")
    return ops.reshape(ids, [0] * (ids.ndim - 1) or [1])


def bilinear_tensor_product(
    x: Any,
    y: Any,
    size: int,
    act: str | None = None,
    name: str | None = None,
    param_attr: Any = None,
    bias_attr: Any = None,
) -> Any:
    """`x @ weight[i] @ y + bias[i]` for each row, and each of `size` outputs."""
    with building("bilinear_tensor_product", name) as layer:
        weight = layer.create_parameter(param_attr, [size, known_size(x, 1), known_size(y, 1)], x.dtype)
        bias = layer.create_parameter(bias_attr, [1, size], x.dtype, is_bias=True)
        return layer.finish(F.bilinear(x, y, weight, bias), act)


def prelu(x: Any, mode: str, param_attr: Any = None, data_format: str = "NCHW", name: str | None = None) -> Any:
    """A leaky ReLU with learnt slopes: one for "all", one for each "channel", or one for each "element"."""
    if mode not in ("all", "channel", "element"):
        raise ValueError(f"mode must be 'all', 'channel' or 'element', but received {mode!r}")
    if mode == "channel" and data_format not in ("NC", "NCL", "NCHW", "NCDHW", "NLC", "NHWC", "NDHWC"):
        raise ValueError(f"data_format must be NC, NCL, NCHW, NCDHW, NLC, NHWC or NDHWC, not {data_format!r}")
    is_first = data_format[1:2] == "C"
    if mode == "channel":
        shape = [1, known_size(x, 1), 1, 1] if is_first else [1, 1, 1, known_size(x, -1)]
    else:
        shape = [1] if mode == "all" else [1, *x.shape[1:]]
    with building("prelu", name) as layer:
        slopes = layer.create_parameter(param_attr, shape, x.dtype, default_initializer=Constant(0.25))
        return layer.finish(sloped(x, slopes, mode, data_format))


def sloped(x: Any, slopes: Any, mode: str, data_format: str = "NCHW") -> Any:
    """`prelu` with given slopes, of any shape that holds the right number."""
    if mode == "element":
        return ops.where(x > 0, x, x * slopes)
    return F.prelu(x, ops.flatten(slopes), data_format)
