"""ShuffleNet V2."""

from __future__ import annotations

from typing import Any

from ... import nn
from ..._core.tensor import Tensor
from ...nn import functional as F
from ...tensor import concat
from ..ops import ConvNormActivation
from ._parts import Chain, through
from ._weights import variant

__all__ = [
    "ShuffleNetV2",
    "shufflenet_v2_swish",
    "shufflenet_v2_x0_5",
    "shufflenet_v2_x0_25",
    "shufflenet_v2_x0_33",
    "shufflenet_v2_x1_0",
    "shufflenet_v2_x1_5",
    "shufflenet_v2_x2_0",
]

# By scale, the channels of the three stages and of the last convolution.
_WIDTHS = {
    0.25: (24, 48, 96, 512),
    0.33: (32, 64, 128, 512),
    0.5: (48, 96, 192, 1024),
    1.0: (116, 232, 464, 1024),
    1.5: (176, 352, 704, 1024),
    2.0: (224, 488, 976, 2048),
}
_DEPTHS = (4, 8, 4)
_ACTIVATIONS = {"relu": nn.ReLU, "swish": nn.Swish, None: None}


def _pointwise(inputs: int, outputs: int, activation: Any) -> nn.Layer:
    return ConvNormActivation(inputs, outputs, 1, activation_layer=activation)


def _depthwise(channels: int, stride: int) -> nn.Layer:
    return ConvNormActivation(channels, channels, 3, stride, groups=channels, activation_layer=None)


class InvertedResidual(Chain):
    """Convolves half of the channels, then interleaves both halves."""

    def __init__(self, half: int, activation: Any) -> None:
        super().__init__()
        self._conv_pw, self._conv_dw = _pointwise(half, half, activation), _depthwise(half, 1)
        self._conv_linear = _pointwise(half, half, activation)

    def forward(self, x: Tensor) -> Tensor:
        kept, changed = x.split(2, axis=1)
        return F.channel_shuffle(concat([kept, super().forward(changed)], 1), 2)


class InvertedResidualDS(nn.Layer):
    """Halves the resolution along two branches, and interleaves them."""

    def __init__(self, inputs: int, half: int, activation: Any) -> None:
        super().__init__()
        self._conv_dw_1, self._conv_linear_1 = _depthwise(inputs, 2), _pointwise(inputs, half, activation)
        self._conv_pw_2, self._conv_dw_2 = _pointwise(inputs, half, activation), _depthwise(half, 2)
        self._conv_linear_2 = _pointwise(half, half, activation)

    def forward(self, inputs: Tensor) -> Tensor:
        first = through(inputs, self._conv_dw_1, self._conv_linear_1)
        second = through(inputs, self._conv_pw_2, self._conv_dw_2, self._conv_linear_2)
        return F.channel_shuffle(concat([first, second], 1), 2)


class ShuffleNetV2(nn.Layer):
    """Three stages of shuffle units. `scale` is 0.25, 0.33, 0.5, 1, 1.5 or 2."""

    def __init__(
        self, scale: float = 1.0, act: str | None = "relu", num_classes: int = 1000, with_pool: bool = True
    ) -> None:
        super().__init__()
        if act not in _ACTIVATIONS:
            raise RuntimeError(f"act must be one of {list(_ACTIVATIONS)}, but received {act!r}.")
        if scale not in _WIDTHS:
            raise NotImplementedError(f"scale must be one of {list(_WIDTHS)}, but received {scale}.")
        self.scale, self.num_classes, self.with_pool = scale, num_classes, with_pool
        (*widths, features), activation, channels = _WIDTHS[scale], _ACTIVATIONS[act], 24
        self._conv1 = ConvNormActivation(3, channels, 3, 2, activation_layer=activation)
        self._max_pool = nn.MaxPool2D(3, 2, 1)
        self._block_list = []
        for stage, (width, depth) in enumerate(zip(widths, _DEPTHS), 2):
            units: list[nn.Layer] = [InvertedResidualDS(channels, width // 2, activation)]
            units += [InvertedResidual(width // 2, activation) for _ in range(depth - 1)]
            self._block_list += [self.add_sublayer(f"{stage}_{number}", unit) for number, unit in enumerate(units, 1)]
            channels = width
        self._last_conv = _pointwise(channels, features, activation)
        if with_pool:
            self._pool2d_avg = nn.AdaptiveAvgPool2D(1)
        if num_classes > 0:
            self._out_c, self._fc = features, nn.Linear(features, num_classes)

    def forward(self, inputs: Tensor) -> Tensor:
        x = through(inputs, self._conv1, self._max_pool, *self._block_list, self._last_conv)
        x = self._pool2d_avg(x) if self.with_pool else x
        return self._fc(x.flatten(1)) if self.num_classes > 0 else x


shufflenet_v2_x0_25 = variant("shufflenet_v2_x0_25", ShuffleNetV2, 0.25)
shufflenet_v2_x0_33 = variant("shufflenet_v2_x0_33", ShuffleNetV2, 0.33)
shufflenet_v2_x0_5 = variant("shufflenet_v2_x0_5", ShuffleNetV2, 0.5)
shufflenet_v2_x1_0 = variant("shufflenet_v2_x1_0", ShuffleNetV2, 1.0)
shufflenet_v2_x1_5 = variant("shufflenet_v2_x1_5", ShuffleNetV2, 1.5)
shufflenet_v2_x2_0 = variant("shufflenet_v2_x2_0", ShuffleNetV2, 2.0)
shufflenet_v2_swish = variant("shufflenet_v2_swish", ShuffleNetV2, 1.0, "swish")
