"""Rules for products, embeddings, normalization, dropout, attention and recurrent layers."""

from __future__ import annotations

from typing import Any

import torch

from .... import tensor as ops
from ...._ir.variable import Variable
from ...._ops.elementwise import operators
from ...._ops.sequence import attention, flash, recurrent
from ...._optypes.kernels import random
from ....nn import functional as F
from ..graph import Dialect, Refusal
from .table import Native, Size, Var, axes_of, cast, integer, known_size, lowers, shape_of, size_of


@lowers(ops.matmul, operators.matmul, ops.bmm)
def matmul(x: Var, y: Var, dialect: Dialect, transpose_x: bool = False, transpose_y: bool = False) -> Any:
    if dialect is Dialect.FLUID and min(x.ndim, y.ndim) > 2 and x._sizes[:-2] != y._sizes[:-2]:
        raise Refusal("Paddle 1.8 does not broadcast one batch of matrices to another")
    return Native("matmul", x, cast(y, x._dtype), transpose_x=transpose_x, transpose_y=transpose_y)


lowers(ops.mm)(lambda input, mat2: ops.matmul(input, mat2))
lowers(ops.mv)(lambda x, vec: ops.matmul(x, vec))
lowers(ops.dot)(lambda x, y: cast(ops.sum(x * y, -1), x._dtype))
lowers(ops.outer)(lambda x, y: ops.reshape(x, [-1, 1]) * ops.reshape(y, [1, -1]))
lowers(ops.addmm)(lambda input, x, y, beta, alpha: input * beta + ops.matmul(x, y) * alpha)


@lowers(ops.cross)
def cross(x: Var, y: Var, axis: int | None) -> Any:
    if axis in (9, None):  # The first of size 3, which an unknown one may turn out to be.
        sizes = [max(pair) for pair in zip(x._sizes, y._sizes)]
        axis, *others = (at for at, size in enumerate(sizes) if size in (3, -1))
        if others and sizes[axis] < 0:
            raise Refusal("which axis is the first of size 3 depends on an unknown size. Name the axis")
    return ops.roll(x * ops.roll(y, -1, axis) - ops.roll(x, -1, axis) * y, -1, axis)


@lowers(ops.einsum)
def einsum(equation: str, operands: Any) -> Any:
    sources, arrow, target = equation.replace(" ", "").partition("->")
    terms = sources.split(",")
    if not arrow:
        target = "..." * ("..." in sources) + "".join(
            sorted(one for one in sources if one.isalpha() and sources.count(one) == 1)
        )
    if len(terms) <= 2:
        return Native("einsum", list(operands), equation=f"{sources}->{target}")
    # The op takes two operands, so the first two become one.
    later, pair = target + "".join(terms[2:]), terms[0] + terms[1]
    kept = "..." * ("..." in pair) + "".join(one for one in dict.fromkeys(pair) if one.isalpha() and one in later)
    first = ops.einsum(f"{terms[0]},{terms[1]}->{kept}", *operands[:2])
    return ops.einsum(f"{','.join([kept, *terms[2:]])}->{target}", first, *operands[2:])


@lowers(F.linear)
def linear(x: Var, weight: Var, bias: Var) -> Any:
    return ops.matmul(x, weight) if bias is None else ops.matmul(x, weight) + bias


@lowers(F.bilinear)
def bilinear(x1: Var, x2: Var, weight: Var, bias: Var) -> Any:
    count, right = size_of(weight, 0), size_of(weight, 2)
    halfway = ops.reshape(ops.matmul(x1, ops.flatten(ops.moveaxis(weight, 1, 0), 1)), [-1, count, right])
    out = ops.sum(halfway * ops.unsqueeze(x2, 1), -1)
    return out if bias is None else out + bias


@lowers(F.embedding)
def embedding(x: Var, weight: Var, padding_idx: Any, sparse: bool, scale_grad_by_freq: bool, norm_type: float) -> Any:
    """`norm_type` counts only with a `max_norm`, which changes the table and is refused."""
    padding = -1 if padding_idx is None else padding_idx + (known_size(weight, 0) if padding_idx < 0 else 0)
    return Native("embedding", cast(x, torch.int64), weight, padding_idx=padding, sparse=sparse)


@lowers(F.dropout)
def dropout(x: Var, p: Size, axis: Any, training: bool, inplace: bool, mode: str) -> Any:
    if isinstance(p, Variable) and not training:
        return x * ops.scale(p, -1, 1) if mode == "downscale_in_infer" else x
    if training and axis is not None:  # One draw serves all along the other axes.
        ones = ops.ones([size if at in axes_of(x, axis) else 1 for at, size in enumerate(shape_of(x))], x.dtype)
        return x * F.dropout(ones, p, mode=mode)
    native = Native("dropout", x, p=p, is_test=not training, mode=mode.replace("downscale", "downgrade"))
    return native.giving_all((x._sizes, x._dtype), (x._sizes, torch.uint8))[0]


@lowers(F.dropout2d, F.dropout3d)
def dropout_of_channels(x: Var, p: float, training: bool, data_format: str) -> Any:
    return F.dropout(x, p, [0, 1 if data_format[1] == "C" else x.ndim - 1]) if training else x


lowers(F.dropout1d)(lambda input, p, training, inplace: F.dropout(input, p, input.ndim - 2, training))


@lowers(F.alpha_dropout, F.feature_alpha_dropout)
def alpha_dropout(x: Var, p: float, training: bool) -> Any:
    if training:
        raise Refusal("it can be saved only for inference")
    return x


def per_channel(values: Var, x: Var, data_format: str = "NCHW") -> Var:
    """One value for each channel, shaped to broadcast with `x`."""
    return ops.reshape(values, [1, -1, *[1] * (x.ndim - 2)] if data_format[1] == "C" else [*[1] * (x.ndim - 1), -1])


def _affine(weight: Var, bias: Var, count: int, dtype: torch.dtype) -> list[Var]:
    return [
        ops.full([count], default, dtype) if given is None else given for given, default in ((weight, 1), (bias, 0))
    ]


@lowers(F.batch_norm)
def batch_norm(
    x: Var,
    running_mean: Var,
    running_var: Var,
    weight: Var,
    bias: Var,
    training: bool,
    momentum: Size,
    epsilon: float,
    data_format: str,
    use_global_stats: bool | None,
) -> Any:
    weight, bias = _affine(weight, bias, known_size(running_mean, 0), running_mean._dtype)
    is_first = data_format[1] == "C"
    if use_global_stats is False and not training:  # The batch's own statistics, even in inference.
        axes = [axis for axis in range(x.ndim) if axis != (1 if is_first else x.ndim - 1)]
        running_mean, running_var = ops.mean(x, axes), ops.var(x, axes, unbiased=False)
    how = {"momentum": momentum if training or not isinstance(momentum, Variable) else 0.9, "epsilon": epsilon}
    how.update(is_test=not training, use_global_stats=bool(use_global_stats or not training))
    layout = {"data_format": "NCHW" if is_first else "NHWC", "trainable_statistics": False}
    return Native("batch_norm", x, running_mean, running_var, weight, bias, **how, **layout)


@lowers(F.layer_norm)
def layer_norm(x: Var, normalized_shape: Any, weight: Var, bias: Var, epsilon: float) -> Any:
    count = len(normalized_shape) if isinstance(normalized_shape, (list, tuple)) else 1
    if count == x.ndim:  # The op needs an axis of samples.
        return F.layer_norm(ops.unsqueeze(x, 0), normalized_shape, weight, bias, epsilon)[0]
    weight, bias = (given if given is None or given.ndim == 1 else ops.flatten(given) for given in (weight, bias))
    return Native("layer_norm", x, weight, bias, epsilon=epsilon, begin_norm_axis=x.ndim - count)


@lowers(F.rms_norm)
def rms_norm(input: Var, normalized_shape: Any, weight: Var, eps: float) -> Any:
    count = len(normalized_shape) if isinstance(normalized_shape, (list, tuple)) else 1
    factor = ops.rsqrt(ops.mean(ops.square(input), list(range(-count, 0))) + eps)
    out = input * ops.unsqueeze(factor, [-1] * count)
    return out if weight is None else out * weight, ops.flatten(factor)


@lowers(F.group_norm)
def group_norm(x: Var, num_groups: int, epsilon: float, weight: Var, bias: Var, data_format: str) -> Any:
    if data_format[1] != "C":
        return ops.moveaxis(F.group_norm(ops.moveaxis(x, -1, 1), num_groups, epsilon, weight, bias), 1, -1)
    if x.ndim != 4:
        return ops.reshape(F.group_norm(ops.reshape(x, [0, 0, -1, 1]), num_groups, epsilon, weight, bias), shape_of(x))
    return Native("group_norm", x, weight, bias, epsilon=epsilon, groups=num_groups, data_format="NCHW")


@lowers(F.instance_norm)
def instance_norm(x: Var, weight: Var, bias: Var, eps: float, momentum: float, data_format: str) -> Any:
    return Native("instance_norm", x, *_affine(weight, bias, size_of(x, 1), x._dtype), epsilon=eps)


@lowers(F.local_response_norm)
def local_response_norm(x: Var, size: int, alpha: float, beta: float, k: float, data_format: str) -> Any:
    axis = 1 if data_format[1] == "C" else x.ndim - 1
    margins = [side for at in range(x.ndim) for side in ((size // 2, (size - 1) // 2) if at == axis else (0, 0))]
    squares = F.pad(ops.square(x), margins)
    total = ops.add_n([squares[(*[slice(None)] * axis, slice(at, at + 1 - size or None))] for at in range(size)])
    return x / (total * (alpha / size) + k) ** beta


@lowers(attention.attend)
def attend(
    query: Var,
    key: Var,
    value: Var,
    mask: Var,
    dropout: float,
    training: bool,
    need_weights: bool,
    causal: bool,
    scale: Size,
) -> Any:
    heads, shared = query._sizes[1], key._sizes[1]
    if 1 not in (heads, shared) and (heads != shared or heads < 0):
        key, value = (ops.repeat_interleave(x, size_of(query, 1) // size_of(x, 1), 1) for x in (key, value))
    scale = cast(size_of(query, -1), query._dtype) ** -0.5 if scale is None else scale
    scores = ops.matmul(query * scale, key, transpose_y=True)
    if causal:
        mask = cast(ops.tril(ops.ones([size_of(query, 2), size_of(key, 2)])), torch.bool)
    if mask is not None:
        scores = (
            ops.where(mask, scores, -torch.inf) if mask._dtype is torch.bool else scores + cast(mask, scores._dtype)
        )
    weights = F.softmax(scores)
    weights = F.dropout(weights, dropout) if training and dropout else weights
    return ops.matmul(weights, value), weights if need_weights else None


@lowers(F.scaled_dot_product_attention)
def scaled_dot_product_attention(
    query: Var,
    key: Var,
    value: Var,
    attn_mask: Var,
    dropout_p: float,
    is_causal: bool,
    training: bool,
    scale: Size,
    enable_gqa: bool,
) -> Any:
    heads_first = [ops.moveaxis(x if x.ndim == 4 else ops.unsqueeze(x, 0), 2, 1) for x in (query, key, value)]
    out = ops.moveaxis(
        attention.attend(*heads_first, attn_mask, dropout_p, training=training, causal=is_causal, scale=scale)[0], 1, 2
    )
    return out if query.ndim == 4 else out[0]


@lowers(recurrent.rnn)
def rnn(
    x: Var,
    weights: list[Var],
    states: list[Var] | None,
    sequence_length: Var,
    mode: str,
    num_layers: int,
    is_bidirec: bool,
    dropout: float,
    time_major: bool,
    training: bool,
    dialect: Dialect,
) -> Any:
    cells, hidden = num_layers * (1 + is_bidirec), known_size(weights[1], 1)
    if len(weights) != 4 * cells:
        raise Refusal("Paddle's op has no projection, and needs both biases")
    if not time_major:
        settings = sequence_length, mode, num_layers, is_bidirec, dropout, True, training
        out, last = recurrent.rnn(ops.moveaxis(x, 0, 1), weights, states, *settings)
        return ops.moveaxis(out, 1, 0), last
    states = states or [ops.zeros([cells, size_of(x, 1), hidden], x.dtype)] * (1 + (mode == "LSTM"))
    lengths = None if sequence_length is None else cast(ops.flatten(sequence_length), torch.int32)
    noise = ops.zeros([1], "uint8") if dialect is Dialect.PIR else None
    sizes = {"input_size": known_size(weights[0], 1), "hidden_size": hidden, "num_layers": num_layers}
    how = {"is_bidirec": is_bidirec, "mode": mode, "dropout_prob": dropout * training, "is_test": not training}
    return Native("rnn", x, list(states), list(weights), lengths, noise, **sizes, **how).into("out", "state")


@lowers(random.dropout_with_mask)
def seeded_dropout(x: Var, p: float, seed: Size, mode: str, training: bool) -> Any:
    how = {"seed_tensor": seed} if isinstance(seed, Variable) else {"seed": seed, "fix_seed": bool(seed)}
    return Native("dropout", x, p=p, is_test=not training, mode=mode.replace("downscale", "downgrade"), **how)


@lowers(flash.flash_attention)
def flash_attention(
    query: Var, key: Var, value: Var, dropout: float, causal: bool, training: bool, softmax_scale: float | None
) -> Any:
    mask = None
    if causal:  # Here the last query sees every key.
        rows, columns = (ops.arange(integer(size_of(one, 1))) for one in (query, key))
        mask = ops.unsqueeze(rows - size_of(query, 1), 1) >= ops.unsqueeze(columns - size_of(key, 1), 0)
    return F.scaled_dot_product_attention(query, key, value, mask, dropout, training=training, scale=softmax_scale)


@lowers(flash.flash_attn_qkvpacked)
def flash_attn_qkvpacked(qkv: Var, dropout: float, causal: bool, training: bool) -> Any:
    query = ops.flatten(ops.moveaxis(qkv[:, :, :-2], 2, 3), 2, 3)
    return flash.flash_attention(query, qkv[:, :, -2], qkv[:, :, -1], dropout, causal, training=training)[0]
