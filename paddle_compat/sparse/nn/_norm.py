"""Batch normalization over the stored sites."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ... import nn
from ..._core import errors
from ..._core.tensor import Tensor
from ..._ops.sparse.tensor import SparseTensor
from ...nn._layers.normalization.batch import _BatchNormBase

__all__ = ["BatchNorm", "SyncBatchNorm"]


def _normalized(x: Tensor, normalize: Callable[[Tensor], Tensor]) -> Tensor:
    if not isinstance(x, SparseTensor) or x.dense_dim() != 1:
        raise errors.unimplemented("x must be a sparse tensor in COO format whose channels are a dense last axis.")
    return x._holding(normalize(x.values()))


class BatchNorm(nn.BatchNorm1D):
    """Normalizes each channel of a COO tensor. Sites that are not stored do not count."""

    def __init__(
        self,
        num_features: int,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NDHWC",
        use_global_stats: bool | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(num_features, momentum, epsilon, weight_attr, bias_attr, data_format, use_global_stats, name)

    def forward(self, input: Tensor) -> Tensor:
        if self._data_format not in ("NDHWC", "NHWC"):
            raise ValueError(f"data_format must be 'NDHWC' or 'NHWC', but received {self._data_format!r}.")
        parameters = self._mean, self._variance, self.weight, self.bias
        settings = self.training, self._momentum, self._epsilon, "NC", self._use_global_stats
        return _normalized(input, lambda values: nn.functional.batch_norm(values, *parameters, *settings))


class SyncBatchNorm(nn.SyncBatchNorm):
    """`nn.SyncBatchNorm` on the stored sites of a COO tensor."""

    def forward(self, x: Tensor) -> Tensor:
        return _normalized(x, super().forward)

    @classmethod
    def convert_sync_batchnorm(cls, layer: nn.Layer) -> nn.Layer:
        """`layer`, with each batch norm in it, sparse or dense, replaced by one that shares its statistics."""
        converted = layer
        if isinstance(layer, _BatchNormBase):
            converted = cls._replacing(layer)
            if isinstance(layer, (BatchNorm, SyncBatchNorm)):
                converted.__class__ = cls
        for name, child in list(layer.named_children()):
            converted.add_sublayer(name, cls.convert_sync_batchnorm(child))
        return converted
