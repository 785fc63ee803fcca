"""Batch normalization. The running statistics are parameters that are not trained, as in Paddle."""

from __future__ import annotations

import copy
from typing import Any

from ...._core import era
from ...._core.dtype import get_default_dtype
from ...._core.tensor import Tensor
from ...._ops.normalization import batch_norm
from ..._by_name import activate
from ..._layer import Layer
from ..._parameters import ParamAttr
from ...initializer import Constant
from ..spatial._attributes import listed, unusual_format
from ._across_processes import is_one_of_several_processes, sync_batch_norm

__all__ = ["BatchNorm", "BatchNorm1D", "BatchNorm2D", "BatchNorm3D", "SyncBatchNorm"]


def _add_parameters(
    layer: Layer, channels: int, weight_attr: Any, bias_attr: Any, mean_name: str | None, variance_name: str | None
) -> None:
    """The weight, bias and running statistics, which stay float32 in a float16 model."""
    if layer._dtype in ("float16", "bfloat16"):
        layer._dtype = "float32"
    shape, dtype = [channels], layer._dtype
    layer.weight = layer.create_parameter(shape, weight_attr, dtype, default_initializer=Constant(1.0))
    layer.bias = layer.create_parameter(shape, bias_attr, dtype, is_bias=True)
    layer._mean = layer.create_parameter(shape, ParamAttr(mean_name, Constant(0.0), trainable=False), dtype)
    layer._variance = layer.create_parameter(shape, ParamAttr(variance_name, Constant(1.0), trainable=False), dtype)
    layer._mean.stop_gradient = layer._variance.stop_gradient = True


def _normalize(layer: Layer, x: Tensor, training: bool, data_format: str, use_global_stats: bool | None) -> Tensor:
    parameters = layer._mean, layer._variance, layer.weight, layer.bias
    return batch_norm(x, *parameters, training, layer._momentum, layer._epsilon, data_format, use_global_stats)


class BatchNorm(Layer):
    """Batch normalization of any rank with an optional activation, as Paddle 1 had it."""

    def __init__(
        self,
        num_channels: int,
        act: str | None = None,
        is_test: bool = False,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        param_attr: Any = None,
        bias_attr: Any = None,
        dtype: Any = "float32",
        data_layout: str = "NCHW",
        in_place: bool = False,
        moving_mean_name: str | None = None,
        moving_variance_name: str | None = None,
        do_model_average_for_mean_and_var: bool = True,
        use_global_stats: bool = False,
        trainable_statistics: bool = False,
    ) -> None:
        super().__init__(dtype=dtype)
        self._param_attr, self._bias_attr, self._act = param_attr, bias_attr, act
        _add_parameters(self, num_channels, param_attr, bias_attr, moving_mean_name, moving_variance_name)
        self._mean.do_model_average = self._variance.do_model_average = do_model_average_for_mean_and_var
        self._in_place, self._fuse_with_relu, self._data_layout = in_place, False, data_layout
        self._momentum, self._epsilon, self._is_test = momentum, epsilon, is_test
        self._use_global_stats, self._trainable_statistics = use_global_stats, trainable_statistics
        self.training = era.BATCH_NORM_IGNORES_IS_TEST or not is_test

    def forward(self, input: Tensor) -> Tensor:
        use_global_stats = True if self._use_global_stats else False if self._trainable_statistics else None
        out = _normalize(self, input, self.training, self._data_layout, use_global_stats)
        return activate(out, self._act or None)


class _BatchNormBase(Layer):
    _ranks: tuple[int, ...] = (2, 3, 4, 5)
    _formats: tuple[str, ...] = ("NC", "NCL", "NCHW", "NCDHW", "NLC", "NHWC", "NDHWC")

    def __init__(
        self,
        num_features: int,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCHW",
        use_global_stats: bool | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(dtype=get_default_dtype())
        self._num_features, self._weight_attr, self._bias_attr = num_features, weight_attr, bias_attr
        _add_parameters(
            self, num_features, weight_attr, bias_attr, name and f"{name}_mean", name and f"{name}_variance"
        )
        self._momentum, self._epsilon, self._use_global_stats = momentum, epsilon, use_global_stats
        self._data_format, self._name = data_format, name
        self._in_place = self._fuse_with_relu = False

    def _check_data_format(self, data_format: str) -> None:
        """Paddle keeps only the 2-D spelling from the first call on, and prints that."""
        if data_format not in ("NCHW", "NHWC"):
            if data_format not in self._formats:
                raise ValueError(f"data_format must be one of {self._formats}, but received {data_format!r}.")
            self._data_format = "NCHW" if data_format[1] == "C" else "NHWC"

    def _check_input_dim(self, input: Tensor) -> None:
        if input.ndim not in self._ranks:
            expected = " or ".join(f"{rank}D" for rank in self._ranks)
            raise ValueError(f"expected {expected} input (got {input.ndim}D input)")

    def forward(self, input: Tensor) -> Tensor:
        self._check_data_format(self._data_format)
        self._check_input_dim(input)
        return _normalize(self, input, self.training, self._data_format, self._use_global_stats)

    def extra_repr(self) -> str:
        return listed(
            num_features=self._num_features,
            momentum=self._momentum,
            epsilon=self._epsilon,
            **unusual_format(self._data_format),
            name=self._name,
        )


class BatchNorm1D(_BatchNormBase):
    """Batch normalization of vectors or sequences."""

    _ranks, _formats = (2, 3), ("NC", "NCL", "NLC")

    def __init__(
        self,
        num_features: int,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCL",
        use_global_stats: bool | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(num_features, momentum, epsilon, weight_attr, bias_attr, data_format, use_global_stats, name)


class BatchNorm2D(_BatchNormBase):
    """Batch normalization of images."""

    _ranks, _formats = (4,), ("NCHW", "NHWC")


class BatchNorm3D(_BatchNormBase):
    """Batch normalization of volumes."""

    _ranks, _formats = (5,), ("NCDHW", "NDHWC")

    def __init__(
        self,
        num_features: int,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCDHW",
        use_global_stats: bool | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(num_features, momentum, epsilon, weight_attr, bias_attr, data_format, use_global_stats, name)


class SyncBatchNorm(_BatchNormBase):
    """Batch normalization over the batches of all processes."""

    def __init__(
        self,
        num_features: int,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__(num_features, momentum, epsilon, weight_attr, bias_attr, data_format, None, name)
        # Here Paddle stores a switched-off weight or bias as a constant, so it is in the state dict.
        for key, value in (("weight", 1.0), ("bias", 0.0)):
            if getattr(self, key) is None:
                attr = ParamAttr(initializer=Constant(value), trainable=False)
                setattr(self, key, self.create_parameter([num_features], attr, self._dtype, is_bias=key == "bias"))

    def forward(self, x: Tensor) -> Tensor:
        if not (self.training and is_one_of_several_processes()):
            return super().forward(x)
        self._check_data_format(self._data_format)
        self._check_input_dim(x)
        parameters = self._mean, self._variance, self.weight, self.bias
        return sync_batch_norm(x, *parameters, self._momentum, self._epsilon, self._data_format)

    @classmethod
    def convert_sync_batchnorm(cls, layer: Layer) -> Layer:
        """`layer`, with each BatchNorm1D, 2D and 3D in it replaced by a SyncBatchNorm on the same parameters."""
        converted = cls._replacing(layer) if isinstance(layer, _BatchNormBase) else layer
        for name, child in list(layer.named_children()):
            converted.add_sublayer(name, cls.convert_sync_batchnorm(child))
        return converted

    @staticmethod
    def _replacing(old: _BatchNormBase) -> SyncBatchNorm:
        weight_attr, bias_attr = _renamed(old._weight_attr), _renamed(old._bias_attr)
        name = old._name and f"{old._name}_sync"
        new = SyncBatchNorm(
            old._num_features, old._momentum, old._epsilon, weight_attr, bias_attr, old._data_format, name
        )
        new._name = old._name
        for key in ("weight", "bias", "_mean", "_variance"):
            if getattr(old, key) is not None:
                setattr(new, key, getattr(old, key))
        return new


def _renamed(attr: Any) -> Any:
    """`attr` for a parameter that is made only to be replaced, and must not take the name of the one in use."""
    if getattr(attr, "name", None):
        attr = copy.copy(attr)
        attr.name += "_sync"
    return attr
