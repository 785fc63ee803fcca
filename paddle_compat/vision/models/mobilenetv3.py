"""MobileNet V3."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from ... import nn
from ..._core.tensor import Tensor
from ..ops import ConvNormActivation
from ._parts import Chain, make_divisible, through
from ._weights import scalable

__all__ = ["MobileNetV3Large", "MobileNetV3Small", "mobilenet_v3_large", "mobilenet_v3_small"]

# Each block's input channels, kernel, hidden and output channels, use of excitation, activation and stride.
_SMALL = [
    (16, 3, 16, 16, True, "relu", 2),
    (16, 3, 72, 24, False, "relu", 2),
    (24, 3, 88, 24, False, "relu", 1),
    (24, 5, 96, 40, True, "hardswish", 2),
    *[(40, 5, 240, 40, True, "hardswish", 1)] * 2,
    (40, 5, 120, 48, True, "hardswish", 1),
    (48, 5, 144, 48, True, "hardswish", 1),
    (48, 5, 288, 96, True, "hardswish", 2),
    *[(96, 5, 576, 96, True, "hardswish", 1)] * 2,
]
_LARGE = [
    (16, 3, 16, 16, False, "relu", 1),
    (16, 3, 64, 24, False, "relu", 2),
    (24, 3, 72, 24, False, "relu", 1),
    (24, 5, 72, 40, True, "relu", 2),
    *[(40, 5, 120, 40, True, "relu", 1)] * 2,
    (40, 3, 240, 80, False, "hardswish", 2),
    (80, 3, 200, 80, False, "hardswish", 1),
    *[(80, 3, 184, 80, False, "hardswish", 1)] * 2,
    (80, 3, 480, 112, True, "hardswish", 1),
    (112, 3, 672, 112, True, "hardswish", 1),
    (112, 5, 672, 160, True, "hardswish", 2),
    *[(160, 5, 960, 160, True, "hardswish", 1)] * 2,
]
_ACTIVATIONS = {"relu": nn.ReLU, "hardswish": nn.Hardswish, None: None}
_norm = functools.partial(nn.BatchNorm2D, epsilon=0.001, momentum=0.99)
_conv = functools.partial(ConvNormActivation, norm_layer=_norm)


class InvertedResidualConfig:
    """The settings of one block, with its channels scaled."""

    def __init__(
        self,
        in_channels: int,
        kernel: int,
        expanded_channels: int,
        out_channels: int,
        use_se: bool,
        activation: str | None,
        stride: int,
        scale: float = 1.0,
    ) -> None:
        self.in_channels, self.expanded_channels, self.out_channels = (
            make_divisible(channels * scale) for channels in (in_channels, expanded_channels, out_channels)
        )
        self.kernel, self.use_se, self.activation_layer, self.stride = kernel, use_se, _ACTIVATIONS[activation], stride


class SqueezeExcitation(nn.Layer):
    """Scales each channel by a gate that is computed from all channels' means."""

    def __init__(self, input_channels: int, squeeze_channels: int) -> None:
        super().__init__()
        self.avgpool = nn.AdaptiveAvgPool2D(1)
        self.fc1 = nn.Conv2D(input_channels, squeeze_channels, 1)
        self.fc2 = nn.Conv2D(squeeze_channels, input_channels, 1)
        self.activation, self.scale_activation = nn.ReLU(), nn.Hardsigmoid()

    def forward(self, x: Tensor) -> Tensor:
        return through(x, self.avgpool, self.fc1, self.activation, self.fc2, self.scale_activation) * x


class InvertedResidual(Chain):
    """Widen, convolve each channel, excite and narrow again, beside a shortcut if the shape stays."""

    def __init__(self, config: InvertedResidualConfig) -> None:
        super().__init__()
        inputs, hidden, activation = config.in_channels, config.expanded_channels, config.activation_layer
        self.use_res_connect = config.stride == 1 and inputs == config.out_channels
        self.use_se, self.expand = config.use_se, inputs != hidden
        if self.expand:
            self.expand_conv = _conv(inputs, hidden, 1, activation_layer=activation)
        self.bottleneck_conv = _conv(
            hidden, hidden, config.kernel, config.stride, groups=hidden, activation_layer=activation
        )
        if self.use_se:
            self.mid_se = SqueezeExcitation(hidden, make_divisible(hidden // 4))
        self.linear_conv = _conv(hidden, config.out_channels, 1, activation_layer=None)

    def forward(self, x: Tensor) -> Tensor:
        return x + super().forward(x) if self.use_res_connect else super().forward(x)


class MobileNetV3(nn.Layer):
    """A MobileNet V3 of the given blocks."""

    def __init__(
        self,
        config: Sequence[InvertedResidualConfig],
        last_channel: int,
        scale: float = 1.0,
        num_classes: int = 1000,
        with_pool: bool = True,
    ) -> None:
        super().__init__()
        self.config, self.scale, self.last_channel = config, scale, last_channel
        self.num_classes, self.with_pool = num_classes, with_pool
        self.firstconv_in_channels, self.lastconv_in_channels = config[0].in_channels, config[-1].in_channels
        self.lastconv_out_channels = features = self.lastconv_in_channels * 6
        self.conv = _conv(3, self.firstconv_in_channels, 3, 2, activation_layer=nn.Hardswish)
        self.blocks = nn.Sequential(*map(InvertedResidual, config))
        self.lastconv = _conv(self.lastconv_in_channels, features, 1, activation_layer=nn.Hardswish)
        if with_pool:
            self.avgpool = nn.AdaptiveAvgPool2D(1)
        if num_classes > 0:
            self.classifier = nn.Sequential(
                nn.Linear(features, last_channel), nn.Hardswish(), nn.Dropout(0.2), nn.Linear(last_channel, num_classes)
            )

    def forward(self, x: Tensor) -> Tensor:
        x = through(x, self.conv, self.blocks, self.lastconv)
        x = self.avgpool(x) if self.with_pool else x
        return self.classifier(x.flatten(1)) if self.num_classes > 0 else x


class MobileNetV3Small(MobileNetV3):
    """The MobileNet V3 of eleven blocks."""

    def __init__(self, scale: float = 1.0, num_classes: int = 1000, with_pool: bool = True) -> None:
        config = [InvertedResidualConfig(*block, scale) for block in _SMALL]
        super().__init__(config, make_divisible(1024 * scale), scale, num_classes, with_pool)


class MobileNetV3Large(MobileNetV3):
    """The MobileNet V3 of fifteen blocks."""

    def __init__(self, scale: float = 1.0, num_classes: int = 1000, with_pool: bool = True) -> None:
        config = [InvertedResidualConfig(*block, scale) for block in _LARGE]
        super().__init__(config, make_divisible(1280 * scale), scale, num_classes, with_pool)


mobilenet_v3_small = scalable("mobilenet_v3_small", MobileNetV3Small, "mobilenet_v3_small_x")
mobilenet_v3_large = scalable("mobilenet_v3_large", MobileNetV3Large, "mobilenet_v3_large_x")
