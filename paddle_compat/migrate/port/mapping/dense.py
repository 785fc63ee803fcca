"""Activations, dropout and the other functions of `nn.functional` that have no window."""

from __future__ import annotations

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from ...._core.era import COSINE_NORMS_SKIP_BROADCAST
from ._entry import DType, known, ports, table

_PLAIN = "relu relu6 silu mish hardswish selu softsign tanhshrink"
table("x: Tensor", {f"F.{name}": f"F.{name}" for name in _PLAIN.split()})
table("x: Tensor", {"F.swish": "F.silu", "F.log_sigmoid": "F.logsigmoid"})
table("x: Tensor, negative_slope=0.01", {"F.leaky_relu": "F.leaky_relu"})
table("x: Tensor, alpha=1.0", {"F.elu": "F.elu", "F.celu": "F.celu"})
table("x: Tensor, min=-1.0, max=1.0", {"F.hardtanh": "F.hardtanh"})
table("x: Tensor, beta=1, threshold=20", {"F.softplus": "F.softplus"})
table("x: Tensor, axis=-1", {"F.glu": "F.glu"})
table("x: Tensor, p=2, axis=1, epsilon=1e-12", {"F.normalize": "F.normalize(x, p=p, dim=axis, eps=epsilon)"})

table("x: Tensor, weight: Tensor", {"F.embedding": "F.embedding", "F.prelu": "F.prelu"})
table("label: Tensor, *, epsilon=0.1", {"F.label_smooth": "label * (1 - epsilon) + epsilon / label.shape[-1]"})

_LAYERS = "ReLU ReLU6 Sigmoid Tanh Mish SELU Hardswish Hardsigmoid Softsign Tanhshrink LogSigmoid"
table("", {f"nn.{name}": f"nn.{name}" for name in _LAYERS.split()}, is_layer=True)
table("", {"nn.Silu": "nn.SiLU", "nn.Swish": "nn.SiLU"}, is_layer=True)
table("negative_slope=0.01", {"nn.LeakyReLU": "nn.LeakyReLU"}, is_layer=True)
table("alpha=1.0", {"nn.ELU": "nn.ELU", "nn.CELU": "nn.CELU"}, is_layer=True)
table("min=-1.0, max=1.0", {"nn.Hardtanh": "nn.Hardtanh"}, is_layer=True)
table("beta=1, threshold=20", {"nn.Softplus": "nn.Softplus"}, is_layer=True)


@ports("F.linear")
def linear(x: Tensor, weight: Tensor, bias: Any = None) -> Tensor:
    """`x @ weight + bias`, with a weight of shape [in, out]."""
    if known(bias is None or bias.ndim == 1):
        return F.linear(x, weight.T, bias=bias)
    return x @ weight if bias is None else x @ weight + bias


@ports("F.gelu", same="F.gelu")
def gelu(x: Tensor, approximate: Any = False) -> Tensor:
    return F.gelu(x, approximate="tanh" if approximate in (True, "tanh") else "none")


@ports("nn.GELU", same="nn.GELU", instance_of="nn.GELU")
def gelu_layer(approximate: Any = False) -> nn.Module:
    return nn.GELU(approximate="tanh" if approximate in (True, "tanh") else "none")


@ports("F.hardsigmoid")
def hardsigmoid(x: Tensor, slope: float = 0.1666667, offset: float = 0.5) -> Tensor:
    """`x * slope + offset`, kept in [0, 1]."""
    if known(slope == 0.1666667 and offset == 0.5):
        return F.hardsigmoid(x)
    return F.hardtanh(x * slope + offset, 0, 1)


@ports("F.softmax")
def softmax(x: Tensor, axis: int = -1, dtype: DType = None) -> Tensor:
    return F.softmax(x, dim=axis, dtype=dtype)


@ports("F.log_softmax")
def log_softmax(x: Tensor, axis: int = -1, dtype: DType = None) -> Tensor:
    return F.log_softmax(x, dim=axis, dtype=dtype)


@ports("nn.Softmax", instance_of="nn.Softmax")
def softmax_layer(axis: int = -1) -> nn.Module:
    return nn.Softmax(dim=axis)


@ports("nn.LogSoftmax", instance_of="nn.LogSoftmax")
def log_softmax_layer(axis: int = -1) -> nn.Module:
    return nn.LogSoftmax(dim=axis)


@ports("F.cosine_similarity")
def cosine_similarity(x1: Tensor, x2: Tensor, axis: int = 1, eps: float = 1e-8) -> Tensor:
    """As torch's, but `eps` bounds the product of the norms, and not each."""
    if not COSINE_NORMS_SKIP_BROADCAST:
        x1, x2 = torch.broadcast_tensors(x1, x2)
    return (x1 * x2).sum(axis) / (x1.square().sum(axis) * x2.square().sum(axis)).clamp(min=eps * eps).sqrt()


@ports("F.one_hot")
def one_hot(x: Tensor, num_classes: Any = -1) -> Tensor:
    if known(x.dtype == torch.int64):
        return F.one_hot(x, num_classes).float()
    return F.one_hot(x.long(), num_classes).float()


@ports("F.dropout")
def dropout(
    x: Tensor, p: float = 0.5, axis: Any = None, training: bool = True, *, mode: str = "upscale_in_train"
) -> Tensor:
    """Dropout whose mask may vary along some axes only, and which may scale at inference in place of training."""
    if known(axis is None and mode == "upscale_in_train"):
        return F.dropout(x, p, training)
    if not training:
        return x * (1 - p) if mode == "downscale_in_infer" else x
    axes = range(x.ndim) if axis is None else [axis] if isinstance(axis, int) else axis
    mask = F.dropout(x.new_ones([size if at in axes else 1 for at, size in enumerate(x.shape)]), p)
    return x * mask * (1 - p) if mode == "downscale_in_infer" else x * mask


class ScaledDropout(nn.Dropout):
    """The function `dropout` as a layer."""

    def __init__(self, p: float, axis: Any = None, mode: str = "upscale_in_train") -> None:
        super().__init__(p)
        self.axis, self.mode = axis, mode

    def forward(self, x: Tensor) -> Tensor:
        return dropout(x, self.p, self.axis, self.training, mode=self.mode)


@ports("nn.Dropout", instance_of="nn.Dropout")
def dropout_layer(p: float = 0.5, *, axis: Any = None, mode: str = "upscale_in_train") -> nn.Module:
    """torch's Dropout, where that is the same."""
    if axis is None and mode == "upscale_in_train":
        return nn.Dropout(p)
    return ScaledDropout(p, axis=axis, mode=mode)


table("x: Tensor, p=0.5, training=True", {"F.dropout2d": "F.dropout2d"})


@ports("F.layer_norm")
def layer_norm(x: Tensor, normalized_shape: Any, weight: Any = None, bias: Any = None, epsilon: float = 1e-5) -> Tensor:
    """Layer normalization, whose weight and bias are flat."""
    shape = [normalized_shape] if isinstance(normalized_shape, int) else list(normalized_shape)
    weight, bias = (part if part is None else part.reshape(shape) for part in (weight, bias))
    return F.layer_norm(x, shape, weight, bias, epsilon)


@ports("F.scaled_dot_product_attention")
def attention_by_length(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Any = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    training: bool = True,
) -> Tensor:
    """Attention on [batch, length, heads, size]."""
    query, key, value = query.transpose(1, 2), key.transpose(1, 2), value.transpose(1, 2)
    mask, shared = None if is_causal else attn_mask, query.shape[1] != key.shape[1]
    out = F.scaled_dot_product_attention(query, key, value, mask, dropout_p * training, is_causal, enable_gqa=shared)
    return out.transpose(1, 2)
