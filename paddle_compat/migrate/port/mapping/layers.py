"""Containers, linear layers and norms."""

from __future__ import annotations

import collections
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from ._entry import is_named, known, ports, table
from .dense import hardsigmoid
from .parameters import configure, init

table("sublayers=None", {"nn.LayerList": "nn.ModuleList", "nn.LayerDict": "nn.ModuleDict"}, is_layer=True)
table("parameters=None", {"nn.ParameterList": "nn.ParameterList"}, is_layer=True)
table("start_axis=1, stop_axis=-1", {"nn.Flatten": "nn.Flatten"}, is_layer=True)
table(
    "p=0.5, data_format='NCHW'",
    {"nn.Dropout2D": "configure(nn.Dropout2d(p), data_format=data_format)"},
    instance_of="nn.Dropout2d",
)


@ports("nn.Layer", same="nn.Module", instance_of="nn.Module")
def module(name_scope: Any = None) -> nn.Module:
    return nn.Module()


@ports("nn.Identity", same="nn.Identity", instance_of="nn.Identity")
def identity_layer(*args: Any) -> nn.Module:
    return nn.Identity(*args)


@ports("nn.Sequential", instance_of="nn.Sequential")
def sequential(*layers: Any) -> nn.Sequential:
    """A Sequential of layers, or of (name, layer) pairs."""
    if known(not is_named(layers)):
        return nn.Sequential(*layers)
    if not (layers and isinstance(layers[0], (list, tuple))):
        return nn.Sequential(*layers)
    return nn.Sequential(collections.OrderedDict((str(name).replace(".", "_"), layer) for name, layer in layers))


@ports("nn.Linear", instance_of="nn.Linear")
def linear_layer(in_features: int, out_features: int, weight_attr: Any = None, bias_attr: Any = None) -> Any:
    return init(
        nn.Linear(in_features, out_features, bias=not known(bias_attr is False)),
        weight=weight_attr,
        bias=None if known(bias_attr is False) else bias_attr,
    )


class PaddedEmbedding(nn.Embedding):
    """Gives zeros for `padding_idx`, whatever its row holds."""

    def forward(self, x: Tensor) -> Tensor:
        return super().forward(x).masked_fill((x == self.padding_idx).unsqueeze(-1), 0)


@ports("nn.Embedding", instance_of="nn.Embedding")
def embedding_layer(
    num_embeddings: int, embedding_dim: int, padding_idx: Any = None, *, weight_attr: Any = None
) -> Any:
    """torch's Embedding, or `PaddedEmbedding` if there is a `padding_idx`."""
    if padding_idx is None:
        return init(nn.Embedding(num_embeddings, embedding_dim), weight=weight_attr)
    embedding = init(PaddedEmbedding(num_embeddings, embedding_dim, int(padding_idx)), weight=weight_attr)
    embedding.weight.data[int(padding_idx)] = 0
    return embedding


@ports("nn.PReLU", instance_of="nn.PReLU")
def prelu_layer(num_parameters: int = 1, init: float = 0.25, weight_attr: Any = None, data_format: str = "NCHW") -> Any:
    return configure(nn.PReLU(num_parameters, init=init), weight=weight_attr, data_format=data_format)


def activation_named(name: str) -> Any:
    """The function of this name."""
    named = {"swish": F.silu, "hard_swish": F.hardswish, "softmax": nn.Softmax(-1), "hardsigmoid": hardsigmoid}
    if name not in (*named, "relu", "relu6", "gelu", "silu", "sigmoid", "tanh", "elu", "mish", "hardswish"):
        raise NotImplementedError(f"The activation {name!r} was not ported")
    return named.get(name) or getattr(F, name)


def batch_norm(norm: Any, x: Tensor, use_global_stats: Any) -> Tensor:
    """With `use_global_stats`, the training mode does not count. A lone value passes through."""
    learns = norm.training if use_global_stats is None else not use_global_stats
    if learns and x.numel() == x.shape[1]:
        return x
    return F.batch_norm(x, norm.running_mean, norm.running_var, norm.weight, norm.bias, learns, norm.momentum, norm.eps)


class BatchNorm(nn.Module):
    """Takes any rank, and may end in an activation. It is not one of torch's, whose converters would drop that."""

    def __init__(
        self, num_features: int, act: Any = None, use_global_stats: Any = None, eps: float = 1e-5, momentum: float = 0.1
    ) -> None:
        super().__init__()
        self.num_features, self.act, self.use_global_stats = num_features, act, use_global_stats
        self.eps, self.momentum = eps, momentum
        self.weight, self.bias = nn.Parameter(torch.ones(num_features)), nn.Parameter(torch.zeros(num_features))
        self.running_mean, self.running_var = nn.Buffer(torch.zeros(num_features)), nn.Buffer(torch.ones(num_features))
        self.num_batches_tracked = nn.Buffer(torch.tensor(0))

    def forward(self, x: Tensor) -> Tensor:
        x = batch_norm(self, x, self.use_global_stats)
        return activation_named(self.act)(x) if self.act else x


class FixedModeBatchNorm2d(nn.BatchNorm2d):
    """Always uses its running statistics, or with `use_global_stats=False` never."""

    def __init__(self, num_features: int, use_global_stats: bool, eps: float = 1e-5, momentum: float = 0.1) -> None:
        super().__init__(num_features, eps, momentum)
        self.use_global_stats = use_global_stats

    def forward(self, x: Tensor) -> Tensor:
        return batch_norm(self, x, self.use_global_stats)


@ports("nn.BatchNorm", instance_of="BatchNorm")
def batch_norm_layer(
    num_channels: int,
    act: Any = None,
    *,
    momentum: float = 0.9,
    epsilon: float = 1e-05,
    param_attr: Any = None,
    bias_attr: Any = None,
    data_layout: str = "NCHW",
    use_global_stats: bool = False,
    rank: Any = None,
) -> Any:
    if known(rank == 4 and not act and not use_global_stats):
        return configure(
            nn.BatchNorm2d(num_channels, eps=epsilon, momentum=1 - momentum),
            weight=param_attr,
            bias=bias_attr,
            data_format=data_layout,
        )
    return configure(
        BatchNorm(num_channels, act=act, use_global_stats=use_global_stats or None, eps=epsilon, momentum=1 - momentum),
        weight=param_attr,
        bias=bias_attr,
        data_format=data_layout,
    )


@ports("nn.BatchNorm2D", instance_of="nn.BatchNorm2d")
def batch_norm2d_layer(
    num_features: int,
    momentum: float = 0.9,
    epsilon: float = 1e-05,
    weight_attr: Any = None,
    bias_attr: Any = None,
    data_format: str = "NCHW",
    use_global_stats: Any = None,
) -> Any:
    """torch's BatchNorm2d, whose momentum is the share that is replaced, and not the share that is kept."""
    return configure(
        nn.BatchNorm2d(num_features, eps=epsilon, momentum=1 - momentum)
        if use_global_stats is None
        else FixedModeBatchNorm2d(num_features, use_global_stats, eps=epsilon, momentum=1 - momentum),
        weight=weight_attr,
        bias=bias_attr,
        data_format=data_format,
    )


_NORM = "num_features, momentum=0.9, epsilon=1e-05, weight_attr=None, bias_attr=None, data_format='{}'"
_SETTINGS = "eps=epsilon, momentum=1 - momentum"
_CONFIGURED = "configure({}, weight=weight_attr, bias=bias_attr, data_format=data_format)"
for _rank, _format in ((1, "NCL"), (2, "NCHW"), (3, "NCDHW")):
    _own = f"nn.BatchNorm{_rank}d(num_features, {_SETTINGS})"
    if _rank != 2:
        table(
            _NORM.format(_format),
            {f"nn.BatchNorm{_rank}D": _CONFIGURED.format(_own)},
            instance_of=f"nn.BatchNorm{_rank}d",
        )
    _own = f"nn.InstanceNorm{_rank}d(num_features, eps=epsilon, affine=True)"
    table(
        f"num_features, epsilon=1e-05, *, weight_attr=None, bias_attr=None, data_format='{_format}'",
        {f"nn.InstanceNorm{_rank}D": _CONFIGURED.format(_own)},
        instance_of=f"nn.InstanceNorm{_rank}d",
    )
table(
    _NORM.format("NCHW"),
    {"nn.SyncBatchNorm": _CONFIGURED.format(f"nn.SyncBatchNorm(num_features, {_SETTINGS})")},
    instance_of="nn.SyncBatchNorm",
)


@ports("nn.LayerNorm", instance_of="nn.LayerNorm")
def layer_norm_layer(
    normalized_shape: Any, epsilon: float = 1e-05, weight_attr: Any = None, bias_attr: Any = None
) -> Any:
    return configure(nn.LayerNorm(normalized_shape, eps=epsilon), weight=weight_attr, bias=bias_attr)


@ports("nn.GroupNorm", instance_of="nn.GroupNorm")
def group_norm_layer(
    num_groups: int,
    num_channels: int,
    epsilon: float = 1e-05,
    weight_attr: Any = None,
    bias_attr: Any = None,
    data_format: str = "NCHW",
) -> Any:
    return configure(
        nn.GroupNorm(num_groups, num_channels, eps=epsilon), weight=weight_attr, bias=bias_attr, data_format=data_format
    )
