"""AlexNet."""

from __future__ import annotations

from ... import nn
from ..._core.tensor import Tensor
from ...nn import functional as F
from ._parts import old_dropout, through, uniform
from ._weights import variant

__all__ = ["AlexNet", "alexnet"]

_FEATURES = 256 * 6 * 6


def _conv(inputs: int, outputs: int, kernel: int, stride: int = 1, padding: int = 1) -> nn.Conv2D:
    fan = inputs * kernel**2
    return nn.Conv2D(inputs, outputs, kernel, stride, padding, weight_attr=uniform(fan), bias_attr=uniform(fan))


def _dense(inputs: int, outputs: int) -> nn.Linear:
    return nn.Linear(inputs, outputs, uniform(_FEATURES), uniform(_FEATURES))


class ConvPoolLayer(nn.Layer):
    """A convolution, ReLU and max pooling."""

    def __init__(self, conv: nn.Conv2D) -> None:
        super().__init__()
        self.relu, self._conv, self._pool = nn.ReLU(), conv, nn.MaxPool2D(3, 2)

    def forward(self, inputs: Tensor) -> Tensor:
        return through(inputs, self._conv, self.relu, self._pool)


class AlexNet(nn.Layer):
    """Five convolutions and three dense layers. Without classes it gives the feature map."""

    def __init__(self, num_classes: int = 1000) -> None:
        super().__init__()
        self.num_classes = num_classes
        self._conv1 = ConvPoolLayer(_conv(3, 64, 11, 4, 2))
        self._conv2 = ConvPoolLayer(_conv(64, 192, 5, 1, 2))
        self._conv3, self._conv4 = _conv(192, 384, 3), _conv(384, 256, 3)
        self._conv5 = ConvPoolLayer(_conv(256, 256, 3))
        if num_classes > 0:
            self._drop1, self._fc6 = old_dropout(0.5), _dense(_FEATURES, 4096)
            self._drop2, self._fc7 = old_dropout(0.5), _dense(4096, 4096)
            self._fc8 = _dense(4096, num_classes)

    def forward(self, inputs: Tensor) -> Tensor:
        x = through(inputs, self._conv1, self._conv2, self._conv3, F.relu, self._conv4, F.relu, self._conv5)
        if self.num_classes > 0:
            x = through(x.flatten(1), self._drop1, self._fc6, F.relu, self._drop2, self._fc7, F.relu, self._fc8)
        return x


alexnet = variant("alexnet", AlexNet)
