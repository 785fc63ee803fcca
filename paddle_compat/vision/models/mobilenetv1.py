"""MobileNet V1."""

from __future__ import annotations

from ... import nn
from ..._core.tensor import Tensor
from ..ops import ConvNormActivation
from ._parts import Chain, through
from ._weights import scalable

__all__ = ["MobileNetV1", "mobilenet_v1"]

# Each block's name, output channels and stride.
_BLOCKS = [
    *[("conv2_1", 64, 1), ("conv2_2", 128, 2), ("conv3_1", 128, 1), ("conv3_2", 256, 2)],
    *[("conv4_1", 256, 1), ("conv4_2", 512, 2)],
    *[(f"conv5_{number}", 512, 1) for number in range(1, 6)],
    *[("conv5_6", 1024, 2), ("conv6", 1024, 1)],
]


class DepthwiseSeparable(Chain):
    """A 3 x 3 convolution of each channel, then one of 1 x 1 across channels."""

    def __init__(self, inputs: int, outputs: int, stride: int) -> None:
        super().__init__()
        self._depthwise_conv = ConvNormActivation(inputs, inputs, 3, stride, groups=inputs)
        self._pointwise_conv = ConvNormActivation(inputs, outputs, 1)


class MobileNetV1(nn.Layer):
    """Thirteen depthwise separable blocks, `scale` times as wide as the published ones."""

    def __init__(self, scale: float = 1.0, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__()
        self.scale, self.num_classes, self.with_pool = scale, num_classes, with_pool
        channels = int(32 * scale)
        self.conv1 = ConvNormActivation(3, channels, 3, 2)
        self.dwsl = []
        for name, width, stride in _BLOCKS:
            inputs, channels = channels, int(width * scale)
            self.dwsl.append(self.add_sublayer(name, DepthwiseSeparable(inputs, channels, stride)))
        if with_pool:
            self.pool2d_avg = nn.AdaptiveAvgPool2D(1)
        if num_classes > 0:
            self.fc = nn.Linear(channels, num_classes)

    def forward(self, x: Tensor) -> Tensor:
        x = through(x, self.conv1, *self.dwsl)
        x = self.pool2d_avg(x) if self.with_pool else x
        return self.fc(x.flatten(1)) if self.num_classes > 0 else x


mobilenet_v1 = scalable("mobilenet_v1", MobileNetV1, "mobilenetv1_")
