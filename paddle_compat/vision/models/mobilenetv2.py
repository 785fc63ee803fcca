"""MobileNet V2."""

from __future__ import annotations

import functools

from ... import nn
from ..._core.tensor import Tensor
from ..ops import ConvNormActivation
from ._parts import make_divisible
from ._weights import scalable

__all__ = ["MobileNetV2", "mobilenet_v2"]

# Each stage's expansion, output channels, number of blocks and stride.
_STAGES = [(1, 16, 1, 1), (6, 24, 2, 2), (6, 32, 3, 2), (6, 64, 4, 2), (6, 96, 3, 1), (6, 160, 3, 2), (6, 320, 1, 1)]
_conv = functools.partial(ConvNormActivation, activation_layer=nn.ReLU6)


class InvertedResidual(nn.Layer):
    """Widen, convolve each channel and narrow again, beside a shortcut if the shape stays."""

    def __init__(self, inp: int, oup: int, stride: int, expand_ratio: float) -> None:
        super().__init__()
        hidden = round(inp * expand_ratio)
        self.stride, self.use_res_connect = stride, stride == 1 and inp == oup
        self.conv = nn.Sequential(
            *([] if expand_ratio == 1 else [_conv(inp, hidden, 1)]),
            _conv(hidden, hidden, 3, stride, groups=hidden),
            nn.Conv2D(hidden, oup, 1, bias_attr=False),
            nn.BatchNorm2D(oup),
        )

    def forward(self, x: Tensor) -> Tensor:
        return x + self.conv(x) if self.use_res_connect else self.conv(x)


class MobileNetV2(nn.Layer):
    """Seventeen inverted residual blocks, `scale` times as wide as the published ones."""

    def __init__(self, scale: float = 1.0, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__()
        self.num_classes, self.with_pool = num_classes, with_pool
        self.last_channel, channels = make_divisible(1280 * max(1.0, scale)), make_divisible(32 * scale)
        features: list[nn.Layer] = [_conv(3, channels, 3, 2)]
        for expansion, width, blocks, stride in _STAGES:
            for step in [stride] + [1] * (blocks - 1):
                inputs, channels = channels, make_divisible(width * scale)
                features.append(InvertedResidual(inputs, channels, step, expansion))
        self.features = nn.Sequential(*features, _conv(channels, self.last_channel, 1))
        if with_pool:
            self.pool2d_avg = nn.AdaptiveAvgPool2D(1)
        if num_classes > 0:
            self.classifier = nn.Sequential(nn.Dropout(0.2), nn.Linear(self.last_channel, num_classes))

    def forward(self, x: Tensor) -> Tensor:
        x = self.features(x)
        x = self.pool2d_avg(x) if self.with_pool else x
        return self.classifier(x.flatten(1)) if self.num_classes > 0 else x


mobilenet_v2 = scalable("mobilenet_v2", MobileNetV2, "mobilenetv2_")
